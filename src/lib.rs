//! Three games about what lies face down. As a library, Facedown offers its Minesweeper
//! [`solver`] and board generator; the rest belongs to the application.

// Without the window, the rules and the store are built but only partly called.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, unused_macros))]

mod base;
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
#[cfg(feature = "gui")]
mod gui;
mod i18n;
mod play;
mod store;

pub use base::grid::{BadSize, Pos, Size};
#[doc(hidden)]
pub use cli::run;
pub use games::mines::rules::Layout;
pub use games::mines::solver;
