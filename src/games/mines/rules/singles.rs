//! What single numbers decide, kept up to date as cells open.
//!
//! A number decides its other cells when it has all its mines, or needs every cell that is left.
//! Flags count for nothing here.

use super::field::{Cover, Field, Replaced};
use crate::base::grid::{Pos, Size};

#[derive(Clone, Debug)]
pub struct Singles {
    size: Size,
    /// Whether each decided cell is a mine.
    decided: Vec<Option<bool>>,
    /// For each cell, how many of its neighbours are decided as safe, and how many as mines.
    safe_around: Vec<u8>,
    mines_around: Vec<u8>,
    /// Numbers that may have something new to say.
    waiting: Vec<Pos>,
}

impl Singles {
    /// Knows the open cells. [`Self::deduce`] works out what follows from them.
    pub fn new(field: &Field) -> Self {
        let size = field.size();
        let mut singles = Self {
            size,
            decided: vec![None; size.cells()],
            safe_around: vec![0; size.cells()],
            mines_around: vec![0; size.cells()],
            waiting: Vec::new(),
        };
        singles.note_opened(field, size.positions());
        singles
    }

    /// Whether a cell is a mine, if that is decided.
    pub fn is_mine(&self, at: Pos) -> Option<bool> {
        self.decided[self.size.index(at)]
    }

    /// Takes in those of some cells that are open.
    pub fn note_opened(&mut self, field: &Field, cells: impl IntoIterator<Item = Pos>) {
        for at in cells {
            if field.number(at).is_some() {
                self.decide(at, false);
                self.waiting.push(at);
            }
        }
    }

    /// Takes in a mine that is known by other means.
    pub fn note_mine(&mut self, at: Pos) {
        self.decide(at, true);
    }

    /// Decides all that follows, and returns those cells.
    pub fn deduce(&mut self, field: &Field) -> Vec<Pos> {
        let size = self.size;
        let mut found = Vec::new();
        while let Some(at) = self.waiting.pop() {
            let Some(number) = field.number(at) else {
                continue;
            };
            let mines = self.mines_around[size.index(at)];
            let room = self.neighbour_count(at) - self.safe_around[size.index(at)];
            if mines == room || (mines != number && room != number) {
                continue;
            }
            for cell in size.neighbours(at) {
                if self.decide(cell, room == number) {
                    found.push(cell);
                }
            }
        }
        found
    }

    /// Opens and flags all that follows, whatever the player has marked there.
    pub(super) fn play_out(&mut self, field: &mut Field) -> Replaced {
        let mut replaced = Replaced::new();
        loop {
            let decided = self.deduce(field);
            if decided.is_empty() {
                return replaced;
            }
            for &at in &decided {
                let cover = match self.is_mine(at) {
                    Some(true) => Cover::Flag,
                    _ => Cover::Open,
                };
                replaced.push((at, field.set(at, cover)));
            }
            self.note_opened(field, decided);
        }
    }

    fn neighbour_count(&self, at: Pos) -> u8 {
        let span = |middle: u8, side: u8| 1 + u8::from(middle > 0) + u8::from(middle + 1 < side);
        span(at.x, self.size.columns()) * span(at.y, self.size.rows()) - 1
    }

    /// False if the cell was decided already.
    fn decide(&mut self, at: Pos, is_mine: bool) -> bool {
        let size = self.size;
        if self.is_mine(at).is_some() {
            return false;
        }
        self.decided[size.index(at)] = Some(is_mine);
        let counts = if is_mine {
            &mut self.mines_around
        } else {
            &mut self.safe_around
        };
        size.neighbours(at).for_each(|other| {
            counts[size.index(other)] += 1;
            if self.decided[size.index(other)] == Some(false) {
                self.waiting.push(other);
            }
        });
        true
    }
}
