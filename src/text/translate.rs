//! Looking sentences up, and filling in their values.

use std::borrow::Cow;
use std::fmt::{Display, Write};

pub fn choose_language() {}

pub fn is_right_to_left() -> bool {
    false
}

pub fn translate(text: &str) -> Cow<'_, str> {
    Cow::Borrowed(text)
}

pub fn translate_plural<'a>(one: &'a str, many: &'a str, count: u64) -> Cow<'a, str> {
    Cow::Borrowed(if count == 1 { one } else { many })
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
    use crate::text::{tr, trn};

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
