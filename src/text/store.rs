//! Words for trouble with the store.
