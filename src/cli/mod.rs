//! The command line. Arguments become typed values first; only [`run`] prints errors and
//! chooses the exit code.

mod backup;
mod board_args;
mod deck;
mod failure;
mod files;
mod import;
mod manual;
mod platform;
mod play;
mod records;
mod request;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

use crate::i18n::tr;
use crate::play::Launch;
use crate::store::PlayerName;

/// Minesweeper that never needs luck, Animal Pairs and Card Table.
#[derive(Parser)]
#[command(name = "facedown", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Whose games and records, for the window, records, pace and import
    #[arg(long, global = true, value_name = "NAME")]
    player: Option<PlayerName>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Solve(solve::Command),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Records(records::Command),
    #[command(flatten)]
    Backup(backup::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

/// Runs the application with the process's arguments.
pub fn run() -> ExitCode {
    platform::prepare();
    crate::i18n::choose_language();
    let Arguments { command, player } = manual::parse();
    let result = match command {
        None => request::open_window(Launch::Last, player, Vec::new()),
        Some(Command::Play(command)) => command.run(player),
        Some(Command::Records(command)) => command.run(player),
        Some(Command::Files(command @ files::Command::Import { .. })) => command.run(player),
        Some(Command::Solve(command @ solve::Command::Pace(_))) => command.run(player),
        Some(_) if player.is_some() => {
            Err(Failure::Usage(tr!("This command has no use for --player.")))
        }
        Some(Command::Solve(command)) => command.run(None),
        Some(Command::Files(command)) => command.run(None),
        Some(Command::Backup(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
