//! Places on a rectangular board.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Pos {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Pos {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }
}

impl From<(u8, u8)> for Pos {
    fn from((x, y): (u8, u8)) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for (u8, u8) {
    fn from(at: Pos) -> Self {
        (at.x, at.y)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The extent of a board: 1 to 255 cells each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u64, u64)", into = "(u8, u8)")]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// A size with a side of 0, or of more than 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadSize {
    pub(crate) columns: u64,
    pub(crate) rows: u64,
}

impl Size {
    pub(crate) const MOST: u8 = u8::MAX;

    /// Checks that both sides are from 1 to 255.
    pub fn new(columns: u64, rows: u64) -> Result<Self, BadSize> {
        match (u8::try_from(columns), u8::try_from(rows)) {
            (Ok(columns @ 1..), Ok(rows @ 1..)) => Ok(Self { columns, rows }),
            _ => Err(BadSize { columns, rows }),
        }
    }

    /// For constant sizes, which are known to be valid.
    pub(crate) const fn of(columns: u8, rows: u8) -> Self {
        assert!(columns > 0 && rows > 0);
        Self { columns, rows }
    }

    /// The width.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// The height.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Every cell, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |y| (0..self.columns).map(move |x| Pos { x, y }))
    }

    pub(crate) const fn contains(self, at: Pos) -> bool {
        at.x < self.columns && at.y < self.rows
    }

    pub(crate) const fn index(self, at: Pos) -> usize {
        at.y as usize * self.columns as usize + at.x as usize
    }

    pub(crate) const fn pos(self, index: usize) -> Pos {
        let columns = self.columns as usize;
        Pos::new((index % columns) as u8, (index / columns) as u8)
    }

    /// The cell at signed coordinates, if they are on the board.
    pub(crate) fn cell(self, x: i32, y: i32) -> Option<Pos> {
        let at = Pos::new(x.try_into().ok()?, y.try_into().ok()?);
        self.contains(at).then_some(at)
    }

    /// The 3x3 block around a cell, the cell included, row by row and cut off at the edges.
    pub(crate) fn block(self, at: Pos) -> impl Iterator<Item = Pos> + Clone {
        let span =
            |middle: u8, side: u8| middle.saturating_sub(1)..middle.saturating_add(2).min(side);
        let xs = span(at.x, self.columns);
        span(at.y, self.rows).flat_map(move |y| xs.clone().map(move |x| Pos { x, y }))
    }

    /// The up to eight cells that touch a cell, row by row.
    pub(crate) fn neighbours(self, at: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.block(at).filter(move |&other| other != at)
    }

    /// Visits each connected group of the cells that pass a test.
    pub(crate) fn for_each_group(
        self,
        belongs: impl Fn(Pos) -> bool,
        mut visit: impl FnMut(&[Pos]),
    ) {
        let mut waiting: Vec<bool> = self.positions().map(belongs).collect();
        let mut claim = |at| std::mem::take(&mut waiting[self.index(at)]);
        let mut group = Vec::new();
        for seed in self.positions() {
            if !claim(seed) {
                continue;
            }
            group.clear();
            group.push(seed);
            let mut next = 0;
            while let Some(&at) = group.get(next) {
                next += 1;
                group.extend(self.block(at).filter(|&other| claim(other)));
            }
            visit(&group);
        }
    }
}

impl TryFrom<(u64, u64)> for Size {
    type Error = BadSize;

    fn try_from((columns, rows): (u64, u64)) -> Result<Self, BadSize> {
        Self::new(columns, rows)
    }
}

impl From<Size> for (u8, u8) {
    fn from(size: Size) -> Self {
        (size.columns, size.rows)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl std::error::Error for BadSize {}

/// A pointer position in sixteenths of a cell from the board's corner. It may be off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i16, pub i16);

impl Point {
    pub const PER_CELL: i16 = 16;

    /// Rounds down, so the point lies in cell `floor(pixel / cell_size)`.
    pub fn from_pixels(x: i64, y: i64, cell_size: u32) -> Self {
        let scale = |pixel: i64| {
            let sixteenths = pixel
                .saturating_mul(Self::PER_CELL.into())
                .div_euclid(cell_size.max(1).into());
            sixteenths.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        Self(scale(x), scale(y))
    }

    pub fn centre_of(at: Pos) -> Self {
        let middle = |cell: u8| i16::from(cell) * Self::PER_CELL + Self::PER_CELL / 2;
        Self(middle(at.x), middle(at.y))
    }

    pub fn cell(self, size: Size) -> Option<Pos> {
        let whole = |sixteenths: i16| i32::from(sixteenths.div_euclid(Self::PER_CELL));
        size.cell(whole(self.0), whole(self.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_run_from_1_to_255() {
        assert!(Size::new(1, 255).is_ok());
        for (columns, rows) in [(0, 9), (9, 0), (256, 9), (9, 257)] {
            assert_eq!(Size::new(columns, rows), Err(BadSize { columns, rows }));
        }
    }

    #[test]
    fn neighbours_stop_at_every_edge() {
        let count = |x, y| Size::of(255, 255).neighbours(Pos::new(x, y)).count();
        assert_eq!(
            [count(0, 0), count(254, 254), count(254, 7), count(253, 1)],
            [3, 3, 5, 8]
        );
    }

    #[test]
    fn pixel_minus_one_is_off_the_board() {
        let cell = |x, cell_size| Point::from_pixels(x, 0, cell_size).cell(Size::of(2, 2));
        assert_eq!(cell(-1, 40), None);
        assert_eq!(cell(39, 40), Some(Pos::new(0, 0)));
        assert_eq!(cell(40, 40), Some(Pos::new(1, 0)));
        assert_eq!(cell(80, 40), None);
    }
}
