//! The commands of the solver.

mod batch;
mod boards;
mod clicks;
mod pace;
mod positions;
mod puzzles;
mod review;

use std::ffi::OsString;

use super::Failure;
use crate::store::PlayerName;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print new boards as game IDs, one a line
    Generate(boards::Generate),
    /// Show the exact chance of a mine in every covered cell
    Analyse(Inputs),
    /// Show the next move and the numbers that prove it
    Hint(Inputs),
    /// Show the fewest clicks that clear a board
    Clicks(Inputs),
    /// Let the solver play, and count its wins
    Autoplay(boards::Autoplay),
    /// List the risky moves of a replay
    Review(review::ReviewArgs),
    /// Show which kinds of move take the time
    Pace(pace::PaceArgs),
    /// Print the trainer's puzzles, with their answers
    Puzzles(puzzles::Puzzles),
}

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or game IDs
    #[arg(required = true, value_name = "FILE|ID")]
    files: Vec<OsString>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self, player: Option<PlayerName>) -> Result<(), Failure> {
        match self {
            Self::Generate(command) => command.run(),
            Self::Analyse(inputs) => inputs.answer(positions::analyse),
            Self::Hint(inputs) => inputs.answer(positions::hint),
            Self::Clicks(inputs) => inputs.answer(clicks::clicks),
            Self::Autoplay(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Pace(command) => command.run(player),
            Self::Puzzles(command) => command.run(),
        }
    }
}

/// Fields keep the order in which they are declared.
fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form") + "\n"
}
