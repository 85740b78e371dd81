//! Shortcuts as the keyboard labels them. GTK's own widget prints names such as `Page_Up` raw.

use gtk::gdk::Key;
use gtk::prelude::*;

use crate::i18n::list;

/// A row of keys. `keys` holds accelerators with spaces between, as in `"<Control>z Page_Up"`.
pub fn widget(keys: &str) -> gtk::Widget {
    let row = gtk::Box::builder()
        .spacing(4)
        .valign(gtk::Align::Center)
        .build();
    for (key, modifiers) in keys.split(' ').filter_map(gtk::accelerator_parse) {
        let name = gtk::accelerator_get_label(key, modifiers);
        let text = match key {
            _ if !modifiers.is_empty() => &name,
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            _ => &name,
        };
        let cap = gtk::Label::builder().label(text).css_classes(["key-cap"]);
        row.append(&cap.build());
    }
    row.upcast()
}

/// The same keys in words.
pub fn spoken(keys: &str) -> String {
    let parsed = keys.split(' ').filter_map(gtk::accelerator_parse);
    list(parsed.map(|(key, modifiers)| String::from(gtk::accelerator_get_label(key, modifiers))))
}
