//! What a player can set for all three games.

use std::ops::RangeInclusive;

use crate::base::game::Kind;
use crate::base::setting::{Key, Setting, key};

pub const HIDE_CLOCK: Key<bool> = key!("hide-clock", false);
pub const MUTED: Key<bool> = key!("muted", false);
pub const READ_ALOUD: Key<bool> = key!("read-aloud", false);
/// The voice stands in for a screen reader.
pub const SPEAK_FOCUS: Key<bool> = key!("speak-focus", false);
pub const LOCK_SIZE: Key<bool> = key!("lock-size", false);
/// For how many milliseconds further presses on one cell are ignored.
pub const TREMOR_TIME: Key<u32> = key!("ignore-repeats-ms", 0);
/// In percent.
pub const REPLAY_SPEED: Key<u32> = key!("replay-speed", 100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellSize {
    /// Fits the board to the window, unless its cells would be hard to hit: then it scrolls.
    Automatic,
    /// Fits any board to the window.
    Fit,
    /// The width of a cell.
    Pixels(i32),
}

impl CellSize {
    pub const PIXELS: RangeInclusive<i32> = 4..=400;
}

impl Setting for CellSize {
    fn write(&self) -> String {
        match self {
            Self::Automatic => "automatic".into(),
            Self::Fit => "fit".into(),
            Self::Pixels(width) => width.to_string(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "automatic" => Some(Self::Automatic),
            "fit" => Some(Self::Fit),
            _ => text
                .parse()
                .ok()
                .filter(|width| Self::PIXELS.contains(width))
                .map(Self::Pixels),
        }
    }
}

pub const fn cell_size(kind: Kind) -> Key<CellSize> {
    match kind {
        Kind::Mines => key!("mines-cell-size", CellSize::Automatic),
        Kind::Pairs => key!("pairs-cell-size", CellSize::Automatic),
        Kind::Cards => key!("cards-cell-size", CellSize::Automatic),
    }
}
