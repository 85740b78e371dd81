//! Pictures, rendered at the size at which they are drawn.
