//! What is said when a game of Minesweeper ends.

use crate::game::{Outcome, Summary};
use crate::mines::Figures;
use crate::store::Standing;
use crate::text::{self, tr};

pub fn heading(summary: &Summary) -> String {
    if summary.outcome == Outcome::Won {
        tr!("You won!")
    } else {
        tr!("You lost")
    }
}

/// Whether the game set a record, or why it could not.
pub fn standing(summary: &Summary, standing: &Standing) -> Option<String> {
    match standing.best {
        _ if summary.outcome != Outcome::Won => None,
        _ if summary.assisted => Some(tr!("An assisted game sets no record.")),
        _ if standing.is_record => Some(tr!("That is a new record!")),
        best => Some(tr!(
            "The record is {seconds} s.",
            seconds = text::seconds(best?)
        )),
    }
}

/// Each as `Caption: value`.
pub fn figures(figures: &Figures) -> Vec<String> {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let (solved, all) = (figures.difficulty.solved_bbbv, figures.difficulty.bbbv);
    vec![
        tr!("Seconds: {seconds}", seconds = text::seconds(figures.time)),
        // Translators: 3BV, the fewest clicks that clear a board, is the same in every language.
        tr!(
            "3BV: {count}",
            count = if solved == all {
                all.to_string()
            } else {
                format!("{solved}/{all}")
            }
        ),
        tr!(
            "3BV/s: {rate}",
            rate = or_dash(figures.bbbv_per_second().map(|rate| format!("{rate:.2}")))
        ),
        tr!(
            "Efficiency: {share}",
            share = or_dash(
                figures
                    .efficiency()
                    .map(|share| format!("{:.0}%", share * 100.0))
            )
        ),
        tr!("Clicks: {count}", count = figures.clicks.total()),
    ]
}
