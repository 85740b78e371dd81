//! Lets the targets in `.fuzz/` reach the private parsers. Only cargo-fuzz builds it.

pub use crate::formats::Format;
pub use crate::formats::exercise::exercise;
