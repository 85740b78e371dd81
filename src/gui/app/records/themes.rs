//! Cards that list patterns, each with a way to get better at it.

use std::rc::Rc;

use gtk::prelude::*;

use super::{label, set_name};
use crate::i18n::{list, tr};
use crate::play::Launch;

/// Closes the records, and shows a lesson or puzzles in the main window.
pub type Launcher = Rc<dyn Fn(Launch)>;

pub fn card(title: &str) -> gtk::Box {
    let card = gtk::Box::new(gtk::Orientation::Vertical, 4);
    card.add_css_class("tile");
    card.append(&wrapping(title, &["caption-title"]));
    card
}

/// One Tab stop: the button if there is an offer, and else the line itself.
pub fn row(
    name: &str,
    value: &str,
    offer: Option<(String, Launch)>,
    launch: &Launcher,
) -> gtk::Widget {
    let line = gtk::Box::new(gtk::Orientation::Horizontal, 10);
    let text = wrapping(name, &[]);
    let spoken = if value.is_empty() {
        name.to_owned()
    } else {
        tr!("{name}: {value}", name = name, value = value)
    };
    text.set_hexpand(true);
    line.append(&text);
    let Some((verb, wanted)) = offer else {
        line.append(&label(value, &["numeric"]));
        let stop = gtk::Frame::builder()
            .child(&line)
            .css_classes(["line"])
            .focusable(true);
        let stop = stop.accessible_role(gtk::AccessibleRole::Group).build();
        set_name(&stop, &spoken);
        return stop.upcast();
    };
    let button = gtk::Button::builder()
        .child(&gtk::Label::new(Some(&verb)))
        .build();
    button.set_valign(gtk::Align::Center);
    set_name(&button, &list([spoken, verb]));
    let wanted = std::cell::Cell::new(Some(wanted));
    let launch = launch.clone();
    button.connect_clicked(move |_| {
        if let Some(wanted) = wanted.take() {
            launch(wanted);
        }
    });
    line.append(&button);
    if !value.is_empty() {
        line.append(&label(value, &["numeric"]));
    }
    line.upcast()
}

pub fn wrapping(text: &str, classes: &[&str]) -> gtk::Label {
    let label = label(text, classes);
    label.set_wrap(true);
    label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
    label
}
