//! What the finished games add up to.

pub mod speed;
mod trend;

pub use trend::{Measure, Period, periods, trend};

use crate::base::game::{Outcome, Summary};
use crate::i18n::{seconds, tr};
use crate::store::Standing;

/// Whether the game set a record, or why it could not.
pub fn record_sentence(summary: &Summary, standing: &Standing) -> Option<String> {
    match standing.best {
        _ if summary.outcome != Outcome::Won => None,
        _ if summary.assisted => Some(tr!("An assisted game sets no record.")),
        _ if standing.is_record => Some(tr!("That is a new record!")),
        best => Some(tr!("The record is {seconds} s.", seconds = seconds(best?))),
    }
}
