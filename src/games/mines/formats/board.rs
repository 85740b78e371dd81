//! The ways in which files say where the mines are.

use super::binary::Reader;
use super::{Cause, Parsed};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Layout;

/// One bit for each cell, row by row, most significant bit first.
pub fn pack(layout: &Layout) -> Vec<u8> {
    let size = layout.size();
    let mut bits = vec![0; size.cells().div_ceil(8)];
    for index in layout.mines().map(|at| size.index(at)) {
        bits[index / 8] |= 0x80 >> (index % 8);
    }
    bits
}

pub fn unpack(size: Size, bits: &[u8]) -> Layout {
    Layout::from_fn(size, |at| {
        let index = size.index(at);
        bits[index / 8] & (0x80 >> (index % 8)) != 0
    })
}

pub fn cell(size: Size, x: i64, y: i64) -> Result<Pos, Cause> {
    let on_board = || size.cell(x.try_into().ok()?, y.try_into().ok()?);
    on_board().ok_or(Cause::OffBoard { x, y, size })
}

pub fn check_total(layout: &Layout, stated: u64) -> Result<(), Cause> {
    match layout.mine_count() {
        found if u64::from(found) == stated => Ok(()),
        found => Err(Cause::MineTotal { found, stated }),
    }
}

/// How a mine's two coordinate bytes are ordered and counted.
#[derive(Clone, Copy)]
pub enum CellBytes {
    ColumnRowFrom0,
    ColumnRowFrom1,
    RowColumnFrom1,
}

impl CellBytes {
    pub fn cell(self, reader: &mut Reader, size: Size) -> Parsed<Pos> {
        let [first, second] = reader.array()?.map(i64::from);
        match self {
            Self::ColumnRowFrom0 => cell(size, first, second),
            Self::ColumnRowFrom1 => cell(size, first - 1, second - 1),
            Self::RowColumnFrom1 => cell(size, second - 1, first - 1),
        }
        .map_err(|cause| reader.fault(cause))
    }

    pub fn layout(self, reader: &mut Reader, size: Size, mines: u16) -> Parsed<Layout> {
        let mut mined = vec![false; size.cells()];
        for _ in 0..mines {
            let at = self.cell(reader, size)?;
            if std::mem::replace(&mut mined[size.index(at)], true) {
                return Err(reader.fault(Cause::Twice(at)));
            }
        }
        Ok(Layout::from_fn(size, |at| mined[size.index(at)]))
    }
}

/// Reads the columns, the rows, the number of mines and each mine, as MBF, MVF and RMV have them.
pub fn read_list(reader: &mut Reader, pairs: CellBytes) -> Parsed<Layout> {
    let [columns, rows] = reader.array()?.map(u64::from);
    let size = Size::new(columns, rows).map_err(|size| reader.fault(size))?;
    let mines = reader.u16()?;
    pairs.layout(reader, size, mines)
}
