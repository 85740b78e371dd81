//! Gives the focus back after a menu. GTK leaves it on the menu's title, where Space would open
//! the menu again, and also takes it there when the pointer passes.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use crate::gui::board;
use crate::gui::kit::builder::children;
use crate::gui::kit::task::{Task, idle};

#[derive(Default)]
struct MenuFocus {
    /// The last place of the focus outside the menu bar.
    before: glib::WeakRef<gtk::Widget>,
    returning: Task,
}

pub fn watch(window: &gtk::ApplicationWindow) {
    let state = Rc::new(MenuFocus::default());
    window.connect_focus_widget_notify(move |window| {
        let Some(focus) = GtkWindowExt::focus(window) else {
            return;
        };
        if focus.ancestor(gtk::PopoverMenuBar::static_type()).is_none() {
            return state.before.set(Some(&board::focus_owner(focus)));
        }
        // The next menu may be about to open, and an entry's action may move the focus itself.
        let settled = idle(Duration::ZERO);
        state.returning.run(&state, settled, move |state, ()| {
            let before = state.before.upgrade().filter(WidgetExt::is_mapped);
            if let Some(before) = before.filter(|_| is_closed_title(&focus) && focus.is_focus()) {
                before.grab_focus();
            }
        });
    });
}

fn is_closed_title(widget: &gtk::Widget) -> bool {
    children(widget).any(|it| it.is::<gtk::PopoverMenu>() && !it.get_visible())
}
