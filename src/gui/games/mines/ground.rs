//! The ground of a Minesweeper cell: rounded as usual, bevelled in the classic look, and flat
//! where there are few pixels.

use gtk::cairo;

use crate::gui::board::{Area, Brush};
use crate::gui::kit::appearance;

/// Below this many pixels, a cell has no room for a font or for an edge.
const TINY: f64 = 10.0;

pub struct Ground<'a> {
    brush: &'a Brush<'a>,
    pub area: Area,
    pub radius: f64,
}

impl<'a> Ground<'a> {
    pub fn new(brush: &'a Brush<'a>) -> Self {
        let side = brush.area.width;
        // Whole pixels keep the edges crisp. The gap is split unevenly when it is odd.
        let (gap, radius) = match side {
            ..TINY => (f64::from(side >= 4.0), 0.0),
            _ if appearance::is_classic() => (0.0, 0.0),
            _ => ((side / 18.0).round().clamp(1.0, 6.0), side * 0.14),
        };
        let start = (gap / 2.0).floor();
        let side = side - gap;
        let area = Area {
            x: start,
            y: start,
            width: side,
            height: side,
        };
        Self {
            brush,
            area,
            radius,
        }
    }

    fn is_tiny(&self) -> bool {
        self.brush.area.width < TINY
    }

    /// Paints an open cell, and returns the room on it.
    pub fn flat(&self, colour: &str) -> Area {
        let Self {
            brush,
            area,
            radius,
        } = *self;
        if self.is_tiny() {
            brush.fill(brush.area, 0.0, colour);
        } else if appearance::is_classic() {
            let line = (area.width / 24.0).round().max(1.0);
            brush.fill(area, 0.0, "cell_open_edge");
            brush.fill(
                Area {
                    x: line,
                    y: line,
                    ..area
                },
                0.0,
                colour,
            );
        } else {
            brush.fill(area, radius, colour);
            brush.outline(area, radius, 1.0, "cell_open_edge");
        }
        area
    }

    /// Paints a covered cell, and returns its top.
    pub fn raised(&self, colour: &str) -> Area {
        self.brush.fill(self.area, self.radius, colour);
        if self.is_tiny() {
            self.area
        } else if appearance::is_classic() {
            self.bevel(colour)
        } else {
            self.lip(colour)
        }
    }

    fn bevel(&self, colour: &str) -> Area {
        let Self { brush, area, .. } = *self;
        let top = area.inset((area.width / 9.0).round());
        brush.fill(area, 0.0, "bevel_shade");
        for (x, y) in [(0.0, 0.0), (area.width, 0.0), (0.0, area.height)] {
            brush.cr.line_to(x, y);
        }
        brush.use_colour("bevel_light");
        let _ = brush.cr.fill();
        brush.fill(top, 0.0, colour);
        top
    }

    /// The face of a rounded, covered cell, above its lip.
    pub fn top(&self) -> Area {
        let lip = (self.area.height / 11.0).round().max(2.0);
        Area {
            height: self.area.height - lip,
            ..self.area
        }
    }

    fn lip(&self, colour: &str) -> Area {
        let Self {
            brush,
            area,
            radius,
        } = *self;
        let top = self.top();
        // A colour multiplied by itself is a deeper shade of the same hue.
        brush.cr.set_operator(cairo::Operator::Multiply);
        brush.fill(area, radius, colour);
        brush.cr.set_operator(cairo::Operator::Over);
        brush.fill(top, radius, colour);
        let shine = cairo::LinearGradient::new(0.0, top.y, 0.0, top.y + top.height);
        shine.add_color_stop_rgba(0.0, 1.0, 1.0, 1.0, 0.2);
        shine.add_color_stop_rgba(1.0, 1.0, 1.0, 1.0, 0.0);
        brush.trace(top, radius);
        let _ = brush.cr.set_source(&shine).and_then(|()| brush.cr.fill());
        brush.outline(area, radius, 1.0, "cell_covered_edge");
        top
    }
}

/// Writes a number from 1 to 8: in a tiny cell with 3 by 5 dots, and below that as its colour.
pub fn write_number(brush: &Brush, number: u8, top: Area, colour: &str) {
    /// An octal digit for each row of dots.
    const DOTS: [u16; 8] = [
        0o26227, 0o71747, 0o71317, 0o55711, 0o74716, 0o34757, 0o71222, 0o75757,
    ];
    let side = brush.area.width;
    match side {
        ..5.0 => brush.fill(brush.area, 0.0, colour),
        ..TINY => {
            let left = ((side - 3.0) / 2.0).floor();
            let top = ((side - 5.0) / 2.0).floor();
            for dot in (0..15).filter(|dot| DOTS[usize::from(number) - 1] >> (14 - dot) & 1 == 1) {
                brush.cr.rectangle(
                    left + f64::from(dot % 3),
                    top + f64::from(dot / 3),
                    1.0,
                    1.0,
                );
            }
            brush.use_colour(colour);
            let _ = brush.cr.fill();
        }
        _ => brush.write(&number.to_string(), top, top.height * 0.68, colour),
    }
}
