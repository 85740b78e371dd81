//! The preferences and their window.

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::setting::Key;
use crate::games::mines::preferences::{CLICK_CHORDS, LONG_PRESS, QUESTION_MARKS, RESULT_IN_FRAME};
use crate::gui::kit::appearance::{Appearance, SCHEME, Scheme};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs;
use crate::gui::session::shell::Shell;

pub const UNTIMED: Key<bool> = Key::new("untimed", false);
pub const MUTED: Key<bool> = Key::new("muted", false);
pub const LOCK_SIZE: Key<bool> = Key::new("lock-size", false);

/// Each has a check button whose ID is its name.
const CHECKED: [Key<bool>; 7] = [
    CLICK_CHORDS,
    QUESTION_MARKS,
    LONG_PRESS,
    RESULT_IN_FRAME,
    UNTIMED,
    MUTED,
    LOCK_SIZE,
];

pub fn present(shell: &Rc<Shell>, appearance: &Rc<Appearance>) {
    let ui = Ui::load("preferences");
    for key in CHECKED {
        let (check, shell) = (ui.get::<gtk::CheckButton>(key.name()), shell.clone());
        check.set_active(shell.settings.get(&key));
        check.connect_toggled(move |check| {
            shell.settings.set(&key, &check.is_active());
            shell.preferences_changed.tell(&());
        });
    }
    for (scheme, id) in Scheme::ALL.into_iter().zip(["system", "light", "dark"]) {
        let (choice, shell, appearance) = (
            ui.get::<gtk::CheckButton>(id),
            shell.clone(),
            appearance.clone(),
        );
        choice.set_active(shell.settings.get(&SCHEME) == scheme);
        choice.connect_toggled(move |choice| {
            if choice.is_active() {
                shell.settings.set(&SCHEME, &scheme);
                appearance.apply();
            }
        });
    }
    dialogs::present(&ui.get("window"), &shell.window);
}
