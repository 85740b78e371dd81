//! Decks: the player's own pairs, from a word list, a workbook, pasted text or Anki's export.
//!
//! A [`Source`] is split into a table, and a [`Reading`] says which of its cells are the pairs.
//! Whatever the reading leaves open is proposed from the content.

mod anki;
mod columns;
mod deck;
mod draw;
mod heading;
mod languages;
mod list;
mod media;
mod separator;
mod source;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use deck::{Cell, Deck, Pair, tidy};
pub use draw::trouble_in;
pub use list::{LeftOut, List, Reason};
pub use media::Media;
pub use source::Source;

use crate::base::io::shown;

pub const MOST_BYTES: u64 = 32_000_000;
/// The most that a workbook may unpack to.
pub const MOST_UNPACKED_BYTES: u64 = 64_000_000;
/// Of a deck's pictures and sounds together.
pub const MOST_MEDIA_BYTES: u64 = 250_000_000;
pub const MOST_ROWS: usize = 200_000;
/// Any further ones are not looked at.
pub const MOST_COLUMNS: usize = 32;
/// The most characters on one tile.
pub const LONGEST_TEXT: usize = 500;
/// Names that nothing but a deck has. A `.txt` file may also hold a game ID.
pub const EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// How a source is to be read. A choice that is `None` is left to the proposal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// Of the fronts and of the backs, counted from 0.
    pub columns: Option<[usize; 2]>,
    pub separator: Option<String>,
    /// Whether the first row is a heading.
    pub heading: Option<bool>,
    /// A label that `encoding_rs` knows.
    pub encoding: Option<String>,
}

impl Reading {
    /// These choices, with the `earlier` ones for any that they leave open.
    pub fn or(self, earlier: Self) -> Self {
        // Another separator gives other columns.
        let is_split_alike = self.separator.is_none() || self.separator == earlier.separator;
        Self {
            columns: self.columns.or(earlier.columns.filter(|_| is_split_alike)),
            separator: self.separator.or(earlier.separator),
            heading: self.heading.or(earlier.heading),
            encoding: self.encoding.or(earlier.encoding),
        }
    }
}

#[derive(Debug)]
pub struct Error {
    /// Empty for pasted text.
    pub path: PathBuf,
    pub line: Option<usize>,
    pub problem: DeckProblem,
}

impl From<DeckProblem> for Error {
    fn from(problem: DeckProblem) -> Self {
        Self {
            path: PathBuf::new(),
            line: None,
            problem,
        }
    }
}

#[derive(Debug)]
pub enum DeckProblem {
    Unreadable(io::Error),
    NotAFile,
    TooLarge,
    NotText,
    /// With the workbook reader's own words.
    BadWorkbook(String),
    UnpacksTooLarge,
    TooManyRows,
    TooMuchMedia,
    /// The store did not answer.
    OutOfReach,
    OneColumn,
    /// `asked` is counted from 1.
    NoSuchColumn {
        asked: usize,
        columns: usize,
    },
    /// `usable` of its `pairs` can lie on one board without a tile having two partners.
    TooFew {
        pairs: usize,
        usable: usize,
        needed: usize,
    },
}

/// A new deck's name: its file's, without the extension.
pub fn name_of(path: &Path) -> String {
    shown(path.file_stem().unwrap_or_default())
}

fn has_extension(path: impl AsRef<Path>, known: &[&str]) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    known.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn is_named_as_deck(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// Whether a file that holds no board is to be opened as a deck: by its name, or if that ends in
/// `.txt`, because it plainly is one or one `is_expected`.
pub fn is_deck_rather(path: &Path, is_expected: bool) -> bool {
    let is_list = || Source::open(path).is_ok_and(|source| source.is_plainly_a_list());
    is_named_as_deck(path) || has_extension(path, &["txt"]) && (is_expected || is_list())
}
