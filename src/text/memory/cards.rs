//! Words for cards and the table's size.

use std::fmt;

use crate::cards::{BadTable, Card, Side, Suit, TableSize};
use crate::text::tr;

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
    pub fn name(self) -> String {
        super::size_name(self.get())
    }
}

impl fmt::Display for BadTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = TableSize::MOST_CARDS;
        f.write_str(&match *self {
            Self::NotANumber(Side::Rows) => tr!("Rows must be a whole number of at least 1."),
            Self::NotANumber(Side::Columns) => tr!("Columns must be a whole number of at least 1."),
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
