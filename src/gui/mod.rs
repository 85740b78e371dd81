//! The window.

mod art;
mod cards;
mod pairs;
mod photos;
mod records;
mod resources;
mod sound;
