//! Whether the player can see a widget and get at it.

use std::cell::Cell;
use std::rc::Rc;

use gtk::gdk;
use gtk::prelude::*;

use super::listeners::Listeners;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Clear,
    /// Under a dialog, or perhaps minimised where GTK cannot tell.
    Covered,
    /// In a minimised window, or in none.
    Away,
}

thread_local! {
    static CHANGED: Listeners<()> = Listeners::default();
    /// The platform's file choosers are no GTK windows.
    static CHOOSERS: Cell<u32> = const { Cell::new(0) };
}

impl Visibility {
    pub fn of(widget: &gtk::Widget) -> Self {
        let window = widget.root().and_downcast::<gtk::Window>();
        let Some(window) = window.filter(|it| widget.is_mapped() && !is_minimised(it)) else {
            return Self::Away;
        };
        let has_dialog = CHOOSERS.get() > 0 || dialogs_over(&window).any(|it| it.is_mapped());
        if has_dialog || may_be_minimised(&window) {
            Self::Covered
        } else {
            Self::Clear
        }
    }
}

pub fn dialogs_over(window: &gtk::Window) -> impl Iterator<Item = gtk::Window> {
    gtk::Window::list_toplevels()
        .into_iter()
        .filter_map(|it| it.downcast::<gtk::Window>().ok())
        .filter(move |it| it.transient_for().as_ref() == Some(window))
}

/// Calls `changed` whenever any widget's visibility may have, for as long as `owner` lives.
pub fn connect_changed<O: 'static>(owner: &Rc<O>, changed: impl Fn(&Rc<O>) + 'static) {
    CHANGED.with(|listeners| listeners.add(owner, move |owner, ()| changed(owner)));
}

/// Reports when a window comes, goes or is minimised.
pub fn watch(window: &impl IsA<gtk::Window>) {
    let window = window.as_ref();
    window.connect_map(|_| changed());
    window.connect_unmap(|_| changed());
    window.connect_realize(|window| {
        if let Some(surface) = window.surface().and_downcast::<gdk::Toplevel>() {
            surface.connect_state_notify(|_| changed());
        }
    });
}

/// Every window counts as covered while this lives.
pub struct ChooserOpen(());

impl ChooserOpen {
    pub fn new() -> Self {
        CHOOSERS.set(CHOOSERS.get() + 1);
        changed();
        Self(())
    }
}

impl Drop for ChooserOpen {
    fn drop(&mut self) {
        CHOOSERS.set(CHOOSERS.get() - 1);
        changed();
    }
}

fn changed() {
    CHANGED.with(|listeners| listeners.emit(&()));
}

/// Under Wayland, GTK before 4.12 gives no sign of minimising but the loss of the focus.
fn may_be_minimised(window: &gtk::Window) -> bool {
    let is_wayland = WidgetExt::display(window).type_().name() == "GdkWaylandDisplay";
    let surface = window.surface().and_downcast::<gdk::Toplevel>();
    let has_focus = surface.is_some_and(|it| it.state().contains(gdk::ToplevelState::FOCUSED));
    // With no keyboard, no window ever has the focus.
    let seat = WidgetExt::display(window).default_seat();
    let has_keyboard =
        seat.is_some_and(|it| it.capabilities().contains(gdk::SeatCapabilities::KEYBOARD));
    is_wayland && gtk::minor_version() < 12 && has_keyboard && !has_focus
}

fn is_minimised(window: &gtk::Window) -> bool {
    use glib::translate::IntoGlib;
    // Wayland never says "minimised"; from GTK 4.12 on it says "suspended".
    const SUSPENDED: u32 = 1 << 16;
    window.surface().is_some_and(|surface| {
        let state: glib::Value = surface.property_value("state");
        // SAFETY: the property holds flags. The bindings would drop the bit that they do not know.
        let bits = unsafe { glib::gobject_ffi::g_value_get_flags(state.as_ptr()) };
        bits & (gdk::ToplevelState::MINIMIZED.into_glib() | SUSPENDED) != 0
    })
}
