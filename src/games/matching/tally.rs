//! Counting moves, and the misses among them that a perfect memory would not have made.

use crate::base::grid::Pos;

/// A miss although the partner of the first pick had been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// Which move it was, from 1.
    pub number: u32,
    pub first_pick: Pos,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    moves: u32,
    slips: Vec<Slip>,
}

impl Tally {
    pub fn count_move(&mut self) {
        self.moves = self.moves.saturating_add(1);
    }

    /// Marks the latest move as a slip.
    pub fn count_slip(&mut self, first_pick: Pos) {
        let number = self.moves;
        self.slips.push(Slip { number, first_pick });
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn slips(&self) -> &[Slip] {
        &self.slips
    }
}
