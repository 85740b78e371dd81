//! How a Minesweeper cell is painted and spoken.

use super::tile::{Tile, write_number};
use crate::games::mines::rules::Face;
use crate::gui::board::{Area, Brush, Look, Motion};
use crate::gui::kit::art::{self, Picture};
use crate::i18n::tr;

/// What the coach, a lesson or the start of a game points out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Start,
    /// A number that the reasoning rests on.
    Clue,
    Safe,
    Mine,
    /// A guess.
    Doubt,
    /// These follow only from something supposed for the sake of argument.
    SupposedSafe,
    SupposedMine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellLook {
    pub face: Face,
    pub pressed: bool,
    pub mark: Option<Mark>,
    /// The chance of a mine. 0 and 100 are for certainty alone.
    pub percent: Option<u8>,
}

impl Look for CellLook {
    fn paint(&self, brush: &Brush) {
        let side = brush.area.width;
        let ground = Tile::new(brush);
        let (tile, radius) = (ground.area, ground.radius);
        let flat = |colour| ground.flat(colour);
        let top = match self.face {
            _ if self.pressed => flat("cell_pressed"),
            Face::Covered | Face::Question => ground.raised(self.cover_colour()),
            Face::Flag | Face::WrongFlag => ground.raised("cell_flag"),
            Face::Number(_) if self.mark == Some(Mark::Clue) => flat("cell_clue"),
            Face::Number(_) => flat("cell_open"),
            Face::Mine => flat("cell_mine"),
            Face::Exploded => flat("cell_exploded"),
        };
        self.paint_face(brush, top);
        if let Some(mark) = self.mark {
            self.paint_mark(brush, mark, top);
            let width = (side / 14.0).round().max(2.0);
            brush.outline(
                tile,
                radius,
                width,
                if mark == Mark::Clue {
                    "mark_clue"
                } else {
                    "mark_target"
                },
            );
        }
    }

    fn describe(&self) -> String {
        let mark = self.mark.map(|mark| match mark {
            Mark::Start => tr!("start here"),
            Mark::Clue => tr!("clue"),
            Mark::Safe => tr!("safe"),
            Mark::Mine => tr!("must be a mine"),
            Mark::Doubt => tr!("not certain"),
            Mark::SupposedSafe => tr!("supposed safe"),
            Mark::SupposedMine => tr!("supposed to be a mine"),
        });
        let odds = self
            .percent
            .map(|percent| tr!("{percent}% chance of a mine", percent = percent));
        [Some(self.face.name()), mark, odds]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn motion_from(&self, old: &Self) -> Option<Motion> {
        let revealed = matches!(self.face, Face::Mine | Face::WrongFlag);
        (revealed && old.face != self.face).then_some(Motion::Ripple)
    }
}

impl CellLook {
    fn cover_colour(&self) -> &'static str {
        match (self.mark, self.percent) {
            (Some(Mark::Safe | Mark::Start), _) | (None, Some(0)) => "cell_safe",
            (Some(Mark::Mine), _) | (None, Some(100)) => "cell_danger",
            (None, Some(50..)) => "cell_risky",
            _ => "cell_covered",
        }
    }

    fn paint_face(&self, brush: &Brush, top: Area) {
        let picture = |picture, margin: f64| {
            let Area {
                x,
                y,
                width,
                height,
            } = top.inset(top.width * margin);
            art::paint(brush.cr, picture, x, y, width, height);
        };
        match (self.face, self.percent.filter(|_| self.mark.is_none())) {
            (Face::Number(0), _) => {}
            (Face::Number(number), _) => write_number(brush, number, top),
            (Face::Covered | Face::Question, Some(percent)) => {
                let text = if top.width < 30.0 {
                    percent.to_string()
                } else {
                    format!("{percent}%")
                };
                brush.write(
                    &text,
                    top.inset(top.width * 0.08),
                    top.height * 0.5,
                    "cell_text",
                );
            }
            (Face::Covered, None) => {}
            (Face::Question, None) => brush.write("?", top, top.height * 0.7, "cell_text"),
            (Face::Flag, _) => picture(Picture::Flag, 0.06),
            (Face::Mine, _) => picture(Picture::Mine, 0.08),
            (Face::Exploded, _) => {
                picture(Picture::Blast, 0.0);
                picture(Picture::Mine, 0.16);
            }
            (Face::WrongFlag, _) => {
                picture(Picture::Flag, 0.06);
                stroke(
                    brush,
                    top,
                    &[&[(0.2, 0.2), (0.8, 0.8)], &[(0.8, 0.2), (0.2, 0.8)]],
                    "mark_wrong",
                );
            }
        }
    }

