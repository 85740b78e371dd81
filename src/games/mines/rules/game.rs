//! A whole game: inputs become moves, with a clock, click counts and undo.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::field::{Cover, Field, Move, Replaced};
use super::layout::Layout;
use super::metrics::{Difficulty, Figures, Handling};
use super::mouse::{Clicks, Mouse, MouseEvent};
use super::shortcut::Shortcut;
use super::singles::Singles;
use super::spec::{BoardSpec, Level, Start};
use crate::base::chance::Chance;
use crate::base::game::{Game, Kind, Millis, Origin, Outcome, Summary};
use crate::base::grid::{Point, Pos, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub board: BoardSpec,
    pub origin: Origin,
    /// For laying the mines at the first click, if there is no layout.
    pub seed: u64,
    pub layout: Option<Arc<Layout>>,
    /// A cell shown as the place to begin. The daily game can begin nowhere else.
    pub marked_start: Option<Pos>,
    /// Cells that are open from the outset, in a position or a lesson.
    pub opened: Vec<Pos>,
    pub flagged: Vec<Pos>,
    pub question_marks: bool,
    /// A left click on a satisfied number chords.
    pub click_chords: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortcut: Option<Shortcut>,
}

impl Setup {
    /// A game whose mines are laid at its first click.
    pub fn dealt(board: BoardSpec, seed: u64) -> Self {
        Self {
            board,
            origin: Origin::Dealt,
            seed,
            layout: None,
            marked_start: None,
            opened: Vec::new(),
            flagged: Vec::new(),
            question_marks: false,
            click_chords: false,
            shortcut: None,
        }
    }

    /// The game of the day: no-guess, from a start cell that the seed chooses.
    pub fn daily(seed: u64, origin: Origin) -> Self {
        let board = Level::Intermediate.board(Start::NoGuess);
        let mut chance = Chance::stream(seed, u64::MAX);
        // Away from the edges, the first opening is a generous one.
        let mut inner = |side: u8| 3 + chance.below(usize::from(side) - 6) as u8;
        let start = Pos::new(inner(board.size.columns()), inner(board.size.rows()));
        Self {
            origin,
            marked_start: Some(start),
            ..Self::dealt(board, seed)
        }
    }

