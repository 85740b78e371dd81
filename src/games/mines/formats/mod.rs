//! Other programs' Minesweeper files, and the game IDs that boards are shared by.

mod avf;
mod binary;
mod board;
mod codes;
mod disk;
mod error;
mod evf;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod link;
mod loaded;
mod mbf;
mod mine;
mod mvf;
mod name;
mod rawvf;
mod replay;
mod rmv;
mod tatham;
#[cfg(test)]
mod tests;
mod text;

use std::ffi::OsStr;
use std::path::Path;

use strum::{EnumIter, IntoEnumIterator};

pub use error::{Cause, Error, ParseError, Place, Problem};
pub use link::board_link;
pub use loaded::Loaded;
pub use mine::write as mine_file;
pub use tatham::game_id;

/// A larger file is neither read nor written.
pub const MOST_MEGABYTES: usize = 32;
const MOST_BYTES: usize = MOST_MEGABYTES << 20;

pub const READ_EXTENSIONS: &[&str] = &[
    "rawvf", "avf", "rmv", "evf", "mvf", "mbf", "abf", "mine", "txt", "sav",
];
pub const WRITE_EXTENSIONS: &[&str] = &["rawvf", "mbf", "abf", "mine", "txt"];

type Parsed<T> = Result<T, ParseError>;

/// In the order in which they are tried: those with the surest signature come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Format {
    Rmv,
    TathamSave,
    Mine,
    Rawvf,
    GameId,
    MbfHex,
    Avf,
    Mvf,
    Evf,
    Mbf,
}

impl Format {
    fn of_extension(path: &Path) -> Option<Self> {
        Some(
            match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "rmv" => Self::Rmv,
                "mine" => Self::Mine,
                "txt" => Self::GameId,
                "rawvf" => Self::Rawvf,
                "avf" => Self::Avf,
                "mvf" => Self::Mvf,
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
            Self::GameId => codes::recognises(bytes),
            Self::MbfHex => mbf::recognises_hex(bytes),
            Self::Mvf => mvf::recognises(bytes),
            Self::Rawvf => rawvf::recognises(bytes),
            Self::Avf => avf::recognises(bytes),
            Self::Evf => evf::recognises(bytes),
            Self::Mbf => mbf::recognises(bytes),
        }
    }

    fn read_all(self, bytes: &[u8]) -> Result<Vec<Loaded>, Problem> {
        let one = |read: fn(&[u8]) -> Parsed<Loaded>| read(bytes).map(|loaded| vec![loaded]);
        match self {
            Self::Mine => mine::read(bytes),
            Self::GameId => codes::read(bytes),
            Self::Rmv => one(rmv::read),
            Self::TathamSave => one(tatham::save_file::read),
            Self::Rawvf => one(rawvf::read),
            Self::MbfHex => one(mbf::read_hex),
            Self::Avf => one(avf::read),
            Self::Mvf => one(mvf::read),
            Self::Evf => one(evf::read),
            Self::Mbf => one(mbf::read),
        }
        .map_err(|fault| Problem::Damaged(self, fault))
    }

