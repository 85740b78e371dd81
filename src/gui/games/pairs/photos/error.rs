//! What can go wrong with a folder of photos, and how it is told.

use std::path::PathBuf;
use std::{fmt, io};

use crate::gui::kit::task::Crashed;
use crate::i18n::{tr, trn};

#[derive(Debug)]
pub enum PhotoError {
    Unreadable {
        folder: PathBuf,
        cause: io::Error,
    },
    Crashed,
    TooManyFiles {
        most: usize,
    },
    TooFew {
        needed: usize,
        found: usize,
        skipped: usize,
    },
    /// These photos of an earlier deal are missing, or can no longer be read.
    Gone {
        folder: PathBuf,
        names: Vec<String>,
    },
}

impl From<Crashed> for PhotoError {
    fn from(Crashed: Crashed) -> Self {
        Self::Crashed
    }
}

impl fmt::Display for PhotoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::Unreadable { folder, cause } => tr!(
                "The folder {folder} cannot be read: {cause}",
                folder = folder.display(),
                cause = cause
            ),
            Self::Crashed => Crashed.to_string(),
            Self::TooManyFiles { most } => tr!(
                "This folder holds more than {most} files. Choose one of its subfolders.",
                most = most
            ),
            Self::TooFew { needed, found, .. } => trn!(
                "This game needs {n} picture, and the folder has {found}.",
                "This game needs {n} different pictures, and the folder has {found}.",
                *needed,
                found = found
            ),
            Self::Gone { folder, names } => trn!(
                "{n} of this game’s photos is gone from {folder}: {names}",
                "{n} of this game’s photos are gone from {folder}: {names}",
                names.len(),
                folder = folder.display(),
                names = super::names::listed(names)
            ),
        };
        match self {
            Self::TooFew { skipped, .. } if *skipped > 0 => {
                write!(f, "{message} {}", skipped_note(*skipped))
            }
            _ => f.write_str(&message),
        }
    }
}

pub fn skipped_note(skipped: usize) -> String {
    trn!(
        "{n} file was skipped because it is unreadable or too large.",
        "{n} files were skipped because they are unreadable or too large.",
        skipped
    )
}
