//! The exact chance of a mine in every covered cell.

use super::clues::{Clues, Frontier};
use super::control::{Budget, Control, Stop};
use super::engine::Engine;
use super::shrink::shrink;
use super::weight::Wide;
use crate::base::chance::Chance;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Layout;

/// About two seconds.
pub(super) const WORK_FOR_ANALYSIS: u64 = 1_000_000_000;
const WORK_FOR_BLAME: u64 = 100_000_000;

/// The chance of a mine in each covered cell, if all layouts that fit are equally likely.
#[derive(Clone, Debug)]
pub struct Analysis {
    size: Size,
    /// Not a number for an open cell.
    pub(super) risks: Vec<f64>,
    pub(super) layouts: Wide,
}

/// Why a position was not analysed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// No layout fits.
    Impossible(Contradiction),
    /// Counting the layouts would take more than a few seconds or about 450 MB.
    TooComplex,
    /// [`Control::cancel`] was called.
    Cancelled,
}

/// What is wrong with an impossible position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction(pub(crate) Clash);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clash {
    Numbers(Vec<Pos>),
    /// The total may also fall in a gap between `least` and `most`.
    Total {
        total: usize,
        least: usize,
        most: usize,
    },
}

impl Contradiction {
    /// Numbers that cannot all be right. There are none if the mine total is at fault.
    pub fn cells(&self) -> &[Pos] {
        match &self.0 {
            Clash::Numbers(cells) => cells,
            Clash::Total { .. } => &[],
        }
    }
}

impl std::error::Error for Unsolved {}

impl From<Stop> for Unsolved {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Exhausted => Self::TooComplex,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}

impl Analysis {
    /// The chance that a covered cell is a mine; `None` for an open one or one off the board.
    /// It is exactly 0 or 1 only if the cell is certain, however small the doubt.
    pub fn risk(&self, at: Pos) -> Option<f64> {
        let risk = self
            .size
            .contains(at)
            .then(|| self.risks[self.size.index(at)]);
        risk.filter(|risk| !risk.is_nan())
    }

    /// The covered cells that no layout mines, row by row.
    pub fn safe(&self) -> impl Iterator<Item = Pos> {
        self.cells_at(0.0).map(|cell| self.size.pos(cell))
    }

    /// The cells that every layout mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Pos> {
        self.cells_at(1.0).map(|cell| self.size.pos(cell))
    }

    pub(super) fn cells_at(&self, risk: f64) -> impl Iterator<Item = usize> {
        (0..self.risks.len()).filter(move |&cell| self.risks[cell] == risk)
    }

    pub(super) fn least_risk(&self) -> f64 {
        self.risks.iter().copied().fold(1.0, f64::min)
    }
}

/// Works out the chance of a mine in every covered cell, from the numbers and the mine total.
pub fn analyse(clues: &Clues, control: &Control) -> Result<Analysis, Unsolved> {
    Study::new(clues).analyse(control)
}

/// One of the layouts that fit a position, each as likely as any other.
pub(crate) fn fitting_layout(
    clues: &Clues,
    seed: u64,
    control: &Control,
) -> Result<Layout, Unsolved> {
    let mut study = Study::new(clues);
    study.analyse(control)?;
    let mined = study.sample(seed, &mut Budget::new(control, WORK_FOR_ANALYSIS))?;
    let size = clues.size();
    Ok(Layout::from_fn(size, |at| mined[size.index(at)]))
}

/// A position, and the means to ask about it.
pub(super) struct Study<'a> {
    pub clues: &'a Clues,
    pub frontier: Frontier,
    pub engine: Engine,
}

impl<'a> Study<'a> {
    pub fn new(clues: &'a Clues) -> Self {
        Self {
            clues,
            frontier: clues.frontier(),
            engine: Engine::new(clues.size().cells()),
        }
    }

    /// Leaves the whole position loaded in the engine.
    pub fn analyse(&mut self, control: &Control) -> Result<Analysis, Unsolved> {
        self.analyse_within(WORK_FOR_ANALYSIS, control)
    }

    pub fn analyse_within(&mut self, work: u64, control: &Control) -> Result<Analysis, Unsolved> {
        let budget = &mut Budget::new(control, work);
        let total = self.frontier.total;
        if !self.engine.load(&self.frontier.equations, &[], budget)? {
            return Err(self.blame_numbers(control)?);
        }
        let Some(found) = self.engine.risks(total, budget)? else {
            let (least, most) = self.engine.extremes(total, budget)?;
            let total = total.mines;
            let fault = Clash::Total { total, least, most };
            return Err(Unsolved::Impossible(Contradiction(fault)));
        };
        let mut risks: Vec<f64> = self
            .clues
            .numbers()
            .iter()
            .map(|number| number.map_or(found.interior, |_| f64::NAN))
            .collect();
        for (cell, risk) in self.engine.each_risk(&found) {
            risks[cell] = risk;
        }
        Ok(Analysis {
            size: self.clues.size(),
            risks,
            layouts: found.layouts,
        })
    }

    /// Whether each cell is mined in some layout that fits. Call it straight after an analysis.
    pub fn sample(&self, seed: u64, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
        let total = self.frontier.total;
        let chance = &mut Chance::new(seed);
        let mines = self
            .engine
            .sample(total, self.clues.covered(), chance, budget)?;
        let mut mined = vec![false; self.clues.size().cells()];
        for cell in mines.into_iter().flatten() {
            mined[cell] = true;
        }
        Ok(mined)
    }

    /// Whether some numbers, named by their places in the frontier, can all be met.
    pub fn load(
        &mut self,
        numbers: &[usize],
        assumed: &[(usize, bool)],
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let equations = numbers.iter().map(|&id| &self.frontier.equations[id]);
        self.engine.load(equations, assumed, budget)
    }

    /// The cells of some numbers, row by row.
    pub fn places(&self, numbers: &[usize]) -> Vec<Pos> {
        let mut places: Vec<Pos> = numbers.iter().map(|&id| self.frontier.places[id]).collect();
        places.sort_by_key(|at| (at.y, at.x));
        places.dedup();
        places
    }

    fn blame_numbers(&mut self, control: &Control) -> Result<Unsolved, Stop> {
        let equations = &self.frontier.equations;
        let overfull = equations
            .iter()
            .position(|it| usize::from(it.mines) > it.cells.len());
        let suspects = overfull.map_or_else(|| (0..equations.len()).collect(), |id| vec![id]);
        let budget = &mut Budget::new(control, u64::MAX);
        let culprits = shrink(suspects, WORK_FOR_BLAME, budget, |numbers, budget| {
            Ok(!self.load(numbers, &[], budget)?)
        })?;
        let fault = Clash::Numbers(self.places(&culprits));
        Ok(Unsolved::Impossible(Contradiction(fault)))
    }
}
