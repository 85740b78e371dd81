//! The pairs that a deal took from a deck. A recording holds them, so it outlives the deck's file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Text(String),
    /// A place in the deal's list of photos.
    Photo(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    pub deck: String,
    pub pairs: Vec<[Side; 2]>,
}
