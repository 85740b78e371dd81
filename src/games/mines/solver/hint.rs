//! Choosing what the coach says next.

use super::analysis::{Analysis, Study, Unsolved};
use super::clues::Clues;
use super::control::{Budget, Control, Stop};
use super::guess::{Guess, best_guess};
use super::proof::{Claim, Proof, Prover, Teacher, Verdict};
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

/// The next cell to open, or a mine to flag if nothing else is covered. `None` if those are all
/// flagged. Flags prove nothing, but a right one is not proved again.
pub fn hint(clues: &Clues, flags: &[Pos], control: &Control) -> Result<Option<Hint>, Unsolved> {
    hint_near(clues, flags, Pos::new(0, 0), control)
}

/// The same, and of moves that are equally simple the one nearest to a cell.
pub fn hint_near(
    clues: &Clues,
    flags: &[Pos],
    near: Pos,
    control: &Control,
) -> Result<Option<Hint>, Unsolved> {
    let budget = &mut Budget::new(control, u64::MAX);
    let mut coach = Tutor::new(clues, flags, control)?;
    let mut safe = coach.claims(Verdict::Safe);
    safe.sort_by_key(|it| clues.size().pos(it.0).distance_squared(near));
    // A wrong flag comes first, since it would mislead the player about any other hint.
    if safe.iter().any(|it| coach.teacher.is_flagged(it.0)) {
        safe.retain(|it| coach.teacher.is_flagged(it.0));
    }
    if let Some(proof) = coach.teacher.simplest(&safe, budget)? {
        return Ok(Some(Hint::Certain(proof)));
    }
    if let Some(analysis) = &coach.analysis
        && let Some(guess) = best_guess(&mut coach.teacher.prover.study, analysis, &[], budget)?
    {
        return Ok(Some(Hint::Guess(guess)));
    }
    let mut mines = coach.claims(Verdict::Mine);
    mines.retain(|it| !coach.teacher.is_flagged(it.0));
    match (coach.teacher.simplest(&mines, budget)?, coach.analysis) {
        (None, None) => Err(Unsolved::TooComplex),
        (proof, _) => Ok(proof.map(Hint::Certain)),
    }
}

/// The simplest proof of any certain cell that is `wanted`.
pub fn simplest_proof(
    clues: &Clues,
    flags: &[Pos],
    wanted: impl Fn(Pos, Verdict) -> bool,
    control: &Control,
) -> Result<Option<Proof>, Unsolved> {
    let budget = &mut Budget::new(control, u64::MAX);
    Ok(Tutor::new(clues, flags, control)?.prove(wanted, budget)?)
}

pub(super) struct Tutor<'a> {
    teacher: Teacher<'a>,
    /// There is none for a position that is too complex.
    analysis: Option<Analysis>,
}

impl<'a> Tutor<'a> {
    fn new(clues: &'a Clues, flags: &[Pos], control: &Control) -> Result<Self, Unsolved> {
        let budget = &mut Budget::new(control, u64::MAX);
        let mut study = Study::new(clues);
        match study.analyse(control) {
            Err(Unsolved::TooComplex) => Ok(Self {
                teacher: Teacher::new(Prover::short_sighted(study, budget)?, flags),
                analysis: None,
            }),
            analysis => Ok(Self::after(study, analysis?, flags, budget)?),
        }
    }

    /// From a study that has just given `analysis`.
    pub fn after(
        study: Study<'a>,
        analysis: Analysis,
        flags: &[Pos],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            teacher: Teacher::new(Prover::new(study, budget)?, flags),
            analysis: Some(analysis),
        })
    }

    pub fn prove(
        &mut self,
        wanted: impl Fn(Pos, Verdict) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Proof>, Stop> {
        let size = self.teacher.prover.study.clues.size();
        let mut claims = [Verdict::Safe, Verdict::Mine]
            .map(|it| self.claims(it))
            .concat();
        claims.retain(|&(cell, mined)| wanted(size.pos(cell), Verdict::of(mined)));
        self.teacher.simplest(&claims, budget)
    }

    fn claims(&self, verdict: Verdict) -> Vec<Claim> {
        let mined = verdict == Verdict::Mine;
        match &self.analysis {
            Some(analysis) => analysis
                .cells_at(f64::from(mined))
                .map(|cell| (cell, mined))
                .collect(),
            None => self
                .teacher
                .prover
                .certain
                .iter()
                .copied()
                .filter(|claim| claim.1 == mined)
                .collect(),
        }
    }
}
