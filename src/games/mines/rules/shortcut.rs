//! The rule options that save clicks.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// Each saves more than the one before, and leaves that one nothing to do.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumIter,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Shortcut {
    /// A click on a number flags its covered neighbours, if they must all be mines.
    ClickFlags,
    /// Whatever single numbers decide is opened or flagged at once.
    ObviousMoves,
}

impl Shortcut {
    /// The list in which a board's games with this shortcut are kept.
    pub fn category(self, board: &str) -> String {
        format!("{board}/{}", <&str>::from(self))
    }

    /// A category's board, and its shortcut if it has one.
    pub fn split_category(category: &str) -> (&str, Option<Self>) {
        Self::iter()
            .find_map(|it| Some((category.strip_suffix(&it.category(""))?, Some(it))))
            .unwrap_or((category, None))
    }
}
