//! A ring that closes around a held cell, to show that a long press is coming.

use std::f64::consts::{FRAC_PI_2, TAU};

use gtk::cairo;
use gtk::prelude::*;

use super::brush::{Area, Brush};
use super::geometry::Geometry;
use crate::base::grid::Pos;

/// In logical pixels. A fingertip would hide a smaller ring.
const LEAST_RADIUS: f64 = 40.0;
const WIDTH: f64 = 6.0;
/// The pale edge that sets the ring off from any cell.
const EDGE: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Countdown {
    pub at: Pos,
    /// In monotonic microseconds, like `end`.
    pub start: i64,
    pub end: i64,
}

impl Countdown {
    fn progress(self, now: i64) -> f64 {
        if self.is_over(now) {
            return 1.0;
        }
        (now - self.start) as f64 / (self.end - self.start) as f64
    }

    pub fn is_over(self, now: i64) -> bool {
        now >= self.end
    }

    pub fn draw(self, snapshot: &gtk::Snapshot, widget: &gtk::Widget, view: Geometry, now: i64) {
        let cell = f64::from(view.x.cell);
        let x = f64::from(view.x.edge(self.at.x.into())) + cell / 2.0;
        let y = f64::from(view.y.edge(self.at.y.into())) + cell / 2.0;
        let radius = (cell * 0.62).max(LEAST_RADIUS);
        let area = Area {
            x: x - radius,
            y: y - radius,
            width: 2.0 * radius,
            height: 2.0 * radius,
        };
        let cr = snapshot.append_cairo(&area.inset(-WIDTH).rect());
        let brush = Brush::new(&cr, area, widget);
        cr.set_line_cap(cairo::LineCap::Round);
        for (colour, width, share) in [
            ("badge_mark", WIDTH + 2.0 * EDGE, 1.0),
            ("accent", WIDTH, self.progress(now)),
        ] {
            brush.use_colour(colour);
            cr.set_line_width(width);
            cr.arc(x, y, radius, -FRAC_PI_2, share * TAU - FRAC_PI_2);
            let _ = cr.stroke();
        }
    }
}
