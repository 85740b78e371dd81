//! Looking sentences up, and filling in their values. All that a player sees or hears comes
//! through the macros of this module.

mod catalogue;
pub mod dates;
mod locale;
mod words;

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::{Display, Write};
use std::sync::OnceLock;

use catalogue::Catalogue;
pub use words::{bad_sides, list, seconds, seconds_with_unit};

/// Translates a literal and fills its `{name}` places: `tr!("Time: {seconds}", seconds = 12)`.
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::fill(
            &$crate::i18n::translate($text),
            &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*],
        )
    };
}

/// Like [`tr!`] with a count, which fills `{n}`: `trn!("{n} move", "{n} moves", 3)`.
macro_rules! trn {
    ($one:literal, $many:literal, $count:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        let count = $count;
        $crate::i18n::fill(
            &$crate::i18n::translate_plural($one, $many, u64::try_from(count).unwrap_or(u64::MAX)),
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

static CHOSEN: OnceLock<Catalogue> = OnceLock::new();

thread_local! {
    static IN_ENGLISH: Cell<bool> = const { Cell::new(false) };
}

/// Picks the first of the user's languages that has a catalogue. Until then, all is English.
pub fn choose_language() {
    let variable = |name: &str| std::env::var(name).ok();
    let wanted = locale::wanted(variable, sys_locale::get_locales);
    if let Some(catalogue) = wanted.iter().find_map(|name| Catalogue::find(name)) {
        let _ = CHOSEN.set(catalogue);
    }
}

/// Runs `format` with translation off on this thread, for text that programs read.
pub fn in_english<T>(format: impl FnOnce() -> T) -> T {
    let before = IN_ENGLISH.replace(true);
    let text = format();
    IN_ENGLISH.set(before);
    text
}

fn current() -> Option<&'static Catalogue> {
    CHOSEN.get().filter(|_| !IN_ENGLISH.get())
}

pub fn is_right_to_left() -> bool {
    current().is_some_and(Catalogue::is_right_to_left)
}

pub fn translate(text: &str) -> Cow<'_, str> {
    current().map_or(Cow::Borrowed(text), |catalogue| catalogue.get(text))
}

/// The name of the chosen catalogue, such as `zh_CN`.
pub fn language() -> &'static str {
    current().map_or("en", Catalogue::name)
}

/// Translates with a built-in catalogue, whatever the interface's language.
pub fn translate_into(language: &str, text: &str) -> String {
    Catalogue::kept(language)
        .map_or(text.into(), |catalogue| catalogue.get(text))
        .into_owned()
}

pub fn translate_plural<'a>(one: &'a str, many: &'a str, count: u64) -> Cow<'a, str> {
    match current() {
        Some(catalogue) => catalogue.get_plural(one, many, count),
        None => Cow::Borrowed(if count == 1 { one } else { many }),
    }
}

/// Replaces each `{name}` in one pass, so braces inside a value stay as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut text = String::with_capacity(template.len() + 8);
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        text.push_str(before);
        let place = after.split_once('}').and_then(|(name, tail)| {
            Some((values.iter().find(|(known, _)| *known == name)?.1, tail))
        });
        if let Some((value, tail)) = place {
            let _ = write!(text, "{value}");
            rest = tail;
        } else {
            text.push('{');
            rest = after;
        }
    }
    text + rest
}

#[cfg(test)]
mod tests {

    #[test]
    fn a_value_is_never_read_as_a_place() {
        assert_eq!(tr!("{a} and {b}", a = "{b}", b = 2), "{b} and 2");
    }

    #[test]
    fn a_count_chooses_the_form() {
        assert_eq!(
            [1, 2].map(|n| trn!("{n} move", "{n} moves", n)),
            ["1 move", "2 moves"]
        );
    }
}
