//! Judging a guess by its risk and by the positions that it can lead to.
//!
//! A guess's worth is in proportion to the games that it is expected to win. The weights were
//! fitted to Expert games in which several guesses were each played out on the same board.

use super::doubt::Doubt;
use super::outlook::Judge;
use super::{Idea, toss};
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::engine::Engine;
use crate::games::mines::solver::system::Equation;
use crate::games::mines::solver::weight::Weight;

/// A cell is looked into if its promise is at least this share of the best.
const NEARLY_BEST: f64 = 0.88;
const REMOTE_SHARE: f64 = 0.977;
const INTERIOR_CANDIDATES: usize = 10;

/// Keeps the best cell so far in `best`, which still stands if the budget runs out.
pub fn search(
    doubt: &Doubt,
    without: &[Idea],
    best: &mut Option<usize>,
    engine: &mut Engine,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut credits = vec![[0.0; 2]; doubt.size.cells()];
    if !without.contains(&Idea::TossCredit) {
        credits = toss::losses(doubt, engine, budget)?;
    }
    let judge = &mut Judge::new(doubt);
    let mut to_beat = 0.0;
    for (cell, promise) in candidates(doubt, &credits) {
        if let Some(outlook) = mean_outlook(doubt, cell, to_beat / promise, judge, engine, budget)?
        {
            *best = Some(cell);
            to_beat = promise * outlook;
        }
    }
    Ok(())
}

/// The most promising cells, the best first. Of the interior, only those are kept that have few
/// neighbours in it, as their numbers say the most.
fn candidates(doubt: &Doubt, credits: &[[f64; 2]]) -> Vec<(usize, f64)> {
    let promise = |cell: usize| {
        let credit = (credits[cell][0] + credits[cell][1]).min(doubt.risk(cell));
        let is_remote = doubt.is_interior[cell] && doubt.around[cell].len() > 3;
        let share = if is_remote { REMOTE_SHARE } else { 1.0 };
        share * (doubt.safety(cell) + 0.85 * credit)
    };
    let mut cells: Vec<_> = doubt.cells.iter().map(|&it| (it, promise(it))).collect();
    let enough = NEARLY_BEST * cells.iter().map(|it| it.1).fold(0.0, f64::max);
    cells.retain(|it| it.1 >= enough);
    let (mut interior, mut cells): (Vec<_>, Vec<_>) =
        cells.into_iter().partition(|it| doubt.is_interior[it.0]);
    interior.sort_by_cached_key(|&(cell, _)| {
        let around = doubt.around[cell].iter();
        around.filter(|&it| doubt.is_interior[it]).count()
    });
    cells.extend(interior.into_iter().take(INTERIOR_CANDIDATES));
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    cells
}

/// The outlook after opening a cell, averaged over the numbers that it can show. `None` if that
/// is no more than `to_beat`, or if the cell can show only one number and so tells nothing.
fn mean_outlook(
    doubt: &Doubt,
    cell: usize,
    to_beat: f64,
    judge: &mut Judge,
    engine: &mut Engine,
    budget: &mut Budget,
) -> Result<Option<f64>, Stop> {
    let cells = doubt.around[cell];
    let mut at_most = 1.0;
    let mut numbers = 0;
    for mines in 0..=cells.len() as u8 {
        if at_most <= to_beat {
            return Ok(None);
        }
        let shown = Equation { mines, cells };
        let equations = doubt.equations.iter().chain([&shown]);
        if engine.load(equations, &[(cell, false)], budget)?
            && let Some(risks) = engine.risks(doubt.total, budget)?
        {
            let chance = risks.layouts.over(doubt.analysis.layouts) / doubt.safety(cell);
            at_most -= chance * (1.0 - judge.outlook(cell, engine, &risks));
            numbers += 1;
        }
    }
    Ok((numbers > 1 && at_most > to_beat).then_some(at_most))
}
