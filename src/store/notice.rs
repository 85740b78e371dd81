//! What the player should be told. Play always goes on.

use std::path::PathBuf;

use jiff::Timestamp;

use super::salvage::Salvaged;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Holds until the next of its kind. `None` says that all is saved again.
    UnsavedGames(Option<Unsaved>),
    /// The same for the settings, with the reason in words.
    UnsavedSettings(Option<String>),
    Salvaged(Salvaged),
    /// Why a snapshot could not be written.
    NoSnapshot(Unsaved),
    /// When the snapshot was taken.
    DamagedSnapshot(Timestamp),
    /// The save stays in the store, and is not offered again.
    UnreadableSave,
    /// What is wrong with the settings file, in words.
    BadSettings(String),
    /// One request to the store has failed by a mistake of ours.
    Bug(String),
}

/// Why games are not reaching the disk. They wait in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Unwritable { folder: PathBuf },
    Newer { file: PathBuf },
    Full,
    Busy,
    Bug(String),
}
