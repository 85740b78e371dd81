//! Parts that any window needs. None of them knows of a game in progress.

pub mod actions;
pub mod appearance;
pub mod art;
pub mod breakpoints;
pub mod builder;
pub mod counters;
pub mod dialogs;
pub mod input;
pub mod keycaps;
pub mod keymap;
pub mod layouts;
pub mod lazy_list;
pub mod listeners;
pub mod menu_focus;
pub mod menus;
pub mod resources;
pub mod screen;
pub mod sound;
pub mod spoken;
pub mod task;
pub mod visibility;
pub mod voice;