    /// A game on a loaded layout, which is never changed: its first click can lose.
    pub fn given(layout: impl Into<Arc<Layout>>) -> Self {
        let layout = layout.into();
        let board = BoardSpec::plain(layout.size(), layout.mine_count(), Start::Safe);
        Self {
            origin: Origin::Given,
            layout: Some(layout),
            ..Self::dealt(board, 0)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Mouse(MouseEvent, Point),
    /// A move that leaves the mouse alone: a key, a long press, a hint or a pre-placed flag.
    Act(Move),
    /// The mines, laid just before the first cell opens, and the start rule that they meet.
    Lay(Arc<Layout>, Start),
    /// In a strict game, just before an unproven move: mines that fit all that is open, and on
    /// which that move loses.
    Refute(Arc<Layout>),
    /// The pointer grab was lost: all buttons count as up, with no action.
    Cancel,
    Pause,
    Wait,
    Undo,
    Redo,
    /// The player was shown a hint or the odds, or could have seen the mines.
    Help,
    QuestionMarks(bool),
    ClickChords(bool),
    Shortcut(Option<Shortcut>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Opened {
        by: Move,
        cells: usize,
    },
    Marked(Pos),
    /// An open anywhere but on the cell where this game must begin.
    MustStartAt(Pos),
    Undone(Pos),
    Redone(Pos),
}

#[derive(Clone, Debug)]
pub struct Minesweeper {
    field: Field,
    board: BoardSpec,
    /// The mines as they lay before a refutation moved them.
    dealt: Option<Arc<Layout>>,
    origin: Origin,
    seed: u64,
    marked_start: Option<Pos>,
    question_marks: bool,
    click_chords: bool,
    shortcut: Option<Shortcut>,
    /// The one that saves most, of those that were on at any move.
    shortcut_used: Option<Shortcut>,
    /// Kept from move to move while the obvious moves play themselves.
    singles: Option<Singles>,
    /// Kept until the next input, since it takes milliseconds on a large board.
    difficulty: OnceLock<Difficulty>,
    mouse: Mouse,
    clicks: Clicks,
    handling: Handling,
    /// When and where the first cell was opened.
    first_open: Option<(Millis, Pos)>,
    ended_at: Option<Millis>,
    helped: bool,
    paused: bool,
    done: Vec<(Move, Replaced)>,
    undone: Vec<(Move, Replaced)>,
}

impl Minesweeper {
    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    pub fn board(&self) -> BoardSpec {
        BoardSpec {
            mines: self.field.mines(),
            ..self.board
        }
    }

    /// For laying the mines at the first click.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the mines were moved to refute an unproven move.
    pub fn is_refuted(&self) -> bool {
        self.dealt.is_some()
    }

    /// The mines as they were laid, whatever a refutation has made of them.
    pub fn dealt_layout(&self) -> Option<&Arc<Layout>> {
        self.dealt.as_ref().or(self.field.layout())
    }

    pub fn question_marks(&self) -> bool {
        self.question_marks
    }

    pub fn click_chords(&self) -> bool {
        self.click_chords
    }

    pub fn shortcut(&self) -> Option<Shortcut> {
        self.shortcut
    }

    /// The shortcut that the game's records are kept under.
    pub fn filed_shortcut(&self) -> Option<Shortcut> {
        self.shortcut_used.max(self.shortcut)
    }

    /// The cells that the latest move changed.
    pub fn last_changed(&self) -> impl Iterator<Item = Pos> {
        let covers = self.done.last().into_iter().flat_map(|(_, covers)| covers);
        covers.map(|&(at, _)| at)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() && self.outcome() != Some(Outcome::Won)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The cell that was opened first, or else the one marked for it.
    pub fn first_cell(&self) -> Option<Pos> {
        self.first_open.map(|(_, at)| at).or(self.marked_start)
    }

    /// The cell to show as the place to begin, while nothing is open.
    pub fn start_mark(&self) -> Option<Pos> {
        let is_mine = |at| self.field.layout().is_some_and(|layout| layout.is_mine(at));
        self.first_cell()
            .filter(|&at| self.field.is_untouched() && !is_mine(at))
    }

    pub fn is_pressed(&self, at: Pos) -> bool {
        self.mouse.presses(at, &self.field, self.click_chords)
    }

    /// The move that an input would ask for, without playing it.
    pub fn preview(&self, input: &Input) -> Option<Move> {
        let mut mouse = self.mouse;
        let mut clicks = self.clicks;
        match *input {
            _ if self.outcome().is_some() => None,
            Input::Act(mv) => Some(mv),
            Input::Mouse(event, point) => {
                mouse.step(event, point, &self.field, self.click_chords, &mut clicks)
            }
            _ => None,
        }
    }

    /// The first cell, if this input would open it and an [`Input::Lay`] must come before.
    pub fn needs_layout_for(&self, input: &Input) -> Option<Pos> {
        match self.field.layout() {
            Some(_) => None,
            None => {
                let first = self.field.targets(self.preview(input)?).pop()?;
                self.required_start()
                    .is_none_or(|start| start == first)
                    .then_some(first)
            }
        }
    }

    fn required_start(&self) -> Option<Pos> {
        self.start_mark()
            .filter(|_| self.origin.day_of_layout().is_some())
    }

    pub fn figures(&self, now: Millis) -> Figures {
        let is_open = |at| self.field.number(at).is_some();
        let difficulty = self.difficulty.get_or_init(|| {
            let layout = self.field.layout();
            layout.map_or_else(Difficulty::default, |it| Difficulty::measure(it, is_open))
        });
        Figures {
            level: self.board().level(),
            difficulty: *difficulty,
            clicks: self.clicks,
            handling: self.handling,
            time: self.elapsed(now).unwrap_or(0),
        }
    }

    fn make(&mut self, now: Millis, mv: Move) -> Option<Event> {
        if let (Move::Open(at), Some(start)) = (mv, self.required_start())
            && at != start
        {
            return Some(Event::MustStartAt(start));
        }
        let mut replaced = self.field.apply(mv, self.question_marks);
        let event = match (mv, replaced.len()) {
            (Move::Open(at) | Move::Chord(at), 0) if self.shortcut.is_some() => {
                replaced = self.field.flag_around(at);
                Event::Marked(replaced.first()?.0)
            }
            (_, 0) => return None,
            (Move::Mark(at), _) => Event::Marked(at),
            (by, _) => {
                self.first_open.get_or_insert((now, by.cell()));
                self.play_obvious(&mut replaced);
                let is_open = |&&(at, _): &&(Pos, Cover)| !self.field.is_flagged(at);
                let cells = replaced.iter().filter(is_open).count();
                Event::Opened { by, cells }
            }
        };
        self.shortcut_used = self.filed_shortcut();
        self.handling.effective += 1;
        self.handling.has_flagged |=
            matches!(event, Event::Marked(at) if self.field.is_flagged(at));
        self.done.push((mv, replaced));
        self.undone.clear();
        Some(event)
    }

    /// Adds to a move that has opened some cells the obvious moves that follow from it.
    fn play_obvious(&mut self, replaced: &mut Replaced) {
        if self.shortcut != Some(Shortcut::ObviousMoves) || self.outcome().is_some() {
            self.singles = None;
            return;
        }
        let field = &mut self.field;
        let singles = self.singles.get_or_insert_with(|| Singles::new(field));
        singles.note_opened(field, replaced.iter().map(|&(at, _)| at));
        replaced.extend(singles.play_out(field));
    }

    fn take_back(&mut self) -> Option<Event> {
        self.singles = None;
        let (mv, replaced) = self.done.pop()?;
        self.undone.push((mv, self.field.restore(replaced)));
        if let Some(dealt) = self.dealt.take() {
            self.field.move_mines(&dealt);
            self.undone.clear();
        }
        self.helped = true;
        Some(Event::Undone(mv.cell()))
    }

    fn redo(&mut self) -> Option<Event> {
        let (mv, replaced) = self.undone.pop()?;
        self.done.push((mv, self.field.restore(replaced)));
        Some(Event::Redone(mv.cell()))
    }

    fn take(&mut self, now: Millis, input: &Input) -> Option<Event> {
        match *input {
            Input::Undo if self.can_undo() => return self.take_back(),
            _ if self.outcome().is_some() => {}
            Input::Mouse(event, point) => {
                if point.cell(self.size()).is_some() {
                    self.handling.point_at(point, self.first_open.is_some());
                }
                let mv = self.mouse.step(
                    event,
                    point,
                    &self.field,
                    self.click_chords,
                    &mut self.clicks,
                )?;
                return self.make(now, mv);
            }
            Input::Act(mv) => {
                self.clicks.count(mv);
                return self.make(now, mv);
            }
            Input::Redo => return self.redo(),
            Input::Lay(ref layout, start) => {
                if self.field.lay(layout) {
                    self.board = BoardSpec {
                        start,
                        ..self.board
                    }
                    .graded(self.board.grade);
                }
            }
            Input::Refute(ref layout) => {
                if self.board.strict && self.dealt.is_none() {
                    self.dealt = self.field.move_mines(layout);
                }
            }
            Input::Cancel | Input::Pause => {
                self.mouse = Mouse::default();
                self.paused |= *input == Input::Pause && self.first_open.is_some();
            }
            Input::Help => self.helped = true,
            Input::QuestionMarks(on) => self.question_marks = on,
            Input::ClickChords(on) => self.click_chords = on,
            Input::Shortcut(shortcut) => self.shortcut = shortcut,
            Input::Wait | Input::Undo => {}
        }
        None
    }
}

impl Game for Minesweeper {
    type Setup = Setup;
    type Input = Input;
    type Event = Event;

    const KIND: Kind = Kind::Mines;
    const PAUSE: Input = Input::Pause;
    const WAIT: Input = Input::Wait;
    const HELP: Input = Input::Help;

    fn new(setup: &Setup) -> Self {
        let size = setup.board.size;
        let mut field = Field::new(size, setup.board.mines);
        let mut covers: Replaced = setup.flagged.iter().map(|&at| (at, Cover::Flag)).collect();
        if setup
            .layout
            .as_ref()
            .is_some_and(|layout| field.lay(layout))
        {
            covers.extend(setup.opened.iter().map(|&at| (at, Cover::Open)));
        }
        covers.retain(|&(at, _)| size.contains(at));
        field.restore(covers);
        Self {
            field,
            board: setup.board,
            dealt: None,
            origin: setup.origin,
            seed: setup.seed,
            marked_start: setup.marked_start.filter(|&at| size.contains(at)),
            question_marks: setup.question_marks,
            click_chords: setup.click_chords,
            shortcut: setup.shortcut,
            shortcut_used: None,
            singles: None,
            difficulty: OnceLock::new(),
            mouse: Mouse::default(),
            clicks: Clicks::default(),
            handling: Handling::default(),
            first_open: None,
            ended_at: None,
            helped: false,
            paused: false,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    fn play(&mut self, now: Millis, input: &Input) -> Vec<Event> {
        let event = self.take(now, input);
        self.difficulty.take();
        if self.outcome().is_some() {
            self.ended_at.get_or_insert(now);
            self.mouse = Mouse::default();
        } else {
            self.ended_at = None;
        }
        event.into_iter().collect()
    }

    fn size(&self) -> Size {
        self.field.size()
    }

    fn has_begun(&self) -> bool {
        self.first_open.is_some() || !self.done.is_empty()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.field.outcome()
    }

    fn origin(&self) -> Origin {
        self.origin
    }

    fn is_helped(&self) -> bool {
        self.helped
    }

    fn undo(&self) -> Option<Input> {
        self.can_undo().then_some(Input::Undo)
    }

    fn elapsed(&self, now: Millis) -> Option<Millis> {
        let (start, _) = self.first_open?;
        Some(self.ended_at.unwrap_or(now).saturating_sub(start))
    }

    fn summary(&self, now: Millis) -> Summary {
        let Figures {
            difficulty,
            clicks,
            time,
            ..
        } = self.figures(now);
        let board = self.board().category();
        Summary {
            category: match self.filed_shortcut() {
                Some(shortcut) => shortcut.category(&board),
                None => board,
            },
            origin: self.origin,
            outcome: self.outcome().unwrap_or(Outcome::Abandoned),
            assisted: self.is_assisted(),
            time,
            moves: clicks.total(),
            bbbv: self
                .field
                .layout()
                .map(|_| (difficulty.bbbv, difficulty.solved_bbbv)),
            slips: None,
            paused: self.paused,
            no_flags: !self.handling.has_flagged,
            scores: Vec::new(),
        }
    }

    fn pointer(input: &Input) -> Option<Point> {
        match *input {
            Input::Mouse(_, point) => Some(point),
            Input::Act(mv) => Some(Point::centre_of(mv.cell())),
            _ => None,
        }
    }

    fn as_given(setup: &Setup) -> Setup {
        Setup {
            origin: Origin::Given,
            ..setup.clone()
        }
    }
}
