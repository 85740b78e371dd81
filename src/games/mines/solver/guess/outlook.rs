//! How promising a position is, from its risks alone.

use super::doubt::Doubt;
use crate::games::mines::solver::count::Risks;
use crate::games::mines::solver::engine::Engine;

/// Each safe cell that can tell something about halves the chance of having to guess next.
const STALL_PER_SAFE_CELL: f64 = 0.5;
/// What such a guess costs, for each unit of the least risk and of the third least.
const LEAST_RISK_COST: f64 = 0.57;
const THIRD_RISK_COST: f64 = 0.4;
/// The cost if no safe cell shows a 0.
const NO_OPENING_COST: f64 = 0.046;
/// With no safe cell, the further cost of the best guess falling short of certainty.
const NEXT_GUESS_COST: f64 = 0.27;
/// How much more a guess is worth if it shows a 0.
const OPENING_BONUS: f64 = 0.25;
/// No guess is taken to be worse than a toss.
const WORST_RISK: f64 = 0.5;
/// So many interior cells, those with the fewest neighbours, stand for them all.
const INTERIOR_SAMPLE: usize = 6;

pub struct Judge<'a> {
    doubt: &'a Doubt<'a>,
    interior: Vec<usize>,
    /// For each cell of the board, its risk while a position is judged, unless it is interior.
    risks: Vec<Option<f64>>,
}

impl<'a> Judge<'a> {
    pub fn new(doubt: &'a Doubt) -> Self {
        let mut interior = doubt.cells.clone();
        interior.retain(|&cell| doubt.is_interior[cell]);
        interior.sort_by_key(|&cell| doubt.around[cell].len());
        interior.truncate(INTERIOR_SAMPLE);
        Self {
            doubt,
            interior,
            risks: vec![None; doubt.size.cells()],
        }
    }

    /// From 0 to 1, for the position in the engine, which follows from opening a cell.
    pub fn outlook(&mut self, opened: usize, engine: &Engine, risks: &Risks) -> f64 {
        for (cell, risk) in engine.each_risk(risks) {
            self.risks[cell] = Some(risk);
        }
        let interior = self.interior.iter().filter(|&&it| self.risks[it].is_none());
        let interior = interior.map(|&cell| (cell, risks.interior));
        let mut stall = 1.0;
        let mut no_opening = 1.0;
        let mut least = [WORST_RISK; 3];
        let mut next_guess = 1.0 - WORST_RISK;
        for (cell, risk) in engine.each_risk(risks).chain(interior) {
            if cell == opened || risk >= WORST_RISK {
                continue;
            }
            let (mines_around, opening) = self.surroundings(cell, risks.interior);
            let tells = !is_whole(mines_around) && !is_whole(mines_around + risk);
            if risk > 0.0 {
                keep_least(&mut least, risk);
                if tells {
                    next_guess = next_guess.max((1.0 - risk) * (1.0 + OPENING_BONUS * opening));
                }
            } else if tells {
                stall *= STALL_PER_SAFE_CELL;
                no_opening *= 1.0 - opening;
            }
        }
        for (cell, _) in engine.each_risk(risks) {
            self.risks[cell] = None;
        }
        let mut cost = stall * (LEAST_RISK_COST * least[0] + THIRD_RISK_COST * least[2]);
        cost += NO_OPENING_COST * no_opening;
        if stall == 1.0 {
            cost += NEXT_GUESS_COST * (1.0 - next_guess);
        }
        1.0 - cost.max(0.0)
    }

    /// The mean number of mines among a cell's doubtful neighbours, and about the chance of none.
    fn surroundings(&self, cell: usize, interior_risk: f64) -> (f64, f64) {
        let around = self.doubt.around[cell].iter();
        let risks = around.map(|it| self.risks[it].unwrap_or(interior_risk));
        let doubtful = risks.filter(|&risk| risk < 1.0);
        doubtful.fold((0.0, 1.0), |(mines, none), risk| {
            (mines + risk, none * (1.0 - risk))
        })
    }
}

/// A mean count of mines is hardly ever whole unless the count is fixed. If it is fixed around a
/// cell, the cell's number tells nothing.
fn is_whole(mean: f64) -> bool {
    let nearest = f64::from((mean + 0.5) as u8);
    (mean - nearest).abs() < 1e-9
}

fn keep_least(least: &mut [f64], mut risk: f64) {
    for kept in least {
        if risk < *kept {
            std::mem::swap(kept, &mut risk);
        }
    }
}
