//! What differs between Linux, Windows and macOS.

/// Readies the process, before anything is printed.
pub fn prepare() {}
