//! The end of a game: its place in the records, and the dialog that tells of it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::scene::Scene;
use super::{Session, Update};
use crate::base::game::{Game, Origin, Outcome, Summary};
use crate::gui::kit::actions::Binding;
use crate::gui::kit::art::Picture;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::layouts::Wrap;
use crate::gui::kit::placement;
use crate::gui::kit::task::{Task, idle};
use crate::i18n::tr;
use crate::play::daily;
use crate::store::{Pending, Standing};

/// Long enough for the next frame to have begun.
const LAST_FRAME: Duration = Duration::from_millis(30);

/// A game that has been filed.
#[derive(Clone)]
pub struct Finished {
    pub summary: Summary,
    pub standing: Standing,
    /// If it was the game of the day, the line that tells how that went.
    pub daily: Option<String>,
}

/// What the end dialog says.
pub struct Ending {
    pub heading: String,
    pub paragraphs: Vec<String>,
    pub picture: Picture,
    /// Goes below the text.
    pub extra: Option<gtk::Widget>,
    /// The action of Play Again.
    pub again: Binding,
}

#[derive(Default)]
pub struct EndDialog {
    filing: Task,
    is_due: Cell<bool>,
    shown: glib::WeakRef<gtk::MessageDialog>,
}

impl EndDialog {
    pub fn is_due(&self) -> bool {
        self.is_due.get()
    }
}

impl<S: Scene> Session<S> {
    pub(super) fn conclude(self: &Rc<Self>, summary: Summary, standing: Pending<Standing>) {
        let store = self.shell.store.clone();
        let finished = async move {
            // A dialog takes a while to make, and the last move is to be seen first.
            idle(LAST_FRAME).await;
            let standing = standing.await;
            let kind = S::Game::KIND;
            let daily = match summary.origin {
                Origin::Daily(day) => daily::result_line(kind, day, store.daily(kind, day).await),
                Origin::Dealt | Origin::Given | Origin::Imported => None,
            };
            Finished {
                summary,
                standing,
                daily,
            }
        };
        self.ending.is_due.set(true);
        self.ending.filing.run(self, finished, |session, finished| {
            session.ending.is_due.set(false);
            session.best.set(finished.standing.best);
            session.refresh();
            session.updates.emit(&Update::Ended(finished));
        });
    }

    /// Shows the end dialog beside the board, unless the player has turned to another game.
    pub fn show_ending(&self, finished: &Finished, ending: Ending) {
        let board = self.scene.board();
        if !board.widget().is_mapped() {
            return;
        }
        let Ending {
            heading,
            mut paragraphs,
            picture,
            extra,
            again,
        } = ending;
        paragraphs.extend(finished.daily.clone());
        let offers = self.offers(finished);
        let row = Wrap::new_box(8);
        row.set_margin_top(6);
        for (label, binding) in &offers {
            let name = format!("win.{}", binding.entry.name);
            row.append(
                &gtk::Button::builder()
                    .label(label)
                    .action_name(name)
                    .build(),
            );
        }
        let mut message = Message::new(gtk::MessageType::Info, &heading, &paragraphs.join("\n\n"));
        for part in extra
            .into_iter()
            .chain((!offers.is_empty()).then(|| row.upcast()))
        {
            message = message.extra(&part);
        }
        let mut bindings: Vec<_> = offers.into_iter().map(|(_, binding)| binding).collect();
        bindings.push(again.clone());
        let dialog = message
            .picture(picture)
            .unasked()
            .cancel(&tr!("See the Board"), || {})
            .button(&tr!("Play Again"), move || again.activate())
            .show(&self.shell.window);
        Keymap::new(&dialog).offer(&bindings);
        let window = dialog.upcast_ref();
        if placement::move_beside(window, board.widget(), board.cells_area()).is_none()
            && let Some(taken) = placement::centred_over(window, board.widget())
        {
            board.step_aside(taken, window);
        }
        self.ending.shown.set(Some(&dialog));
    }

    /// What else can be done with a game that has ended so.
    fn offers(&self, finished: &Finished) -> Vec<(String, Binding)> {
        let is_lost = finished.summary.outcome == Outcome::Lost;
        let offers = [
            (is_lost, tr!("Undo"), "undo"),
            (is_lost, tr!("Retry"), "again"),
            (is_lost, tr!("Review"), "watch"),
            (!is_lost, tr!("Next Size"), "next-size"),
            (finished.daily.is_some(), tr!("Copy Result"), "copy-result"),
        ];
        let offers = offers.into_iter().filter_map(|(is_apt, label, name)| {
            let binding = self.shell.keymap.find(name)?;
            (is_apt && binding.action.is_enabled()).then_some((label, binding))
        });
        offers.collect()
    }

    pub fn dismiss_ending(&self) {
        self.ending.filing.cancel();
        self.ending.is_due.set(false);
        if let Some(dialog) = self.ending.shown.upgrade() {
            self.ending.shown.set(None);
            dialog.destroy();
        }
    }
}
