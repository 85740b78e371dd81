//! The window.

mod actions;
mod appearance;
mod application;
mod art;
mod board;
mod cards;
mod counters;
mod daily;
mod dialogs;
mod help;
mod listeners;
mod memory;
mod menus;
mod mines;
mod model;
mod pages;
mod pairs;
mod photos;
mod preferences;
mod records;
mod resources;
mod scene;
mod session;
mod shell;
mod sound;
mod timer;
mod ui;
mod viewer;
mod window;

pub use application::run;
