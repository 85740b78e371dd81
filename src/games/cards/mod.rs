//! Card Table.

pub mod art;
pub mod rules;
pub mod text;
