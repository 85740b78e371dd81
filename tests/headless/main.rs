//! The command line and the public library, tested without a display.

mod architecture;
mod backup;
mod clicks;
mod decks;
mod formats;
mod import;
mod language;
mod manual;
mod pace;
mod puzzles;
mod records;
mod solver;
mod support;
mod systems;
mod usage;
