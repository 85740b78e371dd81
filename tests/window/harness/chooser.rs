//! GTK's own file chooser.

use std::path::Path;
use std::time::Duration;

use glib::prelude::*;

use super::bus::text;
use super::widgets::PROPERTIES;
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
        // While it reads its folders, the chooser may close its entry, complete the path, or ignore
        // its button. Enter is no way to try again: one too many would reach the next window.
        self.wait_until("the chooser to take the path", || {
            self.wait_until_idle();
            let focus = self.focus();
            if !self.roots().contains(accept.window()) {
                return true;
            }
            let entry = focus.filter(|it| self.is_entry(it));
            match entry.and_then(|entry| self.text_of(&entry)) {
                None => self.key("ctrl+l"),
                Some(text) if text.trim_end_matches('/') != path => {
                    self.key("ctrl+a");
                    self.type_text(path);
                }
                Some(_) => {
                    self.try_to_activate(&accept);
                    self.let_pass(ACTIVATION);
                }
            }
            false
        });
    }

    fn text_of(&self, entry: &Widget) -> Option<String> {
        const TEXT: &str = "org.a11y.atspi.Text";
        let bus = &self.desktop.bus;
        let property = (TEXT, "CharacterCount").to_variant();
        let length = bus.call(&entry.object, PROPERTIES, "Get", Some(&property))?;
        let length: i32 = length.child_value(0).as_variant()?.get()?;
        let whole = (0, length).to_variant();
        let answer = bus.call(&entry.object, TEXT, "GetText", Some(&whole))?;
        Some(text(&answer.child_value(0)))
    }
}
