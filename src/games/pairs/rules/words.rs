//! The names of the built-in pictures as part of the game.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, VariantArray, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "de")]
    German,
    #[strum(serialize = "es")]
    Spanish,
    #[strum(serialize = "fr")]
    French,
    #[strum(serialize = "zh")]
    Chinese,
    #[strum(serialize = "ar")]
    Arabic,
}

impl Language {
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// As fonts know it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Chinese => "zh-cn",
            _ => self.id(),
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
            .chain(Language::iter().flat_map(each))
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
