//! What differs between Linux, Windows and macOS.

/// Readies the process, before anything is printed.
pub fn prepare() {
    #[cfg(windows)]
    join_parent_console();
}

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
