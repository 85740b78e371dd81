//! One sitting at the trainer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use strum::IntoEnumIterator;

use super::drill::Drill;
use super::{Losses, Progress};
use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::base::setting::{Key, Setting, key};
use crate::games::mines::solver::{Control, Lesson, Pattern};
use crate::games::mines::trainer::{Order, Puzzle, Recent, Run};
use crate::store::{Attempt, GameId, Store};

pub const MODE: Key<Mode> = key!("train-mode", Mode::Rated(None));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Puzzles at the player's level, on any theme or on one.
    Rated(Option<Pattern>),
    Run,
    /// The positions at which the player's games were lost.
    Mistakes,
    /// The pattern that costs the player most time, against the clock.
    Pace,
    /// Easy puzzles for a stage of the course. They are not rated.
    Course(Pattern),
}

impl Mode {
    /// Those that the player can choose.
    pub fn all() -> Vec<Self> {
        let themes = Pattern::iter().map(|theme| Self::Rated(Some(theme)));
        [Self::Rated(None), Self::Run, Self::Mistakes, Self::Pace]
            .into_iter()
            .chain(themes)
            .collect()
    }
}

impl Setting for Mode {
    fn write(&self) -> String {
        match self {
            Self::Rated(theme) => theme.map_or("rated", Pattern::id),
            Self::Run => "run",
            Self::Mistakes => "mistakes",
            Self::Pace => "pace",
            Self::Course(theme) => theme.id(),
        }
        .into()
    }

    fn read(text: &str) -> Option<Self> {
        Self::all().into_iter().find(|mode| mode.write() == text)
    }
}

