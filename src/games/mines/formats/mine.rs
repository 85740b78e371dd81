//! JSMinesweeper's `.mine`: what the player sees.

use super::text::Lines;
use super::{Loaded, Parsed};
use crate::base::grid::{Pos, Size};
use crate::games::mines::solver::{Clues, Control, analyse};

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
    lines.next().is_some_and(|line| header(line.text).is_some())
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut lines = Lines::new(bytes);
    let line = lines.expect()?;
    let [columns, rows, mines] = header(line.text).ok_or_else(|| line.unexpected())?;
    let size = Size::new(line.number(columns)?, line.number(rows)?).map_err(|e| line.fault(e))?;
    let mines = line.number(mines)?;

    let cells = lines.board(size, |symbol| match symbol {
        '0'..='8' => Some(Cell::Open(symbol as u8 - b'0')),
        'H' | 'I' => Some(Cell::Covered),
        // `M` and `?` are mines that the file gives away.
        'F' | 'O' | 'M' | '?' => Some(Cell::Flag),
        _ => None,
    })?;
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

/// JSMinesweeper takes every flag for a mine, so only proven ones are written.
pub fn write(clues: &Clues, flags: &[Pos]) -> Vec<u8> {
    let size = clues.size();
    let mut cells: Vec<u8> = size
        .positions()
        .map(|at| clues.number(at).map_or(b'H', |number| b'0' + number))
        .collect();
    for at in proven(clues, flags) {
        cells[size.index(at)] = b'F';
    }
    let mut bytes = format!("{size}x{}\n", clues.total_mines()).into_bytes();
    for row in cells.chunks(size.columns().into()) {
        bytes.extend(row);
        bytes.push(b'\n');
    }
    bytes
}

/// In a position that is impossible or too complex, none is.
fn proven(clues: &Clues, flags: &[Pos]) -> Vec<Pos> {
    let analysis = (!flags.is_empty()).then(|| analyse(clues, &Control::new()).ok());
    let Some(analysis) = analysis.flatten() else {
        return Vec::new();
    };
    let is_certain = |&at: &Pos| analysis.risk(at) == Some(1.0);
    flags.iter().copied().filter(is_certain).collect()
}
