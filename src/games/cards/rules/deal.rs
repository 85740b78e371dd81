//! Dealing the cards, and checking a deal that was stored.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::size::TableSize;
use crate::base::chance::Chance;
use crate::base::game::Origin;
use crate::games::matching::{Edition, partners};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Card {
    /// From 1, the ace, to 10.
    pub rank: u8,
    pub suit: Suit,
}

/// A deal that can be played: the only ways to get one check it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Setup {
    size: TableSize,
    pub origin: Origin,
    /// Row by row.
    cards: Vec<Card>,
    pub(super) edition: Edition,
}

#[derive(Deserialize)]
struct Unchecked {
    size: TableSize,
    origin: Origin,
    cards: Vec<Card>,
    #[serde(default)]
    edition: Edition,
}

impl Setup {
    pub fn deal(size: TableSize, seed: u64, origin: Origin) -> Self {
        let mut chance = Chance::new(seed);
        let mut cards = Vec::new();
        for rank in 1..=size.pairs() as u8 {
            let suit = Suit::VARIANTS[chance.below(Suit::VARIANTS.len())];
            cards.extend([Card { rank, suit }; 2]);
        }
        chance.shuffle(&mut cards);
        Self {
            size,
            origin,
            cards,
            edition: Edition::Second,
        }
    }

    pub fn size(&self) -> TableSize {
        self.size
    }

    pub(super) fn cards(&self) -> &[Card] {
        &self.cards
    }
}

impl TryFrom<Unchecked> for Setup {
    type Error = &'static str;

    fn try_from(deal: Unchecked) -> Result<Self, Self::Error> {
        let Unchecked {
            size,
            origin,
            cards,
            edition,
        } = deal;
        let ranks = || cards.iter().map(|card| usize::from(card.rank));
        if cards.len() != size.get().cells() {
            Err("the cards do not fill the table")
        } else if !ranks().all(|rank| (1..=size.pairs()).contains(&rank)) {
            Err("a card's rank is out of range")
        } else if partners(ranks()).is_none() || partners(&cards).is_none() {
            Err("the cards are not pairs")
        } else {
            Ok(Self {
                size,
                origin,
                cards,
                edition,
            })
        }
    }
}
