//! What the finished games add up to.

pub mod speed;
mod trend;

pub use trend::{Measure, Period, periods, trend};

use crate::base::game::{Outcome, Summary};
use crate::i18n::{seconds_with_unit, tr};
use crate::store::Standing;

/// One sentence with the time, the moves and any record. `time` and `moves` come with their units.
pub fn result_sentence(summary: &Summary, standing: &Standing, time: &str, moves: &str) -> String {
    match standing.best {
        _ if summary.outcome != Outcome::Won => {
            // Translators: {time} is such as "12.34 s", and {moves} such as "9 moves".
            tr!(
                "It ended after {time} and {moves}.",
                time = time,
                moves = moves
            )
        }
        _ if summary.assisted => tr!(
            "It took {time} and {moves}; an assisted game sets no record.",
            time = time,
            moves = moves
        ),
        _ if standing.is_record => tr!(
            "It took {time} and {moves}, and that is a new record!",
            time = time,
            moves = moves
        ),
        Some(best) => tr!(
            "It took {time} and {moves}; the record is {best}.",
            time = time,
            moves = moves,
            best = seconds_with_unit(best)
        ),
        None => tr!("It took {time} and {moves}.", time = time, moves = moves),
    }
}
