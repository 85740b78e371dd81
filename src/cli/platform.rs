//! What differs between Linux, Windows and macOS.

use std::ffi::OsString;

/// Readies the process, before anything is printed.
pub fn prepare() {
    #[cfg(windows)]
    join_parent_console();
}

/// The command line. Windows' shells leave `*` and `?` to the program.
pub fn arguments() -> Vec<OsString> {
    wild::args_os().collect()
}

/// Shows a failure that could not be printed: Explorer starts a program with no standard error.
#[cfg(windows)]
pub fn show_if_no_stderr(message: &str) {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    if cfg!(feature = "gui") && std::io::stderr().as_raw_handle().is_null() {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        let text = wide(message);
        let title = wide("Facedown");
        let no_owner = std::ptr::null_mut();
        // SAFETY: both strings end in a zero, and live through the call.
        unsafe { MessageBoxW(no_owner, text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

/// Does nothing: other desktops keep a program's standard error in their log.
#[cfg(not(windows))]
pub fn show_if_no_stderr(_: &str) {}

/// A program with a window starts without a console, even when a terminal runs it.
#[cfg(windows)]
fn join_parent_console() {
    use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };

    // SAFETY: no call takes a pointer to memory, and each handle goes back where it came from.
    unsafe {
        let inherited = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .map(|stream| (stream, GetStdHandle(stream)));
        // This fails when the game is started from the desktop, where nothing needs printing.
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace a stream that was redirected to a file or a pipe.
        for (stream, handle) in inherited {
            if !handle.is_null() && handle != INVALID_HANDLE_VALUE {
                SetStdHandle(stream, handle);
            }
        }
    }
}
