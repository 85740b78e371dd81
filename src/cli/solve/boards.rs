//! `generate` and `autoplay`: commands that deal many boards from one seed.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::batch::in_order;
use super::json_line;
use crate::base::chance::{Chance, fresh_seed};
use crate::base::grid::Pos;
use crate::cli::Failure;
use crate::cli::board_args::{BoardArgs, one_of};
use crate::games::mines::formats::game_id;
use crate::games::mines::solver::{Idea, Played, autoplay, best_first_cell, deal};
use crate::i18n::{tr, trn};

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    board: BoardArgs,
    /// The cell that is opened first, counted from 0 [default: the centre]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
    first: Option<(i32, i32)>,
    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct Autoplay {
    #[command(flatten)]
    board: BoardArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// For the benchmarks: leave these ideas out of the strategy
    #[arg(long, hide = true, value_delimiter = ',', value_parser = one_of::<Idea>())]
    without: Vec<Idea>,
    /// For the benchmarks: print each game's result as JSON, in place of the total
    #[arg(long, hide = true)]
    each: bool,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let spec = self.board.spec()?;
        let columns = spec.size.columns();
        let rows = spec.size.rows();
        let (x, y) = self
            .first
            .unwrap_or(((columns / 2).into(), (rows / 2).into()));
        let first = spec.size.cell(x, y).ok_or_else(|| {
            Failure::usage(tr!(
                "--first {cell} is off the {size} board. Use from 0,0 to {last}.",
                cell = format!("{x},{y}"),
                size = spec.size,
                last = Pos::new(columns - 1, rows - 1),
            ))
        })?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        in_order(
            self.count,
            |board, control| {
                let layout = deal(spec, first, nth_seed(seed, board), control);
                layout.map(|layout| game_id(&layout, Some(first)))
            },
            |ids| {
                let mut out = BufWriter::new(io::stdout().lock());
                for id in ids {
                    writeln!(out, "{}", id.as_ref().map_err(Failure::input)?)?;
                }
                Ok(out.flush()?)
            },
        )
    }
}

#[derive(Serialize)]
struct Score {
    games: u64,
    won: u64,
    /// Games that reached a position too complex to analyse. They count as not won.
    unfinished: u64,
    seed: u64,
}

impl Autoplay {
    pub fn run(self) -> Result<(), Failure> {
        let spec = self.board.spec()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let first = best_first_cell(spec);
        let mut score = Score {
            games: self.games,
            won: 0,
            unfinished: 0,
            seed,
        };
        in_order(
            self.games,
            |game, control| {
                let layout = deal(spec, first, nth_seed(seed, game), control);
                layout.map(|layout| autoplay(&layout, first, &self.without, control).ok())
            },
            |results| {
                let mut out = BufWriter::new(io::stdout().lock());
                for result in results {
                    let played = *result.as_ref().map_err(Failure::input)?;
                    score.unfinished += u64::from(played.is_none());
                    let played: Played = played.unwrap_or_default();
                    score.won += u64::from(played.won);
                    if self.each {
                        out.write_all(json_line(&played).as_bytes())?;
                    }
                }
                Ok(out.flush()?)
            },
        )?;
        if self.each {
            return Ok(());
        }
        let text = if self.json {
            json_line(&score)
        } else {
            score.text()
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

impl Score {
    fn text(&self) -> String {
        let won = trn!(
            "Won {won} of {n} game ({percent}%).",
            "Won {won} of {n} games ({percent}%).",
            self.games,
            won = self.won,
            percent = format!("{:.2}", 100.0 * self.won as f64 / self.games as f64),
        );
        match self.unfinished {
            0 => format!("{won}\n"),
            count => format!(
                "{won}\n{}\n",
                tr!("Too complex to finish: {count}", count = count)
            ),
        }
    }
}

/// The first board is the window's for that seed. Nearby seeds share none of the others.
pub(super) fn nth_seed(seed: u64, board: u64) -> u64 {
    match board {
        0 => seed,
        _ => Chance::stream(seed, board).bits(),
    }
}

fn parse_cell(text: &str) -> Result<(i32, i32), String> {
    text.split_once(',')
        .and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)))
        .ok_or_else(|| tr!("Write a cell as X,Y in whole numbers from 0, such as 4,4."))
}
