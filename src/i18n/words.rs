//! Words that all games share.

use std::fmt;

use super::tr;
use crate::base::game::{Contestant, Kind, Millis, Outcome, Summary};
use crate::base::grid::{BadSize, Size};

impl Kind {
    pub fn name(self) -> String {
        match self {
            Self::Mines => tr!("Minesweeper"),
            Self::Pairs => tr!("Animal Pairs"),
            Self::Cards => tr!("Card Table"),
        }
    }
}

pub fn bad_sides(columns: u64, rows: u64, least: u8) -> String {
    tr!(
        "A board cannot be {columns}x{rows}. Columns and rows must each be from {least} to {most}.",
        columns = columns,
        rows = rows,
        least = least,
        most = Size::MOST,
    )
}

impl fmt::Display for BadSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&bad_sides(self.columns, self.rows, 1))
    }
}

/// A time in seconds, rounded down to hundredths.
pub fn seconds(time: Millis) -> String {
    format!("{}.{:02}", time / 1000, time % 1000 / 10)
}

pub fn seconds_with_unit(time: Millis) -> String {
    // Translators: a time in seconds, such as "12.34 s".
    tr!("{seconds} s", seconds = seconds(time))
}

impl Contestant {
    pub fn name(&self) -> String {
        match self {
            Self::Named(name) => crate::base::io::printable(name).collect(),
            Self::Numbered(number) => tr!("Player {number}", number = number),
            Self::Computer => tr!("Computer"),
        }
    }
}

impl Summary {
    /// Each player with their pairs. Empty for a game played alone.
    pub fn score(&self) -> String {
        list(self.scores.iter().map(|score| {
            tr!(
                "{player}: {pairs}",
                player = score.who.name(),
                pairs = score.pairs
            )
        }))
    }

    pub fn result(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Won | Outcome::Lost if !self.scores.is_empty() => {
                let mut pairs = self
                    .scores
                    .iter()
                    .map(|score| score.pairs)
                    .collect::<Vec<_>>();
                pairs.sort_unstable();
                let score = pairs
                    .iter()
                    .rev()
                    .map(u32::to_string)
                    .collect::<Vec<_>>()
                    .join("–");
                match self.winner() {
                    // Translators: {score} is such as "5–3".
                    Some(winner) => tr!(
                        "{player} won {score}",
                        player = winner.name(),
                        score = score
                    ),
                    None => tr!("Draw {score}", score = score),
                }
            }
            Outcome::Won => tr!("Won"),
            Outcome::Lost => tr!("Lost"),
            Outcome::Abandoned => tr!("Abandoned"),
        };
        if self.assisted {
            // Translators: {result} is "Won", "Lost" or "Abandoned".
            tr!("{result} (assisted)", result = outcome)
        } else {
            outcome
        }
    }
}

/// Joins the items of a list with the language's own comma.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let join = |first, second| tr!("{first}, {second}", first = first, second = second);
    items.into_iter().reduce(join).unwrap_or_default()
}
