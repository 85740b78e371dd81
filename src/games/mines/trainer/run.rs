//! The timed run: as many puzzles as the player can solve, each harder than the last.

use crate::base::game::Millis;

const FIRST_RATING: u32 = 600;
const RISE: u32 = 50;

/// Times count from when the first puzzle appeared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub solved: u32,
    pub mistakes: u32,
}

impl Run {
    pub const TIME: Millis = 180_000;
    pub const MOST_MISTAKES: u32 = 3;

    /// The rating for a run's puzzle, counted from 0.
    pub fn rating_of(place: u32) -> u16 {
        (FIRST_RATING + RISE * place).try_into().unwrap_or(u16::MAX)
    }

    pub fn answered(self) -> u32 {
        self.solved + self.mistakes
    }

    pub fn is_over(self, now: Millis) -> bool {
        now >= Self::TIME || self.mistakes >= Self::MOST_MISTAKES
    }

    /// An answer after the end counts for nothing.
    pub fn answer(&mut self, now: Millis, is_right: bool) {
        if !self.is_over(now) {
            self.solved += u32::from(is_right);
            self.mistakes += u32::from(!is_right);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_mistake_ends_a_run() {
        let mut run = Run::default();
        for is_right in [true, false, false, true] {
            run.answer(1000, is_right);
        }
        assert!(!run.is_over(1000));
        run.answer(2000, false);
        run.answer(3000, true);
        assert!(run.is_over(3000));
        assert_eq!((run.solved, run.mistakes), (2, 3));
    }

    #[test]
    fn an_answer_counts_for_three_minutes() {
        let mut run = Run::default();
        run.answer(179_999, true);
        run.answer(180_000, true);
        assert_eq!((run.solved, run.is_over(180_000)), (1, true));
    }
}
