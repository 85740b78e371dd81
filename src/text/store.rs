//! Words for the store and the records.

use std::fmt;

use super::tr;
use crate::store::Trouble;

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unwritable { folder } => tr!(
                "The folder {folder} cannot be written. You can play, but games and records will not be kept.",
                folder = folder.display(),
            ),
            Self::Damaged { set_aside } => tr!(
                "The file of games and records was damaged. It has been set aside as {file}, and a new one has been started.",
                file = set_aside.display(),
            ),
            Self::Newer { file } => tr!(
                "{file} is from a newer version of Facedown and has been left untouched. You can play, but games and records will not be kept.",
                file = file.display(),
            ),
            Self::Full => tr!(
                "The disk is full or failing. You can play on: your games will be saved if room is made before you quit."
            ),
            Self::Busy => tr!(
                "Another program has locked the file of games and records. You can play on: your games will be saved if it lets go before you quit."
            ),
            Self::UnreadableSave => tr!("A saved game could not be read, so it cannot be resumed."),
        })
    }
}
