//! How much work a board needs, and how well it was done.

use super::layout::Layout;
use super::mouse::Clicks;
use crate::base::game::Millis;
use crate::base::grid::{Pos, Size};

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
        for_each_group(size, is_zero, |zeros| {
            result.openings += 1;
            result.bbbv += 1;
            result.solved_bbbv += u32::from(zeros.iter().all(|&at| is_open(at)));
        });
        let is_lone = |at| !layout.is_mine(at) && !is_zero(at) && !size.block(at).any(is_zero);
        for_each_group(size, is_lone, |lone| {
            result.islands += 1;
            result.bbbv += lone.len() as u32;
            result.solved_bbbv += lone.iter().filter(|&&at| is_open(at)).count() as u32;
        });
        result
    }
}

fn for_each_group(size: Size, belongs: impl Fn(Pos) -> bool, mut visit: impl FnMut(&[Pos])) {
    let mut waiting: Vec<bool> = size.positions().map(belongs).collect();
    let mut claim = |at| std::mem::take(&mut waiting[size.index(at)]);
    let mut group = Vec::new();
    for seed in size.positions() {
        if !claim(seed) {
            continue;
        }
        group.clear();
        group.push(seed);
        let mut next = 0;
        while let Some(&at) = group.get(next) {
            next += 1;
            size.block(at)
                .filter(|&other| claim(other))
                .for_each(|other| group.push(other));
        }
        visit(&group);
    }
}

/// The figures that players compare games by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub difficulty: Difficulty,
    pub clicks: Clicks,
    pub time: Millis,
}

impl Figures {
    /// `None` for a game that took no time.
    pub fn bbbv_per_second(&self) -> Option<f64> {
        self.solved_per(f64::from(self.time) / 1000.0)
    }

    /// Solved 3BV for each click, also known as IOE.
    pub fn efficiency(&self) -> Option<f64> {
        self.solved_per(self.clicks.total().into())
    }

    fn solved_per(&self, divisor: f64) -> Option<f64> {
        (divisor > 0.0).then(|| f64::from(self.difficulty.solved_bbbv) / divisor)
    }
}
