//! Typed keys for the settings file.

use super::game::Kind;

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
    pub const fn name(&self) -> &'static str {
        self.name
    }

    pub const fn new(name: &'static str, default: T) -> Self {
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
        Self::from_id(text)
    }
}
