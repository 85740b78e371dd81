//! What can be done in the records window, and the keys for it.

use std::io::{self, Write};
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{MessageType, ResponseType};

use super::Records;
use super::columns::describe;
use crate::base::io::write_atomically;
use crate::gui::kit::actions::actions;
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::task::attempt;
use crate::i18n::tr;
use crate::store::{Pending, Player, Record, export};

actions! {
    pub enum RecordsAction {
        Close "close" ["<Primary>w"];
        TurnPage "turn-page" ["<Control>Page_Down", "<Control>Page_Up"];
        Watch "watch" ["<Primary>e"];
        Delete "delete" ["Delete", "KP_Delete"];
        DeleteAll "delete-all" ["<Primary><Shift>Delete"];
        ExportCsv "export-csv" ["<Primary>s"];
        ExportJson "export-json" ["<Primary><Shift>s"];
    }
}

type Format = fn(&[Record], &[Player], &mut dyn Write) -> io::Result<()>;

impl Records {
    pub(super) fn add_commands(self: &Rc<Self>) {
        // The lists would take Ctrl+Page Down for themselves.
        Keymap::in_phase(&self.window, gtk::PropagationPhase::Capture)
            .offer(&self.actions.bindings);
        self.actions.connect(self, Self::act);
    }

    fn act(self: &Rc<Self>, action: RecordsAction) {
        use RecordsAction::*;
        match (action, self.history.selected()) {
            (Close, _) => self.window.close(),
            (TurnPage, _) => self.turn_page(),
            (Watch, Some(game)) => self.watch(game.id),
            (Delete, Some(game)) => self.delete(&game),
            (Watch | Delete, None) => {}
            (DeleteAll, _) => self.delete_all(),
            (ExportCsv, _) => self.export("csv", export::csv_file),
            (ExportJson, _) => self.export("jsonl", export::json),
        }
    }

    fn turn_page(&self) {
        if self.is_history_shown() {
            self.ui.pages.set_visible_child_name("overview");
            self.focus_level();
        } else {
            self.ui.pages.set_visible_child_name("history");
            self.history.go_to(self.history.position());
        }
    }

    fn delete(self: &Rc<Self>, game: &Record) {
        let id = game.id;
        let position = self.history.position();
        self.confirm(&tr!("Delete this game?"), &describe(game), move |records| {
            records.after_deleting(records.store.delete(id), move |records| {
                records.reload(move |records| records.history.go_to(position));
            });
        });
    }

    fn delete_all(self: &Rc<Self>) {
        let detail =
            tr!("The best times, streaks and replays of all three games will be gone for good.");
        self.confirm(&tr!("Delete all records?"), &detail, |records| {
            records.after_deleting(records.store.delete_all(), Self::refresh);
        });
    }

    fn after_deleting(
        self: &Rc<Self>,
        deleted: Pending<bool>,
        then: impl FnOnce(&Rc<Self>) + 'static,
    ) {
        self.working.run(self, deleted, |records, deleted| {
            if deleted {
                then(records)
            } else {
                dialogs::error(
                    &records.window,
                    &tr!("Nothing was deleted"),
                    &out_of_reach(),
                )
            }
        });
    }

    /// Enter, like Escape, deletes nothing.
    fn confirm(self: &Rc<Self>, question: &str, detail: &str, then: impl Fn(&Rc<Self>) + 'static) {
        let confirmed = glib::clone!(
            #[weak(rename_to = records)]
            self,
            move || then(&records)
        );
        let dialog = Message::new(MessageType::Question, question, detail)
            .button(&tr!("Cancel"), || {})
            .button(&tr!("Delete"), confirmed)
            .show(&self.window);
        let [cancel, delete] = [0, 1].map(ResponseType::Other);
        dialog.set_default_response(cancel);
        GtkWindowExt::set_focus(&dialog, dialog.widget_for_response(cancel).as_ref());
        if let Some(button) = dialog.widget_for_response(delete) {
            button.remove_css_class("suggested-action");
            button.add_css_class("destructive-action");
        }
    }

    /// Every game of every level, as `facedown records` prints them.
    fn export(self: &Rc<Self>, extension: &str, format: Format) {
        let chooser = gtk::FileChooserNative::builder()
            .title(tr!("Export Records"))
            .transient_for(&self.window)
            .action(gtk::FileChooserAction::Save)
            .build();
        chooser.set_current_name(&format!("facedown-records.{extension}"));
        let path = dialogs::choose(chooser, self.settings.clone());
        let store = self.store.clone();
        let written = async move {
            let path = path.await?;
            let write = move |(): &()| {
                let records = store.all_records().wait();
                let mut bytes = Vec::new();
                format(
                    &records.ok_or_else(|| io::Error::other(out_of_reach()))?,
                    &store.players().wait(),
                    &mut bytes,
                )?;
                write_atomically(&path, &bytes)
            };
            Some(attempt((), write).await)
        };
        self.working.run(&self.window, written, |window, written| {
            if let Some(Err(cause)) = written {
                dialogs::error(window, &tr!("The records were not exported"), &cause);
            }
        });
    }
}

fn out_of_reach() -> String {
    tr!("The file of games and records is locked, or the disk is full or failing.")
}
