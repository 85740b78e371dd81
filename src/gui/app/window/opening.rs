//! Files, game IDs and word lists that come by the chooser, the clipboard or a drop.

use std::ffi::OsString;
use std::rc::Rc;

use gtk::gdk;
use gtk::prelude::*;

use super::Window;
use crate::base::game::Kind;
use crate::games::mines::formats;
use crate::games::pairs::formats::{self as decks, is_deck_rather};
use crate::gui::kit::dialogs;
use crate::gui::kit::task::attempt;
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::decks::Wanted;

impl Window {
    pub(super) fn open(self: &Rc<Self>, what: OsString) {
        let is_deck_expected = self.front_kind() == Some(Kind::Pairs);
        let launch = attempt((), move |()| match formats::load_file_or_id(&what) {
            Ok(loaded) => Ok(Launch::Loaded(Box::new(loaded))),
            Err(_) if is_deck_rather(what.as_ref(), is_deck_expected) => {
                Ok(Launch::deck_file(what.into()))
            }
            Err(error) => Err(error),
        });
        self.loading.run(self, launch, Self::take_in);
    }

    fn take_in(self: &Rc<Self>, launch: Result<Launch, String>) {
        match launch {
            Ok(launch) => self.launch(launch),
            Err(error) => dialogs::error(&self.shell.window, &tr!("This cannot be opened"), &error),
        }
    }

    pub(super) fn choose_file(self: &Rc<Self>) {
        let chooser = gtk::FileChooserNative::new(
            Some(&tr!("Open")),
            Some(&self.shell.window),
            gtk::FileChooserAction::Open,
            None,
            None,
        );
        let known = gtk::FileFilter::new();
        let all = gtk::FileFilter::new();
        if self.front_kind() == Some(Kind::Pairs) {
            known.set_name(Some(&tr!("Decks")));
            decks::EXTENSIONS
                .iter()
                .chain(&["txt"])
                .for_each(|it| known.add_suffix(it));
        } else {
            known.set_name(Some(&tr!("Boards and replays")));
            formats::READ_EXTENSIONS
                .iter()
                .for_each(|it| known.add_suffix(it));
        }
        all.set_name(Some(&tr!("All files")));
        all.add_pattern("*");
        chooser.add_filter(&known);
        chooser.add_filter(&all);
        let path = dialogs::choose(chooser, self.shell.settings.clone());
        self.loading.run(self, path, |this, path| {
            if let Some(path) = path {
                this.open(path.into());
            }
        });
    }

    pub(super) fn paste(self: &Rc<Self>) {
        let text = self.shell.window.clipboard().read_text_future();
        let is_deck_expected = self.front_kind() == Some(Kind::Pairs);
        let launch = async move {
            let text = String::from(text.await.ok().flatten().unwrap_or_default());
            attempt((), move |()| pasted_launch(text, is_deck_expected)).await
        };
        self.loading.run(self, launch, Self::take_in);
    }

    pub(super) fn accept_drops(self: &Rc<Self>) {
        let this = self;
        let window = &self.shell.window;
        let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
        target.set_types(&[gdk::FileList::static_type(), String::static_type()]);
        target.connect_drop(glib::clone!(
            #[weak]
            this,
            #[upgrade_or]
            false,
            move |_, dropped, _, _| dropped_launch(dropped, this.front_kind() == Some(Kind::Pairs))
                .map(|launch| this.launch(launch))
                .is_some()
        ));
        window.add_controller(target);
    }
}

/// A board, or else a word list if one `is_deck_expected`.
fn pasted_launch(text: String, is_deck_expected: bool) -> Result<Launch, String> {
    match formats::parse_pasted(&text) {
        Ok(loaded) => Ok(Launch::Loaded(Box::new(loaded))),
        Err(_) if is_deck_expected && text.trim().is_empty() => Err(tr!(
            "There is no text to paste. Copy a list of pairs first."
        )),
        Err(_) if is_deck_expected => Ok(Launch::deck(Wanted::Pasted(text))),
        Err(error) => Err(error.to_string()),
    }
}

fn dropped_launch(dropped: &glib::Value, is_deck_expected: bool) -> Option<Launch> {
    let Ok(files) = dropped.get::<gdk::FileList>() else {
        let text = dropped.get::<String>().ok()?;
        // A game ID or a link is one line.
        if is_deck_expected && text.trim().contains('\n') {
            return Some(Launch::deck(Wanted::Pasted(text)));
        }
        return Some(Launch::Open(text.trim().into()));
    };
    let file = files.files().into_iter().next()?;
    Some(match file.path() {
        Some(folder) if folder.is_dir() => Launch::Pairs {
            size: None,
            pictures: Some(folder),
            deck: None,
            seed: None,
        },
        Some(path) => Launch::Open(path.into()),
        None => Launch::Open(file.uri().as_str().into()),
    })
}
