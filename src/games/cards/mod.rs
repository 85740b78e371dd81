//! Card Table.

pub mod art;
pub mod preferences;
pub mod rules;
pub mod text;
