//! Words for Minesweeper: the rules and the solver return only data.

mod boards;
mod course;
mod errors;
pub mod figures;
mod formats;
mod hints;
mod lessons;
mod pace;
pub mod rules;
pub mod speech;
mod trainer;

pub use hints::{Letter, Mark, Slide};
pub use pace::tenths;

use crate::i18n::tr;

/// A risk, never rounded to a certainty.
pub fn percent(risk: f64) -> String {
    let rounded = (100.0 * risk).round();
    match rounded {
        0.0 if risk > 0.0 => tr!("under 1%"),
        100.0 if risk < 1.0 => tr!("over 99%"),
        _ => tr!("{percent}%", percent = rounded),
    }
}

fn list(names: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let rest = (names.len() > most).then(|| "…".to_owned());
    names.take(most).chain(rest).collect::<Vec<_>>().join("; ")
}
