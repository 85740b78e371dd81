//! Words for the store and the records.

use std::fmt;
use std::path::Path;

use super::{memory, tr};
use crate::game::{Kind, Millis, Outcome, Summary};
use crate::mines::BoardSpec;
use crate::pairs::Options;
use crate::store::{Fault, Trouble};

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

/// A category's name, and the details that set it apart from others of that name.
pub fn category_parts(kind: Kind, category: &str) -> (String, Option<String>) {
    if let (Kind::Mines, Some(board)) = (kind, BoardSpec::from_category(category)) {
        return (board.name(), Some(board.start.name()));
    }
    // An unknown category is shown as it is stored, and must not steer a terminal.
    let name = memory::category_name(kind, category).replace(char::is_control, " ");
    let split = Options::from_category(category).and_then(|options| {
        let set = options.set.name();
        let details = name.strip_prefix(&memory::list([set.clone(), String::new()]))?;
        Some((set, Some(details.to_owned())))
    });
    split.unwrap_or((name, None))
}

pub fn category_name(kind: Kind, category: &str) -> String {
    let (name, details) = category_parts(kind, category);
    memory::list([name].into_iter().chain(details))
}

/// With its unit.
pub fn seconds(time: Millis) -> String {
    // Translators: a time in seconds, such as "12.34 s".
    tr!("{seconds} s", seconds = super::boards::seconds(time))
}

impl Summary {
    pub fn result(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Won => tr!("Won"),
            Outcome::Lost => tr!("Lost"),
            Outcome::Abandoned => tr!("Abandoned"),
        };
        if self.assisted {
            // Translators: {result} is "Won", "Lost" or "Abandoned".
            tr!("{result} (assisted)", result = outcome)
        } else {
            outcome
        }
    }
}
