//! The rules of Animal Pairs.

mod computer;
mod deal;
mod game;
mod hand;
mod options;
mod photos;
mod scores;
mod sets;
#[cfg(test)]
mod tests;
mod words;

pub use computer::Strength;
pub use deal::{Material, Setup};
pub use game::{Event, Input, Pairs, Stage, Tile, Trouble};
pub use hand::{Hand, Side};
pub use options::{BadTiles, Company, Options, Pace, Picker};
pub use photos::Photos;
pub use scores::Seat;
pub use sets::{Face, Set};
pub use words::{Language, Words};
