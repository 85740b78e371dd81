//! What the player knows.

use super::engine::Total;
use super::index_list::IndexList;
use super::system::Equation;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Field;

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

    pub(super) fn numbers(&self) -> &[Option<u8>] {
        &self.numbers
    }

    pub(super) fn reveal(&mut self, cell: usize, number: u8) {
        self.numbers[cell] = Some(number);
    }

    pub(super) fn covered(&self) -> impl Iterator<Item = usize> {
        (0..self.numbers.len()).filter(|&cell| self.numbers[cell].is_none())
    }

    pub(super) fn frontier(&self) -> Frontier {
        let columns = usize::from(self.size.columns());
        // Three bits for each column: which of its cells in and beside this row are covered.
        let mut strips = vec![0u8; columns + 2];
        let slide_in = |strips: &mut [u8], row: Option<&[Option<u8>]>| {
            for strip in &mut *strips {
                *strip >>= 1;
            }
            for (strip, number) in strips[1..].iter_mut().zip(row.unwrap_or_default()) {
                *strip |= u8::from(number.is_none()) << 2;
            }
        };
        let mut coming = self.numbers.chunks(columns);
        slide_in(&mut strips, coming.next());
        let usual = self.numbers.len() / 2;
        let mut equations = Vec::with_capacity(usual);
        let mut places = Vec::with_capacity(usual);
        for (y, row) in self.numbers.chunks(columns).enumerate() {
            slide_in(&mut strips, coming.next());
            for (x, (number, strips)) in row.iter().zip(strips.windows(3)).enumerate() {
                let Some(mines) = *number else { continue };
                let mut around = (0..3).fold(0, |all, dx| all | u32::from(strips[dx]) << (4 * dx));
                if around == 0 && mines == 0 {
                    continue;
                }
                let mut cells = IndexList::default();
                while around != 0 {
                    let bit = around.trailing_zeros() as usize;
                    cells.push((y + bit % 4 - 1) * columns + x + bit / 4 - 1);
                    around &= around - 1;
                }
                equations.push(Equation { mines, cells });
                places.push(Pos::new(x as u8, y as u8));
            }
        }
        let total = Total {
            mines: self.total_mines.into(),
            cells: self.numbers.iter().filter(|it| it.is_none()).count(),
        };
        Frontier {
            equations,
            places,
            total,
        }
    }
}

/// The numbers that say something, row by row.
pub(super) struct Frontier {
    pub equations: Vec<Equation>,
    pub places: Vec<Pos>,
    pub total: Total,
}
