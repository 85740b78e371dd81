//! JSMinesweeper's `.mine`: what the player sees.

use super::text::Lines;
use super::{Loaded, Parsed};
use crate::grid::Size;
use crate::solver::Clues;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Open(u8),
    Covered,
    Flag,
}

/// Splits `WIDTHxHEIGHTxMINES`.
fn header(line: &str) -> Option<[&str; 3]> {
    let parts: Vec<&str> = line.splitn(3, ['x', 'X', '×']).map(str::trim).collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    parts.iter().all(is_number).then(|| parts.try_into().ok())?
}

pub fn recognises(bytes: &[u8]) -> bool {
    let mut lines = Lines::head(bytes);
    lines
        .next()
        .is_some_and(|line| header(&line.text).is_some())
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut lines = Lines::new(bytes);
    let line = lines.expect()?;
    let [columns, rows, mines] = header(&line.text).ok_or_else(|| line.unexpected())?;
    let size = Size::new(line.number(columns)?, line.number(rows)?).map_err(|e| line.fault(e))?;
    let mines = line.number(mines)?;

    let mut cells = Vec::with_capacity(size.cells());
    for _ in 0..size.rows() {
        lines.row(size.columns(), &mut cells, |symbol| match symbol {
            '0'..='8' => Some(Cell::Open(symbol as u8 - b'0')),
            'H' | 'I' => Some(Cell::Covered),
            // `M` and `?` are mines that the file gives away.
            'F' | 'O' | 'M' | '?' => Some(Cell::Flag),
            _ => None,
        })?;
    }
    lines.expect_end()?;

    let cell = |at| cells[size.index(at)];
    Ok(Loaded::Position {
        clues: Clues::from_fn(size, mines, |at| match cell(at) {
            Cell::Open(number) => Some(number),
            _ => None,
        }),
        flags: size
            .positions()
            .filter(|&at| cell(at) == Cell::Flag)
            .collect(),
    })
}
