//! Rewrites any game as plain mouse events, which are all that RAWVF has.
//!
//! The original and a copy are played side by side. A mouse event is copied as it is while it has
//! the same effect in both. At anything else (a key, a lost grab, a move that was later undone) the
//! copy releases its buttons, and makes each move as a whole click until the original's buttons
//! are released too. Clicks that change nothing are added at the end, so that the counts match.

use std::sync::Arc;

use crate::base::game::{Button, Game, Millis, Recording};
use crate::base::grid::{Point, Pos};
use crate::games::mines::rules::MouseEvent::{
    BothDown, LeftDown, LeftUp, MiddleDown, MiddleUp, RightDown, RightUp,
};
use crate::games::mines::rules::{
    Clicks, Event, Field, Input, Layout, Minesweeper, MouseEvent, Move, Setup,
};

const OFF_BOARD: Point = Point(-1, -1);

pub struct Plain {
    /// Mouse events other than [`BothDown`], and changes of the question-mark setting.
    pub inputs: Vec<(Millis, Input)>,
    pub clock_start: Millis,
}

pub fn rewrite(recording: &Recording<Minesweeper>, layout: &Arc<Layout>) -> Plain {
    let line = FinalPlay::of(recording);
    let clock_start = line.clock_start.unwrap_or(recording.duration());
    let first_open = line
        .moves
        .iter()
        .find(|(_, mv)| !matches!(mv, Move::Mark(_)));
    let mut moves = line.moves.iter().peekable();
    let mut original = Minesweeper::new(&recording.setup);
    let mut copy = MouseCopy::new(layout, original.question_marks());
    copy.reproduce_start(original.field(), clock_start);

    for (index, (now, input)) in recording.inputs.iter().enumerate() {
        // The clock ran from the first opening, even if that one was undone.
        let early = first_open.is_some_and(|&(first, _)| index <= first);
        copy.wait_until(if early { clock_start.min(*now) } else { *now });
        let kept = moves
            .next_if(|&&(made, _)| made == index)
            .map(|&(_, mv)| mv);
        let decides = line.is_decided && kept.is_some() && moves.peek().is_none();
        copy.copy_input(&mut original, (*now, input), kept, decides);
        if copy.game.outcome().is_some() {
            break;
        }
    }
    copy.wait_until(recording.duration());
    copy.finish(clicks(&original));
    Plain {
        inputs: copy.inputs,
        clock_start,
    }
}

/// The click counts. This scans the whole board, so do not call it for every input.
fn clicks(game: &Minesweeper) -> Clicks {
    game.figures(0).clicks
}

/// The moves that remain after all undos and redos.
struct FinalPlay {
    /// Each such move that changed a cell, with the index of its input.
    moves: Vec<(usize, Move)>,
    clock_start: Option<Millis>,
    is_decided: bool,
}

impl FinalPlay {
    fn of(recording: &Recording<Minesweeper>) -> Self {
        let mut game = Minesweeper::new(&recording.setup);
        let mut moves = Vec::new();
        let mut undone = Vec::new();
        let mut clock_start = None;
        for (index, (now, input)) in recording.inputs.iter().enumerate() {
            for event in game.play(*now, input) {
                match event {
                    Event::Opened { by, .. } => {
                        clock_start.get_or_insert(*now);
                        moves.push((index, by));
                    }
                    Event::Marked(at) => moves.push((index, Move::Mark(at))),
                    Event::Undone(_) => undone.extend(moves.pop()),
                    // A redone loss stops the clock anew.
                    Event::Redone(_) if game.outcome().is_some() => {
                        moves.extend(undone.pop().map(|(_, mv)| (index, mv)));
                    }
                    Event::Redone(_) => moves.extend(undone.pop()),
                    _ => {}
                }
            }
        }
        Self {
            moves,
            clock_start,
            is_decided: game.outcome().is_some(),
        }
    }
}

/// The copy of the game, and the mouse inputs that have made it so far.
struct MouseCopy {
    game: Minesweeper,
    inputs: Vec<(Millis, Input)>,
    now: Millis,
    pointer: Point,
    /// Whether the same buttons are held as in the original.
    in_step: bool,
    /// Any mine. A chord on it counts as a click and changes nothing.
    mine: Option<Pos>,
}

impl MouseCopy {
    fn new(layout: &Arc<Layout>, question_marks: bool) -> Self {
        Self {
            game: Minesweeper::new(&Setup {
                question_marks,
                ..Setup::given(layout.clone())
            }),
            inputs: Vec::new(),
            now: 0,
            pointer: Point::default(),
            in_step: true,
            mine: layout.mines().next(),
        }
    }

    /// Clicks on whatever is open or flagged from the outset.
    fn reproduce_start(&mut self, start: &Field, clock_start: Millis) {
        if !start.is_untouched() {
            self.wait_until(clock_start);
        }
        let size = start.size();
        // Temporary flags stop an empty cell from opening neighbours that start covered.
        let is_zero = |at| start.number(at) == Some(0);
        let is_fence = |at| start.can_open(at) && size.neighbours(at).any(is_zero);
        for at in size
            .positions()
            .filter(|&at| start.is_flagged(at) || is_fence(at))
        {
            self.click(Move::Mark(at));
        }
        for at in size.positions().filter(|&at| start.number(at).is_some()) {
            if self.game.field().can_open(at) {
                self.click(Move::Open(at));
            }
        }
        for at in size.positions().filter(|&at| is_fence(at)) {
            self.click(Move::Mark(at));
            if self.game.question_marks() {
                self.click(Move::Mark(at));
            }
        }
    }

