//! Backing the store up, and restoring it.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::store::settings::SettingsFile;
use crate::store::{self, text};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy all games, records and settings to a file
    Backup {
        /// The backup to write
        file: PathBuf,
    },
    /// Replace all games, records and settings with a backup, and keep the earlier ones aside
    Restore {
        /// The backup to read
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        let folder = store::data_folder().ok_or_else(|| Failure::input(text::no_home()))?;
        let mut settings = SettingsFile::in_folder(store::config_folder().as_deref());
        let done = match self {
            Self::Backup { file } => {
                store::back_up(&folder, &settings, &file).map(|done| done.to_string())
            }
            Self::Restore { file } => {
                store::restore(&folder, &mut settings, &file).map(|done| done.to_string())
            }
        };
        Ok(writeln!(io::stdout(), "{}", done.map_err(Failure::input)?)?)
    }
}
