//! The course and the puzzles: what to ask next, what an answer changes, and what it all adds up to.

mod course;
mod drill;
mod losses;
mod progress;
#[cfg(test)]
mod tests;
mod text;
mod trainer;

pub use course::{Course, StageState};
pub use losses::Losses;
pub use progress::Progress;
pub use trainer::{Answer, MODE, Mode, Posed, Trainer};