    /// Each mark has a shape of its own, so that none is told by colour alone.
    fn paint_mark(&self, brush: &Brush, mark: Mark, top: Area) {
        match (mark, self.face) {
            (Mark::Start, Face::Covered) => {
                let dot = top.inset(top.height * 0.34);
                brush.fill(dot, dot.height / 2.0, "cell_text");
            }
            (Mark::Safe | Mark::SupposedSafe, Face::Covered) => stroke(
                brush,
                top,
                &[&[(0.28, 0.54), (0.44, 0.7), (0.73, 0.32)]],
                "cell_text",
            ),
            (Mark::Mine | Mark::SupposedMine, Face::Covered) => {
                brush.write("!", top, top.height * 0.7, "cell_text")
            }
            (Mark::Doubt, Face::Covered) => brush.write("?", top, top.height * 0.7, "cell_text"),
            _ => {}
        }
    }
}

/// Draws lines through points given as fractions of an area.
fn stroke(brush: &Brush, area: Area, lines: &[&[(f64, f64)]], colour: &str) {
    for line in lines {
        brush.cr.new_sub_path();
        for (x, y) in *line {
            (brush.cr).line_to(area.x + x * area.width, area.y + y * area.height);
        }
    }
    brush.use_colour(colour);
    brush.cr.set_line_width(area.width * 0.11);
    brush.cr.set_line_cap(gtk::cairo::LineCap::Round);
    brush.cr.set_line_join(gtk::cairo::LineJoin::Round);
    let _ = brush.cr.stroke();
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::gui::kit::resources;

    fn colour(sheet: &str, name: &str) -> [u8; 3] {
        let (_, rest) = sheet
            .split_once(&format!("@define-color {name} #"))
            .expect(name);
        [0, 2, 4].map(|at| u8::from_str_radix(&rest[at..at + 2], 16).unwrap())
    }

    /// As WCAG 2 defines it.
    fn contrast(a: [u8; 3], b: [u8; 3]) -> f64 {
        let luminance = |colour: [u8; 3]| {
            let [r, g, b] = colour.map(|it| f64::from(it) / 255.0).map(|it| match it {
                ..=0.04045 => it / 12.92,
                _ => ((it + 0.055) / 1.055).powf(2.4),
            });
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn all_eight_numbers_are_legible_and_distinct_in_every_look() {
        for sheet in
            ["light", "dark", "classic"].map(|name| resources::text(&format!("css/{name}.css")))
        {
            let numbers: HashSet<_> = (1..=8)
                .map(|number| colour(&sheet, &format!("number_{number}")))
                .collect();
            assert_eq!(numbers.len(), 8);
            for (number, ground) in numbers
                .iter()
                .flat_map(|it| ["cell_open", "cell_clue"].map(|ground| (*it, ground)))
            {
                assert!(
                    contrast(number, colour(&sheet, ground)) >= 4.5,
                    "{number:02x?} on {ground}"
                );
            }
            for ground in ["cell_covered", "cell_safe", "cell_risky", "cell_danger"] {
                assert!(
                    contrast(colour(&sheet, "cell_text"), colour(&sheet, ground)) >= 4.5,
                    "text on {ground}"
                );
            }
        }
    }
}
