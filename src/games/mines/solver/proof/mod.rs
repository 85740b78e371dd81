//! Why a cell is certain: the numbers that force it, and the steps from them to the cell.

mod pattern;
mod search;
mod steps;

pub use pattern::Pattern;
pub(super) use search::{Cited, Claim, Prover};

use crate::base::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Safe,
    Mine,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub cell: Pos,
    pub verdict: Verdict,
    /// Row by row. These force the verdict with no help from a flag, and none is spare unless
    /// the position was too large to make sure.
    pub numbers: Vec<Pos>,
    pub uses_total: bool,
    /// The cell is safe, but the player has flagged it.
    pub wrong_flag: bool,
    pub pattern: Option<Pattern>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofKind {
    Single,
    Pair,
    Chain,
    MineCount,
}

impl Proof {
    pub fn kind(&self) -> ProofKind {
        match self.numbers.len() {
            _ if self.uses_total => ProofKind::MineCount,
            1 => ProofKind::Single,
            2 => ProofKind::Pair,
            _ => ProofKind::Chain,
        }
    }
}

/// An open cell and what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    pub at: Pos,
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub reason: Reason,
    pub numbers: Vec<Pos>,
    /// What the step concludes, or supposes.
    pub safe: Vec<Pos>,
    pub mines: Vec<Pos>,
    /// It belongs to a supposition that will turn out false.
    pub imagined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The number has its mines, so the rest are safe.
    Satisfied(Shown),
    /// The number equals its covered neighbours.
    Surrounded(Shown),
    /// Once the safe cells are set aside, it has as many cells left as mines to find.
    Narrowed(Shown),
    /// The first must put this many mines where it meets the second, which satisfies that.
    SharesEnough(Shown, Shown, usize),
    /// The first can put only this many there, so its cells elsewhere are mines.
    SharesTooFew(Shown, Shown, usize),
    /// Stands for several steps that only confirm the player's flags.
    FlagsProven,
    Suppose(Pos, Verdict),
    TooManyMines(Shown),
    TooFewCells(Shown),
    Clash(Shown, Shown),
    /// Nothing shorter than trying every way to meet the step's numbers.
    EveryWay,
    /// Of the total, this many are not proven by the numbers.
    MinesLeft(usize),
    /// As many mines are left as cells.
    AllAreMines,
    /// The step's numbers need all the mines that are left.
    NumbersTakeAll,
    /// With the opposite of this verdict, the numbers and the total could not both be met.
    TotalDecides(Pos, Verdict),
}
