//! Minesweeper.

pub mod formats;
pub mod preferences;
pub mod rules;
pub mod solver;
pub mod text;
pub mod trainer;
