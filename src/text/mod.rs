//! Every sentence that a player sees or hears. Rules and solver return data; it is worded here
//! or in the window, always through the macros of this module.

mod boards;
pub mod formats;
pub mod memory;
pub mod solver;
pub mod store;
mod translate;

pub use boards::{record_sentence, seconds};
pub use translate::{
    choose_language, fill, in_english, is_right_to_left, translate, translate_plural,
};

/// Translates a literal and fills its `{name}` places: `tr!("Time: {seconds}", seconds = 12)`.
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::fill(
            &$crate::text::translate($text),
            &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*],
        )
    };
}

/// Like [`tr!`] with a count, which fills `{n}`: `trn!("{n} move", "{n} moves", 3)`.
macro_rules! trn {
    ($one:literal, $many:literal, $count:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        let count = $count;
        $crate::text::fill(
            &$crate::text::translate_plural($one, $many, u64::try_from(count).unwrap_or(u64::MAX)),
            &[("n", &count as &dyn std::fmt::Display) $(, (stringify!($name), &$value as &dyn std::fmt::Display))*],
        )
    }};
}

/// Marks a literal in a constant table for translation; pass it to [`translate`] to show it.
macro_rules! tr_later {
    ($text:literal) => {
        $text
    };
}

pub(crate) use {tr, tr_later, trn};
