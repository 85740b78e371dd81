//! Finding few numbers that force a cell.

use crate::base::grid::Pos;
use crate::games::mines::solver::analysis::{Study, WORK_FOR_ANALYSIS};
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::shrink::shrink;

/// A few milliseconds each.
const WORK_FOR_SMALLEST: u64 = 800_000;
const WORK_FOR_CHOICE: u64 = 500_000;
/// So that a large board still has every cell tried against one and two numbers.
const WORK_PER_CLAIM: u64 = 3000;
const WORK_FOR_SHRINKING: u64 = WORK_FOR_ANALYSIS / 4;

/// A cell, and whether it is a mine.
pub type Claim = (usize, bool);

/// Numbers, by their places in the frontier, that force a claim.
pub struct Cited {
    pub claim: Claim,
    pub numbers: Vec<usize>,
    pub uses_total: bool,
}

pub struct Prover<'a> {
    pub study: Study<'a>,
    /// The cells that the numbers decide without the total, row by row.
    pub certain: Vec<Claim>,
    /// A layout that fits, unless the position is too complex to find one.
    witness: Option<Vec<bool>>,
    /// Enough of the numbers to say all that they say together.
    essential: Vec<usize>,
    number_at: Vec<Option<u16>>,
}

impl<'a> Prover<'a> {
    /// From a study that has just been analysed.
    pub fn new(study: Study<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let system = &study.engine.system;
        let mut needed: Vec<bool> = system.numbers.iter().map(|it| it.undecided > 0).collect();
        for reason in system.spots.iter().filter_map(|spot| spot.reason) {
            needed[usize::from(reason)] = true;
        }
        let essential = (0..needed.len()).filter(|&id| needed[id]).collect();
        let certain = study.engine.certain().collect();
        let witness = study.sample(0, budget)?;
        Ok(Self::with(study, certain, Some(witness), essential))
    }

    /// For a position too complex to analyse: knows only what each number and those around it
    /// decide.
    pub fn short_sighted(study: Study<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let all = (0..study.frontier.equations.len()).collect();
        let mut prover = Self::with(study, Vec::new(), None, all);
        for id in 0..prover.essential.len() {
            let cells = prover.study.frontier.equations[id].cells.iter();
            let mut around: Vec<usize> = cells.flat_map(|cell| prover.touching(cell)).collect();
            around.sort_unstable();
            around.dedup();
            let fits =
                budget.attempt(WORK_PER_CLAIM * 4, |it| prover.study.load(&around, &[], it))?;
            if fits == Some(true) {
                prover.certain.extend(prover.study.engine.certain());
            }
        }
        prover.certain.sort_unstable();
        prover.certain.dedup();
        Ok(prover)
    }

    fn with(
        study: Study<'a>,
        mut certain: Vec<Claim>,
        witness: Option<Vec<bool>>,
        essential: Vec<usize>,
    ) -> Self {
        certain.sort_unstable();
        let size = study.clues.size();
        let mut number_at = vec![None; size.cells()];
        for (id, &at) in study.frontier.places.iter().enumerate() {
            number_at[size.index(at)] = Some(id as u16);
        }
        Self {
            study,
            certain,
            witness,
            essential,
            number_at,
        }
    }

    /// The simplest proof to be found for any of some claims from `certain`.
    pub fn simplest(
        &mut self,
        claims: &[Claim],
        budget: &mut Budget,
    ) -> Result<Option<Cited>, Stop> {
        if let Some(cited) = self.smallest(claims, budget)? {
            return Ok(Some(cited));
        }
        let mut best: Option<Cited> = None;
        let start = budget.spent();
        for &claim in claims {
            let cited = self.without_spares(claim, false, budget)?;
            best = best
                .into_iter()
                .chain([cited])
                .min_by_key(|it| it.numbers.len());
            if budget.spent() - start > WORK_FOR_CHOICE {
                break;
            }
        }
        Ok(best)
    }

    /// A smallest proof of any claim, the earliest claim winning a tie, if one turns up in time.
    fn smallest(&mut self, claims: &[Claim], budget: &mut Budget) -> Result<Option<Cited>, Stop> {
        let limit = WORK_FOR_SMALLEST + WORK_PER_CLAIM * claims.len() as u64;
        let found = budget.attempt(limit, |budget| {
            for count in 1..=self.study.frontier.equations.len() {
                for &claim in claims {
                    let mut cited = Cited {
                        claim,
                        numbers: Vec::new(),
                        uses_total: false,
                    };
                    if self.extend(&mut cited, count, &mut Vec::new(), budget)? {
                        return Ok(Some(cited));
                    }
                }
            }
            Ok(None)
        })?;
        Ok(found.flatten())
    }

