//! What a player of Minesweeper can set.

use strum::{EnumIter, EnumString, IntoStaticStr};

use super::rules::{BoardSpec, Level, Start};
use crate::base::setting::{Key, Setting, key};

/// The board that New Game deals.
pub const BOARD: Key<BoardSpec> = key!("mines-board", Level::Beginner.board(Start::NoGuess));
/// What the Custom dialog was last given.
pub const CUSTOM_BOARD: Key<Option<BoardSpec>> = key!("mines-custom", None);
/// The lesson at which Learn opens, from 1. It is cleared when the player moves on from there.
pub const LESSON: Key<Option<u32>> = key!("lesson", None);
/// Open and flag have changed places, for touch screens and one-button pads.
pub const FLAG_MODE: Key<bool> = key!("flag-mode", false);
/// The game in progress shows its odds.
pub const ODDS: Key<bool> = key!("odds", false);
pub const CLICK_CHORDS: Key<bool> = key!("click-chords", true);
pub const QUESTION_MARKS: Key<bool> = key!("question-marks", false);
pub const LONG_PRESS: Key<bool> = key!("long-press-flags", true);
/// In milliseconds.
pub const LONG_PRESS_TIME: Key<u32> = key!("long-press-ms", 600);
/// Space and F act on the cell under the pointer.
pub const KEYS_AT_POINTER: Key<bool> = key!("keys-at-pointer", false);
/// The speed player's figures are unfolded.
pub const DETAILS: Key<bool> = key!("mines-details", false);
pub const RESULT_IN_FRAME: Key<bool> = key!("result-in-frame", false);
pub const NUMBERS: Key<NumberStyle> = key!("mines-numbers", NumberStyle::Plain);
/// These two turn on the shortcuts of the same names.
pub const CLICK_FLAGS: Key<bool> = key!("click-flags", false);
pub const OBVIOUS_MOVES: Key<bool> = key!("obvious-moves", false);

/// How numbers follow the flags around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NumberStyle {
    #[default]
    Plain,
    /// A number fades once it has its flags and nothing else around it is covered.
    Fade,
    /// A number shows how many more flags it needs.
    CountDown,
}

impl Setting for NumberStyle {
    fn write(&self) -> String {
        <&str>::from(self).into()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Setting for BoardSpec {
    fn write(&self) -> String {
        self.category()
    }

    fn read(text: &str) -> Option<Self> {
        let read = Self::from_category(text)?;
        let columns = read.size.columns().into();
        let rows = read.size.rows().into();
        Self::new(columns, rows, read.mines.into(), read.start).ok()?;
        Some(read.graded(read.grade))
    }
}
