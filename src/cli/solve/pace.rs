//! `pace`: where the time goes, by the kind of move.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::batch::in_order;
use super::json_line;
use crate::base::game::{Millis, Recording};
use crate::cli::Failure;
use crate::cli::failure::complain;
use crate::games::mines::formats::{self, Loaded, Problem};
use crate::games::mines::rules::Minesweeper;
use crate::games::mines::solver::{Control, Pace, PaceRow, TimedMove, timed_moves};
use crate::i18n::tr;
use crate::store::text::unusable;
use crate::store::{self, PlayerName};

#[derive(clap::Args)]
pub struct PaceArgs {
    /// Replays. Without any, the player's last 50 games
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PaceJson {
    kind: &'static str,
    moves: u64,
    median_ms: Millis,
    lost_ms: Option<u64>,
}

impl PaceArgs {
    pub fn run(self, player: Option<PlayerName>) -> Result<(), Failure> {
        let stored = match (&self.files[..], player) {
            ([], player) => latest_games(player)?,
            (_, None) => Vec::new(),
            (_, Some(_)) => {
                return Err(Failure::Usage(tr!(
                    "Give either replays or --player, not both."
                )));
            }
        };
        let mut pace = Pace::default();
        let mut result = Ok(());
        in_order(
            (self.files.len() + stored.len()) as u64,
            |item, control| match self.files.get(item as usize) {
                Some(file) => moves_in(file, control),
                None => timed_moves(&stored[item as usize], control).map_err(|it| it.to_string()),
            },
            |games| {
                for game in games {
                    match game {
                        Ok(moves) => pace.add(moves),
                        Err(message) => {
                            complain(message);
                            result = Err(Failure::Batch);
                        }
                    }
                }
                Ok(())
            },
        )?;
        let text = if self.json {
            pace.rows().iter().map(as_json).collect()
        } else {
            as_text(&pace)
        };
        io::stdout().write_all(text.as_bytes())?;
        result
    }
}

fn moves_in(file: &Path, control: &Control) -> Result<Vec<TimedMove>, String> {
    match formats::load(file).map_err(|error| error.to_string())? {
        Loaded::Replay { recording, .. } => {
            timed_moves(&recording, control).map_err(|error| error.to_string())
        }
        _ => Err(Problem::NoMoves.in_file(file).to_string()),
    }
}

fn latest_games(name: Option<PlayerName>) -> Result<Vec<Recording<Minesweeper>>, Failure> {
    let Some(folder) = store::data_folder() else {
        return Ok(Vec::new());
    };
    let unreadable = |fault| Failure::Input(unusable(&store::file_in(&folder), &fault));
    let players = store::read_players(&folder).map_err(unreadable)?;
    let player = match name {
        None => store::remembered_player(&players),
        Some(name) => match players.iter().find(|player| name.is(&player.name)) {
            Some(player) => player.id,
            None => {
                let name = String::from(name);
                return Err(Failure::Input(tr!(
                    "No player is called “{name}”.",
                    name = name
                )));
            }
        },
    };
    store::read_latest(&folder, player, Pace::LATEST_GAMES).map_err(unreadable)
}

fn as_json(row: &PaceRow) -> String {
    json_line(&PaceJson {
        kind: row.kind.id(),
        moves: row.moves,
        median_ms: row.median,
        lost_ms: row.lost,
    })
}

fn as_text(pace: &Pace) -> String {
    let rows: String = pace.rows().iter().map(|row| row.text() + "\n").collect();
    match pace.slowest() {
        Some(cost) => format!("{rows}\n{}\n", cost.text()),
        None if rows.is_empty() => tr!("No games yet") + "\n",
        None => rows,
    }
}
