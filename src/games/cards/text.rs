//! Words for cards and the table's size.

use std::fmt;

use crate::games::cards::rules::{BadTable, Card, Cards, Dimension, Suit, TableSize};
use crate::games::matching::text::stars_and_slips;
use crate::i18n::{tr, trn};

impl Card {
    pub fn name(self) -> String {
        let rank = match self.rank {
            1 => tr!("Ace"),
            number => number.to_string(),
        };
        match self.suit {
            Suit::Clubs => tr!("{rank} of clubs", rank = rank),
            Suit::Diamonds => tr!("{rank} of diamonds", rank = rank),
            Suit::Hearts => tr!("{rank} of hearts", rank = rank),
            Suit::Spades => tr!("{rank} of spades", rank = rank),
        }
    }
}

impl TableSize {
    /// Rows come first, as in the entries above the table.
    pub fn name(self) -> String {
        trn!(
            "{rows} × {columns}, {n} pair",
            "{rows} × {columns}, {n} pairs",
            self.pairs(),
            rows = self.get().rows(),
            columns = self.get().columns(),
        )
    }
}

impl fmt::Display for BadTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = TableSize::MOST_CARDS;
        f.write_str(&match *self {
            Self::NotANumber(Dimension::Rows) => tr!("Rows must be a whole number of at least 1."),
            Self::NotANumber(Dimension::Columns) => tr!("Columns must be a whole number of at least 1."),
            Self::Odd { cards } => tr!(
                "{cards} is an odd number of cards, so one would have no partner. Rows times columns must be an even number from 2 to {most}.",
                cards = cards,
                most = most,
            ),
            Self::TooMany => tr!(
                "That is too many cards. Rows times columns must be at most {most}.",
                most = most,
            ),
        })
    }
}

/// The Rules window: headings with a paragraph each. Every number is the game's own.
pub fn rules(size: TableSize) -> Vec<(String, String)> {
    vec![
        (
            tr!("The aim"),
            tr!(
                "Choose rows and columns for an even number of cards, {most} at most. New Game deals them face up. Remember them, press Turn Over, and turn them up again pair by pair. A click flips a card either way, so turn a miss back yourself. The game is over when all cards are up.",
                most = TableSize::MOST_CARDS,
            ),
        ),
        (
            tr!("Clean games"),
            tr!(
                "The clock starts when Turn Over leaves all cards face down. A pair is a move, and so is a miss. A game is clean if it never has more than {most} unmatched cards up and Turn Over is not used again. Only clean games set records.",
                most = Cards::MOST_UNMATCHED,
            ),
        ),
        (
            tr!("With the keyboard"),
            tr!(
                "The arrow keys move, and Space or Enter flips. T is Turn Over, and C reads the counters and the cards that are up."
            ),
        ),
        stars_and_slips(size.pairs()),
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_table_is_named_rows_first_and_stored_columns_first() {
        let size = super::TableSize::parse("3", "4").unwrap();
        assert_eq!(size.name(), "3 × 4, 6 pairs");
        assert_eq!(size.to_string(), "4x3");
    }

    #[test]
    fn the_rules_give_the_numbers_that_the_game_uses() {
        assert_eq!(
            crate::games::matching::text::numbers_in(&super::rules(super::TableSize::DAILY)),
            [20.0, 2.0, 13.0, 23.0]
        );
    }
}
