//! Moving a mine where logic is stuck.

use super::board::{BitBoard, BoardRow, Place};
use super::row::Row;
use crate::base::chance::Chance;

impl<const WORDS: usize> BitBoard<WORDS> {
    /// Changes one cell at the edge of what is open, and one elsewhere to keep the total. The
    /// numbers that earlier steps relied on may change, so the board must be solved afresh
    /// before it is trusted. False if there was nothing to change.
    pub fn nudge(&mut self, first: Place, chance: &mut Chance) -> bool {
        let movable = |y: usize| {
            let kept = if y.abs_diff(first.1) <= 1 { 0b111 } else { 0 };
            self.lines[y].inside & !Row::at(first.0 - 1, kept)
        };
        let hidden = |y: usize| self.lines[y].hidden;
        let mines = |y: usize| self.lines[y].mines;
        let by_open = |y| self.near(y, BoardRow::open);
        // Opening up is likelier to help than walling in, but doing only that would drive the
        // mines away from the start.
        let wanted = if chance.below(4) == 0 {
            Row::EMPTY
        } else {
            !Row::EMPTY
        };
        let wall = |y| mines(y) & by_open(y) & self.near(y, |line| line.hidden);
        let Some(stuck) = self
            .pick(chance, |y| hidden(y) & by_open(y) & !(mines(y) ^ wanted))
            .or_else(|| self.pick(chance, wall))
        else {
            return false;
        };
        let unlike = |y| {
            movable(y)
                & if self.is_mine(stuck) {
                    !mines(y)
                } else {
                    mines(y)
                }
        };
        let Some(other) = self
            .pick(chance, |y| unlike(y) & hidden(y) & !by_open(y))
            .or_else(|| self.pick(chance, unlike))
        else {
            return false;
        };
        self.disturb(stuck);
        self.disturb(other);
        true
    }

    /// Flips a cell, and has every rule look at the numbers around it again.
    fn disturb(&mut self, (x, y): Place) {
        self.flip((x, y));
        self.stir(y);
        for line in &mut self.lines[y - 1..y + 2] {
            line.hidden_then = line.hidden_then.map(|then| then | Row::at(x - 1, 0b111));
        }
    }

    fn pick(&self, chance: &mut Chance, cells: impl Fn(usize) -> Row<WORDS>) -> Option<Place> {
        let count: usize = self.rows().map(|y| cells(y).count()).sum();
        let mut skip = (count > 0).then(|| chance.below(count))?;
        for y in self.rows() {
            let row = cells(y);
            match skip.checked_sub(row.count()) {
                Some(rest) => skip = rest,
                None => return Some((row.ones().nth(skip)?, y)),
            }
        }
        None
    }
}
