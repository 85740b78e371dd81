//! Exact Minesweeper reasoning, from what the player sees and nothing else.

mod clues;

pub use clues::Clues;
