//! How promising a position is, from its risks alone.

use super::doubt::Doubt;
use crate::games::mines::solver::count::Risks;
use crate::games::mines::solver::engine::Engine;

/// The share of mines for which the weights were fitted.
pub const EXPERT_DENSITY: f64 = 0.206;
/// Each safe cell that can tell something about halves the chance of having to guess next.
const STALL_PER_SAFE_CELL: f64 = 0.5;
/// What such a guess costs, for each unit of the least risk and of the third least.
const LEAST_RISK_COST: f64 = 0.7;
const THIRD_RISK_COST: f64 = 0.3;
/// And whatever those risks are.
const STALL_COST: f64 = 0.04;
/// What is saved of that for each unit of [`uncertainty`] that the moves have removed.
const CLARITY_BONUS: f64 = 0.04;
/// The cost if no safe cell shows a 0.
const NO_OPENING_COST: f64 = 0.035;
/// With no safe cell, the further cost of the best guess falling short of certainty.
const NEXT_GUESS_COST: f64 = 0.3;
/// How much more a guess is worth if it shows a 0.
const OPENING_BONUS: f64 = 0.25;
/// No guess is taken to be worse than a toss.
const WORST_RISK: f64 = 0.5;
/// So many interior cells, those with the fewest neighbours, stand for them all.
const INTERIOR_SAMPLE: usize = 6;
const ROUNDING: f64 = 1e-9;
const NEXT_GUESSES: usize = 3;
/// With more safe cells than this, what one of them shows hardly matters.
const FEW_SAFE_CELLS: usize = 2;

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: usize,
    pub safety: f64,
}

pub struct Outlook {
    /// From 0 to 1, and about in proportion to the chance of winning.
    pub value: f64,
    /// The moves worth looking into: none if the game is sure to go on for a while.
    pub moves: Vec<Move>,
}

pub struct Judge<'a> {
    doubt: &'a Doubt<'a>,
    interior: Vec<usize>,
    /// Up to 1. On a sparse board later guesses are cheap, so that only the next risks count.
    crowding: f64,
    /// For each cell of the board, its risk while a position is judged, unless it is interior.
    risks: Vec<Option<f64>>,
}

impl<'a> Judge<'a> {
    pub fn new(doubt: &'a Doubt) -> Self {
        let mut interior = doubt.cells.clone();
        interior.retain(|&cell| doubt.is_interior[cell]);
        interior.sort_by_key(|&cell| doubt.around[cell].len());
        interior.truncate(INTERIOR_SAMPLE);
        let density = doubt.total.mines as f64 / doubt.total.cells as f64;
        Self {
            doubt,
            crowding: (density / EXPERT_DENSITY).min(1.0).powi(2),
            interior,
            risks: vec![None; doubt.size.cells()],
        }
    }

    /// For the position in the engine, which follows from opening some cells.
    pub fn outlook(&mut self, opened: &[(usize, bool)], engine: &Engine, risks: &Risks) -> Outlook {
        let mut clarity = 0.0;
        for (cell, risk) in engine.each_risk(risks) {
            self.risks[cell] = Some(risk);
            if !opened.contains(&(cell, false)) {
                clarity += uncertainty(self.doubt.risk(cell)) - uncertainty(risk);
            }
        }
        let interior = self.interior.iter().filter(|&&it| self.risks[it].is_none());
        let interior = interior.map(|&cell| (cell, risks.interior));
        let mut least = [WORST_RISK; 3];
        // The cells that can tell something: safe ones with their chance of an opening, and
        // others with what a guess there is worth.
        let mut safe = Vec::new();
        let mut guesses = Vec::new();
        for (cell, risk) in engine.each_risk(risks).chain(interior) {
            if risk >= WORST_RISK || opened.contains(&(cell, false)) {
                continue;
            }
            if risk > 0.0 {
                keep_least(&mut least, risk);
                if !safe.is_empty() {
                    continue;
                }
            }
            let (mines_around, opening) = self.surroundings(cell, risks.interior);
            if is_whole(mines_around) || is_whole(mines_around + risk) {
                continue;
            }
            let safety = 1.0 - risk;
            if risk == 0.0 {
                safe.push((opening, Move { cell, safety }));
            } else {
                let worth = safety * (1.0 + OPENING_BONUS * opening);
                guesses.push((worth, Move { cell, safety }));
            }
        }
        for (cell, _) in engine.each_risk(risks) {
            self.risks[cell] = None;
        }

        let stall: f64 = safe.iter().map(|_| STALL_PER_SAFE_CELL).product();
        let no_opening: f64 = safe.iter().map(|(opening, _)| 1.0 - opening).product();
        let risk_cost = LEAST_RISK_COST * least[0] + THIRD_RISK_COST * least[2];
        let later_cost =
            stall * (STALL_COST - CLARITY_BONUS * clarity) + NO_OPENING_COST * no_opening;
        let mut cost = stall * risk_cost + self.crowding * later_cost;
        let moves = if safe.is_empty() {
            let best = guesses
                .iter()
                .map(|it| it.0)
                .fold(1.0 - WORST_RISK, f64::max);
            cost += NEXT_GUESS_COST * (1.0 - best);
            best_distinct(guesses, NEXT_GUESSES)
        } else if safe.len() <= FEW_SAFE_CELLS {
            best_distinct(safe, 1)
        } else {
            Vec::new()
        };
        let value = 1.0 - cost.max(0.0);
        Outlook { value, moves }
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

/// The best few, the best first. Of those that score the same, which are mostly mirror images
/// such as the corners, only the first is kept.
pub fn best_distinct<T>(mut scored: Vec<(f64, T)>, count: usize) -> Vec<T> {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.dedup_by(|a, b| (a.0 - b.0).abs() < ROUNDING);
    scored.into_iter().take(count).map(|it| it.1).collect()
}

/// How far a cell is from being certain.
fn uncertainty(risk: f64) -> f64 {
    risk * (1.0 - risk)
}

/// A mean count of mines is hardly ever whole unless the count is fixed. If it is fixed around a
/// cell, the cell's number tells nothing.
fn is_whole(mean: f64) -> bool {
    let nearest = f64::from((mean + 0.5) as u8);
    (mean - nearest).abs() < ROUNDING
}

fn keep_least(least: &mut [f64], mut risk: f64) {
    for kept in least {
        if risk < *kept {
            std::mem::swap(kept, &mut risk);
        }
    }
}
