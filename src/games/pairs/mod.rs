//! Animal Pairs.

pub mod preferences;
pub mod rules;
pub mod text;
