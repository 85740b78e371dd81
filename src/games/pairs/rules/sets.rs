//! What is on the tiles.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantArray};

use super::words::Words;
use crate::base::chance::Chance;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    VariantArray,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Set {
    Animals,
    Food,
    Vehicles,
    /// A number goes with that many dots.
    Dots,
    /// A sum goes with its result.
    Sums,
    Photos,
    /// Pairs from the player's own file.
    Deck,
}

/// A picture is known by its place in its set, and a photo or a deck's pair by its place in the
/// deal's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Animal(u8),
    Food(u8),
    Vehicle(u8),
    Photo(u8),
    Number(u8),
    Dots(u8),
    Sum(u8, u8),
    /// The name of a picture.
    Word(u8),
    Front(u8),
    Back(u8),
}

impl Face {
    /// What the two tiles of a pair, and no others in a deal, have in common.
    pub const fn key(self) -> u8 {
        match self {
            Self::Animal(key)
            | Self::Food(key)
            | Self::Vehicle(key)
            | Self::Photo(key)
            | Self::Number(key)
            | Self::Dots(key)
            | Self::Word(key)
            | Self::Front(key)
            | Self::Back(key) => key,
            Self::Sum(a, b) => a.saturating_add(b),
        }
    }
}

impl Set {
    // Seeds deal by these counts and saves by the places, so neither may change.
    pub const ANIMALS: usize = 42;
    pub const FOOD: usize = 36;
    pub const VEHICLES: usize = 34;

    /// Small boards draw on small numbers only, which a young child can count.
    const FEWEST_NUMBERS: usize = 10;

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The face of one of its built-in pictures, if it has any.
    pub const fn picture(self, key: u8) -> Option<Face> {
        match self {
            Self::Animals => Some(Face::Animal(key)),
            Self::Food => Some(Face::Food(key)),
            Self::Vehicles => Some(Face::Vehicle(key)),
            Self::Dots | Self::Sums | Self::Photos | Self::Deck => None,
        }
    }

    pub const fn has_words(self) -> bool {
        self.picture(0).is_some()
    }

    /// The keys that a board of this many pairs draws from.
    pub(super) fn keys(self, pairs: usize) -> Range<u8> {
        let (first, count) = match self {
            Self::Animals => (0, Self::ANIMALS),
            Self::Food => (0, Self::FOOD),
            Self::Vehicles => (0, Self::VEHICLES),
            Self::Photos | Self::Deck => (0, pairs),
            Self::Dots => (1, pairs.max(Self::FEWEST_NUMBERS)),
            Self::Sums => (2, pairs.max(Self::FEWEST_NUMBERS)),
        };
        first..first + count as u8
    }

    pub(super) fn pair(self, key: u8, words: Words, chance: &mut Chance) -> [Face; 2] {
        let with_partner = |picture| match words {
            Words::Paired(_) => [picture, Face::Word(key)],
            Words::Off | Words::Named(_) => [picture; 2],
        };
        match self {
            Self::Animals => with_partner(Face::Animal(key)),
            Self::Food => with_partner(Face::Food(key)),
            Self::Vehicles => with_partner(Face::Vehicle(key)),
            Self::Photos => [Face::Photo(key); 2],
            Self::Deck => [Face::Front(key), Face::Back(key)],
            Self::Dots => [Face::Number(key), Face::Dots(key)],
            Self::Sums => {
                let first = 1 + chance.below(usize::from(key) - 1) as u8;
                [Face::Number(key), Face::Sum(first, key - first)]
            }
        }
    }

    /// Whether this set could have dealt two faces of one key as a pair.
    pub(super) fn has_pair(self, words: Words, a: Face, b: Face) -> bool {
        let is_pair = |faces: [Face; 2]| match self {
            Self::Sums => matches!(faces, [Face::Number(_), Face::Sum(1.., 1..)]),
            _ => faces == self.pair(a.key(), words, &mut Chance::new(0)),
        };
        is_pair([a, b]) || is_pair([b, a])
    }
}
