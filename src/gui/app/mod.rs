//! The application, its main window, and the windows that belong to no one game.

mod application;
mod games;
mod gpu;
mod help;
#[cfg(target_os = "macos")]
mod macos;
mod players;
mod preferences;
mod records;
mod window;

pub use application::run;
