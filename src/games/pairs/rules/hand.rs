//! The pairs that a deal took from a deck. A recording holds them, so it outlives the deck's file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Text(String),
    /// A place in the deal's list of photos.
    Photo(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    /// The deck's name at the time of the deal.
    pub deck: String,
    /// Before decks were stored, the name was the ID.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Of the fronts and of the backs.
    #[serde(default)]
    pub languages: [Option<String>; 2],
    pub pairs: Vec<[Side; 2]>,
    /// For each pair, the deck's files that go with its sides. Empty if none has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sounds: Vec<[Option<String>; 2]>,
}

impl Hand {
    pub fn deck_id(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.deck)
    }
}
