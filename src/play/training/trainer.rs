//! One sitting at the trainer.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use strum::IntoEnumIterator;

use super::{Losses, Progress};
use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::base::setting::{Key, Setting, key};
use crate::games::mines::solver::{Control, Pattern};
use crate::games::mines::trainer::{Order, Puzzle, Run};
use crate::store::{Attempt, GameId, Store};

pub const MODE: Key<Mode> = key!("train-mode", Mode::Rated(None));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Puzzles at the player's level, on any theme or on one.
    Rated(Option<Pattern>),
    Run,
    /// The positions at which the player's games were lost.
    Mistakes,
}

impl Mode {
    pub fn all() -> Vec<Self> {
        let themes = Pattern::iter().map(|theme| Self::Rated(Some(theme)));
        [Self::Rated(None), Self::Run, Self::Mistakes]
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
    /// The game that it comes from, and how many such positions are due.
    pub loss: Option<(GameId, usize)>,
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
enum Stage {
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
    stage: Stage,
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
            stage: Stage::Done,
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
        self.stage = Stage::Done;
        self.run = Run::default();
        self.run_began = None;
    }

    pub fn posed(&self) -> Option<&Posed> {
        self.posed.as_ref()
    }

    pub fn is_answered(&self) -> bool {
        self.stage != Stage::Unanswered
    }

    /// The cells that may be opened on the board, until the puzzle is over.
    pub fn allowed_cells(&self) -> Option<Vec<Pos>> {
        let posed = self.posed().filter(|_| self.stage != Stage::Done)?;
        Some(posed.puzzle.harmless_answers())
    }

    /// The work of making the puzzle after this one, for another thread. It finds none if it is
    /// cancelled, or if no mistake is due.
    pub fn order(&self, seed: u64) -> impl FnOnce(&Control) -> Option<Posed> + Send + use<> {
        let (theme, rating) = match self.mode {
            Mode::Rated(theme) => (theme, self.progress.rating.points()),
            _ if self.run_began.is_none() => (None, Run::rating_of(0)),
            _ => (
                None,
                Run::rating_of(self.run.answered() + u32::from(!self.is_answered())),
            ),
        };
        let mode = self.mode;
        let recent = self.progress.recent.clone();
        let store = self.store.clone();
        let last = self.posed.as_ref().and_then(|it| Some(it.loss?.0));
        move |control| {
            if mode == Mode::Mistakes {
                return next_mistake(&store, last, control);
            }
            let rating = Some(rating);
            let puzzle = Order { theme, rating }.fill(seed, &recent, control).ok()?;
            Some(Posed { puzzle, loss: None })
        }
    }

    /// In a run, the first puzzle starts the clock.
    pub fn pose(&mut self, posed: Option<Posed>, now: Instant) {
        if let Some(Posed { puzzle, loss: None }) = &posed {
            self.progress.recent.note(puzzle.fingerprint());
        }
        if self.mode == Mode::Run && self.run_began.is_none() {
            self.run = Run::default();
            self.run_began = Some(now);
        }
        self.posed = posed;
        self.stage = Stage::Unanswered;
    }

    /// Judges a move that opens some cells. `None` if the puzzle is over.
    pub fn answer(&mut self, cells: &[Pos], is_helped: bool, now: Instant) -> Option<Answer> {
        let before = self.progress.rating;
        let time = self.run_time(now);
        let posed = self.posed.as_mut().filter(|_| self.stage != Stage::Done)?;
        let puzzle = &posed.puzzle;
        let wrong = cells
            .iter()
            .copied()
            .find(|at| !puzzle.answers.contains(at));
        let is_first = self.stage == Stage::Unanswered;
        let is_solved = is_first && wrong.is_none() && !is_helped;
        let is_rated = is_first && matches!(self.mode, Mode::Rated(_));
        self.stage = wrong.map_or(Stage::Done, |_| Stage::Missed);
        match &mut posed.loss {
            Some((game, due)) if is_solved => {
                self.store.settle_loss(*game);
                *due -= 1;
            }
            None if is_first => {
                let attempt = Attempt {
                    at: Timestamp::now(),
                    fingerprint: puzzle.fingerprint(),
                    theme: puzzle.theme().map_or("", Pattern::id).into(),
                    rating: puzzle.rating(),
                    is_solved,
                    is_rated,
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

    /// Leaves a time in which the player was away off the clock of a run.
    pub fn postpone_run(&mut self, away: Duration) {
        self.run_began = self.run_began.map(|began| began + away);
    }

    /// How long the run under way has lasted.
    pub fn run_time(&self, now: Instant) -> Option<Millis> {
        let time = now.duration_since(self.run_began?).as_millis();
        Some(time.try_into().unwrap_or(Millis::MAX))
    }

    /// If the run under way is over, files it and says whether it set a record.
    pub fn end_run(&mut self, now: Instant) -> Option<bool> {
        self.run_time(now).filter(|&time| self.run.is_over(time))?;
        self.run_began = None;
        self.stage = Stage::Done;
        let solved = self.run.solved;
        let is_record = solved > self.best_run.unwrap_or(0);
        self.best_run = self.best_run.max(Some(solved));
        self.store.add_run(Timestamp::now(), solved);
        Some(is_record)
    }
}

fn next_mistake(store: &Store, last: Option<GameId>, control: &Control) -> Option<Posed> {
    let mut unread = usize::MAX;
    loop {
        let losses = Losses::read(store, |_| true, control).ok()?;
        if let Some((game, puzzle)) = losses.next_puzzle(last, store, control).ok()? {
            let loss = Some((game, losses.due()));
            return Some(Posed { puzzle, loss });
        }
        // Older games may hold one, unless the store cannot keep what was found.
        if !(1..unread).contains(&losses.unread()) {
            return None;
        }
        unread = losses.unread();
    }
}
