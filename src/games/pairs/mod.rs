//! Animal Pairs.

pub mod rules;
pub mod text;
