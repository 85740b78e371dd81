//! The sidebar stands beside the pages. In a narrow window the two take turns.

use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;

use super::Records;

/// In a window of less than this width, the sidebar is behind a button.
const NARROW: i32 = 700;

impl Records {
    pub(super) fn connect_sidebar(self: &Rc<Self>) {
        self.set_width(self.window.default_width());
        self.window.connect_realize(clone!(
            #[weak(rename_to = records)]
            self,
            move |window| {
                if let Some(surface) = window.surface() {
                    surface.connect_width_notify(clone!(
                        #[weak]
                        records,
                        move |surface| records.set_width(surface.width())
                    ));
                }
            }
        ));
        self.ui.chooser.connect_toggled(clone!(
            #[weak(rename_to = records)]
            self,
            move |chooser| {
                records.arrange();
                if chooser.is_active() {
                    records.levels.focus();
                    records.levels.reveal();
                }
            }
        ));
        self.ui.levels.connect_row_activated(clone!(
            #[weak(rename_to = chooser)]
            self.ui.chooser,
            move |_, _| {
                if chooser.is_active() {
                    chooser.grab_focus();
                    chooser.set_active(false);
                }
            }
        ));
    }

    fn set_width(&self, width: i32) {
        let is_narrow = width < NARROW;
        if self.ui.chooser.get_visible() != is_narrow {
            self.ui.chooser.set_visible(is_narrow);
            self.ui.chooser.set_active(false);
            self.arrange();
        }
    }

    fn arrange(&self) {
        let ui = &self.ui;
        let is_narrow = ui.chooser.get_visible();
        let is_choosing = ui.chooser.is_active();
        ui.sidebar.set_visible(!is_narrow || is_choosing);
        ui.sidebar.set_hexpand(is_choosing);
        ui.content.set_visible(!is_choosing);
        // The button has the level's name already.
        ui.name.set_visible(!is_narrow);
    }

    /// Gives the keyboard to the chosen level's row, or to the button that it is behind.
    pub(super) fn focus_level(&self) {
        if self.ui.sidebar.get_visible() {
            self.levels.focus();
        } else {
            self.ui.chooser.grab_focus();
        }
    }
}
