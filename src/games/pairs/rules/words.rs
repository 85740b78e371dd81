//! The names of the built-in pictures as part of the game.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    English,
    German,
    Spanish,
    French,
    Chinese,
    Arabic,
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::English,
        Self::German,
        Self::Spanish,
        Self::French,
        Self::Chinese,
        Self::Arabic,
    ];

    pub const fn id(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::German => "de",
            Self::Spanish => "es",
            Self::French => "fr",
            Self::Chinese => "zh",
            Self::Arabic => "ar",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Words {
    #[default]
    Off,
    /// Each picture carries its name.
    Named(Language),
    /// A picture goes with its name.
    Paired(Language),
}

impl Words {
    pub fn all() -> impl Iterator<Item = Self> {
        let each = |language| [Self::Named(language), Self::Paired(language)];
        [Self::Off]
            .into_iter()
            .chain(Language::ALL.into_iter().flat_map(each))
    }

    pub const fn language(self) -> Option<Language> {
        match self {
            Self::Off => None,
            Self::Named(language) | Self::Paired(language) => Some(language),
        }
    }

    /// The last part of a category, which a game without words does not have.
    pub(super) fn id(self) -> Option<String> {
        match self {
            Self::Off => None,
            Self::Named(language) => Some(format!("named-{}", language.id())),
            Self::Paired(language) => Some(format!("paired-{}", language.id())),
        }
    }
}