    fn wait_until(&mut self, now: Millis) {
        self.now = self.now.max(now);
    }

    /// Plays an input in the original and adds its equivalent to the copy. `kept` is its move
    /// unless that was undone, and `decides` says whether that move ends the game.
    fn copy_input(
        &mut self,
        original: &mut Minesweeper,
        (now, input): (Millis, &Input),
        kept: Option<Move>,
        decides: bool,
    ) {
        let asked = original.preview(input);
        let lacks_clicks = decides && clicks(&self.game) != clicks(original);
        original.play(now, input);
        let harmless = asked.is_none_or(|mv| !self.is_changed_by(mv));
        let passes = self.in_step && (kept.is_some() || harmless) && !lacks_clicks;

        match *input {
            Input::Mouse(event, point) if passes => self.copy_event(event, point, asked),
            Input::Mouse(..) | Input::Act(_) | Input::Redo | Input::Cancel | Input::Pause => {
                self.release_all();
                if let Some(mv) = kept.filter(|_| decides) {
                    self.pad_clicks(clicks(original), Some(mv));
                }
                // A right press that changes nothing is not copied: it may become half of a chord,
                // and then does not count as a click.
                let idle = asked.filter(|mv| harmless && !matches!(mv, Move::Mark(_)));
                match (kept.or(idle), Minesweeper::pointer(input)) {
                    (Some(mv), _) => self.click(mv),
                    (None, Some(point)) => self.send(&[MouseEvent::Move], point),
                    (None, None) => {}
                }
            }
            _ => {}
        }
        if original.question_marks() != self.game.question_marks() {
            self.push(Input::QuestionMarks(original.question_marks()));
        }
        if original.outcome().is_some() {
            self.release_all();
        } else {
            self.in_step |= original.mouse().is_idle();
        }
    }

    fn is_changed_by(&self, mv: Move) -> bool {
        let field = self.game.field();
        match mv {
            Move::Mark(at) => field.size().contains(at) && field.number(at).is_none(),
            _ => !field.targets(mv).is_empty(),
        }
    }

    fn copy_event(&mut self, event: MouseEvent, point: Point, asked: Option<Move>) {
        let mouse = self.game.mouse();
        let here = self.game.preview(&Input::Mouse(event, point));
        let events: &[MouseEvent] = match (event, here, asked) {
            // A left click that chords becomes a chord with both buttons.
            (_, Some(Move::Open(_)), Some(Move::Chord(_))) => &[RightDown, LeftUp, RightUp],
            (BothDown, ..) if mouse.holds(Button::Right) => &[LeftDown],
            (BothDown, ..) if mouse.holds(Button::Left) => &[RightDown],
            (BothDown, ..) => &[LeftDown, RightDown],
            _ => &[event],
        };
        self.send(events, point);
    }

    /// Releases all buttons by a chord off the board, which neither counts nor changes a cell.
    fn release_all(&mut self) {
        self.in_step = false;
        let mouse = *self.game.mouse();
        let events: &[MouseEvent] = match (mouse.holds(Button::Left), mouse.holds(Button::Right)) {
            (true, true) => &[LeftUp, RightUp],
            (true, false) => &[RightDown, LeftUp, RightUp],
            (false, true) => &[LeftDown, LeftUp, RightUp],
            (false, false) => &[],
        };
        self.send(events, OFF_BOARD);
        if mouse.holds(Button::Middle) {
            self.send(&[MiddleUp], OFF_BOARD);
        }
    }

    /// Adds clicks that change nothing until the counts, with the `last` move, are those wanted.
    fn pad_clicks(&mut self, wanted: Clicks, last: Option<Move>) {
        let mut made = clicks(&self.game);
        match last {
            Some(Move::Chord(_)) => made.chord += 1,
            Some(_) => made.left += 1,
            None => {}
        }
        for _ in made.left..wanted.left {
            self.send(&[LeftDown, LeftUp], OFF_BOARD);
        }
        for _ in made.right..wanted.right {
            self.send(&[RightDown, RightUp], OFF_BOARD);
        }
        if let Some(mine) = self.mine {
            for _ in made.chord..wanted.chord {
                self.click(Move::Chord(mine));
            }
        }
    }

    fn finish(&mut self, wanted: Clicks) {
        if self.game.outcome().is_some() {
            return;
        }
        if clicks(&self.game) != wanted {
            self.release_all();
            self.pad_clicks(wanted, None);
        }
        if self.inputs.last().is_some_and(|&(last, _)| last < self.now) {
            self.send(&[MouseEvent::Move], self.pointer);
        }
    }

    fn click(&mut self, mv: Move) {
        let events = match mv {
            Move::Open(_) => [LeftDown, LeftUp],
            Move::Mark(_) => [RightDown, RightUp],
            Move::Chord(_) => [MiddleDown, MiddleUp],
        };
        self.send(&events, Point::centre_of(mv.cell()));
    }

    fn send(&mut self, events: &[MouseEvent], point: Point) {
        for &event in events {
            self.pointer = point;
            self.push(Input::Mouse(event, point));
        }
    }

    fn push(&mut self, input: Input) {
        self.game.play(self.now, &input);
        self.inputs.push((self.now, input));
    }
}
