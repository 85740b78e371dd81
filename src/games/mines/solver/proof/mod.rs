//! Why a cell is certain: the numbers that force it, and the steps from them to the cell.

mod argument;
mod bounds;
mod explain;
mod pattern;
mod search;

pub(super) use explain::Teacher;
pub use pattern::{Named, Pattern};
pub(super) use search::{Claim, Prover};

use crate::base::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Safe,
    Mine,
}

impl Verdict {
    pub(super) fn of(mined: bool) -> Self {
        if mined { Self::Mine } else { Self::Safe }
    }

    pub fn opposite(self) -> Self {
        Self::of(self == Self::Safe)
    }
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
    /// The steps take right flags for granted, and these unflagged mines, which a glance shows.
    pub plain_mines: Vec<Pos>,
    pub steps: Vec<Step>,
    /// A shape that players know by name, if the steps with groups have it.
    pub named: Option<Named>,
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

    /// The numbers that the steps and the pattern speak of, row by row.
    pub fn numbers_to_look_at(&self) -> Vec<Pos> {
        let in_pattern = self.named.iter().flat_map(|it| it.numbers.iter().copied());
        let shown = self.steps.iter().flat_map(Step::numbers).chain(in_pattern);
        let mut numbers: Vec<Pos> = shown.map(|it| it.at).collect();
        if self.steps.iter().any(|it| it.reason == Reason::EveryWay) {
            numbers.extend(&self.numbers);
        }
        numbers.sort_by_key(|at| (at.y, at.x));
        numbers.dedup();
        numbers
    }

    /// Sorts proofs from the easiest to follow: single numbers, then a pattern with a name, then
    /// the longer arguments.
    pub(super) fn effort(&self) -> impl Ord + use<> {
        match self.pattern() {
            None => (0, None),
            Some(Pattern::Chain | Pattern::WhatIf | Pattern::MineCount) => (2, self.pattern()),
            Some(_) => (1, None),
        }
    }

    /// The cells that the steps prove to be safe, or mines. What is only supposed is left out.
    pub fn decided(&self, verdict: Verdict) -> impl Iterator<Item = Pos> {
        let mut suppositions = 0;
        let holds = move |step: &&Step| {
            match step.reason {
                Reason::Suppose => suppositions += 1,
                Reason::Refuted => suppositions -= 1,
                _ => {}
            }
            suppositions == 0 && step.verdict == verdict
        };
        let steps = self.steps.iter().filter(holds);
        steps.flat_map(|step| step.cells.iter().copied())
    }

    /// What a player would call the whole argument. `None` if single numbers make it.
    pub fn pattern(&self) -> Option<Pattern> {
        let any = |is: fn(&Step) -> bool| self.steps.iter().any(is);
        if self.uses_total {
            Some(Pattern::MineCount)
        } else if any(|step| matches!(step.reason, Reason::Suppose | Reason::EveryWay)) {
            Some(Pattern::WhatIf)
        } else if let Some(named) = &self.named {
            Some(named.pattern)
        } else {
            any(|step| !step.groups.is_empty()).then_some(Pattern::Chain)
        }
    }
}

/// An open cell and what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    pub at: Pos,
    pub value: u8,
    /// The value less the mines known at that point of the argument.
    pub needs: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    AtLeast,
    AtMost,
    Exactly,
}

/// Cells around one number, and the mines that it puts there.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub cells: Vec<Pos>,
    pub bound: Bound,
    pub mines: usize,
    pub number: Shown,
    /// Groups among the number's other cells, which the count rests on.
    pub rests_on: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub reason: Reason,
    /// Separate groups among the cells of the reason's number, or of the whole board.
    pub groups: Vec<Group>,
    /// What the step concludes or supposes. Empty for a contradiction.
    pub cells: Vec<Pos>,
    pub verdict: Verdict,
}

impl Step {
    /// Every number that it speaks of, perhaps more than once.
    pub fn numbers(&self) -> Vec<Shown> {
        let mut numbers = Vec::new();
        let mut groups: Vec<_> = self.groups.iter().collect();
        if let Reason::Number(it) | Reason::Overfull(it) | Reason::Starved(it) = self.reason {
            numbers.push(it);
        }
        while let Some(group) = groups.pop() {
            numbers.push(group.number);
            groups.extend(&group.rests_on);
        }
        numbers
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The number gets all its mines from the groups, or needs every cell outside them.
    Number(Shown),
    /// The same for the mines that are left on the board.
    Total {
        left: usize,
    },
    /// Holds until the matching [`Reason::Refuted`].
    Suppose,
    /// The number would touch too many mines.
    Overfull(Shown),
    /// It could not get enough.
    Starved(Shown),
    TooManyInAll {
        needed: usize,
        left: usize,
    },
    TooFewInAll {
        room: usize,
        left: usize,
    },
    /// The latest supposition led to a contradiction, so its opposite holds.
    Refuted,
    /// The argument is too long to follow.
    EveryWay,
}
