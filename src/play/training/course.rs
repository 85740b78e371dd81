//! One player's way through the course: what is done, and what comes next.

use jiff::Timestamp;

use super::Progress;
use crate::games::mines::trainer::{Exercise, Stage};
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageState {
    Open,
    /// All its exercises are done.
    Done,
    /// It is done, and its puzzles are solved reliably.
    Mastered,
}

pub struct Course {
    store: Store,
    /// The one that was done last comes last.
    done: Vec<Exercise>,
}

impl Course {
    /// `done` is as [`Store::exercises_done`] gives it. Names from a later version are passed over.
    pub fn new(store: &Store, done: &[String]) -> Self {
        let all = Exercise::all();
        let named = |id: &String| all.iter().copied().find(|it| it.id() == *id);
        Self {
            store: store.clone(),
            done: done.iter().filter_map(named).collect(),
        }
    }

    pub fn finish(&mut self, exercise: Exercise) {
        self.done.retain(|&it| it != exercise);
        self.done.push(exercise);
        self.store.add_exercise(Timestamp::now(), exercise.id());
    }

    pub fn is_done(&self, exercise: Exercise) -> bool {
        self.done.contains(&exercise)
    }

    pub fn state(&self, stage: Stage, progress: &Progress) -> StageState {
        match stage {
            _ if !stage.exercises().iter().all(|&it| self.is_done(it)) => StageState::Open,
            Stage::Pattern(theme) if progress.is_mastered(theme) => StageState::Mastered,
            _ => StageState::Done,
        }
    }

    /// Where to begin a stage: at what is left to do in it, or else at its start.
    pub fn entry(&self, stage: Stage) -> Exercise {
        let exercises = stage.exercises();
        let left = exercises.iter().find(|&&it| !self.is_done(it));
        *left.unwrap_or(&exercises[0])
    }

    /// Where the player left off. `None` if all is done and mastered.
    pub fn resume(&self, progress: &Progress) -> Option<Exercise> {
        match self.done.last() {
            Some(&last) => self.after(last, progress),
            None => Some(Exercise::FirstClick),
        }
    }

    /// What Continue leads to: the rest of the stage, then the next stage with something left to
    /// do, then those that were skipped, then the puzzles of a stage that is not mastered.
    pub fn after(&self, exercise: Exercise, progress: &Progress) -> Option<Exercise> {
        let stage = exercise.stage();
        let in_stage = stage.exercises().into_iter();
        let (earlier, later) = Stage::ALL.split_at(stage.number());
        let stages = || later.iter().chain(earlier).copied();
        let unfinished = || stages().find(|&it| self.state(it, progress) == StageState::Open);
        let practice = |stage| match stage {
            Stage::Pattern(theme) if !progress.is_mastered(theme) => {
                Some(Exercise::Puzzle(theme, 1))
            }
            _ => None,
        };
        in_stage
            .skip_while(|&it| it != exercise)
            .nth(1)
            .or_else(|| unfinished().map(|stage| self.entry(stage)))
            .or_else(|| stages().find_map(practice))
    }
}
