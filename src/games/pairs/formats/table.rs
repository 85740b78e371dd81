//! Rows of cells, in one buffer: a cell costs its text and four bytes.

use std::ops::Range;

use super::{DeckProblem, MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_BYTES};

#[derive(Default)]
pub struct Table {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    /// Each row's line in the file, and its cells in `ends`.
    rows: Vec<(usize, Range<usize>)>,
}

/// Its last cell is never empty.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    text: &'a str,
    start: u32,
    ends: &'a [u32],
}

impl Table {
    /// Trims the cells, and passes over a blank row.
    pub fn push(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), DeckProblem> {
        let first = self.ends.len();
        let mut last_filled = first;
        for cell in cells.into_iter().take(MOST_COLUMNS) {
            let cell = cell.as_ref().trim();
            self.append(cell)?;
            self.ends.push(self.text.len() as u32);
            if !cell.is_empty() {
                last_filled = self.ends.len();
            }
        }
        self.ends.truncate(last_filled);
        if last_filled > first {
            self.rows.push((line, first..last_filled));
        }
        if self.rows.len() > MOST_ROWS {
            return Err(DeckProblem::TooManyRows);
        }
        Ok(())
    }

    /// Adds a line to the last cell of the last row.
    pub fn continue_last_cell(&mut self, text: &str) -> Result<(), DeckProblem> {
        self.append("\n")?;
        self.append(text.trim())?;
        if let Some(end) = self.ends.last_mut() {
            *end = self.text.len() as u32;
        }
        Ok(())
    }

    fn append(&mut self, text: &str) -> Result<(), DeckProblem> {
        // A workbook holds a repeated text once, so its size does not bound this.
        if (self.text.len() + text.len()) as u64 > MOST_UNPACKED_BYTES {
            return Err(DeckProblem::UnpacksTooLarge);
        }
        self.text.push_str(text);
        Ok(())
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row {
            line: *line,
            text: &self.text,
            start: cells.start.checked_sub(1).map_or(0, |it| self.ends[it]),
            ends: &self.ends[cells.clone()],
        })
    }
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.ends.len()
    }

    pub fn cell(self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else {
            return "";
        };
        let start = column.checked_sub(1).map_or(self.start, |it| self.ends[it]);
        &self.text[start as usize..end as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.width()).map(move |column| self.cell(column))
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}
