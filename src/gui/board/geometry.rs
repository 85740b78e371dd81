//! Where cells lie in the viewport, and which of them have a widget.

use std::ops::Range;

use crate::base::grid::{Point, Pos, Size};

/// One direction of a board, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub cells: i32,
    pub cell: i32,
    pub viewport: i32,
    scroll: i32,
}

impl Axis {
    fn new(cells: u8, cell: i32, viewport: i32, scroll: i32) -> Self {
        let cells = i32::from(cells);
        Self {
            cells,
            cell,
            viewport,
            scroll: scroll.min(cells * cell - viewport).max(0),
        }
    }

    pub fn length(self) -> i32 {
        self.cells * self.cell
    }

    pub fn scroll(self) -> i32 {
        self.scroll
    }

    /// Where a cell begins. A board smaller than the viewport is centred.
    pub fn edge(self, index: i32) -> i32 {
        (self.viewport - self.length()).max(0) / 2 - self.scroll + index * self.cell
    }

    /// The cells in view. Their number does not change while scrolling.
    pub fn window(self) -> Range<i32> {
        let count = self.cells.min(self.viewport / self.cell + 2);
        let first = (self.scroll / self.cell).min(self.cells - count);
        first..first + count
    }

    /// The nearest cell that is wholly in view, as far as any is.
    fn clamp(self, index: u8) -> u8 {
        let last = ((self.scroll + self.viewport) / self.cell - 1)
            .max(self.scroll / self.cell)
            .min(self.cells - 1);
        let first = ((self.scroll + self.cell - 1) / self.cell).min(last);
        i32::from(index).clamp(first, last) as u8
    }

    /// The least change of scroll that shows a cell, with its neighbours if there is room.
    pub fn scroll_to_show(self, index: u8) -> i32 {
        let margin = if self.viewport >= 5 * self.cell {
            self.cell
        } else {
            0
        };
        let start = i32::from(index) * self.cell;
        self.scroll
            .max(start + self.cell + margin - self.viewport)
            .min(start - margin)
    }

    /// Sixteenths of a cell from the board's edge. A hidden part of the board counts as off it.
    fn sixteenths(self, pixel: f64) -> i16 {
        let per_cell = f64::from(Point::PER_CELL);
        let place = ((pixel - f64::from(self.edge(0))) * per_cell / f64::from(self.cell)).floor();
        if pixel < 0.0 {
            place.min(-1.0) as i16
        } else if pixel >= f64::from(self.viewport) {
            place.max(f64::from(self.cells) * per_cell) as i16
        } else {
            place as i16
        }
    }

    pub fn pixel(self, sixteenths: i16) -> f64 {
        f64::from(self.edge(0))
            + f64::from(sixteenths) * f64::from(self.cell) / f64::from(Point::PER_CELL)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub x: Axis,
    pub y: Axis,
}

impl Geometry {
    pub fn new(size: Size, cell: (i32, i32), viewport: (i32, i32), scroll: (i32, i32)) -> Self {
        Self {
            x: Axis::new(size.columns(), cell.0, viewport.0, scroll.0),
            y: Axis::new(size.rows(), cell.1, viewport.1, scroll.1),
        }
    }

    /// Whether the cells in view are too small and too many to have a widget each: a frame's cost
    /// grows with the number of widgets.
    pub fn is_sparse(self) -> bool {
        self.x.cell < 20 && self.x.window().len() * self.y.window().len() > 1000
    }

    /// Whether the board is larger than the viewport.
    pub fn scrolls(self) -> bool {
        self.x.length() > self.x.viewport || self.y.length() > self.y.viewport
    }

    /// The cells in view, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.y
            .window()
            .flat_map(move |y| self.x.window().map(move |x| Pos::new(x as u8, y as u8)))
    }

    /// A cell's place among [`Self::positions`].
    pub fn slot(self, at: Pos) -> Option<usize> {
        let xs = self.x.window();
        let ys = self.y.window();
        let x = i32::from(at.x);
        let y = i32::from(at.y);
        (xs.contains(&x) && ys.contains(&y))
            .then(|| (y - ys.start) as usize * xs.len() + (x - xs.start) as usize)
    }

    pub fn nearest_in_view(self, at: Pos) -> Pos {
        Pos::new(self.x.clamp(at.x), self.y.clamp(at.y))
    }

    pub fn point(self, x: f64, y: f64) -> Point {
        Point(self.x.sixteenths(x), self.y.sixteenths(y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_board_is_centred_and_whole() {
        let geometry = Geometry::new(Size::of(9, 9), (20, 20), (380, 180), (50, 50));
        assert_eq!((geometry.x.edge(0), geometry.y.edge(0)), (100, 0));
        assert_eq!(geometry.positions().count(), 81);
        assert_eq!(geometry.point(99.5, 0.0).cell(Size::of(9, 9)), None);
        assert_eq!(
            geometry.point(100.0, 179.0).cell(Size::of(9, 9)),
            Some(Pos::new(0, 8))
        );
    }

    #[test]
    fn at_every_scroll_the_widgets_cover_the_viewport() {
        for viewport in [0, 7, 20, 399, 400, 401] {
            for scroll in -30..5200 {
                let axis = Axis::new(255, 20, viewport, scroll);
                let window = axis.window();
                assert!(
                    axis.edge(window.start) <= 0 && axis.edge(window.end) >= viewport,
                    "{axis:?}"
                );
                assert!(
                    viewport == 0 || window.contains(&i32::from(axis.clamp(128))),
                    "{axis:?}"
                );
            }
        }
    }

    #[test]
    fn a_cell_scrolled_out_of_sight_cannot_be_pointed_at() {
        let size = Size::of(255, 255);
        let geometry = Geometry::new(size, (20, 20), (400, 400), (1000, 1000));
        assert_eq!(
            geometry.point(0.0, 399.0).cell(size),
            Some(Pos::new(50, 69))
        );
        assert_eq!(geometry.point(-1.0, 0.0).cell(size), None);
        assert_eq!(geometry.point(0.0, 400.0).cell(size), None);
    }
}
