//! Each game's page of the main window.

pub mod cards;
mod matching;
pub mod mines;
pub mod pairs;
