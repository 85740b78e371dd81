//! What every layer builds on. It knows no game, language or widget.

pub mod chance;
pub mod game;
pub mod grid;
pub mod io;
pub mod setting;
