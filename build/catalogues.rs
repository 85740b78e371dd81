//! Compiles the translations.

pub fn compile(_out: &std::path::Path) {}
