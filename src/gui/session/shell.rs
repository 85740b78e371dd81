//! What every game is given: the window around it, the store and the settings.

use std::rc::Rc;
use std::time::Duration;

use gtk::gio;
use gtk::prelude::*;

use crate::gui::kit::builder::layout;
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::sound::{self, Sound};
use crate::gui::kit::task::Task;
use crate::gui::kit::visibility;
use crate::play::preferences::MUTED;
use crate::store::Store;
use crate::store::settings::Settings;

const TOAST_TIME: Duration = Duration::from_secs(4);

layout! {
    pub struct Menus = "menus" {
        all: gio::MenuModel,
        levels: gio::MenuModel,
    }
}

pub struct Shell {
    pub window: gtk::ApplicationWindow,
    pub keymap: Rc<Keymap>,
    pub store: Store,
    pub settings: Rc<Settings>,
    pub menus: Menus,
    /// Something was changed in the preferences window.
    pub preferences_changed: Listeners<()>,
    toast: gtk::Label,
    hiding_toast: Task,
}

impl Shell {
    pub fn new(
        window: gtk::ApplicationWindow,
        toast: gtk::Label,
        store: Store,
        settings: Rc<Settings>,
    ) -> Self {
        Self {
            keymap: Keymap::new(&window),
            window,
            store,
            settings,
            menus: Menus::load(),
            preferences_changed: Listeners::default(),
            toast,
            hiding_toast: Task::default(),
        }
    }

    pub fn close_dialogs(&self) {
        fn close_over(window: &gtk::Window) {
            for dialog in visibility::dialogs_over(window) {
                close_over(&dialog);
                dialog.close();
                // GTK 4.8 keeps a bare pointer to the parent, which may now be freed first.
                if !dialog.is_realized() {
                    dialog.set_transient_for(gtk::Window::NONE);
                }
            }
        }
        close_over(self.window.upcast_ref());
    }

    /// Shows a short note over the board for a few seconds.
    pub fn toast(&self, text: &str) {
        self.toast.set_text(text);
        self.toast.set_visible(true);
        self.hiding_toast
            .after(&self.toast, TOAST_TIME, |toast| toast.set_visible(false));
    }

    pub fn sound(&self, sound: Sound) {
        if !self.settings.get(&MUTED) {
            sound::play(sound);
        }
    }
}
