//! The man page and shell completions, for packagers.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {}
    }
}
