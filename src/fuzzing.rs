//! Lets the targets in `.fuzz/` reach the private parsers. Only cargo-fuzz builds it.

pub use crate::games::mines::formats::Format;
pub use crate::games::mines::formats::exercise::exercise;
