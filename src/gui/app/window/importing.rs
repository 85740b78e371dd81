//! Adding files and folders of replays to the records.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{FileChooserAction, MessageType, ResponseType};

use super::Window;
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::keymap::bind_key;
use crate::gui::kit::task::{attempt, off_thread};
use crate::i18n::tr;
use crate::play::import::{Complaint, Import};
use crate::store::Store;

/// `facedown import` names them all.
const MOST_NAMED: usize = 200;

impl Window {
    /// `what` is `Open` for files, or `SelectFolder`.
    pub(super) fn choose_import(self: &Rc<Self>, what: FileChooserAction) {
        let chooser = gtk::FileChooserNative::builder()
            .title(tr!("Import Replays"))
            .transient_for(&self.dialog_parent())
            .action(what)
            .select_multiple(true)
            .build();
        let paths = dialogs::choose_several(chooser, self.shell.settings.clone());
        self.importing.run(self, paths, |this, paths| {
            if !paths.is_empty() {
                this.import(paths);
            }
        });
    }

    fn import(self: &Rc<Self>, paths: Vec<PathBuf>) {
        let bar = gtk::ProgressBar::new();
        let is_stopped = Rc::new(Cell::new(false));
        let heading = tr!("Import Replays");
        let stop = is_stopped.clone();
        bar.update_property(&[gtk::accessible::Property::Label(&heading)]);
        let dialog = Message::new(MessageType::Other, &heading, "")
            .extra(&bar)
            .button(&tr!("Cancel"), move || stop.set(true))
            .show(&self.shell.window);
        // Only the player stops an import, and not a second launch that closes all dialogs.
        dialog.set_deletable(false);
        dialog.connect_close_request(|_| glib::Propagation::Stop);
        bind_key(&dialog, "Escape", |dialog| {
            dialog.response(ResponseType::Other(0))
        });
        let goes_on = move |(done, all): (usize, usize)| {
            bar.set_fraction(done as f64 / all as f64);
            bar.set_text(Some(&tr!("{part} of {whole}", part = done, whole = all)));
            bar.set_show_text(true);
            !is_stopped.get()
        };
        let work = work(paths, self.shell.store.clone(), goes_on);
        self.importing.run(self, work, move |this, result| {
            dialog.destroy();
            this.records_changed();
            match result {
                Ok((import, complaints)) => report(&import, complaints).show(&this.dialog_parent()),
                Err(cause) => {
                    Message::new(MessageType::Error, &heading, &cause).show(&this.dialog_parent())
                }
            };
        });
    }
}

async fn work(
    paths: Vec<PathBuf>,
    store: Store,
    goes_on: impl Fn((usize, usize)) -> bool,
) -> Result<(Import, Vec<Complaint>), String> {
    let player = store.current_player().await;
    let found = off_thread((), move |()| Import::new(&paths, player)).await;
    let mut import = found.map_err(|crash| crash.to_string())?;
    let mut complaints = Vec::new();
    while !import.is_finished() && goes_on(import.progress()) {
        let store = store.clone();
        let step = move |(): &()| import.step(&store).map(|more| (import, more));
        let (stepped, more) = attempt((), step).await?;
        import = stepped;
        complaints.extend(more);
    }
    Ok((import, complaints))
}

fn report(import: &Import, mut complaints: Vec<Complaint>) -> Message {
    let message = Message::new(MessageType::Info, &tr!("Import Replays"), &import.text()).unasked();
    if complaints.is_empty() {
        return message;
    }
    complaints.sort_by_key(|complaint| !complaint.is_error);
    let more = (complaints.len() > MOST_NAMED).then_some("…");
    let named = complaints
        .iter()
        .take(MOST_NAMED)
        .map(|it| it.text.as_str());
    let label = gtk::Label::builder()
        .label(named.chain(more).collect::<Vec<_>>().join("\n\n"))
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .max_width_chars(48)
        .xalign(0.0)
        .yalign(0.0)
        .build();
    let list = gtk::ScrolledWindow::builder()
        .child(&label)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .min_content_height(140)
        .build();
    message.extra(&list)
}
