//! Using the widgets with the pointer and the keyboard. Each call returns once the program has
//! handled its events.

use super::bus::Object;
use super::{App, Button, Picture, Point, Rect, State, Widget};

const TEXTS: [&str; 2] = ["label", "heading"];
const ENTRIES: [&str; 4] = ["text box", "text", "entry", "spin button"];

/// A window over the main one.
#[derive(Debug)]
pub struct Dialog {
    /// The names of all its widgets, a line each.
    pub text: String,
    pub is_modal: bool,
}

impl App {
    /// Where a widget is on the screen, once it has been laid out.
    #[track_caller]
    pub fn place(&self, widget: &Widget) -> Rect {
        self.wait_for(&format!("{:?} to be laid out", widget.name), || {
            self.steady_place(widget)
        })
    }

    fn steady_place(&self, widget: &Widget) -> Option<Rect> {
        let before = self.place_now(widget);
        self.settle();
        self.place_now(widget).filter(|&now| Some(now) == before)
    }

    /// Where a widget is on the screen, for a caller who knows that nothing is moving.
    pub fn place_now(&self, widget: &Widget) -> Option<Rect> {
        let within = self.extents(&widget.object)?;
        let (x, y) = self.origin(widget.window())?;
        (within.width > 0 && within.height > 0).then_some(Rect {
            x: x + within.x * self.scale,
            y: y + within.y * self.scale,
            width: within.width * self.scale,
            height: within.height * self.scale,
        })
    }

    /// GTK 4 tells positions only within a window, so find the X window that looks like this one.
    fn origin(&self, window: &Object) -> Option<Point> {
        let display = &self.desktop.display;
        let inner = self.extents(window)?;
        let (width, height) = (inner.width * self.scale, inner.height * self.scale);
        let places = self.windows().into_iter().filter_map(|w| display.place(w));
        let outer = places
            .rev()
            .min_by_key(|outer| outer.width.abs_diff(width) + outer.height.abs_diff(height))?;
        Some((
            outer.x + (outer.width - width) / 2 - inner.x * self.scale,
            outer.y + (outer.height - height) / 2 - inner.y * self.scale,
        ))
    }

    /// Where the widget of this name is on the screen: a control, rather than its caption.
    #[track_caller]
    pub fn locate(&self, pattern: &str) -> Rect {
        self.wait_for(&format!("a widget named {pattern:?} on the screen"), || {
            let named = self.all(pattern);
            let is_control = |widget: &&Widget| !TEXTS.contains(&&*self.role(widget));
            self.steady_place(named.iter().find(is_control).or(named.first())?)
        })
    }

    #[track_caller]
    pub fn click(&self, pattern: &str) {
        self.click_with(Button::Left, pattern);
    }

    #[track_caller]
    pub fn click_with(&self, button: Button, pattern: &str) {
        self.click_at(button, self.locate(pattern).centre());
    }

    pub fn click_at(&self, button: Button, at: Point) {
        self.desktop.display.click(button, at);
        self.sync();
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

    /// Replaces the text of the entry or spin button with this name.
    #[track_caller]
    pub fn fill(&self, pattern: &str, text: &str) {
        let entry = self.wait_for(&format!("an entry named {pattern:?}"), || {
            let mut named = self.all(pattern).into_iter();
            named.find(|widget| ENTRIES.contains(&&*self.role(widget)))
        });
        let place = self.place(&entry);
        self.click_at(Button::Left, (place.x + 4, place.centre().1));
        self.key("ctrl+a BackSpace");
        self.type_text(text);
    }

    /// Clicks a menu's title, then walks to each further item with the arrow keys and takes it.
    #[track_caller]
    pub fn menu(&self, path: &[&str]) {
        let (title, items) = path.split_first().expect("a menu's title");
        self.click(title);
        for item in items {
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
        }
        self.settle();
    }

    /// Waits for a window over the main one with these words in it.
    #[track_caller]
    pub fn dialog(&self, words: &str) -> Dialog {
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
