//! What every game is given: the window around it, the store and the settings.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use gtk::prelude::*;

use super::activity::{Activity, Navigator};
use super::speaking::Speaker;
use crate::gui::board;
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::sound::{self, Sound};
use crate::gui::kit::task::Task;
use crate::gui::kit::visibility;
use crate::play::Launch;
use crate::play::preferences::MUTED;
use crate::store::Store;
use crate::store::settings::Settings;

const TOAST_TIME: Duration = Duration::from_secs(4);

pub struct Shell {
    pub window: gtk::ApplicationWindow,
    pub keymap: Rc<Keymap>,
    pub store: Store,
    pub settings: Rc<Settings>,
    /// The main window, once it is built.
    pub navigator: OnceCell<Weak<dyn Navigator>>,
    /// Something was changed in the preferences window.
    pub preferences_changed: Listeners<()>,
    pub speaker: Rc<Speaker>,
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
            speaker: Speaker::new(&settings),
            settings,
            navigator: OnceCell::new(),
            preferences_changed: Listeners::default(),
            toast,
            hiding_toast: Task::default(),
        }
    }

    pub fn connect_voice(self: &Rc<Self>) {
        let problems = &self.speaker.problems;
        problems.add(self, |shell, problem| shell.toast(&problem.to_string()));
        self.preferences_changed
            .add(&self.speaker, |speaker, ()| speaker.prepare());
    }

    /// Goes to the tab that a launch is for, and carries it out there.
    pub fn launch(&self, launch: Launch) {
        self.navigate(|window| window.launch(launch));
    }

    pub fn open_replay(&self, replay: Rc<dyn Activity>) {
        self.navigate(|window| window.open_replay(replay));
    }

    pub(super) fn navigate(&self, go: impl FnOnce(Rc<dyn Navigator>)) {
        if let Some(window) = self.navigator.get().and_then(Weak::upgrade) {
            go(window);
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
        board::announce_at_focus(&self.window, text);
        self.hiding_toast
            .after(&self.toast, TOAST_TIME, |toast| toast.set_visible(false));
    }

    pub fn sound(&self, sound: Sound) {
        if !self.settings.get(&MUTED) {
            sound::play(sound);
        }
    }
}
