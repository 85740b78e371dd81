//! The two entries in which a pair is added or mended.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;

use super::on_click;
use crate::games::pairs::formats::{Pair, tidy};
use crate::gui::kit::builder::layout;
use crate::gui::kit::input;
use crate::gui::kit::listeners::Listeners;
use crate::i18n::tr;

layout! {
    struct EditorLayout = "decks-editor" {
        editor: gtk::Box,
        front: gtk::Entry,
        back: gtk::Entry,
        close: gtk::Button,
        remove: gtk::Button,
        save: gtk::Button,
    }
}

pub enum Edit {
    Save(Pair),
    Remove,
    Close,
}

pub struct Editor {
    ui: EditorLayout,
    /// As it was opened, with its pictures and sounds.
    pair: RefCell<Pair>,
    pub edits: Listeners<Edit>,
}

impl Editor {
    pub fn new() -> Rc<Self> {
        let editor = Rc::new(Self {
            ui: EditorLayout::load(),
            pair: RefCell::default(),
            edits: Listeners::default(),
        });
        let ui = &editor.ui;
        for entry in editor.entries() {
            entry.connect_activate(glib::clone!(
                #[weak]
                editor,
                move |_| editor.save()
            ));
        }
        on_click(&ui.save, &editor, |editor| editor.save());
        on_click(&ui.remove, &editor, |editor| editor.emit(&Edit::Remove));
        on_click(&ui.close, &editor, |editor| editor.emit(&Edit::Close));
        editor
    }

    pub fn widget(&self) -> &gtk::Box {
        &self.ui.editor
    }

    fn entries(&self) -> [&gtk::Entry; 2] {
        [&self.ui.front, &self.ui.back]
    }

    pub fn open(&self, pair: Pair, is_new: bool) {
        let ui = &self.ui;
        for (entry, cell) in self.entries().into_iter().zip(&pair) {
            entry.set_text(&cell.text);
        }
        self.pair.replace(pair);
        ui.editor.set_visible(true);
        self.focus();
        ui.remove.set_sensitive(!is_new);
        ui.save
            .set_label(&if is_new { tr!("Add") } else { tr!("Save") });
    }

    pub fn focus(&self) {
        self.ui.front.grab_focus();
    }

    /// Goes to a side that is still empty instead, if there is one.
    fn save(&self) {
        let mut pair = self.pair.borrow().clone();
        for (entry, cell) in self.entries().into_iter().zip(&mut pair) {
            let text = tidy(&entry.text());
            if text.is_empty() {
                entry.grab_focus();
                return;
            }
            cell.is_picture &= cell.text == text;
            cell.text = text;
        }
        self.emit(&Edit::Save(pair));
    }

    /// Play This Deck comes back in the place of these buttons.
    fn emit(&self, edit: &Edit) {
        input::mark_decisive();
        self.edits.emit(edit);
    }
}
