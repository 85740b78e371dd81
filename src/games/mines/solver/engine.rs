//! The exact method from end to end, with buffers that serve many questions in a row.

use super::control::{Budget, Stop};
use super::count::{Count, Remainder, Risks};
use super::sweep::Sweep;
use super::system::{Equation, System};
use super::weight::{MOST_CELLS_FOR_F64, Wide};
use crate::base::chance::Chance;

const WORK_PER_NUMBER: usize = 16;

/// So many mines in so many covered cells, those of the equations among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total {
    pub mines: usize,
    pub cells: usize,
}

pub(super) struct Engine {
    pub system: System,
    pub sweep: Sweep,
}

/// Evaluates `$answer` with `$count` in the cheapest type of weight that is wide enough.
macro_rules! with_count {
    ($engine:expr, $total:expr, $budget:expr, |$count:ident| $answer:expr) => {{
        let remainder = $engine.remainder($total);
        let grouped: usize = $engine.sweep.layers.iter().map(|layer| layer.size).sum();
        if grouped + remainder.interior <= MOST_CELLS_FOR_F64 {
            let $count = Count::<f64>::new(&$engine.sweep, remainder, $budget)?;
            $answer
        } else {
            let $count = Count::<Wide>::new(&$engine.sweep, remainder, $budget)?;
            $answer
        }
    }};
}

impl Engine {
    pub fn new(board_cells: usize) -> Self {
        Self {
            system: System::new(board_cells),
            sweep: Sweep::default(),
        }
    }

    /// Takes up a new question, in which each `assumed` cell is a mine or not as it says.
    /// False if the numbers cannot be met; otherwise the other methods may be called.
    pub fn load<'a>(
        &mut self,
        equations: impl IntoIterator<Item = &'a Equation>,
        assumed: &[(usize, bool)],
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.system.clear();
        for equation in equations {
            self.system.add(equation);
        }
        for &(cell, mined) in assumed {
            self.system.assume(cell, mined);
        }
        budget.spend(WORK_PER_NUMBER * (2 + self.system.numbers.len()))?;
        Ok(self.system.settle() && self.sweep.build(&self.system, budget)?)
    }

    /// The cells that the numbers decide without the total, and whether each is a mine.
    pub fn certain(&self) -> impl Iterator<Item = (usize, bool)> {
        self.system
            .decided()
            .chain(self.sweep.certain(&self.system))
    }

    pub fn allows(&self, total: Total, budget: &mut Budget) -> Result<bool, Stop> {
        Ok(with_count!(self, total, budget, |count| count.is_possible()))
    }

    /// The fewest and the most mines that the covered cells can hold.
    pub fn extremes(&self, total: Total, budget: &mut Budget) -> Result<(usize, usize), Stop> {
        let (least, most) = with_count!(self, total, budget, |count| count.extremes());
        let decided = self.system.decided_mines;
        let interior = self.remainder(total).interior;
        Ok((decided + least, decided + most + interior))
    }

    /// `None` if no layout has this total.
    pub fn risks(&self, total: Total, budget: &mut Budget) -> Result<Option<Risks>, Stop> {
        with_count!(self, total, budget, |count| {
            count.is_possible().then(|| count.risks(budget)).transpose()
        })
    }

    /// The risk of every cell that a number touches or that was assumed.
    pub fn each_risk(&self, risks: &Risks) -> impl Iterator<Item = (usize, f64)> {
        let decided = self.system.decided();
        let grouped = self
            .system
            .groups
            .iter()
            .zip(&risks.groups)
            .flat_map(|(group, &risk)| group.cells.iter().map(move |cell| (cell, risk)));
        decided
            .map(|(cell, mined)| (cell, f64::from(mined)))
            .chain(grouped)
    }

    /// The mined cells of a uniformly chosen layout, or `None` if none has this total.
    pub fn sample(
        &self,
        total: Total,
        covered: impl Iterator<Item = usize>,
        chance: &mut Chance,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let Some(shares) = with_count!(self, total, budget, |count| {
            count.is_possible().then(|| count.sample(chance))
        }) else {
            return Ok(None);
        };
        let decided = self.system.decided().filter(|&(_, mined)| mined);
        let mut mines: Vec<usize> = decided.map(|(cell, _)| cell).collect();
        for (group, share) in self.system.groups.iter().zip(shares) {
            let mut cells: Vec<usize> = group.cells.iter().collect();
            mines.extend(chance.choose(&mut cells, share));
        }
        let mut interior: Vec<usize> = covered
            .filter(|&cell| self.system.find(cell).is_none())
            .collect();
        mines.extend(chance.choose(&mut interior, total.mines - mines.len()));
        Ok(Some(mines))
    }

    pub fn remainder(&self, total: Total) -> Remainder {
        Remainder {
            mines: total.mines as isize - self.system.decided_mines as isize,
            interior: total.cells - self.system.spots.len(),
        }
    }
}
