//! What a player of Card Table can set.

use super::rules::TableSize;
use crate::base::setting::{Key, Setting, key};

pub const SIZE: Key<TableSize> = key!("cards-size", TableSize::FIRST);
pub const LARGE_INDEX: Key<bool> = key!("large-index", false);

impl Setting for TableSize {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        Self::from_category(text)
    }
}
