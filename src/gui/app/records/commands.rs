//! What can be done in the records window, and the keys for it.

use std::io::{self, Write};
use std::rc::Rc;

use gtk::MessageType;
use gtk::prelude::*;

use super::Records;
use super::figures::describe;
use crate::base::io::write_atomically;
use crate::gui::kit::actions::actions;
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::task::attempt;
use crate::i18n::tr;
use crate::store::text::{self, out_of_reach};
use crate::store::{Pending, Player, Record, export};

actions! {
    pub enum RecordsAction {
        Close "close" ["<Primary>w"];
        TurnPage "turn-page" ["<Control>Page_Down", "<Control>Page_Up"];
        Watch "watch" ["<Primary>e"];
        Delete "delete" ["Delete", "KP_Delete"];
        DeleteAll "delete-all" ["<Primary><Shift>Delete"];
        Undo "undo" ["<Primary>z"];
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
            (Undo, _) => self.undo(),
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
        let game = describe(game);
        let detail = move |name: &str| format!("{name}\n{game}");
        self.confirm(tr!("Delete this game?"), detail, move |records, _| {
            records.after_deleting(records.store.delete(id), move |records| {
                records.reload(move |records| records.history.go_to(position));
            });
        });
    }

    fn delete_all(self: &Rc<Self>) {
        let detail = |name: &str| {
            tr!(
                "This deletes the best times, streaks and replays of {name}, in all three games.",
                name = name
            )
        };
        self.confirm(tr!("Delete all records?"), detail, |records, name| {
            let heading = tr!("The records of {name} were deleted", name = name);
            records.after_deleting(records.store.delete_all(), move |records| {
                records.refresh();
                let undo = glib::clone!(
                    #[weak]
                    records,
                    move || records.undo()
                );
                Message::new(MessageType::Info, &heading, &text::how_to_bring_back())
                    .button(&tr!("Undo"), undo)
                    .button(&tr!("OK"), || {})
                    .show(&records.window);
            });
        });
    }

    fn undo(self: &Rc<Self>) {
        let undone = self.store.undo_deletion();
        self.working
            .run(self, undone, |records, undone| match undone {
                Some(true) => records.refresh(),
                Some(false) => {
                    let failure = tr!("Nothing was restored");
                    dialogs::error(&records.window, &failure, &out_of_reach());
                }
                None => {}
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

    /// `detail` and `then` are given the name of the player whose records these are.
    fn confirm(
        self: &Rc<Self>,
        question: String,
        detail: impl FnOnce(&str) -> String + 'static,
        then: impl Fn(&Rc<Self>, &str) + 'static,
    ) {
        let player = self.store.current_player();
        self.working.run(self, player, move |records, player| {
            let name = player.shown_name();
            let loss = detail(&name);
            let confirmed = glib::clone!(
                #[weak]
                records,
                move || then(&records, &name)
            );
            dialogs::confirm_deletion(&records.window, &question, &loss, confirmed);
        });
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
