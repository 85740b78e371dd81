//! One game as it is being played: its state, its recording, its clock and its save.

use std::time::Instant;

use crate::base::game::{Game, Millis, Recording, Summary};
use crate::store::{Journal, Pending, Standing};

/// The least time between two recorded pointer positions.
const MOTION_INTERVAL: Millis = 12;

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

pub struct Model<G: Game> {
    pub game: G,
    pub recording: Recording<G>,
    journal: Journal<G>,
    /// How many of the recording's inputs the journal has.
    saved: usize,
    clock: Clock,
}

pub struct Played<G: Game> {
    pub events: Vec<G::Event>,
    pub ended: Option<(Summary, Pending<Standing>)>,
}

impl<G: Game> Model<G> {
    /// A game that the journal knows nothing of yet.
    pub fn new(recording: Recording<G>, journal: Journal<G>) -> Self {
        let clock = Clock::Idle(recording.duration());
        Self {
            game: recording.play_back(),
            recording,
            journal,
            saved: 0,
            clock,
        }
    }

    /// A game from its save, paused.
    pub fn saved(recording: Recording<G>, journal: Journal<G>) -> Self {
        let mut model = Self {
            saved: recording.inputs.len(),
            ..Self::new(recording, journal)
        };
        model.pause();
        model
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

    pub fn play(&mut self, input: G::Input) -> Played<G> {
        let was_over = self.game.outcome().is_some();
        let now = self.now();
        let events = self.game.play(now, &input);
        let is_over = self.game.outcome().is_some();
        if was_over && is_over {
            return Played {
                events,
                ended: None,
            };
        }
        self.recording.inputs.push((now, input));
        if is_over {
            self.clock = Clock::Idle(now);
            return Played {
                events,
                ended: Some(self.finish()),
            };
        }
        if was_over {
            self.journal.reopen();
        }
        if let Clock::Idle(before) = self.clock {
            self.clock = Clock::Running {
                before,
                since: Instant::now(),
            };
        }
        Played {
            events,
            ended: None,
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
        if !unsaved.is_empty()
            && self.game.outcome().is_none()
            && (self.game.has_begun() || self.saved > 0)
        {
            self.journal.append(unsaved);
            self.saved = self.recording.inputs.len();
        }
    }

    pub fn pause(&mut self) -> Option<Played<G>> {
        if !self.is_under_way() || self.is_paused() {
            return None;
        }
        let played = self.play(G::PAUSE);
        self.save();
        if played.ended.is_none() {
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

    /// Ends the game because another takes its place.
    pub fn abandon(mut self) {
        if self.is_under_way() {
            drop(self.finish());
        } else if self.game.outcome().is_none() {
            self.journal.discard();
        }
    }

    fn finish(&mut self) -> (Summary, Pending<Standing>) {
        let summary = self.game.summary(self.now());
        let standing = self
            .journal
            .finish(&self.recording.inputs[self.saved..], summary.clone());
        self.saved = self.recording.inputs.len();
        (summary, standing)
    }
}
