//! One puzzle: its position, its answers, its theme and its rating.

use super::position::Position;
use crate::base::game::Origin;
use crate::base::grid::Pos;
use crate::games::mines::rules::Setup;
use crate::games::mines::solver::{Clues, Pattern, Proof, Shown, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub(super) position: Position,
    /// The mines that single numbers show.
    pub flags: Vec<Pos>,
    /// Every cell that it is right to open, row by row.
    pub answers: Vec<Pos>,
    pub task: Goal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// To open a certainly safe cell. No such cell has a simpler proof than this.
    Safe(Proof),
    /// To open a cell with the least risk, which is this, where none is safe.
    Safest(f64),
}

impl Puzzle {
    pub fn clues(&self) -> &Clues {
        &self.position.clues
    }

    pub fn fingerprint(&self) -> i64 {
        self.position.fingerprint()
    }

    /// What [`Self::from_picture`] makes the same puzzle from.
    pub fn picture(&self) -> String {
        self.position.picture()
    }

    pub fn proof(&self) -> Option<&Proof> {
        match &self.task {
            Goal::Safe(proof) => Some(proof),
            Goal::Safest(_) => None,
        }
    }

    /// Only a position from the player's own games can lack one.
    pub fn theme(&self) -> Option<Pattern> {
        self.proof()?.pattern()
    }

    /// The answers, less any best guess that happens to be a mine.
    pub fn harmless_answers(&self) -> Vec<Pos> {
        let answers = self.answers.iter().copied();
        answers
            .filter(|&at| !self.position.layout.is_mine(at))
            .collect()
    }

    /// A game that counts as assisted once the player has had a hint or the odds.
    pub fn setup(&self) -> Setup {
        Setup {
            origin: Origin::Dealt,
            flagged: self.flags.clone(),
            ..self.position.setup()
        }
    }

    /// An estimate from the proof: its theme, how much of it there is to follow, and how much
    /// else there is to look at.
    pub fn rating(&self) -> u16 {
        let Some((proof, theme)) = self.proof().zip(self.theme()) else {
            return ratings(Pattern::OneOne).0;
        };
        let numbers = numbers_in(&proof.steps);
        let size = self.position.size();
        let reduced = numbers.iter().filter(|it| it.needs != it.value).count();
        let touches_number = |&at: &Pos| size.block(at).any(|it| self.clues().number(it).is_some());
        let is_decoy = |at: &Pos| !self.flags.contains(at) && !self.answers.contains(at);
        let decoys = self
            .position
            .covered()
            .filter(touches_number)
            .filter(is_decoy);
        let extra = 50 * reduced.min(4)
            + 40 * numbers.len().saturating_sub(2).min(8)
            + 60 * (proof.steps.len() - 1).min(6)
            + 10 * decoys.count().min(20);
        ratings(theme).0 + extra as u16
    }
}

/// A theme's rating before the extras, and with those that it usually has.
pub(super) fn ratings(theme: Pattern) -> (u16, u16) {
    match theme {
        Pattern::OneOne => (600, 730),
        Pattern::OneTwoOne => (700, 790),
        Pattern::OneTwoTwoOne => (800, 890),
        Pattern::OneTwo => (900, 1020),
        Pattern::Hole => (1000, 1150),
        Pattern::Triangle => (1150, 1270),
        Pattern::OneThreeOneCorner => (1250, 1430),
        Pattern::MineCount => (1300, 1450),
        Pattern::TwoTwoTwoCorner => (1400, 1600),
        Pattern::Chain => (1550, 1800),
        Pattern::WhatIf => (1550, 2200),
    }
}

/// Each number that an argument speaks of, as it first appears.
pub(super) fn numbers_in(steps: &[Step]) -> Vec<Shown> {
    let mut numbers: Vec<Shown> = steps.iter().flat_map(Step::numbers).collect();
    numbers.sort_by_key(|it| (it.at.y, it.at.x));
    numbers.dedup_by_key(|it| it.at);
    numbers
}
