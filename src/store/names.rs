//! Players' names, and when two of them are the same.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::base::io::printable;
use crate::base::setting::Setting;

/// One short line with something to see in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadName {
    Unfit,
    Taken,
}

impl PlayerName {
    pub const MOST_LETTERS: usize = 40;

    pub fn is(&self, name: &str) -> bool {
        are_same(&self.0, name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Letter case, Unicode form, spacing and invisible characters tell nobody apart. Two players
/// without a name are not the same.
pub fn are_same(one: &str, other: &str) -> bool {
    is_visible(one) && (one == other || comparable(one) == comparable(other))
}

pub fn is_visible(name: &str) -> bool {
    name.chars()
        .any(|letter| !letter.is_whitespace() && !is_invisible(letter))
}

fn comparable(name: &str) -> String {
    let visible: String = name
        .chars()
        .filter(|&it| !is_invisible(it))
        .nfkc()
        .collect();
    let lower: String = visible.to_lowercase().nfkc().collect();
    lower.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Unicode's default-ignorable code points, and the blank of Braille.
fn is_invisible(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
            | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

impl FromStr for PlayerName {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let name: String = text.trim().nfc().collect();
        let is_fit = is_visible(&name)
            && name.chars().count() <= Self::MOST_LETTERS
            && printable(&name).eq(name.chars());
        is_fit.then_some(Self(name)).ok_or(BadName::Unfit)
    }
}

impl From<PlayerName> for String {
    fn from(name: PlayerName) -> Self {
        name.0
    }
}

impl Setting for PlayerName {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        self.0.clone()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_read_alike_are_the_same() {
        for (one, other, is_same) in [
            ("José", "JOSE\u{301}", true),
            ("Ana", "Ａｎａ", true),
            ("Ana", "A\u{200b}na\u{feff}", true),
            ("Ana Lu", "ana\u{a0} lu", true),
            ("한", "\u{1112}\u{1161}\u{11ab}", true),
            ("José", "Jose", false),
            ("Ana Lu", "Analu", false),
            ("", "", false),
        ] {
            assert_eq!(are_same(one, other), is_same, "{one:?} {other:?}");
        }
    }

    #[test]
    fn a_name_has_something_to_see() {
        for text in ["", "\u{200b}", "\u{3164} \u{200d}", "\u{2800}", "a\nb"] {
            assert_eq!(text.parse::<PlayerName>(), Err(BadName::Unfit), "{text:?}");
        }
        for text in ["👩\u{200d}🚀", "علی\u{200c}رضا"] {
            assert_eq!(text.parse().map(|it: PlayerName| it.0), Ok(text.into()));
        }
    }
}
