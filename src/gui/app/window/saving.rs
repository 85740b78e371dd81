//! The truth about what is saved: the banner, the ways out, and backups.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use async_channel::Receiver;
use glib::clone;
use gtk::prelude::*;
use gtk::{FileChooserAction, MessageType};

use super::Window;
use crate::gui::kit::builder::{layout, show_text};
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::task::{Task, idle};
use crate::i18n::tr;
use crate::store::{BackupError, Notice, text};

layout! {
    struct BannerLayout = "banner" {
        banner: gtk::Label,
    }
}

pub struct Saving {
    pub banner: gtk::Label,
    /// Why the games and the settings are not being saved.
    unsaved: RefCell<[Option<String>; 2]>,
    listening: Task,
    copying: Task,
    closing: Task,
}

impl Default for Saving {
    fn default() -> Self {
        Self {
            banner: BannerLayout::load().banner,
            unsaved: RefCell::default(),
            listening: Task::default(),
            copying: Task::default(),
            closing: Task::default(),
        }
    }
}

impl Window {
    pub(super) fn watch_saving(self: &Rc<Self>, notices: Receiver<Notice>) {
        let this = self;
        self.shell.window.connect_close_request(clone!(
            #[weak]
            this,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_| {
                this.save_and_close();
                glib::Propagation::Stop
            }
        ));
        self.await_notices(notices);
    }

    /// They are told once the window is there, and those that come together share a dialog.
    fn await_notices(self: &Rc<Self>, notices: Receiver<Notice>) {
        let next = async {
            let first = notices.recv().await;
            idle(Duration::ZERO).await;
            (first, notices)
        };
        self.saving
            .listening
            .run(self, next, |this, (first, notices)| {
                let Ok(first) = first else { return };
                let mut texts = Vec::new();
                for notice in std::iter::successors(Some(first), |_| notices.try_recv().ok()) {
                    match &notice {
                        Notice::UnsavedGames(why) => this.set_unsaved(0, why.is_some(), &notice),
                        Notice::UnsavedSettings(why) => this.set_unsaved(1, why.is_some(), &notice),
                        _ => texts.push(notice.to_string()),
                    }
                }
                if !texts.is_empty() {
                    let heading = tr!("You can still play");
                    let body = texts.join("\n\n");
                    let message = Message::new(MessageType::Warning, &heading, &body);
                    message.unasked().show(&this.shell.window);
                }
                this.await_notices(notices);
            });
    }

    fn set_unsaved(&self, line: usize, is_unsaved: bool, notice: &Notice) {
        self.saving.unsaved.borrow_mut()[line] = is_unsaved.then(|| notice.to_string());
        let unsaved = self.saving.unsaved.borrow().clone();
        let lines = unsaved.into_iter().flatten().collect::<Vec<_>>();
        show_text(&self.saving.banner, &lines.join("\n"));
        if is_unsaved || lines.is_empty() {
            self.announce(&notice.to_string());
        }
    }

    pub(super) fn ask_to_exit(&self) {
        if self.saving.banner.get_visible() {
            return self.warn_of_loss();
        }
        let window = self.shell.window.clone();
        let body = tr!("A game in progress is kept, and goes on when you come back.");
        Message::new(MessageType::Warning, &tr!("Exit Facedown?"), &body)
            .button(&tr!("No"), || {})
            .button(&tr!("Yes"), move || window.close())
            .show(&self.shell.window);
    }

    /// The window stays until the disk has had the last word.
    fn save_and_close(self: &Rc<Self>) {
        self.close_sessions();
        self.remember_size();
        let games = self.shell.store.flush();
        let settings = self.shell.settings.flush();
        let is_saved = async {
            let is_saved = games.await & settings.await;
            if !is_saved {
                // The reason is on its way to the banner.
                idle(Duration::from_millis(50)).await;
            }
            is_saved
        };
        self.saving.closing.run(self, is_saved, |this, is_saved| {
            if is_saved {
                this.shell.window.destroy();
            } else {
                this.shell.close_dialogs();
                this.warn_of_loss();
            }
        });
    }

    /// Enter, like Escape, loses nothing.
    fn warn_of_loss(&self) {
        let window = self.shell.window.clone();
        let loss = tr!("What has not been saved will be lost.");
        let body = format!("{}\n\n{loss}", self.saving.banner.text());
        Message::new(MessageType::Warning, &tr!("Exit without saving?"), &body)
            .button(&tr!("Exit Anyway"), move || window.destroy())
            .button(&tr!("Cancel"), || {})
            .show(&self.shell.window);
    }

    pub(super) fn back_up(self: &Rc<Self>) {
        let chooser = self.chooser(&tr!("Back Up Records"), FileChooserAction::Save);
        let today = jiff::Zoned::now().date();
        chooser.set_current_name(&format!("facedown-backup-{today}.sqlite"));
        let store = self.shell.store.clone();
        self.copy(chooser, tr!("Nothing was backed up"), async move |file| {
            Some(store.back_up(file).await?.map(text::backed_up))
        });
    }

    pub(super) fn restore(self: &Rc<Self>) {
        let chooser = self.chooser(&tr!("Restore Records"), FileChooserAction::Open);
        let store = self.shell.store.clone();
        self.copy(chooser, tr!("Nothing was restored"), async move |file| {
            Some(store.restore(file).await?.map(|done| done.to_string()))
        });
    }

    fn chooser(&self, title: &str, action: FileChooserAction) -> gtk::FileChooserNative {
        gtk::FileChooserNative::new(Some(title), Some(&self.shell.window), action, None, None)
    }

    fn copy(
        self: &Rc<Self>,
        chooser: gtk::FileChooserNative,
        failure: String,
        copy: impl AsyncFnOnce(PathBuf) -> Option<Result<String, BackupError>> + 'static,
    ) {
        let title = chooser.title().unwrap_or_default();
        let file = dialogs::choose(chooser, self.shell.settings.clone());
        let done = async move { Some(copy(file.await?).await) };
        self.saving.copying.run(self, done, move |this, done| {
            let window = &this.shell.window;
            match done {
                None => {}
                Some(None) => dialogs::error(window, &failure, &text::no_home()),
                Some(Some(Err(cause))) => dialogs::error(window, &failure, &cause.to_string()),
                Some(Some(Ok(report))) => {
                    this.records_changed();
                    this.fetch_player();
                    Message::new(MessageType::Info, &title, &report).show(window);
                }
            }
        });
    }
}
