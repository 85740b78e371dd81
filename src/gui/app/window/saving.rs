//! The banner that says when something is not being saved, and the ways to quit.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use async_channel::Receiver;
use glib::clone;
use gtk::MessageType;
use gtk::prelude::*;

use super::Window;
use crate::gui::kit::builder::{layout, show_text};
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::task::{Task, idle};
use crate::i18n::tr;
use crate::store::Notice;

layout! {
    struct BannerLayout = "banner" {
        banner: gtk::Label,
    }
}

pub struct Saving {
    pub banner: gtk::Label,
    /// Why the games and the settings are not being saved.
    unsaved: RefCell<[Option<String>; 2]>,
    is_loss_accepted: Rc<Cell<bool>>,
    listening: Task,
    pub listing: Task,
    pub copying: Task,
    closing: Task,
}

impl Default for Saving {
    fn default() -> Self {
        Self {
            banner: BannerLayout::load().banner,
            unsaved: RefCell::default(),
            listening: Task::default(),
            is_loss_accepted: Rc::default(),
            listing: Task::default(),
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
                    message.unasked().show(&this.dialog_parent());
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

    /// Keeps the window open until the store has flushed.
    fn save_and_close(self: &Rc<Self>) {
        self.close_sessions();
        self.remember_size();
        let troubles = self.shell.store.flush_all();
        let is_saved = async {
            let is_saved = troubles.await.is_empty();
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
        let is_accepted = self.saving.is_loss_accepted.clone();
        let loss = tr!("What has not been saved will be lost.");
        let body = format!("{}\n\n{loss}", self.saving.banner.text());
        Message::new(MessageType::Warning, &tr!("Exit without saving?"), &body)
            .button(&tr!("Exit Anyway"), move || {
                is_accepted.set(true);
                window.destroy();
            })
            .button(&tr!("Cancel"), || {})
            .show(&self.shell.window);
    }

    /// Saves everything, before the process ends. The error says why something is lost, unless
    /// the player has agreed to that.
    pub fn put_away(&self) -> Result<(), String> {
        self.close_sessions();
        self.remember_size();
        let troubles = self.shell.store.flush_all().wait();
        if troubles.is_empty() || self.saving.is_loss_accepted.get() {
            return Ok(());
        }
        let mut lines: Vec<_> = troubles.iter().map(Notice::to_string).collect();
        lines.push(tr!("What has not been saved will be lost."));
        Err(lines.join(" "))
    }
}
