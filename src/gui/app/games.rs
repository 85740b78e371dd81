//! The three games, as each describes itself.

use crate::base::game::Kind;
use crate::gui::games::{cards, mines, pairs};
use crate::gui::session::description::GameDescription;

pub fn describe(kind: Kind) -> GameDescription {
    match kind {
        Kind::Mines => mines::DESCRIPTION,
        Kind::Pairs => pairs::DESCRIPTION,
        Kind::Cards => cards::DESCRIPTION,
    }
}
