//! Saying something through the screen reader.

use gtk::prelude::*;

use super::grid::Grid;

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
