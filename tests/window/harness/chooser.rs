//! GTK's own file chooser.

use std::path::Path;
use std::time::Duration;

use glib::prelude::*;

use super::bus::text;
use super::{App, Widget};

/// A button that assistive technology activates is clicked a quarter of a second later.
const ACTIVATION: Duration = Duration::from_millis(500);

impl App {
    /// Waits for the chooser, and gives the button that accepts.
    #[track_caller]
    pub fn file_chooser(&self) -> Widget {
        let accept = self.wait_for("the file chooser", || {
            let mut widgets = self.widgets().into_iter();
            let is_button = |widget: &Widget| self.role(widget).contains("button");
            widgets.find(|it| it.is_named("*Cancel") && is_button(it))?;
            let accept = widgets.find(is_button)?;
            (accept.is_named("*Open") || accept.is_named("*Save")).then_some(accept)
        });
        self.settle();
        accept
    }

    /// Gives the chooser a file or folder, and waits until it has closed.
    #[track_caller]
    pub fn choose_path(&self, path: impl AsRef<Path>) {
        let path = path.as_ref().to_str().expect("a path in UTF-8");
        let accept = self.file_chooser();
        let entry = self.wait_for("the chooser's entry", || {
            let entry = self.focus().filter(|it| self.is_entry(it));
            if entry.is_none() {
                self.key("ctrl+l");
                self.settle();
            }
            entry
        });
        // The chooser completes the path by itself, and ignores its button until it has read the
        // folder. Enter is no way to try again: one too many would reach the next window.
        self.wait_until("the chooser to take the path", || {
            if self.text_of(&entry).trim_end_matches('/') == path {
                self.try_to_activate(&accept);
            } else {
                self.set_text_of(&entry, path);
            }
            self.let_pass(ACTIVATION);
            !self.roots().contains(accept.window())
        });
    }

    fn text_of(&self, entry: &Widget) -> String {
        let whole = (0, -1).to_variant();
        let bus = &self.desktop.bus;
        let answer = bus.call(&entry.object, "org.a11y.atspi.Text", "GetText", Some(&whole));
        answer.map_or_else(String::new, |answer| text(&answer.child_value(0)))
    }

    fn set_text_of(&self, entry: &Widget, text: &str) {
        self.desktop.bus.call(
            &entry.object,
            "org.a11y.atspi.EditableText",
            "SetTextContents",
            Some(&(text,).to_variant()),
        );
    }
}
