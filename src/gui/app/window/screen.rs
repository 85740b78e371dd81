//! The window's place on the screen.

use gtk::gdk;
use gtk::prelude::*;

/// The largest window that leaves room for its title bar and a panel.
pub fn room(window: &gtk::ApplicationWindow) -> (i32, i32) {
    let monitors = WidgetExt::display(window).monitors();
    let screens = monitors
        .iter::<gdk::Monitor>()
        .flatten()
        .map(|monitor| monitor.geometry());
    screens
        .map(|screen| (screen.width() - 16, screen.height() - 72))
        .max()
        .unwrap_or((i32::MAX, i32::MAX))
}

pub fn is_out_of_sight(surface: &gdk::Toplevel) -> bool {
    use glib::translate::IntoGlib;
    // Wayland never says "minimised"; from GTK 4.12 on it says "suspended".
    const SUSPENDED: u32 = 1 << 16;
    let state: glib::Value = surface.property_value("state");
    // SAFETY: the property holds flags. The bindings would drop the bit that they do not know.
    let bits = unsafe { glib::gobject_ffi::g_value_get_flags(state.as_ptr()) };
    bits & (gdk::ToplevelState::MINIMIZED.into_glib() | SUSPENDED) != 0
}
