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

use crate::play::Launch;

/// Minesweeper that never needs luck, Animal Pairs and Card Table.
#[derive(Parser)]
#[command(name = "facedown", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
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
    let result = match manual::parse().command {
        None => request::open_window(Launch::Last, Vec::new()),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Files(command)) => command.run(),
        Some(Command::Records(command)) => command.run(),
        Some(Command::Backup(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
