//! The commands for other programs' files.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serializer;
use serde_json::{Value, json};

use super::Failure;
use super::failure::for_each;
use crate::base::game::{Game, Outcome, Recording};
use crate::base::grid::{Pos, Size};
use crate::base::io::printable;
use crate::games::mines::formats::{self, Loaded, Problem};
use crate::games::mines::rules::{Difficulty, Layout, Minesweeper};
use crate::games::mines::solver::{Control, stalls};
use crate::i18n::tr;
use crate::store::PlayerName;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the figures of layouts, positions and replays
    Inspect {
        /// Files or game IDs
        #[arg(required = true, value_name = "FILE|ID")]
        inputs: Vec<OsString>,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Add replays to the records
    Import {
        /// Replays, or folders to search for them
        #[arg(required = true, value_name = "FILE|FOLDER")]
        paths: Vec<PathBuf>,
    },
    /// Write a file or a game ID in another format
    Convert {
        /// A file or a game ID
        #[arg(value_name = "IN")]
        input: OsString,
        /// A .rawvf, .mbf, .abf, .mine or .txt file, or - to print the game ID
        #[arg(value_name = "OUT")]
        output: PathBuf,
        /// With -, print a link for Llama Sweeper and other ZiNi calculators
        #[arg(long)]
        link: bool,
    },
}

impl Command {
    pub fn run(self, player: Option<PlayerName>) -> Result<(), Failure> {
        match self {
            Self::Inspect { inputs, json } => for_each(&inputs, |input| inspect(input, json)),
            Self::Import { paths } => super::import::run(&paths, player),
            Self::Convert {
                input,
                output,
                link,
            } => convert(&input, &output, link),
        }
    }
}

fn convert(input: &OsStr, output: &Path, link: bool) -> Result<(), Failure> {
    if link && output != "-" {
        return Err(Failure::usage(tr!(
            "A link is only printed. Give - as the output."
        )));
    }
    let loaded = formats::load_file_or_id(input).map_err(Failure::input)?;
    if output == "-" {
        let code = if link {
            formats::link_of
        } else {
            formats::id_of
        };
        let id = code(&loaded).map_err(Failure::input)?;
        return Ok(writeln!(io::stdout(), "{id}")?);
    }
    formats::save(output, &loaded).map_err(|error| match error.problem {
        Problem::Extension => Failure::usage(error),
        _ => Failure::input(error),
    })
}

/// Names and values, in the order shown. Scripts read them, so they are never translated.
type Facts = Vec<(&'static str, Value)>;

fn inspect(input: &OsStr, json: bool) -> Result<(), Failure> {
    let boards = formats::load_list(input).map_err(Failure::input)?;
    boards
        .iter()
        .try_for_each(|loaded| print_facts(input, loaded, json))
}

fn print_facts(input: &OsStr, loaded: &Loaded, json: bool) -> Result<(), Failure> {
    let mut facts = vec![("file", json!(input.to_string_lossy()))];
    facts.extend(describe(loaded));
    facts.retain(|(_, value)| !value.is_null());

    let mut out = io::stdout().lock();
    if json {
        serde_json::Serializer::new(&mut out)
            .collect_map(facts)
            .map_err(io::Error::from)?;
    } else {
        let width = facts
            .iter()
            .fold(9, |width, (name, _)| name.len().max(width));
        for (name, value) in facts {
            let value = match (value.as_str(), value.as_f64().filter(|_| value.is_f64())) {
                (Some(text), _) => printable(text).collect(),
                (_, Some(ratio)) => format!("{ratio:.3}"),
                _ => value.to_string(),
            };
            writeln!(out, "{name:<width$} {value}")?;
        }
    }
    Ok(writeln!(out)?)
}

fn describe(loaded: &Loaded) -> Facts {
    match loaded {
        Loaded::Position { clues, .. } => board("position", clues.size(), clues.total_mines()),
        Loaded::Layout { layout, first } => [
            board("layout", layout.size(), layout.mine_count()),
            difficulty(Difficulty::of(layout)),
            vec![("first", json!(first))],
            grade(layout, *first),
        ]
        .concat(),
        Loaded::Replay {
            recording,
            player,
            played,
        } => {
            let played = played.map(|it| format!("{it:.0}"));
            [
                replay(recording),
                vec![("player", json!(player)), ("played", json!(played))],
            ]
            .concat()
        }
    }
}

fn board(kind: &str, size: Size, mines: u16) -> Facts {
    vec![
        ("kind", json!(kind)),
        ("width", json!(size.columns())),
        ("height", json!(size.rows())),
        ("mines", json!(mines)),
    ]
}

fn difficulty(difficulty: Difficulty) -> Facts {
    vec![
        ("3bv", json!(difficulty.bbbv)),
        ("openings", json!(difficulty.openings)),
        ("islands", json!(difficulty.islands)),
    ]
}

/// `None` for a board that needs a guess.
fn grade(layout: &Layout, first: Option<Pos>) -> Facts {
    let stalls = first.and_then(|first| stalls(layout, first, &Control::new()));
    vec![
        ("grade", json!(stalls.map(|it| it.grade()))),
        ("stalls", json!(stalls)),
    ]
}

fn replay(recording: &Recording<Minesweeper>) -> Facts {
    let game = recording.play_back();
    let figures = game.figures(recording.duration());
    let is_won = game.outcome() == Some(Outcome::Won);
    let play = vec![
        ("first", json!(game.first_cell())),
        (
            "outcome",
            game.outcome().map_or(json!("unfinished"), |end| json!(end)),
        ),
        ("time_ms", json!(figures.time)),
        ("left", json!(figures.clicks.left)),
        ("right", json!(figures.clicks.right)),
        ("chord", json!(figures.clicks.chord)),
        ("wasted", json!(figures.wasted())),
        ("solved_3bv", json!(figures.difficulty.solved_bbbv)),
        ("3bv_per_s", json!(figures.bbbv_per_second())),
        ("efficiency", json!(figures.efficiency())),
        ("correctness", json!(figures.correctness())),
        ("throughput", json!(figures.throughput())),
        (
            "estimated_ms",
            json!(figures.estimated_time().filter(|_| !is_won)),
        ),
        ("rqp", json!(figures.rqp())),
        ("stnb", json!(figures.stnb())),
        ("path", json!(figures.handling.path)),
        ("no_flags", json!(!figures.handling.has_flagged)),
    ];
    [
        board("replay", game.size(), game.field().mines()),
        difficulty(figures.difficulty),
        play,
        game.field()
            .layout()
            .map_or_else(Vec::new, |it| grade(it, game.first_cell())),
    ]
    .concat()
}
