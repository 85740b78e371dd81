//! An endless supply of puzzles, none of them seen lately.

use std::collections::VecDeque;

use strum::IntoEnumIterator;

use super::cut::Cutter;
use super::position::Position;
use super::puzzle::{Puzzle, ratings};
use crate::base::chance::Chance;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Level, Start};
use crate::games::mines::solver::{Control, NoBoard, Pattern, Round, generate, stalled_positions};

/// A rating is met with a theme at most this much further from it than the nearest is, and with
/// the nearest of so many puzzles on that theme.
const SPREAD: u16 = 280;
const CANDIDATES: usize = 4;
/// With a rare theme, the first candidate has to do.
const BOARDS_FOR_A_CHOICE: usize = 300;

/// What kind of puzzle is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub theme: Option<Pattern>,
    pub rating: Option<u16>,
}

impl Order {
    /// The same seed and `recent` give the same puzzle. It fails only if it is cancelled.
    pub fn fill(self, seed: u64, recent: &Recent, control: &Control) -> Result<Puzzle, NoBoard> {
        let chance = &mut Chance::new(seed);
        let theme = self.theme.unwrap_or_else(|| self.choose_theme(chance));
        let wanted = self.rating.map_or(1, |_| CANDIDATES);
        let mut found = Vec::new();
        let mut boards = 0;
        while found.is_empty() || (found.len() < wanted && boards < BOARDS_FOR_A_CHOICE) {
            let puzzle = from_one_board(theme, chance, control)?;
            found.extend(puzzle.filter(|it| !recent.holds(it)));
            boards += 1;
        }
        found.sort_by_key(|it| self.rating.map(|rating| it.rating().abs_diff(rating)));
        Ok(found.swap_remove(0))
    }

    fn choose_theme(self, chance: &mut Chance) -> Pattern {
        let distance = |theme| self.rating.map_or(0, |it| ratings(theme).1.abs_diff(it));
        let nearest = Pattern::iter().map(distance).min().unwrap_or(0);
        let themes: Vec<_> = Pattern::iter()
            .filter(|&theme| distance(theme) - nearest <= SPREAD)
            .collect();
        themes[chance.below(themes.len())]
    }
}

/// One puzzle at most, so that no two show the same spot.
fn from_one_board(
    theme: Pattern,
    chance: &mut Chance,
    control: &Control,
) -> Result<Option<Puzzle>, NoBoard> {
    use Pattern::*;
    let round = match theme {
        OneOne | OneTwo | OneTwoOne | OneTwoTwoOne | Hole | Triangle => Round::Pair,
        OneThreeOneCorner | TwoTwoTwoCorner | Chain | WhatIf => Round::Chain,
        MineCount => Round::Total,
    };
    let board = Level::Expert.board(Start::NoGuess);
    let first = Pos::new(board.size.columns() / 2, board.size.rows() / 2);
    let layout = generate(board.size, board.mines, first, chance.bits(), control)?;
    let mut stalls = stalled_positions(&layout, first, round, control);
    chance.shuffle(&mut stalls);
    Ok(stalls.into_iter().find_map(|clues| {
        let layout = layout.clone();
        let position = Position { layout, clues };
        // Few stalls have a corner, and looking for its shape costs far less than solving them.
        if position.corners(theme).is_some_and(|it| it.is_empty()) {
            return None;
        }
        Cutter::new(&position, control)?.find(theme, chance)
    }))
}

/// The fingerprints of the puzzles that must not come again yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recent(VecDeque<i64>);

impl Recent {
    pub const MOST: usize = 300;

    pub fn holds(&self, puzzle: &Puzzle) -> bool {
        self.0.contains(&puzzle.fingerprint())
    }

    pub fn note(&mut self, fingerprint: i64) {
        if self.0.len() == Self::MOST {
            self.0.pop_front();
        }
        self.0.push_back(fingerprint);
    }
}
