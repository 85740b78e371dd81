//! Backing up, and restoring from a backup or a snapshot.

use std::rc::Rc;

use glib::clone;
use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{FileChooserAction, MessageType};

use super::Window;
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::visibility;
use crate::i18n::dates::date_and_time;
use crate::i18n::tr;
use crate::store::{BackupError, ListedSnapshot, Reason, Restored, Snapshot, text};

layout! {
    struct RestoreLayout = "restore" {
        window: gtk::Window,
        list: gtk::Box,
        file: gtk::Button,
    }
}

layout! {
    struct SnapshotLayout = "snapshot" {
        row: gtk::Box,
        date: gtk::Label,
        about: gtk::Label,
        button: gtk::Button,
    }
}

/// `None` for a user with no home.
type Answer<T> = Option<Result<T, BackupError>>;

impl Window {
    /// Records, if that is open, or else the main window.
    pub(super) fn dialog_parent(&self) -> gtk::Window {
        let main: &gtk::Window = self.shell.window.upcast_ref();
        visibility::dialogs_over(main)
            .find(|it| it.is_visible() && !it.is::<gtk::MessageDialog>())
            .unwrap_or_else(|| main.clone())
    }

    fn chooser(&self, title: &str, action: FileChooserAction) -> gtk::FileChooserNative {
        gtk::FileChooserNative::new(Some(title), Some(&self.dialog_parent()), action, None, None)
    }

    pub(super) fn back_up(self: &Rc<Self>) {
        let title = tr!("Back Up Records");
        let chooser = self.chooser(&title, FileChooserAction::Save);
        let today = jiff::Zoned::now().date();
        chooser.set_current_name(&format!("facedown-backup-{today}.sqlite"));
        let file = dialogs::choose(chooser, self.shell.settings.clone());
        let store = self.shell.store.clone();
        let answer = async move { Some(store.back_up(file.await?).await) };
        self.saving.copying.run(self, answer, move |this, answer| {
            let failure = tr!("Nothing was backed up");
            if let Some(done) = answer.and_then(|answer| this.or_tell(answer, &failure)) {
                Message::new(MessageType::Info, &title, &done.to_string())
                    .show(&this.dialog_parent());
            }
        });
    }

    fn or_tell<T>(&self, answer: Answer<T>, failure: &str) -> Option<T> {
        let cause = match answer {
            Some(Ok(done)) => return Some(done),
            Some(Err(cause)) => cause.to_string(),
            None => text::no_home(),
        };
        dialogs::error(&self.dialog_parent(), failure, &cause);
        None
    }

    /// With no snapshot to offer, it asks for a file at once.
    pub(super) fn restore(self: &Rc<Self>) {
        let snapshots = self.shell.store.snapshots();
        self.saving.listing.run(self, snapshots, |this, snapshots| {
            if snapshots.is_empty() {
                this.restore_file();
            } else {
                this.list_snapshots(snapshots);
            }
        });
    }

    fn list_snapshots(self: &Rc<Self>, snapshots: Vec<ListedSnapshot>) {
        let RestoreLayout { window, list, file } = RestoreLayout::load();
        for listed in snapshots {
            let ui = SnapshotLayout::load();
            let is_deletion = matches!(listed.snapshot.reason, Reason::Deletion(_));
            let verb = if is_deletion {
                // Translators: a button that undoes a deletion.
                tr!("Bring Back")
            } else {
                // Translators: a button that returns the records to an earlier state.
                tr!("Roll Back")
            };
            let date = date_and_time(listed.snapshot.taken);
            let about = listed.to_string();
            ui.date.set_text(&date);
            ui.about.set_text(&about);
            ui.button.set_child(Some(&gtk::Label::new(Some(&verb))));
            ui.button
                .update_property(&[Property::Label(&format!("{verb}, {date}, {about}"))]);
            ui.button.connect_clicked(clone!(
                #[weak(rename_to = this)]
                self,
                #[weak]
                window,
                move |_| {
                    if is_deletion {
                        window.close();
                        this.bring_back(listed.snapshot.clone());
                    } else {
                        this.ask_to_go_back(&window, listed.snapshot.clone());
                    }
                }
            ));
            list.append(&ui.row);
        }
        file.connect_clicked(clone!(
            #[weak(rename_to = this)]
            self,
            #[weak]
            window,
            move |_| {
                window.close();
                this.restore_file();
            }
        ));
        GtkWindowExt::set_focus(&window, Some(&file));
        dialogs::present(&window, &self.dialog_parent());
    }

    fn bring_back(self: &Rc<Self>, snapshot: Snapshot) {
        let answer = self.shell.store.bring_back(snapshot);
        self.saving.copying.run(self, answer, Self::after_undo);
    }

    /// Shows what undoing a deletion has brought back.
    pub(super) fn after_undo(self: &Rc<Self>, is_done: bool) {
        if is_done {
            self.records_changed();
            self.fetch_player();
            let body = tr!("What was deleted is back, and everything played since is kept.");
            Message::new(MessageType::Info, &tr!("Restore Records"), &body)
                .show(&self.dialog_parent());
        } else {
            let failure = tr!("Nothing was restored");
            dialogs::error(&self.dialog_parent(), &failure, &text::out_of_reach());
        }
    }

    /// Enter, like Escape, changes nothing.
    fn ask_to_go_back(self: &Rc<Self>, list: &gtk::Window, snapshot: Snapshot) {
        let question = tr!("Roll back to {date}?", date = date_and_time(snapshot.taken));
        let body = tr!(
            "Every player’s records will be as they were then. A snapshot keeps them as they are now."
        );
        let go_back = clone!(
            #[weak(rename_to = this)]
            self,
            #[weak]
            list,
            move || {
                list.close();
                let answer = this.shell.store.restore_snapshot(snapshot.clone());
                this.saving.copying.run(&this, answer, Self::after_restore);
            }
        );
        Message::new(MessageType::Question, &question, &body)
            .button(&tr!("Roll Back"), go_back)
            .button(&tr!("Cancel"), || {})
            .show(list);
    }

    fn restore_file(self: &Rc<Self>) {
        let chooser = self.chooser(&tr!("Restore Records"), FileChooserAction::Open);
        let file = dialogs::choose(chooser, self.shell.settings.clone());
        let store = self.shell.store.clone();
        let answer = async move { Some(store.restore(file.await?).await) };
        self.saving.copying.run(self, answer, |this, answer| {
            if let Some(answer) = answer {
                this.after_restore(answer);
            }
        });
    }

    /// The games, the player and the settings may all be others now.
    fn after_restore(self: &Rc<Self>, answer: Answer<Restored>) {
        let Some(restored) = self.or_tell(answer, &tr!("Nothing was restored")) else {
            return;
        };
        self.with_fresh_pages(|| {
            if let Some(text) = &restored.settings {
                self.shell.settings.reload(text);
            }
        });
        self.appearance.apply();
        self.shell.preferences_changed.emit(&());
        Message::new(
            MessageType::Info,
            &tr!("Restore Records"),
            &restored.to_string(),
        )
        .show(&self.shell.window);
    }
}
