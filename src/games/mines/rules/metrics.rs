//! How much work a board needs, and how well it was done.

use super::layout::Layout;
use super::mouse::Clicks;
use super::spec::Level;
use crate::base::game::Millis;
use crate::base::grid::{Point, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difficulty {
    /// 3BV: the fewest left clicks that clear the board.
    pub bbbv: u32,
    /// Connected groups of zeros.
    pub openings: u32,
    /// Connected groups of numbers that touch no zero.
    pub islands: u32,
    /// Openings with all their zeros open, plus open lone numbers.
    pub solved_bbbv: u32,
}

impl Difficulty {
    /// Of a board with nothing open.
    pub fn of(layout: &Layout) -> Self {
        Self::measure(layout, |_| false)
    }

    pub(super) fn measure(layout: &Layout, is_open: impl Fn(Pos) -> bool) -> Self {
        let size = layout.size();
        let numbers = layout.numbers();
        let is_zero = |at| numbers[size.index(at)] == 0 && !layout.is_mine(at);
        let mut result = Self::default();
        size.for_each_group(is_zero, |zeros| {
            result.openings += 1;
            result.bbbv += 1;
            result.solved_bbbv += u32::from(zeros.iter().all(|&at| is_open(at)));
        });
        let is_lone = |at| !layout.is_mine(at) && !is_zero(at) && !size.block(at).any(is_zero);
        size.for_each_group(is_lone, |lone| {
            result.islands += 1;
            result.bbbv += lone.len() as u32;
            result.solved_bbbv += lone.iter().filter(|&&at| is_open(at)).count() as u32;
        });
        result
    }
}

/// What the hand did, besides the count of its clicks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Handling {
    /// The clicks that changed something.
    pub effective: u32,
    pub has_flagged: bool,
    /// How far the pointer went over the board while the clock ran, at 16 pixels a cell.
    pub path: f64,
    /// Where it was last seen over the board.
    pointer: Option<Point>,
}

impl Handling {
    pub(super) fn point_at(&mut self, point: Point, is_timed: bool) {
        if let Some(from) = self.pointer.replace(point).filter(|_| is_timed) {
            self.path += f64::from(point.0 - from.0).hypot(f64::from(point.1 - from.1));
        }
    }
}

/// The figures that players compare games by. A ratio is `None` if its divisor is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub level: Option<Level>,
    pub difficulty: Difficulty,
    pub clicks: Clicks,
    pub handling: Handling,
    pub time: Millis,
}

impl Figures {
    pub fn bbbv_per_second(&self) -> Option<f64> {
        ratio(self.difficulty.solved_bbbv, self.seconds())
    }

    /// Solved 3BV for each click, also known as IOE.
    pub fn efficiency(&self) -> Option<f64> {
        ratio(self.difficulty.solved_bbbv, self.clicks.total())
    }

    pub fn wasted(&self) -> u32 {
        self.clicks.total().saturating_sub(self.handling.effective)
    }

    pub fn correctness(&self) -> Option<f64> {
        ratio(self.handling.effective, self.clicks.total())
    }

    pub fn throughput(&self) -> Option<f64> {
        ratio(self.difficulty.solved_bbbv, self.handling.effective)
    }

    /// The time that the whole board would take at this pace.
    pub fn estimated_time(&self) -> Option<Millis> {
        Some((f64::from(self.time) * ratio(1, self.share_solved()?)?).round() as Millis)
    }

    pub fn rqp(&self) -> Option<f64> {
        ratio(self.seconds().powi(2), self.difficulty.solved_bbbv)
    }

    /// A score that compares the three classic levels with each other. No other board has one.
    pub fn stnb(&self) -> Option<f64> {
        let weight = match self.level? {
            Level::Beginner => return None,
            Level::Classic => 36.0,
            Level::Intermediate => 162.0,
            Level::Expert => 435.0,
        };
        let pace = ratio(self.difficulty.solved_bbbv, self.seconds().powf(1.7))?;
        Some(weight * pace * self.share_solved()?.sqrt())
    }

    fn share_solved(&self) -> Option<f64> {
        ratio(self.difficulty.solved_bbbv, self.difficulty.bbbv)
    }

    fn seconds(&self) -> f64 {
        f64::from(self.time) / 1000.0
    }
}

fn ratio(dividend: impl Into<f64>, divisor: impl Into<f64>) -> Option<f64> {
    let divisor = divisor.into();
    (divisor > 0.0).then(|| dividend.into() / divisor)
}
