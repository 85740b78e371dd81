//! How many rows and columns of cards a table can have.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::grid::Size;

/// An even number of cards, 20 at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Size")]
pub struct TableSize(Size);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Rows,
    Columns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTable {
    /// Not a whole number of at least 1.
    NotANumber(Dimension),
    Odd {
        cards: u64,
    },
    TooMany,
}

impl TableSize {
    pub const MOST_CARDS: u64 = 20;
    pub const FIRST: Self = Self(Size::of(2, 2));
    pub const DAILY: Self = Self(Size::of(4, 3));

    /// Reads the two numbers as they were typed.
    pub fn parse(rows: &str, columns: &str) -> Result<Self, BadTable> {
        let rows = read(rows, Dimension::Rows)?;
        let columns = read(columns, Dimension::Columns)?;
        let (rows, columns) = rows.zip(columns).ok_or(BadTable::TooMany)?;
        let cards = rows.checked_mul(columns).ok_or(BadTable::TooMany)?;
        if !cards.is_multiple_of(2) {
            Err(BadTable::Odd { cards })
        } else if cards > Self::MOST_CARDS {
            Err(BadTable::TooMany)
        } else {
            Ok(Self(Size::of(columns as u8, rows as u8)))
        }
    }

    pub const fn get(self) -> Size {
        self.0
    }

    pub const fn pairs(self) -> usize {
        self.0.cells() / 2
    }

    /// The table to offer after this one.
    pub fn next(self) -> Option<Self> {
        let sizes = [(2, 2), (3, 2), (4, 2), (4, 3), (4, 4), (5, 4)];
        let mut sizes = sizes
            .into_iter()
            .map(|(columns, rows)| Self(Size::of(columns, rows)));
        sizes.find(|size| size.pairs() > self.pairs())
    }

    /// The nearest table with more (`by` is 1) or fewer (-1) rows or columns.
    pub fn step(self, dimension: Dimension, by: i8) -> Option<Self> {
        let mut rows = self.0.rows();
        let mut columns = self.0.columns();
        // Of two steps in a row, one gives an even number of cards.
        (0..2).find_map(|_| {
            match dimension {
                Dimension::Rows => rows = rows.saturating_add_signed(by),
                Dimension::Columns => columns = columns.saturating_add_signed(by),
            }
            Self::parse(&rows.to_string(), &columns.to_string()).ok()
        })
    }

    /// Reads the list that records are kept in: columns x rows, as `Display` writes it.
    pub fn from_category(category: &str) -> Option<Self> {
        let (columns, rows) = category.split_once('x')?;
        Self::parse(rows, columns).ok()
    }
}

/// A whole number of at least 1, or `None` for one too large to hold.
fn read(text: &str, side: Dimension) -> Result<Option<u64>, BadTable> {
    let text = text.trim();
    let digits = text.strip_prefix('+').unwrap_or(text).chars().map(digit);
    let digits: Option<Vec<u64>> = digits.collect();
    let digits = digits.filter(|digits| digits.iter().any(|&digit| digit != 0));
    let mut digits = digits.ok_or(BadTable::NotANumber(side))?.into_iter();
    Ok(digits.try_fold(0, |number: u64, digit| {
        number.checked_mul(10)?.checked_add(digit)
    }))
}

/// Arabic, Persian and Chinese keyboards type digits of their own.
fn digit(character: char) -> Option<u64> {
    ['0', '\u{660}', '\u{6f0}', '\u{ff10}']
        .into_iter()
        .filter_map(|zero| u64::from(character).checked_sub(zero.into()))
        .find(|&digit| digit < 10)
}

impl TryFrom<Size> for TableSize {
    type Error = BadTable;

    fn try_from(size: Size) -> Result<Self, BadTable> {
        Self::parse(&size.rows().to_string(), &size.columns().to_string())
    }
}

impl fmt::Display for TableSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
