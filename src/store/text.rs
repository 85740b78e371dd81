//! Words for what happens to the store.

use std::fmt;
use std::path::Path;

use super::names::{self, BadName, PlayerName};
use super::player::{Colour, Player, PlayerId};
use super::{
    BackedUp, BackupError, Fault, ListedSnapshot, Notice, Reason, Restored, Scope, Unsaved,
};
use crate::base::io::{printable, shown};
use crate::i18n::dates::date_and_time;
use crate::i18n::tr;

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::UnsavedGames(None) | Self::UnsavedSettings(None) => tr!("Everything is saved again."),
            Self::UnsavedGames(Some(reason)) => {
                tr!("Your games are not being saved. {reason}", reason = reason)
            }
            Self::UnsavedSettings(Some(reason)) => {
                tr!("Your settings are not being saved. {reason}", reason = reason)
            }
            Self::Salvaged(salvaged) => tr!(
                "The file of games and records was damaged. Finished games that could be kept: {count}. The original has been set aside as {file}.",
                count = salvaged.kept,
                file = shown(&salvaged.original),
            ),
            Self::NoSnapshot(reason) => tr!(
                "No snapshot of your records could be made. The older ones stay. {reason}",
                reason = reason
            ),
            Self::DamagedSnapshot(taken) => tr!(
                "The snapshot of {date} is damaged, and has been set aside. The others stay.",
                date = date_and_time(*taken)
            ),
            Self::UnreadableSave => tr!("A saved game could not be read, so it cannot be resumed."),
            Self::BadSettings(problem) => problem.clone(),
            Self::Bug(cause) => bug(cause),
        })
    }
}

impl fmt::Display for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unwritable { folder } => tr!(
                "The folder {folder} cannot be written.",
                folder = shown(folder)
            ),
            Self::Newer { file } => unusable(file, &Fault::Newer),
            Self::Full => full(),
            Self::Busy => busy(),
            Self::Bug(cause) => bug(cause),
        })
    }
}

impl fmt::Display for BackupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Backup(file, Fault::Foreign) => {
                tr!("{file} is not a Facedown backup.", file = shown(file))
            }
            Self::Backup(file, Fault::Damaged | Fault::Bug(_)) => {
                tr!("The backup {file} is damaged.", file = shown(file))
            }
            Self::Store(file, fault) | Self::Backup(file, fault) => unusable(file, fault),
            Self::System(file, error) => format!("{}: {error}", shown(file)),
            Self::NoPlainFile(file) => tr!(
                "{file} is a folder or a device. A backup is an ordinary file.",
                file = shown(file)
            ),
            Self::IsTheStore(file) => tr!(
                "{file} is the file of games and records itself. Choose another.",
                file = shown(file)
            ),
        })
    }
}

impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sentences = vec![tr!("Finished games restored: {count}.", count = self.games)];
        if let Some(file) = &self.replaced {
            sentences.push(tr!(
                "The earlier records are kept as {file}.",
                file = shown(file)
            ));
        }
        if let Some(cause) = &self.settings_failure {
            sentences.push(tr!(
                "The settings were not restored: {cause}",
                cause = cause
            ));
        }
        f.write_str(&sentences.join(" "))
    }
}

impl fmt::Display for BackedUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sentences = vec![tr!(
            "Finished games backed up: {count}.",
            count = self.games
        )];
        if let Some(file) = &self.replaced {
            sentences.push(tr!(
                "The earlier file held something that this backup lacks, so it is kept as {file}.",
                file = shown(file)
            ));
        }
        if let Some(cause) = &self.settings_failure {
            sentences.push(tr!(
                "The settings were not backed up: {cause}",
                cause = cause
            ));
        }
        f.write_str(&sentences.join(" "))
    }
}

pub fn no_home() -> String {
    tr!("There is no home folder to keep games in.")
}

/// Why a store cannot be used.
pub fn unusable(file: &Path, fault: &Fault) -> String {
    let file = shown(file);
    match fault {
        Fault::Damaged | Fault::Foreign => tr!(
            "{file} is damaged. Start the game to salvage what can still be read.",
            file = file
        ),
        Fault::Newer => tr!("{file} is from a newer version of Facedown.", file = file),
        Fault::Denied => tr!(
            "{file} cannot be opened. Check its permissions.",
            file = file
        ),
        Fault::Full => format!("{file}: {}", full()),
        Fault::Busy => format!("{file}: {}", busy()),
        Fault::Bug(cause) => format!("{file}: {cause}"),
    }
}

fn full() -> String {
    tr!("The disk is full or failing.")
}

fn busy() -> String {
    tr!("Another program has locked the file.")
}

fn bug(cause: &str) -> String {
    tr!(
        "A fault in Facedown stopped it from using the file of games and records: {cause}",
        cause = cause
    )
}

impl Player {
    pub fn shown_name(&self) -> String {
        match printable(&self.name).collect::<String>() {
            name if names::is_visible(&name) => name,
            _ if self.id == PlayerId::FIRST => tr!("Player {number}", number = 1),
            // A salvage has found their games, but not their name.
            _ => "?".into(),
        }
    }
}

impl Colour {
    pub fn name(self) -> String {
        match self {
            Self::Blue => tr!("Blue"),
            // "Orange" is translated as the fruit.
            Self::Orange => tr!("Amber"),
            Self::Green => tr!("Green"),
            Self::Purple => tr!("Purple"),
            Self::Red => tr!("Red"),
            Self::Teal => tr!("Teal"),
            Self::Pink => tr!("Pink"),
            Self::Brown => tr!("Brown"),
        }
    }
}

impl fmt::Display for BadName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unfit => tr!(
                "A player’s name is one line of 1 to {most} characters.",
                most = PlayerName::MOST_LETTERS
            ),
            Self::Taken => tr!("Another player has this name."),
        })
    }
}

impl std::error::Error for BadName {}

pub fn out_of_reach() -> String {
    tr!("The file of games and records is locked, or the disk is full or failing.")
}

pub fn how_to_bring_back() -> String {
    tr!("For some days you can still undo this, with Restore in Records.")
}

impl fmt::Display for ListedSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.owner.as_ref().map_or("?".into(), Player::shown_name);
        let count = self.games;
        f.write_str(&match self.snapshot.reason {
            Reason::Daily | Reason::Undone => tr!("Finished games: {count}", count = count),
            Reason::Restore => tr!("Before a restore. Finished games: {count}", count = count),
            Reason::Deletion(Scope::Game(_)) => {
                tr!("One of {name}’s games was deleted", name = name)
            }
            Reason::Deletion(Scope::Records(_)) => {
                tr!("The records of {name} were deleted", name = name)
            }
            Reason::Deletion(Scope::Deck(_)) => tr!(
                "The deck “{name}” was deleted",
                name = self.deck.as_deref().unwrap_or("?")
            ),
            Reason::Deletion(Scope::Player(_)) => tr!("{name} has been deleted", name = name),
        })
    }
}
