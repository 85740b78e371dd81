//! The captions and values of the left frame.

use std::cell::RefCell;
use std::fmt::{self, Display};

use gtk::prelude::*;

use super::builder::{layout, set_class};
use crate::i18n::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub caption: String,
    pub value: String,
    /// It stands out, as the score of whoever's turn it is.
    pub is_marked: bool,
    /// It goes when the player hides the clock.
    pub is_time: bool,
}

impl Counter {
    pub fn new(caption: String, value: impl Display) -> Self {
        Self {
            caption,
            value: value.to_string(),
            is_marked: false,
            is_time: false,
        }
    }

    pub fn time(caption: String, value: impl Display) -> Self {
        Self {
            is_time: true,
            ..Self::new(caption, value)
        }
    }
}

/// As it is spoken.
impl Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(
            "{name}: {value}",
            name = self.caption,
            value = self.value
        ))
    }
}

layout! {
    struct CounterRow = "counter" {
        line: gtk::Box,
        caption: gtk::Label,
        // Its size does not follow its text. A label would lay the window out at every click.
        value: gtk::Inscription,
    }
}

/// Keeps one line in a box for each counter.
pub struct Counters {
    container: gtk::Box,
    shown: RefCell<Vec<(CounterRow, Option<Counter>)>>,
}

impl Counters {
    pub fn new(container: &gtk::Box) -> Self {
        Self {
            container: container.clone(),
            shown: RefCell::default(),
        }
    }

    pub fn show(&self, counters: Vec<Counter>) {
        let mut shown = self.shown.take();
        for (spare, _) in shown.drain(counters.len().min(shown.len())..) {
            self.container.remove(&spare.line);
        }
        shown.resize_with(counters.len(), || {
            let ui = CounterRow::load();
            self.container.append(&ui.line);
            (ui, None)
        });
        for ((ui, old), counter) in shown.iter_mut().zip(counters) {
            if old.as_ref() != Some(&counter) {
                ui.show(old.insert(counter));
            }
        }
        self.shown.replace(shown);
    }
}

impl CounterRow {
    fn show(&self, counter: &Counter) {
        if self.caption.text() != counter.caption {
            self.caption.set_text(&counter.caption);
        }
        // From the Chinese radicals on, a character is as wide as two digits.
        let width = counter
            .value
            .chars()
            .map(|it| if it < '\u{2e80}' { 1 } else { 2 });
        self.value
            .set_min_chars(self.value.min_chars().max(width.sum()));
        self.value.set_text(Some(&counter.value));
        set_class(&self.line, "turn", counter.is_marked);
        self.line
            .update_property(&[gtk::accessible::Property::Label(&counter.to_string())]);
    }
}
