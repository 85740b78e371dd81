//! `review`: the risky moves of a replay.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::batch::in_order;
use super::json_line;
use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::base::io::shown;
use crate::cli::Failure;
use crate::games::mines::formats::{self, Loaded};
use crate::games::mines::solver::{RiskyMove, review};
use crate::i18n::{in_english, tr};

#[derive(clap::Args)]
pub struct Review {
    /// A replay
    file: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    time_ms: Millis,
    cell: Pos,
    risk: f64,
    least_risk: f64,
    forced: bool,
    lost: bool,
    safe_cell: Option<Pos>,
    numbers: &'a [Pos],
    uses_total: bool,
    text: String,
}

impl Review {
    pub fn run(self) -> Result<(), Failure> {
        let in_file = |cause: String| Failure::input(format!("{}: {cause}", shown(&self.file)));
        let Loaded::Replay { recording, .. } = formats::load(&self.file).map_err(Failure::input)?
        else {
            return Err(in_file(tr!(
                "This file holds no moves. Only a replay can be reviewed."
            )));
        };
        in_order(
            1,
            |_, control| review(&recording, control),
            |results| {
                let moves = results[0]
                    .as_ref()
                    .map_err(|error| in_file(error.to_string()))?;
                let text: String = match (self.json, moves.is_empty()) {
                    (true, _) => moves.iter().map(as_json).collect(),
                    (false, false) => moves.iter().map(as_text).collect(),
                    (false, true) => tr!("No move was risky.") + "\n",
                };
                Ok(io::stdout().write_all(text.as_bytes())?)
            },
        )
    }
}

fn as_json(risky: &RiskyMove) -> String {
    let missed = risky.missed.as_ref();
    json_line(&Line {
        time_ms: risky.time,
        cell: risky.cell,
        risk: risky.risk,
        least_risk: risky.least_risk,
        forced: missed.is_none(),
        lost: risky.lost,
        safe_cell: missed.map(|proof| proof.cell),
        numbers: missed.map_or(&[], |proof| &proof.numbers),
        uses_total: missed.is_some_and(|proof| proof.uses_total),
        text: in_english(|| sentences(risky)),
    })
}

fn as_text(risky: &RiskyMove) -> String {
    let (seconds, cell) = (f64::from(risky.time) / 1000.0, risky.cell.to_string());
    format!("{seconds:8.3} s  {cell:<7} {}\n", sentences(risky))
}

fn sentences(risky: &RiskyMove) -> String {
    match &risky.missed {
        Some(proof) => format!("{} {}", risky.text(), proof.text()),
        None => risky.text(),
    }
}
