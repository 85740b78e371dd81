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
pub struct ReviewArgs {
    /// A replay
    file: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    time_ms: Millis,
    cell: Pos,
    chord: Option<Pos>,
    wrong_flags: &'a [Pos],
    risk: f64,
    least_risk: f64,
    forced: bool,
    lost: bool,
    safe_cell: Option<Pos>,
    numbers: &'a [Pos],
    uses_total: bool,
    text: String,
    guess_cell: Option<Pos>,
    reason: Option<&'static str>,
    win_chance: Option<f64>,
}

impl ReviewArgs {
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
                let review = results[0]
                    .as_ref()
                    .map_err(|error| in_file(error.to_string()))?;
                let line = if self.json { as_json } else { as_text };
                let mut text: String = review.moves.iter().map(line).collect();
                // A line of JSON is always a risky move, so these go with the messages.
                for &(time, cell) in &review.unjudged {
                    let words = tr!("Not judged: the position was too complex.");
                    if self.json {
                        eprint!("{}", row(time, cell, &words))
                    } else {
                        text += &row(time, cell, &words)
                    }
                }
                if text.is_empty() && !self.json {
                    text = tr!("No move was risky.") + "\n";
                }
                Ok(io::stdout().write_all(text.as_bytes())?)
            },
        )
    }
}

fn as_json(risky: &RiskyMove) -> String {
    let missed = risky.missed.as_ref();
    let advice = risky.advice.as_ref();
    json_line(&ReviewJson {
        time_ms: risky.time,
        cell: risky.cell,
        chord: risky.chord,
        wrong_flags: &risky.wrong_flags,
        risk: risky.risk,
        least_risk: risky.least_risk,
        forced: risky.is_forced(),
        lost: risky.lost,
        safe_cell: missed.map(|proof| proof.cell),
        numbers: missed.map_or(&[], |proof| &proof.numbers),
        uses_total: missed.is_some_and(|proof| proof.uses_total),
        text: in_english(|| risky.text()),
        guess_cell: advice.map(|guess| guess.cell),
        reason: advice.map(|guess| guess.reason.id()),
        win_chance: advice.and_then(|guess| guess.win_chance),
    })
}

fn as_text(risky: &RiskyMove) -> String {
    row(risky.time, risky.chord.unwrap_or(risky.cell), &risky.text())
}

fn row(time: Millis, cell: Pos, words: &str) -> String {
    let seconds = f64::from(time) / 1000.0;
    let cell = cell.to_string();
    format!("{seconds:8.3} s  {cell:<7} {words}\n")
}
