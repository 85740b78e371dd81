//! The window.

mod app;
mod board;
mod games;
mod kit;
mod session;

pub use app::run;
