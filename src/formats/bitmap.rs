//! The ways in which files say where the mines are.

use super::Cause;
use crate::grid::{Pos, Size};
use crate::mines::Layout;

/// A bit a cell, row by row, the top bit first.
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
