//! Exact Minesweeper reasoning, from what the player sees and nothing else, and boards that
//! never need a guess.
//!
//! This deals such a board, then clears it by opening only what [`analyse`] proves safe:
//!
//! ```
//! use std::collections::HashSet;
//!
//! use facedown::solver::{Clues, Control, analyse, generate};
//! use facedown::{Pos, Size};
//!
//! let (size, mines, first) = (Size::new(9, 9)?, 10, Pos::new(4, 4));
//! let control = Control::new();
//! let layout = generate(size, mines, first, 2024, &control)?;
//! let number = |at: Pos| {
//!     let touches = |mine: &Pos| mine.x.abs_diff(at.x) <= 1 && mine.y.abs_diff(at.y) <= 1;
//!     layout.mines().filter(touches).count() as u8
//! };
//!
//! let mut open = HashSet::from([first]);
//! while open.len() < 71 {
//!     let clues = Clues::from_fn(size, mines, |at| open.contains(&at).then(|| number(at)));
//!     let safe: Vec<Pos> = analyse(&clues, &control)?.safe().collect();
//!     assert!(!safe.is_empty() && !safe.iter().any(|&at| layout.is_mine(at)));
//!     open.extend(safe);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod autoplay;
mod clicks;
mod clues;
mod control;
mod count;
mod engine;
mod generate;
mod guess;
mod hint;
mod index_list;
mod lessons;
mod mistake;
mod pace;
mod product;
mod proof;
mod review;
mod shrink;
mod sweep;
mod system;
#[cfg(test)]
mod tests;
mod weight;

pub use analysis::{Analysis, Contradiction, Unsolved, analyse};
pub(crate) use analysis::{Clash, fitting_layout};
pub(crate) use autoplay::{Played, autoplay, best_first_cell};
pub(crate) use clicks::{Route, fewest_clicks};
pub use clues::Clues;
pub use control::Control;
pub use generate::{NoBoard, generate};
pub(crate) use generate::{NoDeal, Round, deal, stalled_positions, stalls};
pub(crate) use guess::{Guess, GuessReason, Idea};
pub(crate) use hint::{Hint, hint, hint_near, simplest_proof};
pub(crate) use lessons::Lesson;
pub(crate) use mistake::{Mistake, Nearby, mistake, strict_refutation};
pub(crate) use pace::{Cost, MoveKind, Pace, PaceRow, TimedMove, timed_moves};
pub(crate) use proof::{
    Bound, Group, Named, Pattern, Proof, ProofKind, Reason, Shown, Step, Verdict,
};
pub(crate) use review::{Review, RiskyMove, fatal_move, review};
