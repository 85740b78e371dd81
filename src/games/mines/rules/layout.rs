//! Where the mines are.

use serde::{Deserialize, Serialize};

use super::spec::{BoardSpec, Start};
use crate::base::chance::Chance;
use crate::base::grid::{Pos, Size};

/// The mines of one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Layout {
    size: Size,
    mined: Vec<bool>,
}

impl Layout {
    /// Asks `is_mine` about every cell, row by row.
    pub fn from_fn(size: Size, is_mine: impl FnMut(Pos) -> bool) -> Self {
        let mut mined = Vec::with_capacity(size.cells());
        mined.extend(size.positions().map(is_mine));
        Self { size, mined }
    }

    /// A uniform choice among the layouts that the start rule allows. It proves nothing about
    /// solvability: for [`Start::NoGuess`] it gives a mere opening start.
    pub(crate) fn random(spec: BoardSpec, first: Pos, chance: &mut Chance) -> Self {
        let size = spec.size;
        let mines = usize::from(spec.mines);
        let start = spec.start;
        let fits = mines + size.block(first).count() <= size.cells();
        let reach = u8::from(start != Start::Safe && fits);
        let mut allowed: Vec<Pos> = size
            .positions()
            .filter(|at| at.x.abs_diff(first.x).max(at.y.abs_diff(first.y)) > reach)
            .collect();
        let count = mines.min(allowed.len());
        let mut mined = vec![false; size.cells()];
        for &at in chance.choose(&mut allowed, count) {
            mined[size.index(at)] = true;
        }
        Self { size, mined }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell holds a mine. One off the board does not.
    pub fn is_mine(&self, at: Pos) -> bool {
        self.size.contains(at) && self.mined[self.size.index(at)]
    }

    /// The mined cells, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Pos> {
        self.size
            .positions()
            .zip(&self.mined)
            .filter_map(|(at, &mined)| mined.then_some(at))
    }

    pub(crate) fn mine_count(&self) -> u16 {
        self.mined.iter().filter(|&&mined| mined).count() as u16
    }

    /// How many mines touch each cell, row by row.
    pub(crate) fn numbers(&self) -> Vec<u8> {
        let mut numbers = vec![0; self.size.cells()];
        for mine in self.mines() {
            self.size
                .neighbours(mine)
                .for_each(|at| numbers[self.size.index(at)] += 1);
        }
        numbers
    }
}

/// A layout in a save: `*` for a mine and `.` for a safe cell, row by row.
#[derive(Serialize, Deserialize)]
struct Stored {
    size: Size,
    cells: String,
}

impl From<Layout> for Stored {
    fn from(Layout { size, mined }: Layout) -> Self {
        let cells = mined
            .iter()
            .map(|&mined| if mined { '*' } else { '.' })
            .collect();
        Self { size, cells }
    }
}

impl TryFrom<Stored> for Layout {
    type Error = &'static str;

    fn try_from(Stored { size, cells }: Stored) -> Result<Self, Self::Error> {
        if cells.len() != size.cells() || cells.bytes().any(|cell| !b"*.".contains(&cell)) {
            return Err("the cells do not fit the size");
        }
        Ok(Self {
            size,
            mined: cells.bytes().map(|cell| cell == b'*').collect(),
        })
    }
}
