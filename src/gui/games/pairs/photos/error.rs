//! What can go wrong with a folder of photos, and how it is told.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fmt, io};

use super::decode::Unusable;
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
        skipped: Skipped,
    },
    /// These photos of an earlier deal are missing, or can no longer be read.
    Gone {
        folder: PathBuf,
        names: Vec<String>,
    },
    /// The same for a stored deck's pictures.
    NotInDeck(Vec<String>),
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
            Self::NotInDeck(names) => tr!(
                "These pictures of the deck cannot be read: {names}",
                names = super::names::listed(names)
            ),
            Self::Gone { folder, names } => trn!(
                "{n} of this game’s photos is gone from {folder}: {names}",
                "{n} of this game’s photos are gone from {folder}: {names}",
                names.len(),
                folder = folder.display(),
                names = super::names::listed(names)
            ),
        };
        f.write_str(&message)?;
        if let Self::TooFew { skipped, .. } = self
            && let Some(note) = skipped.note()
        {
            write!(f, " {note}")?;
        }
        Ok(())
    }
}

/// The files that were looked at and could not be used.
#[derive(Debug, Default)]
pub struct Skipped {
    pub(super) unreadable: usize,
    /// How many, by the name of their format.
    without_loader: BTreeMap<&'static str, usize>,
}

impl Skipped {
    pub(super) fn unreadable(count: usize) -> Self {
        Self {
            unreadable: count,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, cause: Unusable) {
        match cause {
            Unusable::NoLoader(format) => *self.without_loader.entry(format).or_default() += 1,
            Unusable::Unreadable => self.unreadable += 1,
        }
    }

    /// What to tell the player, if any were.
    pub fn note(&self) -> Option<String> {
        let without_loader = self.without_loader.iter().map(|(format, &count)| {
            trn!(
                "{n} file was skipped because this system has no loader for {format}.",
                "{n} files were skipped because this system has no loader for {format}.",
                count,
                format = format
            )
        });
        let unreadable = (self.unreadable > 0).then(|| {
            trn!(
                "{n} file was skipped because it is unreadable or too large.",
                "{n} files were skipped because they are unreadable or too large.",
                self.unreadable
            )
        });
        let sentences: Vec<_> = without_loader.chain(unreadable).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
