//! A layout as rows of bits, with how far logic has got on it.

use std::ops::Range;

use super::row::Row;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Layout;

/// Empty rows and columns around the board, so that no rule has to mind an edge.
pub const MARGIN: usize = 3;

/// A cell's column and row, counted with the margin.
pub type Place = (usize, usize);

/// `mines` and `hidden` are kept apart. Side by side they would be loaded as one, which stalls
/// the processor whenever `hidden` has just been written.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BoardRow<const WORDS: usize> {
    pub mines: Row<WORDS>,
    pub inside: Row<WORDS>,
    /// Neither opened nor proven to be a mine.
    pub hidden: Row<WORDS>,
    /// What was hidden when pairs, and then whole frontiers, were last looked at.
    pub hidden_then: [Row<WORDS>; 2],
    /// Open numbers that touch a hidden cell, as of the last look.
    pub active: Row<WORDS>,
    /// Those of them that the current rule has yet to try.
    pub due: Row<WORDS>,
}

impl<const WORDS: usize> BoardRow<WORDS> {
    pub fn open(&self) -> Row<WORDS> {
        self.inside & !(self.hidden | self.mines)
    }
}

pub struct BitBoard<const WORDS: usize> {
    pub size: Size,
    pub lines: Vec<BoardRow<WORDS>>,
    /// A bit for each row in which a number may decide something alone.
    pub stirred: Row<WORDS>,
}

impl<const WORDS: usize> BitBoard<WORDS> {
    pub const LONGEST_SIDE: usize = 64 * WORDS - 2 * MARGIN;

    pub fn new(size: Size) -> Self {
        let blank = BoardRow {
            inside: Row::EMPTY,
            mines: Row::EMPTY,
            hidden: Row::EMPTY,
            hidden_then: [Row::EMPTY; 2],
            active: Row::EMPTY,
            due: Row::EMPTY,
        };
        let mut lines = vec![blank; usize::from(size.rows()) + 2 * MARGIN];
        let mut inside = Row::EMPTY;
        for x in 0..usize::from(size.columns()) {
            inside.flip(MARGIN + x);
        }
        for line in &mut lines[MARGIN..][..size.rows().into()] {
            line.inside = inside;
        }
        Self {
            size,
            lines,
            stirred: Row::EMPTY,
        }
    }

    pub fn rows(&self) -> Range<usize> {
        MARGIN..self.lines.len() - MARGIN
    }

    /// The work of one look at every row.
    pub fn work_per_pass(&self) -> usize {
        WORDS * self.lines.len()
    }

    pub fn lay(&mut self, mines: &[Pos]) {
        for line in &mut self.lines {
            line.mines = Row::EMPTY;
        }
        for &at in mines {
            self.flip(place(at));
        }
    }

    pub fn flip(&mut self, (x, y): Place) {
        self.lines[y].mines.flip(x);
    }

    pub fn is_mine(&self, (x, y): Place) -> bool {
        self.lines[y].mines.has(x)
    }

    pub fn layout(&self) -> Layout {
        Layout::from_fn(self.size, |at| self.is_mine(place(at)))
    }

    pub fn index(&self, (x, y): Place) -> usize {
        (y - MARGIN) * usize::from(self.size.columns()) + x - MARGIN
    }

    /// The cells of row `y` that are in or beside `plane`.
    pub fn near(&self, y: usize, plane: impl Fn(&BoardRow<WORDS>) -> Row<WORDS>) -> Row<WORDS> {
        let lines = &self.lines[y - 1..y + 2];
        (plane(&lines[0]) | plane(&lines[1]) | plane(&lines[2])).widened()
    }

    /// The square of `plane` that reaches `REACH` cells from a place, a byte for each row.
    pub fn square<const REACH: usize>(
        &self,
        (x, y): Place,
        plane: impl Fn(&BoardRow<WORDS>) -> Row<WORDS>,
    ) -> u64 {
        let lines = self.lines[y - REACH..y + REACH + 1].iter().rev();
        let width = (2 << (2 * REACH)) - 1;
        lines.fold(0, |all, line| {
            all << 8 | plane(line).byte(x - REACH) & width
        })
    }

    /// Opens the safe ones of some cells in a row, and marks the others as proven mines.
    pub fn decide(&mut self, y: usize, cells: Row<WORDS>) {
        self.lines[y].hidden = self.lines[y].hidden & !cells;
        self.stir(y);
    }

    pub fn stir(&mut self, y: usize) {
        self.stirred = self.stirred | Row::at(y - 1, 0b111);
    }

    pub fn is_cleared(&self) -> bool {
        self.lines
            .iter()
            .all(|line| !(line.hidden & !line.mines).any())
    }

    pub fn has_no_hidden_mine(&self) -> bool {
        self.lines
            .iter()
            .all(|line| !(line.hidden & line.mines).any())
    }

    /// Whether mines can move within two cells side by side, or across a square of four, and
    /// change no number outside. No logic tells such layouts apart, and most failures have one.
    pub fn has_coin_toss(&self) -> bool {
        self.lines[MARGIN - 1..].windows(4).any(|lines| {
            let [above, here, below, beyond] =
                [0, 1, 2, 3].map(|y| lines[y].mines | !lines[y].inside);
            let upper = &lines[1];
            let lower = &lines[2];
            let across =
                (upper.mines ^ upper.mines.after(1)) & upper.inside & upper.inside.after(1);
            let down = (upper.mines ^ lower.mines) & upper.inside & lower.inside;
            let sides = above & here & below;
            let ends = above & beyond;
            let flanked = |row: Row<WORDS>| row.before(1) & row.after(2);
            let side_by_side = across & flanked(sides);
            let stacked = down & ends & ends.before(1) & ends.after(1);
            let crossed = across & down & down.after(1) & flanked(ends);
            (side_by_side | stacked | crossed).any()
        })
    }

    /// The same for two such pairs in a line, whose mines move together past a number between.
    pub fn has_double_toss(&self) -> bool {
        let solid = |line: &BoardRow<WORDS>| line.mines | !line.inside;
        let along = self.lines[MARGIN - 1..].windows(3).any(|lines| {
            let BoardRow { mines, inside, .. } = lines[1];
            let sides = solid(&lines[0]) & solid(&lines[1]) & solid(&lines[2]);
            let pair = (mines ^ mines.after(1)) & inside & inside.after(1);
            let alike = pair & pair.after(3) & !(mines ^ mines.after(3));
            (alike & sides.before(1) & sides.after(5)).any()
        });
        along
            || self.lines[MARGIN - 1..].windows(7).any(|lines| {
                let [a, b, c, d] = [1, 2, 4, 5].map(|y| lines[y].mines);
                let alike = (a ^ b) & (c ^ d) & !(a ^ c) & lines[1].inside & lines[5].inside;
                let ends = solid(&lines[0]) & solid(&lines[6]);
                (alike & ends & ends.before(1) & ends.after(1)).any()
            })
    }
}

pub fn place(at: Pos) -> Place {
    (usize::from(at.x) + MARGIN, usize::from(at.y) + MARGIN)
}
