//! The records window.
