//! Why something could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use super::Format;
use crate::base::grid::{BadSize, Pos, Size};

/// Its message begins with the file's name, if there is a file.
#[derive(Debug)]
pub struct Error {
    pub file: Option<PathBuf>,
    pub problem: Problem,
}

#[derive(Debug)]
pub enum Problem {
    Unreadable(io::Error),
    Unwritable(io::Error),
    /// A folder or a device.
    NotAFile,
    Empty,
    TooLarge,
    /// The content matches no known format.
    Foreign,
    Damaged(Format, ParseError),
    /// A list of this many boards, where one is wanted.
    Several(usize),
    /// The name of the file to write does not end in a format that is written.
    Extension,
    /// The format needs the mines, and they are hidden or not yet laid.
    MinesUnknown,
    /// A replay is needed, and no cell was opened in this one.
    NoMoves,
}

/// What a parser found wrong, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    pub place: Place,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Counted from 1, blank lines included.
    Line(usize),
    /// Counted from 1 in a game ID.
    Character(usize),
    /// Counted from 0.
    Byte(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    EndsEarly,
    /// A short, printable quotation.
    Unexpected(String),
    Size(BadSize),
    OffBoard {
        x: i64,
        y: i64,
        size: Size,
    },
    Length {
        found: usize,
        expected: usize,
    },
    /// A game ID that only Tatham's own generator could turn into a board.
    NoLayout,
    /// A link that holds a game's number and no board.
    OnlyNumber,
    /// A header key that the format requires is missing.
    Missing(&'static str),
    Twice(Pos),
    MineTotal {
        found: u16,
        stated: u64,
    },
    /// An event's time goes backwards, or does not fit in `Millis`.
    Time,
    Version(u16),
    /// Another game, or a mode whose events the rules would misplay, in the file's own words.
    Rules(String),
}

impl Problem {
    pub fn in_file(self, path: &Path) -> Error {
        Error {
            file: Some(path.into()),
            problem: self,
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self {
            file: None,
            problem,
        }
    }
}

impl std::error::Error for Error {}

impl Cause {
    pub(super) fn unexpected(text: &str) -> Self {
        Self::Unexpected(super::text::printable(text, 40))
    }

    pub(super) fn unless_length(found: usize, expected: usize) -> Result<(), Self> {
        if found == expected {
            Ok(())
        } else {
            Err(Self::Length { found, expected })
        }
    }

    pub(super) fn at(self, place: Place) -> ParseError {
        ParseError { place, cause: self }
    }
}

impl From<BadSize> for Cause {
    fn from(size: BadSize) -> Self {
        Self::Size(size)
    }
}
