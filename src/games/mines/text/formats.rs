//! Words for what is wrong with a file or a game ID.

use std::fmt;

use crate::base::io::shown;
use crate::games::mines::formats::{
    Cause, Error, Format, MOST_MEGABYTES, ParseError, Place, Problem, WRITE_EXTENSIONS,
};
use crate::i18n::{tr, trn};

impl Format {
    fn name(self) -> String {
        match self {
            Self::GameId => return tr!("a game ID or link"),
            Self::TathamSave => return tr!("a saved game of Tatham’s Mines"),
            Self::Mine => ".mine",
            Self::Mbf | Self::MbfHex => "MBF/ABF",
            Self::Rawvf => "RAWVF",
            Self::Avf => "AVF",
            Self::Rmv => "RMV",
            Self::Mvf => "MVF",
            Self::Evf => "EVF",
        }
        .into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", shown(file))?;
        }
        f.write_str(&match &self.problem {
            Problem::Unreadable(cause) => tr!("The file cannot be read: {cause}", cause = cause),
            Problem::Unwritable(cause) => tr!("The file cannot be written: {cause}", cause = cause),
            Problem::Extension => tr!("End the file’s name with one of these: {extensions}", extensions = format!(".{}", WRITE_EXTENSIONS.join(" ."))),
            Problem::MinesUnknown => tr!("This format needs to know where every mine is. A position can be saved as a .mine file."),
            Problem::NoMoves => tr!("This file holds no moves. Only a replay can be imported."),
            Problem::NotAFile => tr!("This is a folder or a device, not a file."),
            Problem::Empty => tr!("The file is empty."),
            Problem::TooLarge => tr!(
                "The file is too large. The limit is {most} MB.",
                most = MOST_MEGABYTES
            ),
            Problem::Foreign => tr!(
                "The format is unknown. Facedown reads game IDs and these files: {formats}.",
                formats = "MBF, ABF, .mine, RAWVF, AVF, RMV, EVF, MVF"
            ),
            Problem::Several(count) => trn!(
                "This holds {n} board. Only one can be used here.",
                "This holds {n} boards. Only one can be used here.",
                *count
            ),
            Problem::Damaged(format, fault) => damage(&format.name(), fault),
        })
    }
}

fn damage(format: &str, ParseError { place, cause }: &ParseError) -> String {
    let cause = explain(cause);
    match place {
        Place::Line(n) => tr!(
            "Cannot read this as {format}, at line {n}. {cause}",
            format = format,
            n = n,
            cause = cause
        ),
        Place::Byte(n) => tr!(
            "Cannot read this as {format}, at byte {n}. {cause}",
            format = format,
            n = n,
            cause = cause
        ),
        Place::Character(n) => tr!(
            "Cannot read this game ID, at character {n}. {cause}",
            n = n,
            cause = cause
        ),
    }
}

fn explain(cause: &Cause) -> String {
    match cause {
        Cause::EndsEarly => tr!("It ends too early."),
        Cause::Unexpected(text) => tr!("“{text}” does not belong there.", text = text),
        Cause::Size(size) => size.to_string(),
        Cause::OffBoard { x, y, size } => tr!(
            "The cell {cell} is outside the {size} board.",
            cell = format!("{x},{y}"),
            size = size
        ),
        Cause::Length { found, expected } => tr!(
            "The length there is {found} and should be {expected}.",
            found = found,
            expected = expected
        ),
        Cause::Missing(key) => tr!("“{key}” is missing.", key = key),
        Cause::Twice(cell) => tr!("The cell {cell} is listed twice.", cell = cell),
        Cause::MineTotal { found, stated } => tr!(
            "The number of mines is given as {stated}, but the board has {found}.",
            found = found,
            stated = stated
        ),
        Cause::Time => tr!("The time of an event goes back or is too large."),
        Cause::Version(version) => tr!(
            "Version {version} of the format is unknown.",
            version = version
        ),
        Cause::Rules(text) => tr!(
            "“{text}” has rules that Facedown does not play.",
            text = text
        ),
        Cause::OnlyNumber => tr!(
            "A link to minesweeper.online holds only the number of a game. It has no board in it."
        ),
        Cause::NoLayout => tr!(
            "It holds no layout. In Tatham’s Mines, open a cell first and then copy the game ID, not the random seed."
        ),
    }
}
