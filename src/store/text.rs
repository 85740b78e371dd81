//! Words for what goes wrong with the store.

use std::fmt;
use std::path::Path;

use super::{Fault, Trouble};
use crate::i18n::tr;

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

/// Why the records in a file cannot be listed.
pub fn unreadable(file: &Path, fault: Fault) -> String {
    let file = file.display();
    match fault {
        Fault::Damaged => tr!(
            "{file} is damaged. The game will set it aside when it next starts.",
            file = file
        ),
        Fault::Newer => tr!("{file} is from a newer version of Facedown.", file = file),
        Fault::Denied | Fault::Full | Fault::Busy => tr!(
            "{file} cannot be read. Check its permissions, and that the disk has room.",
            file = file,
        ),
    }
}
