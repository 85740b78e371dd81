//! Words for bad files.
