//! Which games the history lists.

use strum::{EnumIter, VariantArray};

use crate::base::game::{Origin, Outcome, Summary};
use crate::i18n::tr;

/// The setting holds a place in this list, so a new filter goes last.
#[derive(Clone, Copy, EnumIter, VariantArray)]
pub enum Filter {
    All,
    Won,
    Lost,
    Unassisted,
    Unpaused,
    NoFlags,
    Daily,
    Imported,
}

impl Filter {
    pub fn name(self) -> String {
        match self {
            Self::All => tr!("All games"),
            Self::Won => tr!("Wins"),
            Self::Lost => tr!("Losses"),
            Self::Unassisted => tr!("Unassisted wins"),
            Self::Unpaused => tr!("Wins without a pause"),
            Self::NoFlags => tr!("Wins without flags"),
            Self::Daily => tr!("Daily games"),
            Self::Imported => tr!("Imported games"),
        }
    }

    pub fn admits(self, game: &Summary) -> bool {
        match self {
            Self::All => true,
            Self::Won => game.outcome == Outcome::Won,
            Self::Lost => game.outcome == Outcome::Lost,
            Self::Unassisted => game.is_clean_win(),
            Self::Unpaused => game.is_clean_win() && !game.paused,
            Self::NoFlags => game.is_clean_win() && game.no_flags,
            Self::Daily => game.origin.day().is_some(),
            Self::Imported => game.origin == Origin::Imported,
        }
    }
}
