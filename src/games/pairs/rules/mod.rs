//! The rules of Animal Pairs.

mod computer;
mod deal;
mod game;
mod options;
mod photos;
mod scores;
mod sets;
#[cfg(test)]
mod tests;

pub use computer::Strength;
pub use deal::Setup;
pub use game::{Event, Input, Pairs, Stage, Tile};
pub use options::{BadTiles, Company, Options, Pace, Player};
pub use photos::Photos;
pub use sets::{Face, Set};
