//! Gives the focus back after a menu.
//!
//! GTK leaves it on the menu's title, where Space would open the menu again. GTK 4.22 may even give
//! it to the hidden entry under the pointer, which swallows every key.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::builder::children;
use super::task::{Task, idle};

#[derive(Default)]
struct MenuFocus {
    /// The last place of the focus outside the menus.
    before: glib::WeakRef<gtk::Widget>,
    returning: Task,
}

/// `owner` tells which widget to ask when the focus is to come back to a place.
pub fn watch(window: &impl IsA<gtk::Window>, owner: fn(gtk::Widget) -> gtk::Widget) {
    let state = Rc::new(MenuFocus::default());
    window.connect_focus_widget_notify(move |window| {
        let Some(focus) = GtkWindowExt::focus(window) else {
            return;
        };
        let Some(menu) = menu_of(&focus) else {
            return state.before.set(Some(&owner(focus)));
        };
        // The menu may be about to open, and an entry's action may move the focus itself.
        let settled = idle(Duration::ZERO);
        state.returning.run(&state, settled, move |state, ()| {
            if focus.is_focus() && !menu.get_visible() {
                let before = state.before.upgrade().filter(WidgetExt::is_mapped);
                if let Some(window) = focus.root().and_downcast::<gtk::Window>() {
                    GtkWindowExt::set_focus(&window, before.as_ref());
                }
            }
        });
    });
}

/// The menu of an entry, or of a title in the menu bar.
fn menu_of(widget: &gtk::Widget) -> Option<gtk::Widget> {
    let around = widget.ancestor(gtk::PopoverMenu::static_type());
    around.or_else(|| children(widget).find(ObjectExt::is::<gtk::PopoverMenu>))
}
