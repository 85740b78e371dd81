//! Soft sounds.
