//! The end of a game: its place in the records, its panel in the left frame, and its dialog.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::scene::Scene;
use super::{Session, Update};
use crate::base::game::Summary;
use crate::gui::kit::actions::Binding;
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::{layout, set_class, show_text};
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::input;
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::task::{Task, idle};
use crate::i18n::tr;
use crate::store::{Pending, Standing};

/// Long enough for the next frame to have begun.
const LAST_FRAME: Duration = Duration::from_millis(30);

/// A game that has been filed.
#[derive(Clone)]
pub struct Finished {
    pub summary: Summary,
    pub standing: Standing,
}

/// A button of the end dialog. Each one closes it.
pub struct Offer {
    pub symbol: &'static str,
    pub label: String,
    pub action: Option<Binding>,
}

impl Offer {
    pub fn new(symbol: &'static str, label: String, action: &Binding) -> Self {
        Self {
            symbol,
            label,
            action: Some(action.clone()),
        }
    }

    pub fn see_the_board() -> Self {
        Self {
            symbol: "board",
            label: tr!("See the Board"),
            action: None,
        }
    }
}

/// What is said at the end of a game.
pub struct Ending {
    pub heading: String,
    /// The time, the moves and any record. It may be empty.
    pub sentence: String,
    pub picture: Picture,
    /// Goes below the dialog's text.
    pub stars: Option<gtk::Widget>,
    /// The buttons before Play Again. One whose action is disabled is left out.
    pub offers: [Offer; 2],
    /// The action of Play Again.
    pub again: Binding,
    /// Without a dialog, the left frame alone has the result.
    pub has_dialog: bool,
}

layout! {
    struct ResultLayout = "result" {
        result: gtk::Box,
        heading: gtk::Label,
        sentence: gtk::Label,
    }
}

pub struct EndScreen {
    ui: ResultLayout,
    filing: Task,
    /// The game has ended, and its dialog is yet to come.
    is_due: Cell<bool>,
    had_dialog: Cell<bool>,
    dialog: glib::WeakRef<gtk::MessageDialog>,
    again: RefCell<Option<Binding>>,
}

impl Default for EndScreen {
    fn default() -> Self {
        Self {
            ui: ResultLayout::load(),
            filing: Task::default(),
            is_due: Cell::default(),
            had_dialog: Cell::default(),
            dialog: glib::WeakRef::default(),
            again: RefCell::default(),
        }
    }
}

impl EndScreen {
    pub fn panel(&self) -> &gtk::Box {
        &self.ui.result
    }

    fn open_dialog(&self) -> Option<gtk::MessageDialog> {
        self.dialog.upgrade().filter(WidgetExt::is_realized)
    }
}

impl<S: Scene> Session<S> {
    /// The panel that shows while the game is over, for a game to add its figures to.
    pub fn result_panel(&self) -> &gtk::Box {
        self.ending.panel()
    }

    pub(super) fn conclude(self: &Rc<Self>, summary: Summary, standing: Pending<Standing>) {
        let standing = async move {
            // A dialog takes a while to make, and the last move is to be seen first.
            idle(LAST_FRAME).await;
            standing.await
        };
        self.fetch_days();
        self.ending.is_due.set(true);
        self.ending.filing.run(self, standing, |session, standing| {
            session.best.set(standing.best);
            session.refresh();
            if standing.is_record {
                session.scene.board().celebrate_record();
            }
            session
                .updates
                .emit(&Update::Ended(Finished { summary, standing }));
        });
    }

    /// Shows the result in the left frame, and in a dialog unless the player has turned away.
    pub fn show_ending(&self, finished: &Finished, ending: Ending) {
        let screen = &self.ending;
        screen.ui.heading.set_text(&ending.heading);
        show_text(&screen.ui.sentence, &ending.sentence);
        set_class(&screen.ui.result, "record", finished.standing.is_record);
        screen.ui.result.set_visible(true);
        let again = self.daily_again().unwrap_or(ending.again);
        screen.again.replace(Some(again.clone()));
        let has_dialog = screen.is_due.take() && ending.has_dialog;
        screen.had_dialog.set(has_dialog);
        let board = self.scene.board();
        if !board.widget().is_mapped() {
            return;
        }
        // A voice would run on from a heading that has no full stop.
        let is_open = ending.heading.ends_with(char::is_alphanumeric);
        let stop = if is_open { "." } else { "" };
        let result = format!("{}{stop} {}", ending.heading, ending.sentence);
        board.announce(result.trim_end());
        self.shell
            .speaker
            .read_announcement_aloud(result.trim_end());
        if !has_dialog {
            return;
        }

        let mut message = Message::new(gtk::MessageType::Info, &ending.heading, &ending.sentence);
        if let Some(stars) = &ending.stars {
            message = message.extra(stars);
        }
        let again = Offer::new("play", tr!("Play Again"), &again);
        for Offer {
            symbol,
            label,
            action,
        } in ending.offers.into_iter().chain([again])
        {
            if action.as_ref().is_none_or(|it| it.action.is_enabled()) {
                let act = move || action.iter().for_each(Binding::activate);
                message = message.picture_button(symbol, &label, act);
            }
        }
        let message = message.picture(ending.picture).unasked().not_modal();
        let dialog = message.show(&self.shell.window);
        dialog.add_css_class("ending");
        set_class(&dialog, "record", finished.standing.is_record);
        Keymap::new(&dialog).copy_from(&self.shell.keymap);
        screen.dialog.set(Some(&dialog));
    }

    /// Whether a press on the board is used up because the game has ended. One that `starts_again`
    /// does so, unless it is a stray one.
    pub(super) fn press_after_end(&self, starts_again: bool) -> bool {
        let screen = &self.ending;
        if let Some(dialog) = screen.open_dialog() {
            // The press took the keyboard from the dialog.
            dialog.present();
            return true;
        }
        let again = screen.again.borrow().clone().filter(|_| starts_again);
        let Some(again) = again else {
            return screen.is_due.get();
        };
        if screen.had_dialog.get() || input::follows_a_lull() {
            again.activate();
        }
        true
    }

    /// Closes the end dialog, or keeps it from coming. The result stays in the left frame.
    pub fn dismiss_ending(&self) {
        self.ending.is_due.set(false);
        if let Some(dialog) = self.ending.open_dialog() {
            dialog.destroy();
        }
    }

    /// A game is under way again.
    pub(super) fn clear_ending(&self) {
        self.dismiss_ending();
        self.ending.filing.cancel();
        self.ending.again.take();
        self.ending.ui.result.set_visible(false);
    }
}
