//! Three games about what lies face down. As a library, Facedown offers its Minesweeper
//! [`solver`] and board generator; the rest belongs to the application.

// Without the window, the rules and the store are built but only partly called.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, unused_macros))]

mod cards;
mod chance;
mod cli;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod grid;
#[cfg(feature = "gui")]
mod gui;
mod memory;
mod mines;
mod pairs;
mod platform;
mod settings;
pub mod solver;
mod store;
mod text;

#[doc(hidden)]
pub use cli::run;
pub use grid::{BadSize, Pos, Size};
pub use mines::Layout;
