//! Other programs' files and game IDs.
