//! Saying something through the screen reader.

use gtk::prelude::*;

use super::cell::Cell;
use super::{Board, Look};
use crate::gui::kit::spoken;
use crate::i18n::{list, tr};

/// Has words spoken if a window's focus is on a board, and leaves the focus where it is.
pub fn announce_at_focus(window: &impl IsA<gtk::Window>, text: &str) {
    if let Some(cell) = GtkWindowExt::focus(window).and_downcast::<Cell>() {
        cell.set_note(text);
    }
}

impl<L: Look> Board<L> {
    /// The words join the name of the cursor's cell, or of Resume while that covers it, which takes
    /// the focus. So they must not give a face-down thing away. GTK's own announcements would
    /// reach neither Orca 43 nor any screen reader on Windows or macOS.
    pub fn announce(&self, text: &str) {
        if self.cover.get_visible() {
            self.name_resume(Some(text));
            spoken::focus_changed();
        } else if let Some(cell) = self.grid.cell(self.cursor()) {
            cell.set_note(text);
        }
        self.grab_focus();
    }

    pub(super) fn name_resume(&self, note: Option<&str>) {
        let words = [tr!("Resume")].into_iter().chain(note.map(str::to_owned));
        spoken::set_name(&self.resume, &list(words));
    }
}
