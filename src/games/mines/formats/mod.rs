//! Other programs' Minesweeper files, and the game IDs that boards are shared by.

mod avf;
mod binary;
mod board;
mod disk;
mod error;
mod evf;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod loaded;
mod mbf;
mod mine;
mod name;
mod rawvf;
mod rmv;
mod tape;
mod tatham;
#[cfg(test)]
mod tests;
mod text;

use std::ffi::OsStr;
use std::path::Path;

pub use error::{Cause, Error, Fault, Place, Problem};
pub use loaded::Loaded;
pub use tatham::game_id;

/// A larger file is neither read nor written.
pub const MOST_MEGABYTES: usize = 32;
const MOST_BYTES: usize = MOST_MEGABYTES << 20;

pub const READ_EXTENSIONS: &[&str] = &[
    "rawvf", "avf", "rmv", "evf", "mbf", "abf", "mine", "txt", "sav",
];
pub const WRITE_EXTENSIONS: &[&str] = &["rawvf", "mbf", "abf", "mine", "txt"];

type Parsed<T> = Result<T, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rmv,
    TathamSave,
    Mine,
    GameId,
    Rawvf,
    Avf,
    Evf,
    Mbf,
}

impl Format {
    /// Those with the surest signature come first.
    const ALL: [Self; 8] = [
        Self::Rmv,
        Self::TathamSave,
        Self::Mine,
        Self::Rawvf,
        Self::GameId,
        Self::Avf,
        Self::Evf,
        Self::Mbf,
    ];

    fn of_extension(path: &Path) -> Option<Self> {
        Some(
            match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "rmv" => Self::Rmv,
                "mine" => Self::Mine,
                "txt" => Self::GameId,
                "rawvf" => Self::Rawvf,
                "avf" => Self::Avf,
                "evf" => Self::Evf,
                "mbf" | "abf" => Self::Mbf,
                _ => return None,
            },
        )
    }

    fn recognises(self, bytes: &[u8]) -> bool {
        match self {
            Self::Rmv => rmv::recognises(bytes),
            Self::TathamSave => tatham::save_file::recognises(bytes),
            Self::Mine => mine::recognises(bytes),
            Self::GameId => tatham::recognises(bytes),
            Self::Rawvf => rawvf::recognises(bytes),
            Self::Avf => avf::recognises(bytes),
            Self::Evf => evf::recognises(bytes),
            Self::Mbf => mbf::recognises(bytes),
        }
    }

    fn read(self, bytes: &[u8]) -> Result<Loaded, Problem> {
        match self {
            Self::Rmv => rmv::read(bytes),
            Self::TathamSave => tatham::save_file::read(bytes),
            Self::Mine => mine::read(bytes),
            Self::GameId => tatham::read(bytes),
            Self::Rawvf => rawvf::read(bytes),
            Self::Avf => avf::read(bytes),
            Self::Evf => evf::read(bytes),
            Self::Mbf => mbf::read(bytes),
        }
        .map_err(|fault| Problem::Damaged(self, fault))
    }

    fn write(self, loaded: &Loaded) -> Result<Vec<u8>, Problem> {
        match self {
            Self::Mine => {
                let (clues, flags) = loaded.position();
                Ok(mine::write(&clues, &flags))
            }
            Self::GameId => Ok((id_of(loaded).map_err(|error| error.problem)? + "\n").into_bytes()),
            Self::Rawvf => {
                let (recording, player) = loaded.replay().ok_or(Problem::MinesUnknown)?;
                rawvf::write(&recording, player)
            }
            Self::Mbf => Ok(mbf::write(&loaded.layout().ok_or(Problem::MinesUnknown)?.0)),
            Self::Rmv | Self::TathamSave | Self::Avf | Self::Evf => Err(Problem::Extension),
        }
    }
}

/// Reads a file of any known format.
pub fn load(path: &Path) -> Result<Loaded, Error> {
    parse_file(path, &read_file(path)?)
}

/// The bytes of a file or a pipe, within the limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    disk::read(path).map_err(|problem| problem.in_file(path))
}

/// Makes sense of the bytes that were read from `path`.
pub fn parse_file(path: &Path, bytes: &[u8]) -> Result<Loaded, Error> {
    // Any text may be named `.txt`.
    let named = Format::of_extension(path).filter(|&format| format != Format::GameId);
    read(bytes, named).map_err(|problem| problem.in_file(path))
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

/// The game ID of whatever knows its mines.
pub fn id_of(loaded: &Loaded) -> Result<String, Error> {
    let (layout, first) = loaded.layout().ok_or(Problem::MinesUnknown)?;
    Ok(game_id(&layout, first))
}

/// Writes the format that the extension names, wholly or not at all. It may run the solver.
pub fn save(path: &Path, loaded: &Loaded) -> Result<(), Error> {
    Format::of_extension(path)
        .ok_or(Problem::Extension)
        .and_then(|format| format.write(loaded))
        .and_then(|bytes| disk::write(path, &bytes))
        .map_err(|problem| problem.in_file(path))
}

/// The content decides the format. The one that the file is `named` as only chooses the error.
fn read(bytes: &[u8], named: Option<Format>) -> Result<Loaded, Problem> {
    let mut complaint = None;
    for format in Format::ALL {
        if format.recognises(bytes) {
            match format.read(bytes) {
                Ok(loaded) => return Ok(loaded),
                Err(problem) if named == Some(format) => complaint = Some(problem),
                // These two are recognised by so little that the name is the better guide.
                Err(_) if named.is_some() && matches!(format, Format::Evf | Format::Mbf) => {}
                Err(problem) => _ = complaint.get_or_insert(problem),
            }
        }
    }
    match (complaint, named) {
        (Some(problem), _) => Err(problem),
        (None, Some(format)) => format.read(bytes),
        (None, None) => Err(Problem::Foreign),
    }
}
