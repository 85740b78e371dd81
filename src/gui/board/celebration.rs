//! A badge and confetti, drawn over the cells for a moment.

use std::f64::consts::{PI, TAU};

use gtk::prelude::*;
use gtk::{cairo, graphene};

use super::brush::{Area, Brush, named_colour};
use super::geometry::{Axis, Geometry};
use crate::base::grid::Pos;

const CONFETTI_COLOURS: u32 = 5;
/// Stepping by this share of a range spreads any number of things evenly over it.
const GOLDEN: f64 = 0.618_034;

#[derive(Clone, Copy)]
pub enum Occasion {
    RightAnswer(Pos),
    Record,
}

#[derive(Clone, Copy)]
pub struct Celebration {
    pub occasion: Occasion,
    /// In monotonic microseconds.
    pub start: i64,
}

/// Where a celebration is drawn, in logical pixels.
struct Burst {
    centre: (f64, f64),
    /// How far the confetti flies.
    reach: f64,
    pieces: u32,
    badge_centre: (f64, f64),
    badge_radius: f64,
}

impl Celebration {
    fn progress(self, now: i64) -> f64 {
        let micros = match self.occasion {
            Occasion::RightAnswer(_) => 900_000.0,
            Occasion::Record => 1_600_000.0,
        };
        ((now - self.start) as f64 / micros).clamp(0.0, 1.0)
    }

    pub fn is_over(self, now: i64) -> bool {
        self.progress(now) >= 1.0
    }

    fn burst(self, Geometry { x, y }: Geometry) -> Burst {
        // The badge stays in view, also at the board's edge.
        let inside = |axis: Axis, pixel: f64, radius: f64| {
            pixel.min(f64::from(axis.viewport) - radius).max(radius)
        };
        match self.occasion {
            Occasion::RightAnswer(at) => {
                let cell = f64::from(x.cell);
                let left = f64::from(x.edge(at.x.into()));
                let top = f64::from(y.edge(at.y.into()));
                let radius = (cell * 0.32).max(11.0);
                Burst {
                    centre: (left + cell / 2.0, top + cell / 2.0),
                    reach: (cell * 1.8).max(50.0),
                    pieces: 18,
                    // On the corner, where it leaves the cell's number readable.
                    badge_centre: (inside(x, left + cell, radius), inside(y, top, radius)),
                    badge_radius: radius,
                }
            }
            Occasion::Record => {
                let width = f64::from(x.viewport);
                let radius = (width * 0.06).clamp(28.0, 64.0);
                // The end dialog covers the middle.
                let centre = (width / 2.0, radius * 1.5);
                Burst {
                    centre,
                    reach: width * 0.55,
                    pieces: 70,
                    badge_centre: centre,
                    badge_radius: radius,
                }
            }
        }
    }

    pub fn draw(self, snapshot: &gtk::Snapshot, widget: &gtk::Widget, view: Geometry, now: i64) {
        let burst = self.burst(view);
        let progress = self.progress(now);
        draw_confetti(snapshot, widget, &burst, progress);

        // It pops up a little too large, rests, and shrinks away.
        let popping = (progress / 0.2).min(1.0);
        let leaving = ((1.0 - progress) / 0.12).min(1.0);
        let radius = burst.badge_radius * (popping + 0.5 * (popping * PI).sin()) * leaving;
        if radius < 1.0 {
            return;
        }
        let area = Area {
            x: burst.badge_centre.0 - radius,
            y: burst.badge_centre.1 - radius,
            width: 2.0 * radius,
            height: 2.0 * radius,
        };
        let cr = snapshot.append_cairo(&area.inset(-1.0).rect());
        let brush = Brush::new(&cr, area, widget);
        brush.fill(area, radius, "badge_mark");
        let disc = area.inset(radius * 0.12);
        match self.occasion {
            Occasion::RightAnswer(_) => {
                brush.fill(disc, disc.width / 2.0, "badge_right");
                brush.tick(area, "badge_mark");
            }
            Occasion::Record => {
                brush.fill(disc, disc.width / 2.0, "badge_record");
                trace_star(&cr, burst.badge_centre, radius * 0.68);
                brush.use_colour("badge_mark");
                let _ = cr.fill();
            }
        }
    }
}

/// Each piece is a node of its own, so that a frame redraws only the pixels near it.
fn draw_confetti(snapshot: &gtk::Snapshot, widget: &gtk::Widget, burst: &Burst, progress: f64) {
    let flown = 1.0 - (1.0 - progress).powi(3);
    let fallen = 0.7 * burst.reach * progress * progress;
    let side = ((burst.reach / 10.0).clamp(6.0, 14.0) * (1.0 - progress.powi(4))) as f32;
    for piece in 0..burst.pieces {
        let angle = f64::from(piece) * GOLDEN * TAU;
        let speed = (f64::from(piece + 4) / f64::from(burst.pieces + 4)).sqrt();
        let far = burst.reach * speed * flown;
        let x = burst.centre.0 + far * angle.cos();
        let y = burst.centre.1 + far * angle.sin() + fallen;
        let colour = format!("confetti_{}", 1 + piece % CONFETTI_COLOURS);
        snapshot.save();
        snapshot.translate(&graphene::Point::new(x as f32, y as f32));
        snapshot.rotate((angle.to_degrees() + 540.0 * speed * progress) as f32);
        snapshot.append_color(
            &named_colour(widget, &colour),
            &graphene::Rect::new(-side / 2.0, -side / 3.0, side, side / 1.5),
        );
        snapshot.restore();
    }
}

fn trace_star(cr: &cairo::Context, (x, y): (f64, f64), radius: f64) {
    cr.new_path();
    for corner in 0..10 {
        let far = if corner % 2 == 0 {
            radius
        } else {
            radius * 0.45
        };
        let angle = f64::from(corner) * TAU / 10.0;
        cr.line_to(x + far * angle.sin(), y - far * angle.cos());
    }
    cr.close_path();
}
