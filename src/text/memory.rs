//! Words for the memory games.
