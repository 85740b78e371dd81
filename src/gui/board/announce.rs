//! Saying something through the screen reader.

use std::ffi::{c_char, c_int};
use std::sync::LazyLock;

use glib::gobject_ffi::GObject;
use glib::translate::{ToGlibPtr, from_glib_full};
use gtk::ffi::GtkAccessible;
use gtk::prelude::*;

use super::grid::Grid;

const MEDIUM_PRIORITY: c_int = 1;

/// Functions that came in GTK 4.14 and 4.10.
struct Announcer {
    announce: unsafe extern "C" fn(*mut GtkAccessible, *const c_char, c_int),
    context: unsafe extern "C" fn(*mut GtkAccessible) -> *mut GObject,
}

static ANNOUNCER: LazyLock<Option<Announcer>> = LazyLock::new(|| {
    #[cfg(unix)]
    let gtk = libloading::os::unix::Library::this();
    #[cfg(windows)]
    let gtk = ["gtk-4-1.dll", "libgtk-4-1.dll"]
        .into_iter()
        .find_map(|name| libloading::os::windows::Library::open_already_loaded(name).ok())?;
    // SAFETY: the types are the functions' documented signatures, and GTK is never unloaded.
    unsafe {
        Some(Announcer {
            announce: *gtk.get(b"gtk_accessible_announce\0").ok()?,
            context: *gtk.get(b"gtk_accessible_get_at_context\0").ok()?,
        })
    }
});

/// Only GTK's AT-SPI backend announces. AccessKit's stays silent, and the one that stands in when
/// there is no bus calls a null pointer.
fn announce_through_gtk(window: &gtk::Accessible, text: &str) -> Option<()> {
    let Announcer { announce, context } = ANNOUNCER.as_ref()?;
    // SAFETY: the caller owns the context that is returned, if there is one.
    let context: Option<glib::Object> = unsafe { from_glib_full(context(window.as_ptr())) };
    (context?.type_().name() == "GtkAtSpiContext").then(|| {
        // SAFETY: both pointers live through the call, which only reads them.
        unsafe { announce(window.as_ptr(), text.to_glib_none().0, MEDIUM_PRIORITY) }
    })
}

impl Grid {
    /// Where GTK cannot announce, the words join the name of the focused cell.
    pub fn announce(&self, text: &str) {
        let announced = self
            .root()
            .and_then(|root| announce_through_gtk(root.upcast_ref(), text));
        if announced.is_none() {
            if let Some(cell) = self.cell(self.cursor()) {
                cell.set_note(text);
            }
            self.grab_focus();
        }
    }
}
