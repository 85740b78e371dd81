//! Playing without a window: what a launch asks for, a game with its clock and save, replays and
//! records.

pub mod daily;
pub mod decks;
pub mod gate;
pub mod import;
mod launch;
pub mod own_options;
pub mod playback;
pub mod playthrough;
pub mod preferences;
pub mod presses;
pub mod records;
pub mod seating;
pub mod slot;
#[cfg(test)]
mod tests;
pub mod training;

pub use launch::{Launch, Tab};
