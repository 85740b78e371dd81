//! Tosses: two ways to lay some mines that no number will ever tell apart.

use super::doubt::{Doubt, neighbours};
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::engine::Engine;
use crate::games::mines::solver::weight::Weight;

/// A toss is not counted if its cells' risks, multiplied, come to less than this.
const NEGLIGIBLE: f64 = 0.002;

/// Two sets of as many cells. If one holds mines and the other none, they can trade places.
struct Swap {
    sides: [Vec<usize>; 2],
    /// The doubtful cells whose numbers would tell the sides apart.
    witnesses: Vec<usize>,
}

impl Swap {
    /// `None` if an open number tells the sides apart.
    fn new(doubt: &Doubt, sides: [&[usize]; 2]) -> Option<Self> {
        let size = doubt.size;
        let touched = |side: &[usize], by: usize| {
            let by = size.pos(by);
            let cells = side.iter().map(|&cell| size.pos(cell));
            cells.filter(|at| at.distance_squared(by) <= 2).count()
        };
        let cells = sides.concat();
        let mut witnesses = Vec::new();
        for by in cells.iter().flat_map(|&cell| neighbours(size, cell)) {
            let is_blind = doubt.risk(by) == 1.0
                || cells.contains(&by)
                || touched(sides[0], by) == touched(sides[1], by);
            if is_blind || witnesses.contains(&by) {
                continue;
            }
            if !doubt.is_doubtful(by) {
                return None;
            }
            witnesses.push(by);
        }
        let sides = sides.map(<[usize]>::to_vec);
        Some(Self { sides, witnesses })
    }

    /// The chance that the first side and all witnesses are mines, and the second side safe.
    /// That is half the chance of the toss, and so the chance of losing by it.
    fn loss(&self, doubt: &Doubt, engine: &mut Engine, budget: &mut Budget) -> Result<f64, Stop> {
        let [mined, safe] = &self.sides;
        let mined = mined.iter().chain(&self.witnesses).map(|&it| (it, true));
        let assumed: Vec<_> = mined.chain(safe.iter().map(|&it| (it, false))).collect();
        if !engine.load(&doubt.equations, &assumed, budget)? {
            return Ok(0.0);
        }
        let risks = engine.risks(doubt.total, budget)?;
        Ok(risks.map_or(0.0, |it| it.layouts.over(doubt.analysis.layouts)))
    }
}

/// The cells of each toss that must come, whatever else is opened.
pub fn certain(doubt: &Doubt) -> Vec<Vec<usize>> {
    let sealed = chains(doubt)
        .into_iter()
        .filter(|it| it.witnesses.is_empty());
    sealed.map(|swap| swap.sides.concat()).collect()
}

/// Cells linked by numbers that each need one mine in two cells, so that mines and safe cells
/// alternate.
fn chains(doubt: &Doubt) -> Vec<Swap> {
    /// Longer chains are hardly ever sealed, and are slow to check.
    const LONGEST_SIDE: usize = 8;
    let mut partners = vec![Vec::new(); doubt.size.cells()];
    for equation in doubt.equations.iter().filter(|it| it.mines == 1) {
        let mut cells = equation.cells.iter();
        if let (Some(a), Some(b), None) = (cells.next(), cells.next(), cells.next()) {
            partners[a].push(b);
            partners[b].push(a);
        }
    }
    let mut swaps = Vec::new();
    for first in 0..partners.len() {
        if partners[first].is_empty() {
            continue;
        }
        let mut sides = [Vec::new(), Vec::new()];
        let mut waiting = vec![(first, 0)];
        while let Some((cell, side)) = waiting.pop() {
            if !partners[cell].is_empty() {
                sides[side].push(cell);
                waiting.extend(partners[cell].drain(..).map(|it| (it, 1 - side)));
            }
        }
        let [a, b] = &sides;
        if a.len() == b.len() && a.len() <= LONGEST_SIDE {
            swaps.extend(Swap::new(doubt, [a, b]));
        }
    }
    swaps
}

/// For each cell, the chance of losing by a toss that it belongs to, or by one that comes only
/// if it is a mine. A guess there risks games that were lost anyway.
pub fn losses(doubt: &Doubt, engine: &mut Engine, budget: &mut Budget) -> Result<Vec<f64>, Stop> {
    let mut losses = vec![0.0; doubt.size.cells()];
    for swap in likely(doubt) {
        let loss = swap.loss(doubt, engine, budget)?;
        for &cell in swap.sides.iter().flatten().chain(&swap.witnesses) {
            losses[cell] += loss;
        }
    }
    Ok(losses)
}

/// The pairs and 2x2 blocks that a few more mines would make into tosses.
fn likely(doubt: &Doubt) -> Vec<Swap> {
    let size = doubt.size;
    let mut swaps = Vec::new();
    for &cell in &doubt.cells {
        let at = size.pos(cell);
        let step = |x: i32, y: i32| {
            let to = size.cell(i32::from(at.x) + x, i32::from(at.y) + y)?;
            Some(size.index(to)).filter(|&it| doubt.is_doubtful(it))
        };
        let is_in_the_open = |it: usize| doubt.around[it].len() == 8;
        let right = step(1, 0);
        let below = step(0, 1);
        for other in [right, below].into_iter().flatten() {
            if !is_in_the_open(cell) && !is_in_the_open(other) {
                swaps.extend(Swap::new(doubt, [&[cell], &[other]]));
            }
        }
        if let (Some(right), Some(below), Some(across)) = (right, below, step(1, 1)) {
            let block = [cell, right, below, across];
            if block.into_iter().filter(|&it| is_in_the_open(it)).count() < 2 {
                swaps.extend(Swap::new(doubt, [&[cell, across], &[right, below]]));
            }
        }
    }
    swaps.retain(|swap| {
        let mined = swap.sides[0].iter().chain(&swap.witnesses);
        mined.map(|&it| doubt.risk(it)).product::<f64>() >= NEGLIGIBLE
    });
    swaps
}
