//! JSMinesweeper's `.mine`: what the player sees.

use super::text::{Lines, is_decoration};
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
    let line = line.trim_matches(is_decoration);
    let parts: Vec<&str> = line.splitn(3, ['x', 'X', '×']).map(str::trim).collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    parts.iter().all(is_number).then(|| parts.try_into().ok())?
}

pub fn recognises(bytes: &[u8]) -> bool {
    Lines::head(bytes).any(|line| header(line).is_some())
}

/// Every position in a text, whatever words stand around them.
pub fn read(bytes: &[u8]) -> Parsed<Vec<Loaded>> {
    let mut lines = Lines::new(bytes);
    let mut positions = Vec::new();
    // The columns of a position that ended on the line before.
    let mut ended = None;
    while let Some(line) = lines.next() {
        let is_row = |columns: usize| {
            line.cells().count() == columns && line.cells().all(|it| cell(it).is_some())
        };
        if ended.take().is_some_and(is_row) {
            return Err(line.unexpected());
        }
        if let Some([columns, rows, mines]) = header(line.text) {
            let size = Size::new(line.number(columns)?, line.number(rows)?);
            let size = size.map_err(|size| line.fault(size))?;
            let mines = line.number(mines)?;
            positions.push(position(size, mines, &lines.board(size, cell)?));
            ended = Some(size.columns().into());
        }
    }
    if positions.is_empty() {
        Err(Lines::new(bytes).expect()?.unexpected())
    } else {
        Ok(positions)
    }
}

fn cell(symbol: char) -> Option<Cell> {
    match symbol.to_ascii_uppercase() {
        '0'..='8' => Some(Cell::Open(symbol as u8 - b'0')),
        'H' | 'I' => Some(Cell::Covered),
        // `M` and `?` mark mines that the file reveals. They are read as flags.
        'F' | 'O' | 'M' | '?' => Some(Cell::Flag),
        _ => None,
    }
}

fn position(size: Size, mines: u16, cells: &[Cell]) -> Loaded {
    let cell = |at| cells[size.index(at)];
    Loaded::Position {
        clues: Clues::from_fn(size, mines, |at| match cell(at) {
            Cell::Open(number) => Some(number),
            _ => None,
        }),
        flags: size
            .positions()
            .filter(|&at| cell(at) == Cell::Flag)
            .collect(),
    }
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

/// The flags that the solver proves. A position that is impossible or too complex has none.
fn proven(clues: &Clues, flags: &[Pos]) -> Vec<Pos> {
    let analysis = (!flags.is_empty()).then(|| analyse(clues, &Control::new()).ok());
    let Some(analysis) = analysis.flatten() else {
        return Vec::new();
    };
    let is_certain = |&at: &Pos| analysis.risk(at) == Some(1.0);
    flags.iter().copied().filter(is_certain).collect()
}