/// A puzzle that is ready to be shown.
#[derive(Clone, Debug)]
pub struct Posed {
    pub puzzle: Puzzle,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Source {
    Fresh,
    /// The player has failed it before.
    Failed,
    /// The game that was lost there, and how many such positions are due.
    Loss(GameId, usize),
    /// With the time that it took in its game, if it is from one of the player's own.
    Drill(Arc<Drill>, Option<Millis>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// A cell that should not have been opened.
    pub wrong: Option<Pos>,
    /// Right at the first try, and without help.
    pub is_solved: bool,
    /// What it did to the rating.
    pub change: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unanswered,
    /// It may be tried again, which counts for nothing.
    Missed,
    Done,
}

pub struct Trainer {
    store: Store,
    pub progress: Progress,
    pub best_run: Option<u32>,
    mode: Mode,
    posed: Option<Posed>,
    phase: Phase,
    posed_at: Option<Instant>,
    is_solved: bool,
    /// How long the first answer took.
    answered_in: Option<Millis>,
    /// The run under way or just ended.
    pub run: Run,
    run_began: Option<Instant>,
}

impl Trainer {
    pub fn new(store: &Store, attempts: &[Attempt], best_run: Option<u32>) -> Self {
        Self {
            store: store.clone(),
            progress: Progress::of(attempts),
            best_run,
            mode: Mode::Rated(None),
            posed: None,
            phase: Phase::Done,
            posed_at: None,
            is_solved: false,
            answered_in: None,
            run: Run::default(),
            run_began: None,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A run under way is given up, and sets no record.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.posed = None;
        self.phase = Phase::Done;
        self.run = Run::default();
        self.run_began = None;
    }

    pub fn posed(&self) -> Option<&Posed> {
        self.posed.as_ref()
    }

    pub fn is_answered(&self) -> bool {
        self.phase != Phase::Unanswered
    }

    /// The cells that may be opened on the board, until the puzzle is over.
    pub fn allowed_cells(&self) -> Option<Vec<Pos>> {
        let posed = self.posed().filter(|_| self.phase != Phase::Done)?;
        Some(posed.puzzle.harmless_answers())
    }

    /// The lesson on the puzzle's theme, once that gives nothing away.
    pub fn lesson(&self) -> Option<Lesson> {
        let theme = self.posed()?.puzzle.theme()?;
        (self.is_answered() && self.run_began.is_none()).then(|| Lesson::on(theme))
    }

    /// Whether the player has just missed a theme that they often miss.
    pub fn needs_lesson(&self) -> bool {
        let theme = self.posed().and_then(|it| it.puzzle.theme());
        self.lesson().is_some()
            && !self.is_solved
            && !matches!(self.mode, Mode::Course(_))
            && theme.is_some_and(|it| self.progress.is_struggling(it))
    }

    /// The work of making the puzzle after this one, for another thread. It finds none if it is
    /// cancelled, if no mistake is due, or if the player's games say too little about their pace.
    pub fn order(&self, seed: u64) -> impl FnOnce(&Control) -> Option<Posed> + Send + use<> {
        let mode = self.mode;
        let (theme, rating) = match mode {
            Mode::Rated(theme) => (theme, self.progress.rating.points()),
            Mode::Course(theme) => (Some(theme), 0),
            _ if self.run_began.is_none() => (None, Run::rating_of(0)),
            _ => (
                None,
                Run::rating_of(self.run.answered() + u32::from(!self.is_answered())),
            ),
        };
        let due = match mode {
            Mode::Rated(_) | Mode::Course(_) => self.progress.due(theme),
            Mode::Run | Mode::Mistakes | Mode::Pace => Vec::new(),
        };
        let recent = self.progress.recent.clone();
        let store = self.store.clone();
        let last = self.posed.clone();
        move |control| {
            let source = last.as_ref().map(|it| &it.source);
            match mode {
                Mode::Mistakes => return next_mistake(&store, source, control),
                Mode::Pace => return next_drill(&store, source, seed, &recent, control),
                Mode::Rated(_) | Mode::Course(_) | Mode::Run => {}
            }
            let is_on_show = |puzzle: &Puzzle| last.as_ref().is_some_and(|it| it.puzzle == *puzzle);
            let mut failed = due
                .iter()
                .filter_map(|it| Puzzle::from_picture(it, control));
            if let Some(puzzle) = failed.find(|it| !is_on_show(it)) {
                return Some(Posed {
                    puzzle,
                    source: Source::Failed,
                });
            }
            let rating = Some(rating);
            let puzzle = Order { theme, rating }.fill(seed, &recent, control).ok()?;
            Some(Posed {
                puzzle,
                source: Source::Fresh,
            })
        }
    }

    /// In a run, the first puzzle starts the clock.
    pub fn pose(&mut self, posed: Option<Posed>, now: Instant) {
        if let Some(posed) = posed
            .as_ref()
            .filter(|it| !matches!(it.source, Source::Loss(..)))
        {
            self.progress.recent.note(posed.puzzle.fingerprint());
        }
        self.posed_at = Some(now);
        self.answered_in = None;
        if self.mode == Mode::Run && self.run_began.is_none() {
            self.run = Run::default();
            self.run_began = Some(now);
        }
        self.posed = posed;
        self.phase = Phase::Unanswered;
    }

    /// Judges a move that opens some cells. `None` if the puzzle is over.
    pub fn answer(&mut self, cells: &[Pos], is_helped: bool, now: Instant) -> Option<Answer> {
        let before = self.progress.rating;
        let time = self.run_time(now);
        self.answered_in = self.puzzle_time(now);
        let posed = self.posed.as_mut().filter(|_| self.phase != Phase::Done)?;
        let puzzle = &posed.puzzle;
        let wrong = cells
            .iter()
            .copied()
            .find(|at| !puzzle.answers.contains(at));
        let is_first = self.phase == Phase::Unanswered;
        let is_solved = is_first && wrong.is_none() && !is_helped;
        let is_rated =
            is_first && matches!((self.mode, &posed.source), (Mode::Rated(_), Source::Fresh));
        self.is_solved = is_solved;
        self.phase = wrong.map_or(Phase::Done, |_| Phase::Missed);
        match &mut posed.source {
            Source::Loss(game, due) if is_solved => {
                self.store.settle_loss(*game);
                *due -= 1;
            }
            Source::Fresh | Source::Failed | Source::Drill(..) if is_first => {
                let attempt = Attempt {
                    at: Timestamp::now(),
                    fingerprint: puzzle.fingerprint(),
                    theme: puzzle.theme().map_or("", Pattern::id).into(),
                    rating: puzzle.rating(),
                    is_solved,
                    is_rated,
                    picture: (!is_solved).then(|| puzzle.picture()),
                };
                self.progress.count(&attempt);
                self.store.add_attempt(attempt);
            }
            _ => {}
        }
        if let Some(time) = time.filter(|_| is_first) {
            self.run.answer(time, is_solved);
        }
        let change = i32::from(self.progress.rating.points()) - i32::from(before.points());
        Some(Answer {
            wrong,
            is_solved,
            change: is_rated.then_some(change),
        })
    }

    /// Leaves a time in which the player was away off the clock of a run or a drill.
    pub fn postpone_run(&mut self, away: Duration) {
        self.run_began = self.run_began.map(|began| began + away);
        self.posed_at = self.posed_at.map(|posed| posed + away);
    }

    /// How long the run under way has lasted.
    pub fn run_time(&self, now: Instant) -> Option<Millis> {
        Some(millis_between(self.run_began?, now))
    }

    /// How long the puzzle has been on show, up to its first answer.
    pub fn puzzle_time(&self, now: Instant) -> Option<Millis> {
        let since = self.posed().and(self.posed_at)?;
        Some(self.answered_in.unwrap_or(millis_between(since, now)))
    }

    /// The clock that the counters show, while it runs.
    pub fn running_time(&self, now: Instant) -> Option<Millis> {
        match self.mode {
            Mode::Pace if !self.is_answered() => self.puzzle_time(now),
            _ => self.run_time(now),
        }
    }

    /// If the run under way is over, files it and says whether it set a record.
    pub fn end_run(&mut self, now: Instant) -> Option<bool> {
        self.run_time(now).filter(|&time| self.run.is_over(time))?;
        self.run_began = None;
        self.phase = Phase::Done;
        let solved = self.run.solved;
        let is_record = solved > self.best_run.unwrap_or(0);
        self.best_run = self.best_run.max(Some(solved));
        self.store.add_run(Timestamp::now(), solved);
        Some(is_record)
    }
}

fn millis_between(start: Instant, now: Instant) -> Millis {
    let time = now.duration_since(start).as_millis();
    time.try_into().unwrap_or(Millis::MAX)
}

/// The games are read once for a sitting. When their own moments run out, other boards give more.
fn next_drill(
    store: &Store,
    last: Option<&Source>,
    seed: u64,
    recent: &Recent,
    control: &Control,
) -> Option<Posed> {
    let drill = match last {
        Some(Source::Drill(drill, _)) => drill.clone(),
        _ => Arc::new(Drill::read(store, control)?),
    };
    let (puzzle, time) = match drill.next_puzzle(store, recent, control) {
        Some((puzzle, time)) => (puzzle, Some(time)),
        None => {
            let theme = Some(drill.cost.pattern);
            let order = Order {
                theme,
                rating: None,
            };
            (order.fill(seed, recent, control).ok()?, None)
        }
    };
    let source = Source::Drill(drill, time);
    Some(Posed { puzzle, source })
}

fn next_mistake(store: &Store, last: Option<&Source>, control: &Control) -> Option<Posed> {
    let last = match last {
        Some(&Source::Loss(game, _)) => Some(game),
        _ => None,
    };
    let mut unread = usize::MAX;
    loop {
        let losses = Losses::read(store, |_| true, control).ok()?;
        if let Some((game, puzzle)) = losses.next_puzzle(last, store, control).ok()? {
            let source = Source::Loss(game, losses.due());
            return Some(Posed { puzzle, source });
        }
        // Older games may hold one, unless the store cannot keep what was found.
        if !(1..unread).contains(&losses.unread()) {
            return None;
        }
        unread = losses.unread();
    }
}
