//! The three games, without any window: rules, reasoning, files and words.

pub mod cards;
mod category;
pub mod matching;
pub mod mines;
pub mod pairs;

pub use category::Category;
