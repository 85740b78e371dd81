//! What the application bundle needs on macOS.

use std::ffi::{CString, c_char};
use std::os::unix::ffi::OsStringExt;

#[link(name = "intl")]
unsafe extern "C" {
    fn libintl_bindtextdomain(domain: *const c_char, folder: *const c_char) -> *mut c_char;
}

/// Points GTK at its translations in the bundle, if this is one. GTK itself looks only in the
/// folder that it was built for, and names that folder in `gtk::init`, so call this afterwards.
pub fn find_gtk_translations() {
    let Ok(binary) = std::env::current_exe() else {
        return;
    };
    let folder = binary.with_file_name("../share/locale");
    if folder.join("de/LC_MESSAGES/gtk40.mo").exists()
        && let Ok(folder) = CString::new(folder.into_os_string().into_vec())
    {
        // SAFETY: both strings end in a zero, and libintl copies them.
        unsafe { libintl_bindtextdomain(c"gtk40".as_ptr(), folder.as_ptr()) };
    }
}
