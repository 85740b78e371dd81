//! What every game is given: the window around it, the store and the settings.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use crate::gui::app::preferences::MUTED;
use crate::gui::kit::actions::{Action, bind_key};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::sound::{self, Sound};
use crate::gui::kit::task::Timer;
use crate::store::Store;
use crate::store::settings::Settings;

const TOAST_TIME: Duration = Duration::from_secs(4);

pub struct Shell {
    pub window: gtk::ApplicationWindow,
    pub store: Store,
    pub settings: Rc<Settings>,
    pub menus: Ui,
    /// Something was changed in the preferences window.
    pub preferences_changed: Listeners<()>,
    toast: gtk::Label,
    toast_timer: Timer,
    ending: Cell<Option<gtk::MessageDialog>>,
}

impl Shell {
    pub fn new(
        window: gtk::ApplicationWindow,
        toast: gtk::Label,
        store: Store,
        settings: Rc<Settings>,
    ) -> Self {
        Self {
            window,
            store,
            settings,
            menus: Ui::load("menus"),
            preferences_changed: Listeners::default(),
            toast,
            toast_timer: Timer::default(),
            ending: Cell::default(),
        }
    }

    /// Shows the dialog that ends a game. The keys for a new game work over it.
    pub fn show_ending(&self, message: Message) {
        self.dismiss_ending();
        let dialog = message.show(&self.window);
        for keys in Action::NewGame.keys() {
            let window = self.window.clone();
            bind_key(&dialog, &keys, move || {
                let offered = [Action::NewGame, Action::StartGame]
                    .map(|action| window.lookup_action(action.name()));
                offered
                    .iter()
                    .flatten()
                    .for_each(|action| action.activate(None));
            });
        }
        self.ending.set(Some(dialog));
    }

    pub fn dismiss_ending(&self) {
        self.ending.take().inspect(|dialog| dialog.destroy());
    }

    pub fn close_dialogs(&self) {
        let windows = gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|it| it.downcast::<gtk::Window>().ok());
        windows
            .filter(|it| it.transient_for().as_ref() == Some(self.window.upcast_ref()))
            .for_each(|it| it.close());
    }

    /// Shows a short note over the board for a few seconds.
    pub fn toast(&self, text: &str) {
        let toast = self.toast.clone();
        toast.set_text(text);
        toast.set_visible(true);
        self.toast_timer
            .start(TOAST_TIME, move || toast.set_visible(false));
    }

    pub fn sound(&self, sound: Sound) {
        if !self.settings.get(&MUTED) {
            sound::play(sound);
        }
    }
}
