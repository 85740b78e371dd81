//! Words for what the solver finds.

mod errors;

use super::tr;

/// A risk, never rounded to a certainty.
pub fn percent(risk: f64) -> String {
    let rounded = (100.0 * risk).round();
    match rounded {
        0.0 if risk > 0.0 => tr!("under 1%"),
        100.0 if risk < 1.0 => tr!("over 99%"),
        _ => tr!("{percent}%", percent = rounded),
    }
}
