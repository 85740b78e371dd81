//! The course and the puzzle trainer: positions cut from real boards, a rating, the timed run,
//! and why games were lost.

mod course;
mod cut;
mod loss;
mod position;
mod puzzle;
mod rating;
mod run;
mod supply;
#[cfg(test)]
pub mod tests;

pub use course::{Exercise, Stage};
pub use loss::{Loss, LossCause};
pub use puzzle::{Goal, Puzzle};
pub use rating::Rating;
pub use run::Run;
pub use supply::{Order, Recent};
