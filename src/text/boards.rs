//! Words for games, levels, sizes and cells.

use std::fmt;

use super::{tr, trn};
use crate::game::{Kind, Millis, Outcome, Summary};
use crate::grid::{BadSize, Size};
use crate::mines::{BadBoard, BoardSpec, Face, Level, Start};
use crate::store::Standing;

impl Kind {
    pub fn name(self) -> String {
        match self {
            Self::Mines => tr!("Minesweeper"),
            Self::Pairs => tr!("Animal Pairs"),
            Self::Cards => tr!("Card Table"),
        }
    }
}

impl Level {
    pub fn name(self) -> String {
        match self {
            Self::Beginner => tr!("Beginner"),
            Self::Classic => tr!("Classic Beginner"),
            Self::Intermediate => tr!("Intermediate"),
            Self::Expert => tr!("Expert"),
        }
    }
}

impl Start {
    pub fn name(self) -> String {
        match self {
            Self::Safe => tr!("Safe start"),
            Self::Opening => tr!("Opening start"),
            Self::NoGuess => tr!("No guessing"),
        }
    }
}

impl BoardSpec {
    /// The level's name, or the size and mines of a custom board.
    pub fn name(self) -> String {
        self.level().map_or_else(|| self.dimensions(), Level::name)
    }

    pub fn dimensions(self) -> String {
        trn!(
            "{columns} × {rows}, {n} mine",
            "{columns} × {rows}, {n} mines",
            self.mines,
            columns = self.size.columns(),
            rows = self.size.rows(),
        )
    }
}

impl Face {
    pub fn name(self) -> String {
        match self {
            Self::Covered => tr!("covered"),
            Self::Flag => tr!("flag"),
            Self::Question => tr!("question mark"),
            Self::Number(0) => tr!("empty"),
            Self::Number(number) => number.to_string(),
            Self::Mine => tr!("mine"),
            Self::Exploded => tr!("exploded mine"),
            Self::WrongFlag => tr!("wrong flag"),
        }
    }
}

fn bad_sides(columns: u64, rows: u64, least: u8) -> String {
    tr!(
        "A board cannot be {columns}x{rows}. Columns and rows must each be from {least} to {most}.",
        columns = columns,
        rows = rows,
        least = least,
        most = Size::MOST,
    )
}

impl fmt::Display for BadSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&bad_sides(self.columns, self.rows, 1))
    }
}

impl fmt::Display for BadBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Sides { columns, rows } => bad_sides(columns, rows, BoardSpec::LEAST_SIDE),
            Self::Mines { asked: 0, most, .. } => tr!("A board needs a mine. Use from 1 to {most}.", most = most),
            Self::Mines { asked, most, size } => tr!(
                "{asked} mines leave no room for a safe first click on a {size} board. Use from 1 to {most}, or make the board larger.",
                asked = asked,
                most = most,
                size = size,
            ),
        })
    }
}

/// A time in seconds, to the hundredth below.
pub fn seconds(time: Millis) -> String {
    format!("{}.{:02}", time / 1000, time % 1000 / 10)
}

/// Whether the game set a record, or why it could not.
pub fn record_sentence(summary: &Summary, standing: &Standing) -> Option<String> {
    match standing.best {
        _ if summary.outcome != Outcome::Won => None,
        _ if summary.assisted => Some(tr!("An assisted game sets no record.")),
        _ if standing.is_record => Some(tr!("That is a new record!")),
        best => Some(tr!("The record is {seconds} s.", seconds = seconds(best?))),
    }
}
