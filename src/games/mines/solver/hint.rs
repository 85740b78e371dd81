//! Choosing what the coach says next.

use std::collections::HashSet;

use super::analysis::{Analysis, Study, Unsolved};
use super::clues::Clues;
use super::control::{Budget, Control, Stop};
use super::guess::{Guess, best_guess};
use super::proof::{Claim, Proof, Prover, Reason};
use crate::base::grid::Pos;

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    Certain(Proof),
    Guess(Guess),
}

impl Hint {
    pub fn cell(&self) -> Pos {
        match self {
            Self::Certain(proof) => proof.cell,
            Self::Guess(guess) => guess.cell,
        }
    }
}

/// The next move, or `None` if only flagged mines are covered. Flags prove nothing; they only
/// tell which moves are still to be made.
pub fn hint(clues: &Clues, flags: &[Pos], control: &Control) -> Result<Option<Hint>, Unsolved> {
    let budget = &mut Budget::new(control, u64::MAX);
    let mut study = Study::new(clues);
    let analysis = match study.analyse(control) {
        Err(Unsolved::TooComplex) => {
            let prover = Prover::short_sighted(study, budget)?;
            let proof = Coach::new(prover, None, flags).next_proof(budget)?;
            return Ok(Some(Hint::Certain(proof.ok_or(Unsolved::TooComplex)?)));
        }
        analysis => analysis?,
    };
    let mut coach = Coach::new(Prover::new(study, budget)?, Some(&analysis), flags);
    Ok(match coach.next_proof(budget)? {
        Some(proof) => Some(Hint::Certain(proof)),
        None => best_guess(&mut coach.prover.study, &analysis, budget)?.map(Hint::Guess),
    })
}

/// The simplest proof of any safe cell, from a study that has just given `analysis`.
pub(super) fn safe_move(
    study: Study,
    analysis: &Analysis,
    flags: &[Pos],
    budget: &mut Budget,
) -> Result<Option<Proof>, Stop> {
    let mut coach = Coach::new(Prover::new(study, budget)?, Some(analysis), flags);
    coach.by_any_means(false, |_| true, budget)
}

struct Coach<'a> {
    prover: Prover<'a>,
    analysis: Option<&'a Analysis>,
    flags: HashSet<Pos>,
}

impl<'a> Coach<'a> {
    fn new(prover: Prover<'a>, analysis: Option<&'a Analysis>, flags: &[Pos]) -> Self {
        Self {
            prover,
            analysis,
            flags: flags.iter().copied().collect(),
        }
    }

    /// A wrong flag comes first, since it would mislead the player about any other hint.
    fn next_proof(&mut self, budget: &mut Budget) -> Result<Option<Proof>, Stop> {
        if let Some(proof) = self.by_any_means(false, |flagged| flagged, budget)? {
            return Ok(Some(proof));
        }
        if let Some(safe) = self.by_numbers(false, |_| true, budget)? {
            return Ok(Some(self.simpler_mine(&safe, budget)?.unwrap_or(safe)));
        }
        if let Some(mine) = self.by_numbers(true, |flagged| !flagged, budget)? {
            return Ok(Some(mine));
        }
        match self.by_total(false, |_| true, budget)? {
            None => self.by_total(true, |flagged| !flagged, budget),
            safe => Ok(safe),
        }
    }

    /// An unflagged mine that fewer numbers prove, best of all one that `safe` relies on. Nothing
    /// is simpler than opening beside a number whose mines the player has flagged.
    fn simpler_mine(&mut self, safe: &Proof, budget: &mut Budget) -> Result<Option<Proof>, Stop> {
        let size = self.prover.study.clues.size();
        let relied_on = || safe.steps.iter().flat_map(|step| &step.mines);
        if matches!(safe.steps.last(), Some(step) if matches!(step.reason, Reason::Satisfied(_)))
            && relied_on().all(|at| self.flags.contains(at))
        {
            return Ok(None);
        }
        let mut mines = self.claims(true, |flagged| !flagged);
        mines.sort_by_key(|&(cell, _)| !relied_on().any(|&at| at == size.pos(cell)));
        let cited = (self.prover).smallest(&mines, safe.numbers.len() - 1, budget)?;
        Ok(cited.map(|cited| self.prover.explain(&cited, &|at| self.flags.contains(&at))))
    }

    /// `wanted` is told whether a cell is flagged, here and below.
    fn by_any_means(
        &mut self,
        mined: bool,
        wanted: fn(bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Proof>, Stop> {
        match self.by_numbers(mined, wanted, budget)? {
            None => self.by_total(mined, wanted, budget),
            proof => Ok(proof),
        }
    }

    fn by_numbers(
        &mut self,
        mined: bool,
        wanted: fn(bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Proof>, Stop> {
        let cited = self.prover.simplest(&self.claims(mined, wanted), budget)?;
        Ok(cited.map(|cited| self.prover.explain(&cited, &|at| self.flags.contains(&at))))
    }

    fn by_total(
        &mut self,
        mined: bool,
        wanted: fn(bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Proof>, Stop> {
        let cells = (self.analysis.iter()).flat_map(|it| it.cells_at(f64::from(mined)));
        // A cell that touches no number is the easiest to count for.
        let cell = (cells.filter(|&cell| wanted(self.is_flagged(cell))))
            .min_by_key(|&cell| self.prover.touching(cell).count());
        let cited = cell.map(|cell| self.prover.without_spares((cell, mined), true, budget));
        let explain = |cited| self.prover.explain(&cited, &|at| self.flags.contains(&at));
        Ok(cited.transpose()?.map(explain))
    }

    fn claims(&self, mined: bool, wanted: fn(bool) -> bool) -> Vec<Claim> {
        (self.prover.certain.iter().copied())
            .filter(|&(cell, is_mine)| is_mine == mined && wanted(self.is_flagged(cell)))
            .collect()
    }

    fn is_flagged(&self, cell: usize) -> bool {
        (self.flags).contains(&self.prover.study.clues.size().pos(cell))
    }
}
