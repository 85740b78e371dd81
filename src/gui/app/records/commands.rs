//! What can be done in the records window, and the keys for it.

use std::io::{self, Write};
use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;
use gtk::{MessageType, ResponseType, gio};

use super::Records;
use super::columns::describe;
use crate::gui::kit::actions::native_keys;
use crate::gui::kit::dialogs::{self, Message};
use crate::i18n::tr;
use crate::store::{Record, export};

#[derive(Clone, Copy)]
enum Command {
    Close,
    TurnPage,
    Watch,
    Delete,
    DeleteAll,
    ExportCsv,
    ExportJson,
}

const COMMANDS: [(Command, &str, &str); 7] = [
    (Command::Close, "close", "<Primary>w"),
    (
        Command::TurnPage,
        "turn-page",
        "<Control>Page_Down|<Control>Page_Up",
    ),
    (Command::Watch, "watch", "<Primary>e"),
    (Command::Delete, "delete", "Delete|KP_Delete"),
    (Command::DeleteAll, "delete-all", "<Primary><Shift>Delete"),
    (Command::ExportCsv, "export-csv", "<Primary>s"),
    (Command::ExportJson, "export-json", "<Primary><Shift>s"),
];

type Format = fn(&[Record], &mut dyn Write) -> io::Result<()>;

impl Records {
    pub(super) fn add_commands(self: &Rc<Self>) {
        let actions = gio::SimpleActionGroup::new();
        let shortcuts = gtk::ShortcutController::new();
        shortcuts.set_propagation_phase(gtk::PropagationPhase::Capture);

        for (command, name, keys) in COMMANDS {
            let action = gio::SimpleAction::new(name, None);
            action.connect_activate(clone!(
                #[weak(rename_to = records)]
                self,
                move |_, _| {
                    glib::spawn_future_local(async move { records.obey(command).await });
                }
            ));
            actions.add_action(&action);
            shortcuts.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(&native_keys(keys)),
                Some(gtk::NamedAction::new(&format!("records.{name}"))),
            ));
        }
        self.window.insert_action_group("records", Some(&actions));
        self.window.add_controller(shortcuts);
    }

    async fn obey(&self, command: Command) {
        match (command, self.history.selected()) {
            (Command::Close, _) => self.window.close(),
            (Command::TurnPage, _) => self.turn_page(),
            (Command::Watch, Some(game)) => self.watch(game.id),
            (Command::Delete, Some(game)) => self.delete(&game).await,
            (Command::Watch | Command::Delete, None) => {}
            (Command::DeleteAll, _) => self.delete_all().await,
            (Command::ExportCsv, _) => self.export("csv", export::csv).await,
            (Command::ExportJson, _) => self.export("jsonl", export::json).await,
        }
    }

    fn turn_page(&self) {
        if self.is_history_shown() {
            self.pages.set_visible_child_name("overview");
            self.levels.focus();
        } else {
            self.pages.set_visible_child_name("history");
            self.history.go_to(self.history.position());
        }
    }

    async fn delete(&self, game: &Record) {
        if !self
            .confirm(&tr!("Delete this game?"), &describe(game))
            .await
        {
            return;
        }
        let position = self.history.position();
        if self.store.delete(game.id).await {
            self.reload().await;
            self.history.go_to(position);
        } else {
            dialogs::error(&self.window, &tr!("Nothing was deleted"), &out_of_reach());
        }
    }

    async fn delete_all(&self) {
        let detail =
            tr!("The best times, streaks and replays of all three games will be gone for good.");
        if !self.confirm(&tr!("Delete all records?"), &detail).await {
            return;
        }
        if !self.store.delete_all().await {
            dialogs::error(&self.window, &tr!("Nothing was deleted"), &out_of_reach());
        } else if let Some(level) = self.levels.chosen() {
            self.levels.show(vec![level.clone()], &level);
        }
    }

    /// Enter, like Escape, deletes nothing.
    async fn confirm(&self, question: &str, detail: &str) -> bool {
        let (sender, answer) = async_channel::bounded(1);
        let dialog = Message::new(MessageType::Question, question, detail)
            .button(&tr!("Cancel"), || {})
            .button(&tr!("Delete"), move || _ = sender.try_send(()))
            .show(&self.window);
        let [cancel, delete] = [0, 1].map(ResponseType::Other);
        dialog.set_default_response(cancel);
        GtkWindowExt::set_focus(&dialog, dialog.widget_for_response(cancel).as_ref());
        if let Some(button) = dialog.widget_for_response(delete) {
            button.remove_css_class("suggested-action");
            button.add_css_class("destructive-action");
        }
        // The sender goes with the dialog, which ends the wait if it is dismissed.
        drop(dialog);
        answer.recv().await.is_ok()
    }

    /// Every game of every level, as `facedown records` prints them.
    async fn export(&self, extension: &str, format: Format) {
        let chooser = gtk::FileChooserNative::builder()
            .title(tr!("Export Records"))
            .transient_for(&self.window)
            .action(gtk::FileChooserAction::Save)
            .build();
        chooser.set_current_name(&format!("facedown-records.{extension}"));
        if let Some(path) = dialogs::choose(chooser).await
            && let Err(cause) = self.write(&gio::File::for_path(path), format).await
        {
            dialogs::error(&self.window, &tr!("The records were not exported"), &cause);
        }
    }

    async fn write(&self, file: &gio::File, format: Format) -> Result<(), String> {
        let records = self.store.all_records();
        let bytes = gio::spawn_blocking(move || {
            let mut bytes = Vec::new();
            format(&records.wait()?, &mut bytes).ok().map(|()| bytes)
        });
        let bytes = bytes.await.ok().flatten().ok_or_else(out_of_reach)?;
        let written = file.replace_contents_future(bytes, None, false, gio::FileCreateFlags::NONE);
        written
            .await
            .map(drop)
            .map_err(|(_, error)| error.to_string())
    }
}

fn out_of_reach() -> String {
    tr!("The file of games and records is locked, or the disk is full or failing.")
}
