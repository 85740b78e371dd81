//! `puzzles`: the trainer's positions, with their answers.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::batch::in_order;
use super::boards::nth_seed;
use super::json_line;
use crate::base::chance::fresh_seed;
use crate::base::grid::Pos;
use crate::cli::Failure;
use crate::cli::board_args::one_of;
use crate::games::mines::formats::mine_file;
use crate::games::mines::solver::{Control, Pattern};
use crate::games::mines::trainer::{Order, Puzzle, Recent};
use crate::i18n::tr;

#[derive(clap::Args)]
pub struct Puzzles {
    /// Only puzzles whose simplest proof is this pattern
    #[arg(long, value_name = "T", ignore_case = true, value_parser = one_of::<Pattern>())]
    theme: Option<Pattern>,
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Printed<'a> {
    position: String,
    safe: &'a [Pos],
    theme: Option<&'static str>,
    rating: u16,
}

impl Puzzles {
    pub fn run(self) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let order = Order {
            theme: self.theme,
            rating: None,
        };
        let mut recent = Recent::default();
        in_order(
            self.count,
            |place, control| {
                let seed = nth_seed(seed, place);
                (seed, order.fill(seed, &Recent::default(), control))
            },
            |puzzles| {
                let mut out = BufWriter::new(io::stdout().lock());
                for (seed, puzzle) in puzzles {
                    let mut puzzle = puzzle.clone().map_err(Failure::input)?;
                    // The workers cannot know what came before, so a repeat is made again here.
                    if recent.holds(&puzzle) {
                        puzzle = order
                            .fill(*seed, &recent, &Control::new())
                            .map_err(Failure::input)?;
                    }
                    recent.note(puzzle.fingerprint());
                    out.write_all(self.text(&puzzle).as_bytes())?;
                }
                Ok(out.flush()?)
            },
        )
    }

    fn text(&self, puzzle: &Puzzle) -> String {
        let printed = Printed {
            position: String::from_utf8_lossy(&mine_file(puzzle.clues(), &puzzle.flags)).into(),
            safe: &puzzle.answers,
            theme: puzzle.theme().map(Pattern::id),
            rating: puzzle.rating(),
        };
        if self.json {
            return json_line(&printed);
        }
        let safe: Vec<String> = printed.safe.iter().map(Pos::to_string).collect();
        let facts = tr!(
            "Theme: {theme}. Rating: {rating}. Safe: {cells}",
            theme = puzzle.theme().map(Pattern::name).unwrap_or_default(),
            rating = printed.rating,
            cells = safe.join(" "),
        );
        format!("{}{facts}\n\n", printed.position)
    }
}
