//! Other programs' Minesweeper files, and the game IDs that boards are shared by.

mod bitmap;
mod disk;
mod error;
mod mine;
mod tatham;
mod text;

use std::ffi::OsStr;
use std::path::Path;

pub use error::{Cause, Error, Fault, Place, Problem};
pub use tatham::game_id;

use crate::game::Recording;
use crate::grid::Pos;
use crate::mines::{Layout, Minesweeper};
use crate::solver::Clues;

/// A larger file is neither read nor written.
pub const MOST_MEGABYTES: usize = 32;
const MOST_BYTES: usize = MOST_MEGABYTES << 20;

/// What a file or a game ID holds.
#[derive(Clone, Debug)]
pub enum Loaded {
    /// The mines, and perhaps the cell to open first.
    Layout { layout: Layout, first: Option<Pos> },
    /// What a player sees. The flags may be wrong, and the numbers may fit no layout.
    Position { clues: Clues, flags: Vec<Pos> },
    /// A game as it was played.
    Replay {
        recording: Recording<Minesweeper>,
        player: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mine,
    GameId,
}

type Parsed<T> = Result<T, Fault>;

impl Format {
    /// Those with the surest signature come first.
    const ALL: [Self; 2] = [Self::Mine, Self::GameId];

    fn of_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "mine" => Some(Self::Mine),
            _ => None,
        }
    }

    fn recognises(self, bytes: &[u8]) -> bool {
        match self {
            Self::Mine => mine::recognises(bytes),
            Self::GameId => tatham::recognises(bytes),
        }
    }

    fn read(self, bytes: &[u8]) -> Result<Loaded, Problem> {
        match self {
            Self::Mine => mine::read(bytes),
            Self::GameId => tatham::read(bytes),
        }
        .map_err(|fault| Problem::Damaged(self, fault))
    }
}

/// Reads a file of any known format.
pub fn load(path: &Path) -> Result<Loaded, Error> {
    disk::read(path)
        .and_then(|bytes| read(&bytes, Format::of_extension(path)))
        .map_err(|problem| problem.in_file(path))
}

/// Reads a command-line argument. A file of that name wins over a game ID.
pub fn load_file_or_id(argument: &OsStr) -> Result<Loaded, Error> {
    let path = Path::new(argument);
    match argument.to_str() {
        Some(text) if tatham::resembles_id(text) && !path.exists() => parse_id(text),
        _ => load(path),
    }
}

/// Reads a typed or pasted game ID or web link, which gives a [`Loaded::Layout`].
pub fn parse_id(text: &str) -> Result<Loaded, Error> {
    tatham::parse(text).map_err(|fault| Problem::Damaged(Format::GameId, fault).into())
}

/// The content decides the format. The one that the file is `named` as only chooses the error.
fn read(bytes: &[u8], named: Option<Format>) -> Result<Loaded, Problem> {
    let mut complaint = None;
    for format in Format::ALL {
        if format.recognises(bytes) {
            match format.read(bytes) {
                Ok(loaded) => return Ok(loaded),
                Err(problem) if complaint.is_none() || named == Some(format) => {
                    complaint = Some(problem);
                }
                Err(_) => {}
            }
        }
    }
    match (complaint, named) {
        (Some(problem), _) => Err(problem),
        (None, Some(format)) => format.read(bytes),
        (None, None) => Err(Problem::Foreign),
    }
}
