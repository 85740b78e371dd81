//! The rules of Card Table.
