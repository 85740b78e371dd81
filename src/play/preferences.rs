//! What a player can set for all three games.

use crate::base::game::Kind;
use crate::base::setting::Key;

pub const MUTED: Key<bool> = Key::new("muted", false);
pub const LOCK_SIZE: Key<bool> = Key::new("lock-size", false);
/// For how many milliseconds further presses on one cell are ignored.
pub const TREMOR_TIME: Key<u32> = Key::new("ignore-repeats-ms", 0);
/// In percent.
pub const REPLAY_SPEED: Key<u32> = Key::new("replay-speed", 100);

/// A cell's width in pixels, or none to fit the board to the window.
pub const fn cell_size(kind: Kind) -> Key<Option<u32>> {
    match kind {
        Kind::Mines => Key::new("mines-cell-size", None),
        Kind::Pairs => Key::new("pairs-cell-size", None),
        Kind::Cards => Key::new("cards-cell-size", None),
    }
}
