//! The rules, as examples and as properties.
