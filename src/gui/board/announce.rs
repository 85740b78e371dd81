//! Saying something through the screen reader.

use gtk::prelude::*;

use super::cell::Cell;
use super::grid::Grid;

/// Has words spoken if a window's focus is on a board, and leaves the focus where it is.
pub fn announce_at_focus(window: &impl IsA<gtk::Window>, text: &str) {
    if let Some(cell) = GtkWindowExt::focus(window).and_downcast::<Cell>() {
        cell.set_note(text);
    }
}

impl Grid {
    /// The words join the name of the cursor's cell, which takes the focus. GTK's own announcements
    /// would reach neither Orca 43 nor any screen reader on Windows or macOS.
    pub fn announce(&self, text: &str) {
        if let Some(cell) = self.cell(self.cursor()) {
            cell.set_note(text);
        }
        self.grab_focus();
    }
}