    fn read(self, bytes: &[u8]) -> Result<Loaded, Problem> {
        only(self.read_all(bytes)?)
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
            Self::Rmv | Self::TathamSave | Self::MbfHex | Self::Avf | Self::Mvf | Self::Evf => {
                Err(Problem::Extension)
            }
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

/// Parses the bytes that were read from `path`.
pub fn parse_file(path: &Path, bytes: &[u8]) -> Result<Loaded, Error> {
    read(bytes, named(path)).map_err(|problem| problem.in_file(path))
}

fn load_all(path: &Path) -> Result<Vec<Loaded>, Error> {
    read_all(&read_file(path)?, named(path)).map_err(|problem| problem.in_file(path))
}

/// Whether a file's name says that it is a replay.
pub fn is_named_as_replay(path: &Path) -> bool {
    use Format::{Avf, Evf, Mvf, Rawvf, Rmv};
    matches!(named(path), Some(Avf | Evf | Mvf | Rawvf | Rmv))
}

/// The format that a file's extension implies. `.txt` implies none, since any text may have it.
fn named(path: &Path) -> Option<Format> {
    Format::of_extension(path).filter(|&format| format != Format::GameId)
}

/// Reads a command-line argument.
pub fn load_file_or_id(argument: &OsStr) -> Result<Loaded, Error> {
    as_id(argument).map_or_else(|| load(argument.as_ref()), parse_id)
}

/// Reads a command-line argument that may be a file with a list of boards.
pub fn load_list(argument: &OsStr) -> Result<Vec<Loaded>, Error> {
    as_id(argument).map_or_else(|| load_all(argument.as_ref()), |id| Ok(vec![parse_id(id)?]))
}

/// If a file of that name exists, the argument is a path and not a game ID.
fn as_id(argument: &OsStr) -> Option<&str> {
    let is_id = |text: &&str| tatham::resembles_id(text) || code_format(text).is_some();
    let missing = argument.to_str().filter(|name| !Path::new(name).exists());
    missing.filter(is_id)
}

fn code_format(text: &str) -> Option<Format> {
    let formats = [Format::GameId, Format::MbfHex];
    formats
        .into_iter()
        .find(|it| it.recognises(text.as_bytes()))
}

/// Reads a typed or pasted game ID, link or MBF in hex, which gives a [`Loaded::Layout`].
pub fn parse_id(text: &str) -> Result<Loaded, Error> {
    let format = code_format(text).unwrap_or(Format::GameId);
    let problem = match (format.read(text.as_bytes()), tatham::parse(text)) {
        (Ok(loaded), _) => return Ok(loaded),
        // For a bare ID, the error can give the position of the bad character.
        (Err(Problem::Damaged(_, found)), Err(fault)) if found.cause == fault.cause => {
            Problem::Damaged(format, fault)
        }
        (Err(problem), _) => problem,
    };
    Err(problem.into())
}

/// Reads the clipboard, which may hold any of the text formats.
pub fn parse_pasted(text: &str) -> Result<Loaded, Error> {
    if text.len() > MOST_BYTES {
        return Err(Problem::TooLarge.into());
    }
    match read(text.as_bytes(), None) {
        Err(Problem::Foreign | Problem::Damaged(Format::GameId, _)) => parse_id(text),
        loaded => Ok(loaded?),
    }
}

/// The board link for the ZiNi calculators. It fails if the mines are unknown.
pub fn link_of(loaded: &Loaded) -> Result<String, Error> {
    Ok(board_link(&loaded.layout().ok_or(Problem::MinesUnknown)?.0))
}

/// The game ID. It fails if the mines are unknown.
pub fn id_of(loaded: &Loaded) -> Result<String, Error> {
    let (layout, first) = loaded.layout().ok_or(Problem::MinesUnknown)?;
    Ok(game_id(&layout, first))
}

/// Whether a file that [`save`] writes under this name tells where the mines are.
pub fn holds_mines(path: &Path) -> bool {
    Format::of_extension(path).is_some_and(|format| format != Format::Mine)
}

/// Writes the format that the extension names, wholly or not at all. It may run the solver.
pub fn save(path: &Path, loaded: &Loaded) -> Result<(), Error> {
    Format::of_extension(path)
        .ok_or(Problem::Extension)
        .and_then(|format| format.write(loaded))
        .and_then(|bytes| disk::write(path, &bytes))
        .map_err(|problem| problem.in_file(path))
}

fn only(mut boards: Vec<Loaded>) -> Result<Loaded, Problem> {
    let count = boards.len();
    boards
        .pop()
        .filter(|_| count == 1)
        .ok_or(Problem::Several(count))
}

fn read(bytes: &[u8], named: Option<Format>) -> Result<Loaded, Problem> {
    only(read_all(bytes, named)?)
}

/// The content decides the format. The one that the file is `named` as is tried first, and
/// its error is the one reported.
fn read_all(bytes: &[u8], named: Option<Format>) -> Result<Vec<Loaded>, Problem> {
    let others = Format::iter().filter(|&it| Some(it) != named);
    let mut complaint = None;
    for format in named.into_iter().chain(others) {
        // An old MVF that is cut after its mines would pass for an MBF.
        let is_cut = format == Format::Mbf && named == Some(Format::Mvf) && complaint.is_some();
        if !is_cut && format.recognises(bytes) {
            match format.read_all(bytes) {
                Ok(boards) => return Ok(boards),
                // These have no signature, so a match means little if the extension names another
                // format.
                Err(_)
                    if named.is_some_and(|it| it != format)
                        && matches!(format, Format::Mvf | Format::Evf | Format::Mbf) => {}
                Err(problem) => _ = complaint.get_or_insert(problem),
            }
        }
    }
    match (complaint, named) {
        (Some(problem), _) => Err(problem),
        (None, Some(format)) => format.read_all(bytes),
        (None, None) => Err(Problem::Foreign),
    }
}
