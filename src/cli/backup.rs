//! Backing the store up, and restoring it.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::store::{self, text};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy all games and records to a file
    Backup {
        /// The backup to write
        file: PathBuf,
    },
    /// Replace all games and records with a backup, and keep the earlier ones aside
    Restore {
        /// The backup to read
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        let folder = store::data_folder().ok_or_else(|| Failure::input(text::no_home()))?;
        let done = match self {
            Self::Backup { file } => store::back_up(&folder, &file).map(text::backed_up),
            Self::Restore { file } => store::restore(&folder, &file).map(|done| done.to_string()),
        };
        Ok(writeln!(io::stdout(), "{}", done.map_err(Failure::input)?)?)
    }
}
