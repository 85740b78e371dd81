//! What the player knows.

use crate::grid::{Pos, Size};
use crate::mines::Field;

/// The open numbers of a board and its mine total. No field can say where a mine is, and
/// flags are left out because they may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clues {
    size: Size,
    total_mines: u16,
    numbers: Vec<Option<u8>>,
}

impl Clues {
    /// Asks `number` about every cell, row by row: what it shows if open, or `None` if covered.
    pub fn from_fn(size: Size, total_mines: u16, number: impl FnMut(Pos) -> Option<u8>) -> Self {
        Self {
            size,
            total_mines,
            numbers: size.positions().map(number).collect(),
        }
    }

    /// What the player of a game sees.
    pub(crate) fn seen_on(field: &Field) -> Self {
        Self::from_fn(field.size(), field.mines(), |at| field.number(at))
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many mines the whole board holds.
    pub fn total_mines(&self) -> u16 {
        self.total_mines
    }

    /// The number on an open cell; `None` for a covered one or one off the board.
    pub fn number(&self, at: Pos) -> Option<u8> {
        self.size
            .contains(at)
            .then(|| self.numbers[self.size.index(at)])?
    }
}
