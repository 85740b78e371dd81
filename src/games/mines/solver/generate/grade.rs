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
            match search.find(grade) {
                Ok(true) => Ok(Some(search.logic.board.layout())),
                Ok(false) | Err(Stop::Exhausted) => Ok(None),
                Err(Stop::Cancelled) => Err(NoBoard::Cancelled),
            }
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
        let cells = self.logic.board.size.cells() as u64;
        let limit = WORK_FOR_CLIMBING.min(CLIMBING_PER_CELLS_CUBED * cells.pow(3));
        let budget = &mut Budget::new(self.control, limit);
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
