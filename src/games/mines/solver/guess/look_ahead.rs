//! Judging a guess by its risk and by the positions that it can lead to.
//!
//! A guess's worth is in proportion to the games that it is expected to win. The weights were
//! fitted to Expert games in which several guesses were each played out on the same board.

use super::doubt::Doubt;
use super::outlook::{EXPERT_DENSITY, Judge, Move, best_distinct};
use super::{Idea, toss};
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::engine::Engine;
use crate::games::mines::solver::system::Equation;
use crate::games::mines::solver::weight::{Weight, Wide};

/// On a large board, this leaves most of the work for looking ahead.
const WORK_FOR_TOSSES: u64 = 1_500_000;
/// A cell is looked into if its promise is at least this share of the best.
const NEARLY_BEST: f64 = 0.88;
const INTERIOR_CANDIDATES: usize = 12;
/// How much of the chance of losing by a toss is credited to a guess that would forestall it.
const TOSS_CREDIT: f64 = 0.88;
/// A fresh start in the interior goes less far, the more its risk is above Expert's density.
const DENSITY_COST: f64 = 0.85;
/// And less far if it is not in a corner, where a cell has at most three neighbours.
const OPEN_GROUND_COST: f64 = 0.018;
/// So many cells, each worth at least this share of the best, are looked into further.
const FINALISTS: usize = 4;
const FINALIST_SHARE: f64 = 0.975;
/// A position that is less likely than this is not looked into further.
const UNLIKELY: f64 = 0.03;
/// The numbers that a cell can show are tried until those left are less likely than this.
const NEGLIGIBLE: f64 = 0.001;

struct Candidate {
    cell: usize,
    /// What it is worth if it is sure to lead on: about its safety.
    promise: f64,
}

/// Keeps the best cell so far in `best`, which still stands if the budget runs out.
pub fn search(
    doubt: &Doubt,
    without: &[Idea],
    best: &mut Option<usize>,
    engine: &mut Engine,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut losses = None;
    if !without.contains(&Idea::TossCredit) {
        losses = budget.attempt(WORK_FOR_TOSSES, |it| toss::losses(doubt, engine, it))?;
    }
    let losses = losses.unwrap_or_else(|| vec![0.0; doubt.size.cells()]);
    let mut line = Line {
        doubt,
        judge: Judge::new(doubt),
        engine,
        equations: doubt.equations.clone(),
        opened: Vec::new(),
    };

    let mut finalists = Vec::new();
    let mut most = 0.0;
    for candidate in candidates(doubt, &losses) {
        if let Some(worth) = line.worth(&candidate, 0, FINALIST_SHARE * most, budget)? {
            if worth > most {
                most = worth;
                *best = Some(candidate.cell);
            }
            finalists.push((worth, candidate));
        }
    }
    finalists.retain(|(worth, _)| *worth > FINALIST_SHARE * most);
    let finalists = best_distinct(finalists, FINALISTS);
    if finalists.len() < 2 || without.contains(&Idea::ThirdMove) {
        return Ok(());
    }

    let mut most = 0.0;
    for candidate in &finalists {
        if let Some(worth) = line.worth(candidate, 1, most, budget)? {
            most = worth;
            *best = Some(candidate.cell);
        }
    }
    Ok(())
}

/// The most promising cells, the best first. Of the interior, only those are kept that have few
/// neighbours in it, as their numbers say the most.
fn candidates(doubt: &Doubt, losses: &[f64]) -> Vec<Candidate> {
    let candidate = |&cell: &usize| Candidate {
        cell,
        promise: promise(doubt, cell, losses[cell]),
    };
    let mut all: Vec<Candidate> = doubt.cells.iter().map(candidate).collect();
    let enough = NEARLY_BEST * all.iter().map(|it| it.promise).fold(0.0, f64::max);
    all.retain(|it| it.promise >= enough);
    let (mut interior, mut kept): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| doubt.is_interior[it.cell]);
    interior.sort_by_cached_key(|candidate| {
        let around = doubt.around[candidate.cell].iter();
        around.filter(|&it| doubt.is_interior[it]).count()
    });
    kept.extend(interior.into_iter().take(INTERIOR_CANDIDATES));
    kept.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    kept
}

fn promise(doubt: &Doubt, cell: usize, toss_loss: f64) -> f64 {
    let risk = doubt.risk(cell);
    // Every other guess leaves this loss still to come.
    let promise = (1.0 - risk) / (1.0 - TOSS_CREDIT * toss_loss.min(risk));
    if !doubt.is_interior[cell] {
        return promise;
    }
    let mut cost = DENSITY_COST * (risk - EXPERT_DENSITY).max(0.0);
    if doubt.around[cell].len() > 3 {
        cost += OPEN_GROUND_COST;
    }
    promise * (1.0 - cost)
}

/// A line of play: the position after some cells are supposed to be opened.
struct Line<'a> {
    doubt: &'a Doubt<'a>,
    judge: Judge<'a>,
    engine: &'a mut Engine,
    /// The position's, and then one for each opened cell.
    equations: Vec<Equation>,
    /// As the engine assumes them: none is a mine.
    opened: Vec<(usize, bool)>,
}

impl Line<'_> {
    /// With so many `further` moves played out. `None` if it is no more than `to_beat`.
    fn worth(
        &mut self,
        &Candidate { cell, promise }: &Candidate,
        further: usize,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Stop> {
        let safety = self.doubt.safety(cell);
        let layouts = self.doubt.analysis.layouts;
        let first = Move { cell, safety };
        let outlook = self.mean_outlook(first, layouts, further, to_beat / promise, budget)?;
        Ok(outlook.map(|outlook| promise * outlook))
    }

    /// The outlook after a move in a position with so many `layouts`, averaged over the numbers
    /// that it can show. `None` if that is no more than `to_beat`, or if the cell can show only
    /// one number and so tells nothing.
    fn mean_outlook(
        &mut self,
        Move { cell, safety }: Move,
        layouts: Wide,
        further: usize,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Stop> {
        let cells = self.doubt.around[cell];
        let mut at_most = 1.0;
        let mut unseen = 1.0;
        let mut numbers = 0;
        self.opened.push((cell, false));
        for mines in 0..=cells.len() as u8 {
            if at_most <= to_beat || unseen < NEGLIGIBLE {
                break;
            }
            self.equations.push(Equation { mines, cells });
            if self.engine.load(&self.equations, &self.opened, budget)?
                && let Some(risks) = self.engine.risks(self.doubt.total, budget)?
            {
                let chance = risks.layouts.over(layouts) / safety;
                let outlook = self.judge.outlook(&self.opened, self.engine, &risks);
                let mut value = outlook.value;
                if further > 0 && chance > UNLIKELY {
                    let best = self.best_of(&outlook.moves, risks.layouts, further - 1, budget)?;
                    value = best.unwrap_or(value);
                }
                at_most -= chance * (1.0 - value);
                unseen -= chance;
                numbers += 1;
            }
            self.equations.pop();
        }
        self.opened.pop();
        Ok((numbers > 1 && at_most > to_beat).then_some(at_most))
    }

    /// `None` if no move tells anything.
    fn best_of(
        &mut self,
        moves: &[Move],
        layouts: Wide,
        further: usize,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Stop> {
        let mut best = None;
        for &next in moves {
            let to_beat = best.unwrap_or(0.0) / next.safety;
            if let Some(outlook) = self.mean_outlook(next, layouts, further, to_beat, budget)? {
                best = Some(next.safety * outlook);
            }
        }
        Ok(best)
    }
}
