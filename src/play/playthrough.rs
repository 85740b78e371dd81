//! One game as it is being played: its state, its recording, its clock and its save.

use std::time::Instant;

use crate::base::game::{Game, Millis, Origin, Recording, Summary};
use crate::base::grid::Pos;
use crate::store::{Autosave, Pending, Standing, Store};

/// The least time between two recorded pointer positions.
const MOTION_INTERVAL: Millis = 12;
/// How often the clock of an untouched game is saved. A crash forgets at most this much of it.
const CLOCK_INTERVAL: Millis = 30_000;

#[derive(Clone, Copy)]
enum Clock {
    /// Before the first input, and after the end.
    Idle(Millis),
    Running {
        before: Millis,
        since: Instant,
    },
    Paused(Millis),
}

pub struct Playthrough<G: Game> {
    pub game: G,
    pub recording: Recording<G>,
    /// Practice has none.
    autosave: Option<Autosave<G>>,
    /// How many of the recording's inputs the autosave has.
    saved: usize,
    clock: Clock,
}

pub struct Played<G: Game> {
    pub events: Vec<G::Event>,
    /// This input ended the game.
    pub has_ended: bool,
    /// How it ended, if it is one for the records.
    pub filed: Option<(Summary, Pending<Standing>)>,
}

impl<G: Game> Playthrough<G> {
    /// A new game, which is saved and recorded if there is a store.
    pub fn new(recording: Recording<G>, store: Option<&Store>) -> Self {
        let clock = Clock::Idle(recording.duration());
        Self {
            game: recording.play_back(),
            autosave: store.map(|store| store.autosave(&recording.setup)),
            recording,
            saved: 0,
            clock,
        }
    }

    /// A game from its save, paused.
    pub fn saved(recording: Recording<G>, autosave: Autosave<G>) -> Self {
        let mut resumed = Self {
            saved: recording.inputs.len(),
            autosave: Some(autosave),
            ..Self::new(recording, None)
        };
        resumed.pause();
        resumed
    }

    pub fn now(&self) -> Millis {
        match self.clock {
            Clock::Idle(now) | Clock::Paused(now) => now,
            Clock::Running { before, since } => before.saturating_add(
                since
                    .elapsed()
                    .as_millis()
                    .try_into()
                    .unwrap_or(Millis::MAX),
            ),
        }
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.clock, Clock::Paused(_))
    }

    pub fn is_under_way(&self) -> bool {
        self.game.has_begun() && self.game.outcome().is_none()
    }

    /// Whether it is a day's first try, and under way.
    pub fn is_daily(&self) -> bool {
        self.is_under_way() && matches!(self.game.origin(), Origin::Daily(_))
    }

    /// Where the player last was on the board.
    pub fn last_cell(&self) -> Option<Pos> {
        let mut inputs = self.recording.inputs.iter().rev();
        inputs.find_map(|(_, input)| G::pointer(input)?.cell(self.game.size()))
    }

    /// Stamps an input with the time, passes it to the rules and records it.
    pub fn record(&mut self, input: G::Input) -> Played<G> {
        let was_over = self.game.outcome().is_some();
        let now = self.now();
        let events = self.game.play(now, &input);
        let is_over = self.game.outcome().is_some();
        let is_idle_tick = input == G::WAIT
            && events.is_empty()
            && now < self.recording.duration().saturating_add(CLOCK_INTERVAL);
        if !(was_over && is_over || is_idle_tick) {
            self.recording.inputs.push((now, input));
        }
        if let (true, false, Some(autosave)) = (was_over, is_over, &self.autosave) {
            autosave.reopen();
        }
        self.clock = match self.clock {
            _ if is_over => Clock::Idle(now),
            Clock::Idle(before) => Clock::Running {
                before,
                since: Instant::now(),
            },
            clock => clock,
        };
        let has_ended = is_over && !was_over;
        Played {
            events,
            has_ended,
            filed: has_ended.then(|| self.finish()).flatten(),
        }
    }

    /// The layout is about to be shown or copied: a game that could still set a record no longer can.
    pub fn disclose(&mut self) {
        if self.game.outcome().is_none() && !self.game.is_assisted() {
            self.record(G::HELP);
            self.save();
        }
    }

    /// Whether an idle pointer's position is worth recording now.
    pub fn wants_motion(&self) -> bool {
        self.is_under_way()
            && self.now() >= self.recording.duration().saturating_add(MOTION_INTERVAL)
    }

    /// Hands the inputs since the last save to the store.
    pub fn save(&mut self) {
        let unsaved = &self.recording.inputs[self.saved..];
        if let Some(autosave) = &self.autosave
            && !unsaved.is_empty()
            && self.game.outcome().is_none()
            && (self.game.has_begun() || self.saved > 0)
        {
            autosave.append(unsaved);
            self.saved = self.recording.inputs.len();
        }
    }

    pub fn pause(&mut self) -> Option<Played<G>> {
        if !self.is_under_way() || self.is_paused() {
            return None;
        }
        let played = self.record(G::PAUSE);
        self.save();
        if !played.has_ended {
            self.clock = Clock::Paused(self.recording.duration());
        }
        Some(played)
    }

    pub fn resume(&mut self) {
        if let Clock::Paused(before) = self.clock {
            self.clock = Clock::Running {
                before,
                since: Instant::now(),
            };
        }
    }

    /// How long until the game changes by itself or its clock shows another second.
    pub fn wait(&self) -> Option<Millis> {
        if self.is_paused() || self.game.outcome().is_some() {
            return None;
        }
        let now = self.now();
        let deadline = self
            .game
            .deadline()
            .map(|deadline| deadline.saturating_sub(now));
        let second = self.game.elapsed(now).map(|elapsed| 1000 - elapsed % 1000);
        deadline.into_iter().chain(second).min()
    }

    /// Sets the clock forward, as if the player had waited.
    #[cfg(test)]
    pub fn let_pass(&mut self, time: Millis) {
        if let Clock::Running { before, .. } = &mut self.clock {
            *before += time;
        }
    }

    /// Files a game that is under way as abandoned.
    pub fn abandon(mut self) {
        self.finish();
    }

    /// Leaves no trace of a game that has not ended.
    pub fn discard(self) {
        if let Some(autosave) = self.autosave.filter(|_| self.game.outcome().is_none()) {
            autosave.discard();
        }
    }

    fn finish(&mut self) -> Option<(Summary, Pending<Standing>)> {
        let autosave = self.autosave.as_ref()?;
        let mut summary = self.game.summary(self.now());
        if summary.origin.is_known() {
            summary.origin = Origin::Given;
        }
        let standing = autosave.finish(&self.recording.inputs[self.saved..], summary.clone());
        self.saved = self.recording.inputs.len();
        Some((summary, standing))
    }
}
