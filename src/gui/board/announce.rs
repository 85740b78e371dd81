//! Saying something through the screen reader.

use std::ffi::{c_char, c_int};
use std::sync::LazyLock;

use glib::translate::ToGlibPtr;
use gtk::prelude::*;

use super::grid::Grid;

type Announce = unsafe extern "C" fn(*mut gtk::ffi::GtkAccessible, *const c_char, c_int);

const MEDIUM_PRIORITY: c_int = 1;

/// `gtk_accessible_announce`, which came in GTK 4.14.
static ANNOUNCE: LazyLock<Option<Announce>> = LazyLock::new(|| {
    #[cfg(unix)]
    let gtk = libloading::os::unix::Library::this();
    #[cfg(windows)]
    let gtk = ["gtk-4-1.dll", "libgtk-4-1.dll"]
        .into_iter()
        .find_map(|name| libloading::os::windows::Library::open_already_loaded(name).ok())?;
    // SAFETY: the type is the function's documented signature, and GTK is never unloaded.
    unsafe {
        gtk.get::<Announce>(b"gtk_accessible_announce\0")
            .ok()
            .map(|symbol| *symbol)
    }
});

/// Only GTK's AT-SPI backend announces. AccessKit's stays silent, and the one that stands in when
/// there is no bus calls a null pointer. GTK registers a backend's type when it first uses it.
fn gtk_s_announce() -> Option<Announce> {
    glib::Type::from_name("GtkAtSpiContext").and(*ANNOUNCE)
}

impl Grid {
    /// Where GTK cannot announce, the words join the name of the focused cell.
    pub fn announce(&self, text: &str) {
        match (gtk_s_announce(), self.root()) {
            (Some(announce), Some(window)) => {
                let window: &gtk::Accessible = window.upcast_ref();
                // SAFETY: both pointers live through the call, which only reads them.
                unsafe {
                    announce(
                        window.to_glib_none().0,
                        text.to_glib_none().0,
                        MEDIUM_PRIORITY,
                    )
                }
            }
            _ => {
                if let Some(cell) = self.cell(self.cursor()) {
                    cell.set_note(text);
                }
                self.grab_focus();
            }
        }
    }
}
