//! Typed keys for the settings file.

use super::game::Kind;

/// The name of every [`Key`], so that a misspelt one in the file can be pointed out.
const NAMES: &[&str] = &[
    "cards-cell-size",
    "cards-size",
    "chooser-folder",
    "classic-look",
    "click-chords",
    "colour-scheme",
    "flag-mode",
    "game",
    "help-window",
    "ignore-repeats-ms",
    "keys-at-pointer",
    "learn-window",
    "hide-clock",
    "large-index",
    "lesson",
    "lock-size",
    "long-press-flags",
    "mines-board",
    "mines-cell-size",
    "mines-custom",
    "mines-details",
    "muted",
    "odds",
    "pairs-cell-size",
    "pairs-deck",
    "pairs-options",
    "pairs-partners",
    "pairs-photos",
    "player",
    "question-marks",
    "records-descending",
    "records-filter",
    "records-history",
    "records-sort",
    "records-window",
    "replay-speed",
    "replay-window",
    "result-in-frame",
    "system-was-dark",
    "system-was-light",
    "train-mode",
    "train-window",
    "untimed",
    "version",
    "window-full-screen",
    "window-height",
    "window-maximised",
    "window-width",
];

pub const fn is_key_name(name: &str) -> bool {
    let mut index = 0;
    while index < NAMES.len() && !NAMES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index < NAMES.len()
}

/// A value that can stand in the file.
pub trait Setting: Sized + Clone {
    const KEEPS_CASE: bool = false;

    fn write(&self) -> String;
    /// `text` comes trimmed, and in lower case unless the type keeps case.
    fn read(text: &str) -> Option<Self>;
}

/// A setting's stored name, and its value while the file gives none.
#[derive(Clone, Copy)]
pub struct Key<T> {
    pub name: &'static str,
    pub default: T,
}

impl<T> Key<T> {
    pub const fn new(name: &'static str, default: T) -> Self {
        assert!(is_key_name(name), "add the key to NAMES in base/setting.rs");
        Self { name, default }
    }
}

impl Setting for bool {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }
}

impl Setting for u32 {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Setting for Kind {
    fn write(&self) -> String {
        self.id().into()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

/// Nothing after the `=` is none.
impl<T: Setting> Setting for Option<T> {
    const KEEPS_CASE: bool = T::KEEPS_CASE;

    fn write(&self) -> String {
        self.as_ref().map(T::write).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "" => Some(None),
            _ => T::read(text).map(Some),
        }
    }
}
