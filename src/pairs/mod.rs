//! The rules of Animal Pairs.
