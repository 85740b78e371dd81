//! Using the widgets with the pointer and the keyboard. Each call returns once the program has
//! handled its events.

use std::time::Duration;

use super::{App, Button, Picture, Point, State, Widget};

const ENTRIES: [&str; 4] = ["text box", "text", "entry", "spin button"];

/// The pointer comes from this far, as a hand's does. A click that arrived in one jump, just after
/// one that began a game, could be taken for its echo.
const APPROACH: i32 = 40;

/// A window over the main one.
#[derive(Debug)]
pub struct Dialog {
    /// The names of all its widgets, a line each.
    pub text: String,
    pub is_modal: bool,
}

impl App {
    #[track_caller]
    pub fn click(&self, pattern: &str) {
        self.click_with(Button::Left, pattern);
    }

    #[track_caller]
    pub fn click_with(&self, button: Button, pattern: &str) {
        let (x, y) = self.locate(pattern).centre();
        self.desktop.display.move_pointer((x + APPROACH, y));
        // GTK keeps only the last motion of a frame.
        self.settle();
        self.click_at(button, (x, y));
    }

    pub fn click_at(&self, button: Button, at: Point) {
        self.desktop.display.click(button, at);
        self.sync();
    }

    /// The second click comes 60 ms after the first, however busy the machine is.
    pub fn double_click(&self, button: Button, at: Point) {
        let _stopped = self.stop_clock();
        self.click_at(button, at);
        self.advance(Duration::from_millis(60));
        self.click_at(button, at);
    }

    pub fn point_at(&self, at: Point) {
        self.desktop.display.move_pointer(at);
        self.sync();
    }

    pub fn press(&self, button: Button) {
        self.desktop.display.press(button);
        self.sync();
    }

    pub fn release(&self, button: Button) {
        self.desktop.display.release(button);
        self.sync();
    }

    /// Presses keys one after another, by their X names: `"F2"`, `"ctrl+z Down Down space"`.
    pub fn key(&self, keys: &str) {
        for combination in keys.split(' ') {
            self.wait_for_keyboard();
            self.desktop.display.holding(combination, || ());
            self.sync();
        }
    }

    pub fn type_text(&self, text: &str) {
        self.wait_for_keyboard();
        for character in text.chars() {
            self.desktop.display.type_character(character);
        }
        self.sync();
    }

    pub(super) fn is_entry(&self, widget: &Widget) -> bool {
        ENTRIES.contains(&&*self.role(widget))
    }

    /// Replaces the text of the entry or spin button with this name.
    #[track_caller]
    pub fn fill(&self, pattern: &str, text: &str) {
        let entry = self.wait_for(&format!("an entry named {pattern:?}"), || {
            let mut named = self.all(pattern).into_iter();
            named.find(|widget| self.is_entry(widget))
        });
        self.click_at(Button::Left, self.place(&entry).centre());
        self.key("ctrl+a BackSpace");
        self.type_text(text);
    }

    /// Clicks a menu's title, then walks to each further item with the arrow keys and takes it.
    #[track_caller]
    pub fn menu(&self, path: &[&str]) {
        let (title, items) = path.split_first().expect("a menu's title");
        self.click(title);
        for item in items {
            self.take_menu_entry(item);
        }
    }

    /// Walks to an entry of the open menu with the arrow keys, and takes it.
    #[track_caller]
    pub fn take_menu_entry(&self, item: &str) {
        self.find(item);
        self.wait_until(&format!("the arrow keys to reach {item:?}"), || {
            self.settle();
            let reached = self.focus().is_some_and(|focus| focus.is_named(item));
            if !reached {
                self.key("Down");
            }
            reached
        });
        self.key("Return");
        self.settle();
    }

    /// Goes by Tab to a control in an open popover, and presses Space.
    #[track_caller]
    pub fn choose(&self, pattern: &str) {
        self.find(pattern);
        self.wait_until(&format!("Tab to reach {pattern:?}"), || {
            self.key("Tab");
            self.settle();
            self.focus().is_some_and(|focus| focus.is_named(pattern))
        });
        self.key("space");
    }

    /// Waits for a window over the main one with these words in it, and until it takes input.
    #[track_caller]
    pub fn dialog(&self, words: &str) -> Dialog {
        let dialog = self.glimpse_dialog(words);
        self.rest();
        dialog
    }

    /// Moves the clock on so far that the next press is not ignored as accidental.
    pub fn rest(&self) {
        self.advance(Duration::from_millis(520));
    }

    #[track_caller]
    pub fn glimpse_dialog(&self, words: &str) -> Dialog {
        let pattern = format!("*{words}*");
        let dialog = self.wait_for(&format!("a dialog that says {words:?}"), || {
            self.roots().into_iter().skip(1).find_map(|root| {
                let widgets = self.read_trees(&[root]);
                let names: Vec<&str> = widgets.iter().map(|w| w.name.as_str()).collect();
                widgets
                    .iter()
                    .any(|w| w.is_named(&pattern))
                    .then(|| Dialog {
                        text: names.join("\n"),
                        is_modal: self.is(&widgets[0], State::Modal),
                    })
            })
        });
        self.settle();
        dialog
    }

    /// Answers the question that comes before a deletion.
    #[track_caller]
    pub fn confirm_deletion(&self) {
        self.focused("To go on, type “delete”.");
        self.type_text("delete");
        self.click("Delete");
    }

    pub fn has_dialog(&self) -> bool {
        self.roots().len() > 1
    }

    /// Waits until only the main window is left.
    #[track_caller]
    pub fn no_dialog(&self) {
        self.wait_until("the dialog to close", || !self.has_dialog());
        self.settle();
    }

    /// The pixels of the widget with this name.
    #[track_caller]
    pub fn picture(&self, pattern: &str) -> Picture {
        self.desktop.display.capture(self.locate(pattern))
    }
}
