//! Moving about a board: the cursor, its keys, and zoom.

use std::time::Duration;

use gtk::gdk::{Key, ModifierType};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::geometry::{Axis, Geometry};
use super::grid::Grid;
use crate::base::grid::Pos;
use crate::gui::kit::builder::set_class;
use crate::gui::kit::task;
use crate::play::preferences::CellSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

impl Grid {
    pub fn cursor(&self) -> Pos {
        self.imp().cursor.get()
    }

    fn set_cursor(&self, at: Pos) {
        if at != self.cursor() {
            self.drop_note();
            self.imp().cursor.set(at);
            self.follow_cursor();
            if self.is_sparse() {
                self.queue_allocate();
            }
        }
    }

    /// Takes the last announcement off the cursor's cell.
    pub fn drop_note(&self) {
        if let Some(cell) = self.cell(self.cursor()) {
            cell.set_note("");
        }
    }

    /// Moves the cursor and the focus to a cell in view. The ring shows for the keyboard only.
    pub fn point_at(&self, at: Pos, ring: bool) {
        self.set_cursor(at);
        set_class(self, "keyboard", ring);
        set_class(self, "pointer", !ring);
        if ring || !self.holds_focus() {
            self.grab_focus();
            return;
        }
        // With no ring nobody sees the focus move, so the frame need not wait for that.
        let drawn = task::idle(Duration::ZERO);
        self.imp().focusing.run(self, drawn, |grid, ()| {
            if grid.holds_focus() {
                grid.grab_focus();
            }
        });
    }

    /// Scrolls as little as it takes to show a cell, which becomes the cursor.
    pub fn reveal(&self, at: Pos) {
        let had_focus = self.holds_focus();
        let Geometry { x, y } = self.geometry();
        self.set_cursor(at);
        self.scroll_to(x.scroll_to_show(at.x), y.scroll_to_show(at.y));
        self.set_cursor(at);
        if let Some(cell) = self.cell(at) {
            cell.flush_name();
        }
        if had_focus {
            self.grab_focus();
        }
    }

    /// Moves the cells by this many pixels, as far as the board reaches.
    pub fn pan(&self, right: f64, down: f64) {
        let Geometry { x, y } = self.geometry();
        self.scroll_to(
            x.scroll() - right.round() as i32,
            y.scroll() - down.round() as i32,
        );
    }

    fn scroll_to(&self, x: i32, y: i32) {
        self.imp().arranging.set(true);
        let moved =
            [(self.hadjustment(), x), (self.vadjustment(), y)].map(|(adjustment, value)| {
                adjustment.is_some_and(|adjustment| {
                    let before = adjustment.value();
                    adjustment.set_value(value.into());
                    adjustment.value() != before
                })
            });
        self.imp().arranging.set(false);
        if moved.contains(&true) {
            self.rearrange();
        }
    }

    pub fn set_cell_size(&self, size: CellSize) {
        if self.imp().cell_size.replace(size) != size {
            self.rearrange();
            self.queue_resize();
        }
    }

    /// Zooms about a place in the viewport, or else about the cursor.
    pub fn zoom(&self, zoom: Zoom, about: Option<(f64, f64)>) {
        let Geometry { x, y } = self.geometry();
        let (least, most) = CellSize::PIXELS.into_inner();
        self.imp().cell_size.set(match zoom {
            Zoom::In => CellSize::Pixels((x.cell * 5 / 4).clamp(least, most)),
            Zoom::Out => CellSize::Pixels((x.cell * 4 / 5).clamp(least, most)),
            Zoom::Fit => CellSize::Fit,
        });
        let cursor = self.cursor();
        let middle = |axis: Axis, index: u8| f64::from(axis.edge(index.into()) + axis.cell / 2);
        let about = about.unwrap_or((middle(x, cursor.x), middle(y, cursor.y)));
        self.rearrange();
        let new = self.geometry();
        let keeping = |old: Axis, new: Axis, pixel: f64| {
            ((pixel - f64::from(old.edge(0))) * f64::from(new.cell) / f64::from(old.cell) - pixel)
                as i32
        };
        self.imp().cursor.set(cursor);
        self.scroll_to(keeping(x, new.x, about.0), keeping(y, new.y, about.1));
        self.rearrange();
        self.queue_resize();
    }

    /// Where a key takes the cursor, if it is one that moves it.
    pub fn destination(&self, key: Key, modifiers: ModifierType) -> Option<Pos> {
        let Geometry { x: across, y: down } = self.geometry();
        let x = i32::from(self.cursor().x);
        let y = i32::from(self.cursor().y);
        let page = (down.viewport / down.cell - 1).max(1);
        let far = modifiers.intersects(ModifierType::CONTROL_MASK | ModifierType::META_MASK);
        let (x, y) = match key {
            Key::Left | Key::KP_Left => (x - 1, y),
            Key::Right | Key::KP_Right => (x + 1, y),
            Key::Up | Key::KP_Up => (x, y - 1),
            Key::Down | Key::KP_Down => (x, y + 1),
            Key::Home | Key::KP_Home => (0, if far { 0 } else { y }),
            Key::End | Key::KP_End => (across.cells, if far { down.cells } else { y }),
            Key::Page_Up | Key::KP_Page_Up => (x, y - page),
            Key::Page_Down | Key::KP_Page_Down => (x, y + page),
            _ => return None,
        };
        Some(Pos::new(
            x.clamp(0, across.cells - 1) as u8,
            y.clamp(0, down.cells - 1) as u8,
        ))
    }
}
