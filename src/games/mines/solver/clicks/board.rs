//! The kinds of cell, and the moves that a set of chords stands for.

use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Layout, Move};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Mine,
    Zero,
    /// A number that opens with a zero beside it.
    Rim,
    Lone,
}

pub struct KnownBoard {
    pub size: Size,
    cells: Vec<Cell>,
}

impl KnownBoard {
    pub fn new(layout: &Layout) -> Self {
        let size = layout.size();
        let numbers = layout.numbers();
        let is_zero = |at| numbers[size.index(at)] == 0 && !layout.is_mine(at);
        let cells = size.positions().map(|at| match at {
            _ if layout.is_mine(at) => Cell::Mine,
            _ if is_zero(at) => Cell::Zero,
            _ if size.neighbours(at).any(is_zero) => Cell::Rim,
            _ => Cell::Lone,
        });
        Self {
            size,
            cells: cells.collect(),
        }
    }

    pub fn cell(&self, at: Pos) -> Cell {
        self.cells[self.size.index(at)]
    }

    /// Clears the board from left to right, chording each of the `chorded` cells once it is open.
    pub fn moves(&self, chorded: &[bool]) -> Vec<Move> {
        let size = self.size;
        let spreads = |at| self.cell(at) == Cell::Zero || chorded[size.index(at)];
        let is_left_over = |at| {
            self.cell(at) == Cell::Lone && !size.block(at).any(|near| chorded[size.index(near)])
        };
        let mut moves = Vec::new();
        // Open, or flagged.
        let mut done = vec![false; size.cells()];
        let columns = (0..size.columns()).flat_map(|x| (0..size.rows()).map(move |y| Pos { x, y }));
        for first in columns.filter(|&at| spreads(at) || is_left_over(at)) {
            if std::mem::replace(&mut done[size.index(first)], true) {
                continue;
            }
            moves.push(Move::Open(first));
            let mut zeros = Vec::new();
            let mut chords = Vec::new();
            let mut opened = vec![first];
            loop {
                for at in opened.drain(..).filter(|&at| spreads(at)) {
                    match self.cell(at) {
                        Cell::Zero => zeros.push(at),
                        _ => chords.push(at),
                    }
                }
                let Some(at) = zeros.pop().or_else(|| chords.pop()) else {
                    break;
                };
                let (mines, safe): (Vec<Pos>, Vec<Pos>) = size
                    .neighbours(at)
                    .filter(|&near| !done[size.index(near)])
                    .partition(|&near| self.cell(near) == Cell::Mine);
                if safe.is_empty() {
                    continue;
                }
                for &near in mines.iter().chain(&safe) {
                    done[size.index(near)] = true;
                }
                if self.cell(at) != Cell::Zero {
                    moves.extend(mines.into_iter().map(Move::Mark));
                    moves.push(Move::Chord(at));
                }
                opened = safe;
            }
        }
        moves
    }
}
