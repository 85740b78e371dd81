//! The rules of Card Table.

mod deal;
mod game;
mod size;
#[cfg(test)]
mod tests;

pub use deal::{Card, Setup, Suit};
pub use game::{Cards, Event, Input};
pub use size::{BadTable, Dimension, TableSize};
