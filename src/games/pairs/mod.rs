//! Animal Pairs.

pub mod formats;
pub mod preferences;
pub mod rules;
pub mod text;
