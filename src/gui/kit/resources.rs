//! The files that are built into the binary.

use std::sync::Once;

use gtk::gio;

/// A built-in text file, such as `art/flag.svg` or `ui/window.ui`. Needs no display.
pub fn text(name: &str) -> String {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        gio::resources_register_include!("facedown.gresource").expect("a valid resource")
    });
    let bytes =
        gio::resources_lookup_data(&format!("/facedown/{name}"), gio::ResourceLookupFlags::NONE)
            .unwrap_or_else(|_| panic!("{name} is built in"));
    String::from_utf8_lossy(&bytes).into_owned()
}
