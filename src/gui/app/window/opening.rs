//! Files and game IDs that come by the chooser, the clipboard or a drop.

use std::ffi::OsString;
use std::rc::Rc;

use gtk::gdk;
use gtk::prelude::*;

use super::Window;
use crate::base::game::Kind;
use crate::games::mines::formats;
use crate::games::pairs::formats::is_deck_rather;
use crate::gui::kit::dialogs;
use crate::gui::kit::task::attempt;
use crate::i18n::tr;
use crate::play::Launch;

impl Window {
    pub(super) fn open(self: &Rc<Self>, what: OsString) {
        let is_deck_expected = self.front_kind() == Some(Kind::Pairs);
        let launch = attempt((), move |()| match formats::load_file_or_id(&what) {
            Ok(loaded) => Ok(Launch::Loaded(Box::new(loaded))),
            Err(_) if is_deck_rather(what.as_ref(), is_deck_expected) => {
                Ok(Launch::deck(what.into()))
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
        known.set_name(Some(&tr!("Boards and replays")));
        for extension in formats::READ_EXTENSIONS {
            known.add_suffix(extension);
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
        self.loading.run(self, text, |this, text| {
            let loaded = formats::parse_pasted(&text.ok().flatten().unwrap_or_default());
            let launch = loaded.map(|loaded| Launch::Loaded(Box::new(loaded)));
            this.take_in(launch.map_err(|error| error.to_string()));
        });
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
            move |_, dropped, _, _| dropped_launch(dropped)
                .map(|launch| this.launch(launch))
                .is_some()
        ));
        window.add_controller(target);
    }
}

fn dropped_launch(dropped: &glib::Value) -> Option<Launch> {
    let Ok(files) = dropped.get::<gdk::FileList>() else {
        return Some(Launch::Open(dropped.get::<String>().ok()?.trim().into()));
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
