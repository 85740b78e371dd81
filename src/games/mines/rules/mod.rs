//! The rules of Minesweeper.

mod field;
mod game;
mod layout;
mod metrics;
mod mouse;
mod shortcut;
mod singles;
mod spec;
#[cfg(test)]
mod tests;

pub use field::{Face, Field, Move};
pub use game::{Event, Input, Minesweeper, Setup};
pub use layout::Layout;
pub use metrics::{Difficulty, Figures};
pub use mouse::{Clicks, Mouse, MouseEvent};
pub use shortcut::Shortcut;
pub use singles::Singles;
pub use spec::{BadBoard, BoardSpec, Grade, Level, Start};
