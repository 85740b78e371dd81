//! Training with puzzles: what to ask next, what an answer changes, and what it all adds up to.

mod losses;
mod progress;
#[cfg(test)]
mod tests;
mod text;
mod trainer;

pub use losses::Losses;
pub use progress::Progress;
pub use trainer::{Answer, MODE, Mode, Posed, Trainer};
