//! How much thinking a board needs, and boards that need a chosen amount.

use strum::IntoEnumIterator;

use super::board::{BitBoard, place};
use super::logic::{Logic, Reach, Stalls};
use super::{NoBoard, Search};
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Grade, Layout};
use crate::games::mines::solver::analysis::WORK_FOR_ANALYSIS;
use crate::games::mines::solver::control::{Budget, Control, Stop};

const CHAINS_FOR_EVIL: u32 = 3;
const WORK_FOR_DRAWS: u64 = 150_000_000;
const WORK_FOR_CLIMBING: u64 = 200_000_000;
/// A tiny board has few layouts, and is soon seen to have none of a grade.
const CLIMBING_PER_CELLS_CUBED: u64 = 1000;
/// A climb that has got no nearer in this many swaps for each cell starts afresh.
const PATIENCE_PER_CELL: usize = 100;
/// About Expert's density, at which stalls are common.
const CELLS_PER_GATHERED_MINE: usize = 4;

impl Stalls {
    pub fn grade(self) -> Grade {
        match (self.chain, self.total, self.pair) {
            (CHAINS_FOR_EVIL.., ..) => Grade::Evil,
            (0, 0, 0) => Grade::Easy,
            (0, 0, _) => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// The stalls too few or too many for a player who asked for `grade`, given that they are
    /// all within its [`reach`]. A last count alone does not feel hard, so Hard needs a chain.
    fn distance_to(self, grade: Grade) -> u32 {
        match grade {
            Grade::Easy => 0,
            Grade::Medium => u32::from(self.pair == 0),
            Grade::Hard => self
                .chain
                .abs_diff(self.chain.clamp(1, CHAINS_FOR_EVIL - 1)),
            Grade::Evil => CHAINS_FOR_EVIL.saturating_sub(self.chain),
        }
    }
}

fn reach(grade: Grade) -> Reach {
    match grade {
        Grade::Easy => Reach::Singles,
        Grade::Medium => Reach::Pairs,
        Grade::Hard | Grade::Evil => Reach::Everything,
    }
}

/// The stalls of a game from `first`. `None` if it needs a guess, or is too complex to tell.
pub fn stalls(layout: &Layout, first: Pos, control: &Control) -> Option<Stalls> {
    let size = layout.size();
    if !size.contains(first) || layout.is_mine(first) {
        return None;
    }
    with_words!(size, |WORDS| {
        let mut logic = Logic::new(BitBoard::<WORDS>::new(size));
        logic.work_per_frontier = WORK_FOR_ANALYSIS;
        logic.board.lay(&layout.mines().collect::<Vec<_>>());
        logic.begin(place(first));
        let budget = &mut Budget::new(control, WORK_FOR_ANALYSIS);
        logic.count_stalls(budget).ok()?
    })
}

/// Why a game got no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoDeal {
    Board(NoBoard),
    /// Boards were found only for other grades.
    Grade {
        asked: Grade,
        possible: Vec<Grade>,
    },
}

impl From<NoBoard> for NoDeal {
    fn from(cause: NoBoard) -> Self {
        Self::Board(cause)
    }
}

pub(super) fn deal(
    spec: BoardSpec,
    asked: Grade,
    first: Pos,
    seed: u64,
    control: &Control,
) -> Result<Layout, NoDeal> {
    let find = |grade| {
        with_words!(spec.size, |WORDS| {
            let mut search = Search::<WORDS>::new(spec.size, spec.mines, first, seed, control)?;
            let is_found = |result| match result {
                Err(Stop::Cancelled) => Err(NoBoard::Cancelled),
                result => Ok(result == Ok(true)),
            };
            let found = is_found(search.find(grade))? || is_found(search.find_gathered(grade))?;
            Ok::<_, NoBoard>(found.then(|| search.logic.board.layout()))
        })
    };
    if let Some(layout) = find(asked)? {
        return Ok(layout);
    }
    let mut possible = Vec::new();
    for grade in Grade::iter() {
        if grade != asked && find(grade)?.is_some() {
            possible.push(grade);
        }
    }
    Err(if possible.is_empty() {
        NoBoard::NotFound.into()
    } else {
        NoDeal::Grade { asked, possible }
    })
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Leaves a board of the grade in place, if one turns up.
    fn find(&mut self, grade: Grade) -> Result<bool, Stop> {
        self.logic.reach = reach(grade);
        // Grades have always been dealt with the shortcuts.
        self.has_work_to_spare = true;
        let budget = &mut Budget::new(self.control, u64::MAX);
        if budget.attempt(WORK_FOR_DRAWS, |it| self.draw_until_graded(grade, it))? == Some(true) {
            return Ok(true);
        }
        let budget = &mut Budget::new(self.control, self.work_for_climbing());
        while self.has_opening && self.mines < self.allowed.len() {
            // It is easier to add a chain to a large board than to take many away.
            self.logic.reach = match grade {
                Grade::Hard => Reach::Pairs,
                _ => reach(grade),
            };
            budget.spend(self.repair()? as usize / 4)?;
            self.mix()?;
            self.logic.reach = reach(grade);
            if self.climb(grade, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn work_for_climbing(&self) -> u64 {
        let cells = self.logic.board.size.cells() as u64;
        WORK_FOR_CLIMBING.min(CLIMBING_PER_CELLS_CUBED * cells.pow(3))
    }

    /// The last resort for a sparse board, whose scattered mines seldom make a stall: keeps them
    /// to the corner that is farthest from the first cell.
    fn find_gathered(&mut self, grade: Grade) -> Result<bool, Stop> {
        let room = CELLS_PER_GATHERED_MINE * self.mines;
        if self.mines == 0 || room >= self.allowed.len() {
            return Ok(false);
        }
        let size = self.logic.board.size;
        let far_end = |at: u8, side: u8| if at < side / 2 { side - 1 } else { 0 };
        let corner = Pos::new(
            far_end(self.first.x, size.columns()),
            far_end(self.first.y, size.rows()),
        );
        self.allowed
            .sort_by_key(|at| (at.distance_squared(corner), at.y, at.x));
        self.allowed.truncate(room);
        self.logic.reach = reach(grade);
        let budget = &mut Budget::new(self.control, self.work_for_climbing());
        loop {
            self.draw(budget)?;
            if self.distance_to(grade, budget)?.is_some() && self.climb(grade, budget)? {
                return Ok(true);
            }
        }
    }

    /// `None` if the board in place is beyond the grade's reach.
    fn distance_to(&mut self, grade: Grade, budget: &mut Budget) -> Result<Option<u32>, Stop> {
        if !self.begin(budget)? {
            return Ok(None);
        }
        Ok(self
            .logic
            .count_stalls(budget)?
            .map(|stalls| stalls.distance_to(grade)))
    }

    /// Exactly uniform among the boards of the grade, except for Evil: that is ten times rarer
    /// than a board with one chain too few, so it is climbed to from the first of those.
    fn draw_until_graded(&mut self, grade: Grade, budget: &mut Budget) -> Result<bool, Stop> {
        let cells = self.logic.board.size.cells();
        for _ in 0..(cells * cells).max(5000) {
            self.draw(budget)?;
            let is_found = match (self.distance_to(grade, budget)?, grade) {
                (Some(0), _) => true,
                (Some(1), Grade::Evil) => self.climb(grade, budget)?,
                _ => false,
            };
            if is_found {
                return Ok(true);
            }
            self.report(0, budget.spent(), WORK_FOR_DRAWS);
        }
        Ok(false)
    }

    /// Swaps mines, undoing each swap that leads away from the grade.
    fn climb(&mut self, grade: Grade, budget: &mut Budget) -> Result<bool, Stop> {
        let mut cells = self.movable_cells();
        let mut distance = self.distance_to(grade, budget)?.unwrap_or(u32::MAX);
        let mut idle = 0;
        while distance > 0 && idle < PATIENCE_PER_CELL * self.allowed.len() {
            idle += 1;
            self.report(2, budget.spent(), WORK_FOR_CLIMBING);
            self.try_swap(&mut cells, |search, _| {
                let Some(new) = search.distance_to(grade, budget)? else {
                    return Ok(false);
                };
                if new < distance {
                    distance = new;
                    idle = 0;
                }
                Ok(new == distance)
            })?;
        }
        Ok(distance == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Size;

    /// `find` needs seconds to give up on these, so the test starts from where it has.
    #[test]
    fn a_sparse_board_gets_the_hard_grades_whatever_the_seed() {
        let control = Control::new();
        let first = Pos::new(15, 8);
        for (size, mines, grade) in [
            (Size::of(30, 16), 20, Grade::Evil),
            (Size::of(30, 16), 10, Grade::Hard),
            (Size::of(50, 30), 30, Grade::Evil),
        ] {
            for seed in 0..8 {
                let mut search = Search::<1>::new(size, mines, first, seed, &control).unwrap();
                assert_eq!(search.find_gathered(grade), Ok(true), "{size}, seed {seed}");
                let layout = search.logic.board.layout();
                let found = stalls(&layout, first, &control).unwrap();
                assert_eq!((found.grade(), layout.mine_count()), (grade, mines));
            }
        }
    }
}
