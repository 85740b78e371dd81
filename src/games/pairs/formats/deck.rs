//! A deck's pairs, as they are played and stored.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::base::io::printable;

/// One side of a pair.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// For a picture, its path from the deck's folder, with `/` between the parts.
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_picture: bool,
    /// The path of a sound that goes with it, from the deck's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sound: Option<String>,
}

impl Cell {
    pub fn text(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

/// The front and the back.
pub type Pair = [Cell; 2];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    pub pairs: Vec<Pair>,
    /// Of the fronts and of the backs, as tags such as `ja` or `zh-cn`.
    pub languages: [Option<String>; 2],
}

impl Deck {
    /// The names of its pictures and sounds.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().flatten().flat_map(|cell| {
            let picture = cell.is_picture.then_some(cell.text.as_str());
            picture.into_iter().chain(cell.sound.as_deref())
        })
    }
}

/// Text on one line, with single spaces, nothing unseen at its ends, and in Unicode's form NFC.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let start = tidy.len();
        if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            tidy.push_str(word);
        } else {
            tidy.extend(printable(word).filter(|&it| it != '\u{feff}' && it != '\u{200b}'));
        }
        if tidy.len() > start {
            tidy.push(' ');
        }
    }
    tidy.pop();
    composed(tidy)
}

pub fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) {
        text
    } else {
        text.nfc().collect()
    }
}
