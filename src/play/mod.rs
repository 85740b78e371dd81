//! Playing without a window: what a launch asks for, a game with its clock and save, replays and
//! records.

mod launch;
pub mod playback;
pub mod playthrough;
pub mod records;

pub use launch::Launch;
