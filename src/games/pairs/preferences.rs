//! What a player of Animal Pairs can set.

use super::rules::Options;
use crate::base::setting::{Key, Setting, key};

pub const OPTIONS: Key<Options> = key!("pairs-options", Options::USUAL);
pub const UNTIMED: Key<bool> = key!("untimed", false);
/// The place that begins the next game among people, from 0.
pub const FIRST_TURN: Key<u32> = key!("pairs-first-turn", 0);
pub const PARTNERS: Key<Partners> = key!("pairs-partners", Partners(Vec::new()));

pub const DECK_LEVEL: Key<DeckLevel> = key!("pairs-deck-level", DeckLevel(None));

/// The category of the last deal from a deck, which is not known again until the deck is read.
#[derive(Clone, Debug)]
pub struct DeckLevel(pub Option<String>);

impl Setting for DeckLevel {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        serde_json::to_string(self.0.as_slice()).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        let mut categories: Vec<String> = serde_json::from_str(text).ok()?;
        Some(Self(categories.pop()))
    }
}

/// The names of those who were chosen for the second place and on. An empty one is a guest.
#[derive(Clone, Debug, Default)]
pub struct Partners(pub Vec<String>);

impl Setting for Partners {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().map(Self)
    }
}

impl Setting for Options {
    fn write(&self) -> String {
        self.category()
    }

    fn read(text: &str) -> Option<Self> {
        Self::from_category(text)
    }
}
