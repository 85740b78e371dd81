//! Typed keys for the settings file.

use super::game::Kind;

/// A value that can be written to the settings file and parsed from it.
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

/// Makes a [`Key`] from its name and default, and registers the name for [`is_key_name`].
macro_rules! key {
    ($name:literal, $default:expr $(,)?) => {{
        inventory::submit!($crate::base::setting::KeyName($name));
        $crate::base::setting::Key {
            name: $name,
            default: $default,
        }
    }};
}
pub(crate) use key;

pub struct KeyName(pub &'static str);

inventory::collect!(KeyName);

/// Whether any part of the program has a key of this name.
pub fn is_key_name(name: &str) -> bool {
    inventory::iter::<KeyName>().any(|known| known.0.eq_ignore_ascii_case(name))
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

/// An empty value means `None`.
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
