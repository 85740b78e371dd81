//! A widget right above a board's cells.

use gtk::gdk;
use gtk::prelude::*;

use super::geometry::Geometry;
use super::grid::Grid;
use super::tray::BORDER;
use super::{Board, Look};

/// A header sits on the tray and is as wide, or stays at the top while the board scrolls.
fn header_place(grid: &Grid, header: &gtk::Widget) -> gdk::Rectangle {
    let Geometry { x, y } = grid.geometry();
    let (_, least) = header.preferred_size();
    let width = (x.length() + 2 * BORDER).min(x.viewport).max(least.width());
    let top = (y.edge(0) - BORDER).max(0);
    gdk::Rectangle::new((x.viewport - width) / 2, top, width, least.height())
}

impl<L: Look> Board<L> {
    pub(super) fn place_header(&self) {
        let grid = self.grid.downgrade();
        let cover = self.cover.clone();
        self.frame.connect_get_child_position(move |_, child| {
            let grid = grid.upgrade().filter(|_| *child != cover)?;
            Some(header_place(&grid, child))
        });
    }

    /// Puts a widget right above the cells, or takes it away.
    pub fn set_header(&self, header: Option<&gtk::Widget>) {
        let old = self.header.replace(header.cloned());
        if old.as_ref() == header {
            return;
        }
        if let Some(old) = old {
            self.frame.remove_overlay(&old);
        }
        if let Some(header) = header {
            self.frame.add_overlay(header);
            header.set_visible(true);
            // Tab reaches it before the cells.
            header.insert_before(&self.frame, Some(&self.scroller));
        }
        let height = header.map_or(0, |header| header.preferred_size().1.height());
        self.scroller.set_margin_top(height);
        self.show_header();
    }

    /// The header is hidden along with the cells.
    pub(super) fn show_header(&self) {
        let header = self.header.borrow().clone();
        if let Some(header) = header {
            header.set_visible(self.scroller.get_visible());
        }
    }
}