    /// A proof from which no number can be dropped, though a smaller one may exist.
    pub fn without_spares(
        &mut self,
        claim @ (cell, mined): Claim,
        uses_total: bool,
        budget: &mut Budget,
    ) -> Result<Cited, Stop> {
        let study = &mut self.study;
        let mut numbers = self.essential.clone();
        let target = study.clues.size().pos(cell);
        numbers.sort_by_key(|&id| study.frontier.places[id].distance_squared(target));
        let total = study.frontier.total;
        let mut forces = |numbers: &[usize], budget: &mut Budget| {
            Ok(!study.load(numbers, &[(cell, !mined)], budget)?
                || (uses_total && !study.engine.allows(total, budget)?))
        };
        if !uses_total {
            // The far numbers may be too complex to load at all, so they are left out at once.
            let mut nearest = 8;
            while nearest < numbers.len() && !forces(&numbers[..nearest], budget)? {
                nearest *= 2;
            }
            numbers.truncate(nearest);
        }
        Ok(Cited {
            claim,
            numbers: shrink(numbers, WORK_FOR_SHRINKING, budget, forces)?,
            uses_total,
        })
    }

    /// Tries to complete a proof with up to `most` numbers. While the numbers so far allow the
    /// opposite of the claim, any proof must cite one of those that object to that layout.
    fn extend(
        &mut self,
        cited: &mut Cited,
        most: usize,
        tried: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (cell, mined) = cited.claim;
        if !self.study.load(&cited.numbers, &[(cell, !mined)], budget)? {
            return Ok(true);
        }
        if cited.numbers.len() == most {
            return Ok(false);
        }
        let tried_before = tried.len();
        for id in self.objectors() {
            if !tried.contains(&id) {
                tried.push(id);
                cited.numbers.push(id);
                if self.extend(cited, most, tried, budget)? {
                    return Ok(true);
                }
                cited.numbers.pop();
            }
        }
        tried.truncate(tried_before);
        Ok(false)
    }

    /// The numbers that are broken by a way to meet the loaded ones. The nearer that way is to
    /// the witness, the fewer they are.
    fn objectors(&self) -> Vec<usize> {
        let mut changes: Vec<(usize, i32)> = Vec::with_capacity(32);
        let mut note = |cell, by| changes.extend(self.touching(cell).map(|id| (id, by)));
        match &self.witness {
            Some(witness) => {
                for cell in self.departures(witness) {
                    note(cell, if witness[cell] { -1 } else { 1 });
                }
            }
            None => {
                for spot in &self.study.engine.system.spots {
                    note(spot.cell.into(), 1);
                }
            }
        }
        changes.sort_unstable();
        changes
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|same| same.iter().map(|(_, by)| by).sum::<i32>() != 0)
            .map(|same| same[0].0)
            .collect()
    }

    /// The fewest cells of the witness to flip for it to meet what is loaded.
    fn departures(&self, witness: &[bool]) -> Vec<usize> {
        let system = &self.study.engine.system;
        let sweep = &self.study.engine.sweep;
        let cells = |group: usize| system.groups[group].cells.iter();
        let held = |group| cells(group).filter(|&cell| witness[cell]).count();
        let mut flips_to_end = vec![usize::MAX; sweep.nodes];
        for part in &sweep.parts {
            flips_to_end[part.sink] = 0;
        }
        for layer in sweep.layers.iter().rev() {
            let held = held(layer.group);
            for edge in sweep.edges_of(layer) {
                let flips = flips_to_end[edge.to as usize] + held.abs_diff(edge.mines.into());
                flips_to_end[edge.from as usize] = flips.min(flips_to_end[edge.from as usize]);
            }
        }
        let decided = system
            .decided()
            .filter(|&(cell, mined)| witness[cell] != mined);
        let mut flipped: Vec<usize> = decided.map(|(cell, _)| cell).collect();
        for part in &sweep.parts {
            let mut node = part.source;
            for layer in &sweep.layers[part.layers.clone()] {
                let held = held(layer.group);
                let ways = sweep
                    .edges_of(layer)
                    .iter()
                    .filter(|it| it.from as usize == node);
                let ways = ways.map(|edge| (edge.to as usize, usize::from(edge.mines)));
                let best = ways.min_by_key(|&(to, mines)| flips_to_end[to] + held.abs_diff(mines));
                let (to, mines) = best.expect("dead ends were dropped");
                let surplus = cells(layer.group).filter(|&cell| witness[cell] == (held > mines));
                flipped.extend(surplus.take(held.abs_diff(mines)));
                node = to;
            }
        }
        flipped
    }

    pub fn touching(&self, cell: usize) -> impl Iterator<Item = usize> {
        let size = self.study.clues.size();
        size.block(size.pos(cell))
            .filter_map(move |at| self.number_at[size.index(at)].map(usize::from))
    }
}

impl Pos {
    pub(crate) fn distance_squared(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)).pow(2) + u32::from(self.y.abs_diff(other.y)).pow(2)
    }
}
