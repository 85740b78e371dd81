//! What a player of Animal Pairs can set.

use super::rules::Options;
use crate::base::setting::{Key, Setting};

pub const OPTIONS: Key<Options> = Key::new("pairs-options", Options::USUAL);
pub const UNTIMED: Key<bool> = Key::new("untimed", false);

impl Setting for Options {
    fn write(&self) -> String {
        self.category()
    }

    fn read(text: &str) -> Option<Self> {
        Self::from_category(text)
    }
}
