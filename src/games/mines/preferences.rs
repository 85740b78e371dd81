//! What a player of Minesweeper can set.

use super::rules::{BoardSpec, Level, Start};
use crate::base::setting::{Key, Setting};

/// The board that New Game deals.
pub const BOARD: Key<BoardSpec> = Key::new("mines-board", Level::Beginner.board(Start::NoGuess));
pub const CLICK_CHORDS: Key<bool> = Key::new("click-chords", true);
pub const QUESTION_MARKS: Key<bool> = Key::new("question-marks", false);
pub const LONG_PRESS: Key<bool> = Key::new("long-press-flags", true);
pub const RESULT_IN_FRAME: Key<bool> = Key::new("result-in-frame", false);

impl Setting for BoardSpec {
    fn write(&self) -> String {
        self.category()
    }

    fn read(text: &str) -> Option<Self> {
        let read = Self::from_category(text)?;
        let (columns, rows) = (read.size.columns().into(), read.size.rows().into());
        Self::new(columns, rows, read.mines.into(), read.start).ok()?;
        Some(read.graded(read.grade))
    }
}
