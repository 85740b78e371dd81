//! How a Minesweeper cell is painted and spoken.

use super::ground::{Ground, write_number};
use crate::games::mines::rules::Face;
use crate::games::mines::solver::{Bound, Verdict};
use crate::games::mines::text::{Letter, Mark};
use crate::gui::board::{Area, Brush, Layer, Look, Motion};
use crate::gui::kit::appearance;
use crate::gui::kit::art::{self, Picture};
use crate::i18n::{tr, trn};

const GROUP_COLOURS: u8 = 5;
const FINISHED_INK: &str = "number_finished";
/// How much shows of a mark from an earlier step.
const FAINT: f64 = 0.45;

fn group_fill(letter: Letter) -> String {
    format!("group_{}", 1 + letter.0 % GROUP_COLOURS)
}

/// The colour of a group's name in a sentence.
pub fn group_ink(letter: Letter) -> String {
    group_fill(letter) + "_ink"
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellLook {
    pub face: Face,
    pub pressed: bool,
    pub mark: Option<Mark>,
    /// What a number still needs, where that is drawn in its place.
    pub needs: Option<u8>,
    /// Its mark is from an earlier step, or with no mark its number is finished.
    pub is_faint: bool,
    /// The chance of a mine. 0 and 100 are for certainty alone.
    pub percent: Option<u8>,
    /// It touches no number, so its chance is printed beside the board.
    pub is_interior: bool,
    pub is_won: bool,
}

impl Look for CellLook {
    fn paint(&self, brush: &Brush) {
        if self.is_faint && self.mark.is_some() {
            return self.paint_faintly(brush);
        }
        let ground = Ground::new(brush);
        let tile = ground.area;
        let radius = ground.radius;
        let flat = |colour| ground.flat(colour);
        let face = self.painted_face();
        let top = match face {
            _ if self.pressed => flat("cell_pressed"),
            Face::Covered | Face::Question => ground.raised(&self.cover_colour()),
            Face::Flag | Face::WrongFlag => ground.raised("cell_flag"),
            Face::Number(_) if self.mark == Some(Mark::Safe) => flat("cell_safe"),
            Face::Number(_) if matches!(self.mark, Some(Mark::Clue(_) | Mark::Broken)) => {
                flat("cell_clue")
            }
            Face::Number(0) => flat("cell_empty"),
            Face::Number(_) => flat("cell_open"),
            Face::Mine => flat("cell_mine"),
            Face::Exploded => flat("cell_exploded"),
        };
        match (face, self.needs) {
            (Face::Number(_), _) if self.mark == Some(Mark::Safe) => brush.tick(top, "cell_text"),
            (Face::Number(number), Some(needs)) => paint_reduced(brush, number, needs, top),
            (Face::Number(number), None) if self.is_faint => {
                write_number(brush, number, top.inset(top.width * 0.1), FINISHED_INK);
            }
            _ => paint_face(brush, face, top),
        }
        match (self.mark, self.percent.filter(|_| !self.is_interior)) {
            (Some(mark), _) => {
                if face == Face::Covered {
                    paint_mark(brush, mark, top);
                }
                outline_mark(brush, mark, face, tile, radius);
            }
            (None, Some(percent)) => self.paint_percent(brush, percent, top),
            (None, None) => {}
        }
    }

    fn describe(&self) -> String {
        let mark = self.mark.map(Mark::name);
        let odds = self
            .percent
            .map(|percent| tr!("{percent}% chance of a mine", percent = percent));
        // Translators: describes a number, less the mines that are known around it.
        let needs = self
            .needs
            .map(|it| trn!("needs {n} more", "needs {n} more", it));
        // Translators: describes a number that has all its flags, and no other covered neighbour.
        let finished = (self.is_faint && mark.is_none()).then(|| tr!("finished"));
        [Some(self.face.name()), mark, needs, finished, odds]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn motion_from(&self, old: &Self) -> Option<Motion> {
        match (old.face, self.face) {
            _ if self.is_won && !old.is_won => Some(Motion::Sweep),
            // A cell that was held down is where the player looks, so it changes at once.
            (before, after) if before == after || old.pressed => None,
            (_, Face::Mine | Face::WrongFlag) => Some(Motion::Ripple),
            (_, Face::Number(_)) => Some(Motion::Uncover),
            (_, Face::Flag) => Some(Motion::Drop),
            (_, Face::Covered | Face::Question | Face::Exploded) => None,
        }
    }

    fn paint_layer(&self, brush: &Brush, layer: Layer) {
        let ground = Ground::new(brush);
        match layer {
            Layer::Ground => _ = ground.raised("cell_flag"),
            Layer::Piece => paint_face(brush, self.face, ground.top()),
            Layer::Glow => brush.tick(ground.raised("cell_won"), "badge_mark"),
        }
    }

    fn is_still() -> bool {
        appearance::is_classic()
    }
}

impl CellLook {
    fn paint_faintly(&self, brush: &Brush) {
        let strong = Self {
            is_faint: false,
            ..*self
        };
        let bare = Self {
            face: self.painted_face(),
            mark: None,
            percent: None,
            ..strong
        };
        bare.paint(brush);
        brush.cr.push_group();
        strong.paint(brush);
        let _ = brush
            .cr
            .pop_group_to_source()
            .and_then(|()| brush.cr.paint_with_alpha(FAINT));
    }

    /// A hint's marks show the board as it was before the last move, so they cover what that
    /// revealed.
    fn painted_face(&self) -> Face {
        match (self.face, self.mark) {
            (Face::Question | Face::Mine, Some(_)) => Face::Covered,
            (Face::Question, None) if self.percent.is_some() && !self.is_interior => Face::Covered,
            (
                Face::Flag | Face::WrongFlag | Face::Exploded | Face::Number(_),
                Some(Mark::Group(..) | Mark::SupposedSafe | Mark::SupposedMine),
            ) => Face::Covered,
            (face, _) => face,
        }
    }

    fn cover_colour(&self) -> String {
        match (self.mark, self.percent) {
            (Some(Mark::Group(letter, ..)), _) => return group_fill(letter),
            (Some(Mark::Safe | Mark::Start), _) | (None, Some(0)) => "cell_safe",
            (Some(Mark::Mine), _) | (None, Some(100)) => "cell_danger",
            (Some(Mark::SupposedMine | Mark::Chosen(Verdict::Mine)), _) | (None, Some(50..)) => {
                "cell_risky"
            }
            _ => "cell_covered",
        }
        .into()
    }

    fn paint_percent(&self, brush: &Brush, percent: u8, top: Area) {
        let text = if top.width < 30.0 {
            percent.to_string()
        } else {
            format!("{percent}%")
        };
        let area = match self.face {
            Face::Covered | Face::Question => top.inset(top.width * 0.08),
            Face::Mine | Face::Exploded | Face::WrongFlag => {
                let label = band(top, 0.48, 0.52);
                brush.fill(label, top.height * 0.14, &self.cover_colour());
                label
            }
            Face::Flag | Face::Number(_) => return,
        };
        let pixels = (top.height * 0.5).min(area.height * 0.85);
        brush.write(&text, area, pixels, "cell_text");
    }
}

/// A strip across an area, from and for a share of its height.
fn band(area: Area, from: f64, height: f64) -> Area {
    Area {
        y: area.y + from * area.height,
        height: height * area.height,
        ..area
    }
}

fn paint_picture(brush: &Brush, picture: Picture, top: Area, margin: f64) {
    let area = top.inset(top.width * margin);
    art::paint(brush.cr, picture, area.x, area.y, area.width, area.height);
}

fn number_ink(number: u8) -> String {
    format!("number_{number}")
}

/// What a number still needs, with the number itself small in the corner.
fn paint_reduced(brush: &Brush, number: u8, needs: u8, top: Area) {
    const LEAST_SIDE_FOR_BOTH: f64 = 18.0;
    let side = top.width;
    let mut room = top;
    if side >= LEAST_SIDE_FOR_BOTH {
        let corner = Area {
            x: top.x + 0.08 * side,
            y: top.y + 0.08 * side,
            width: 0.3 * side,
            height: 0.34 * side,
        };
        brush.write(&number.to_string(), corner, 0.32 * side, FINISHED_INK);
        room = Area {
            x: top.x + 0.14 * side,
            y: top.y + 0.12 * side,
            width: 0.86 * side,
            height: 0.88 * side,
        };
    }
    if needs > 0 {
        write_number(brush, needs, room, &number_ink(needs));
    } else if side >= LEAST_SIDE_FOR_BOTH {
        brush.write("0", room, room.height * 0.6, FINISHED_INK);
    }
}

fn paint_face(brush: &Brush, face: Face, top: Area) {
    let picture = |picture, margin| paint_picture(brush, picture, top, margin);
    match face {
        Face::Number(0) | Face::Covered => {}
        Face::Number(number) => write_number(brush, number, top, &number_ink(number)),
        Face::Question => brush.write("?", top, top.height * 0.7, "cell_text"),
        Face::Flag => picture(Picture::Flag, 0.06),
        Face::Mine => picture(Picture::Mine, 0.08),
        Face::Exploded => {
            picture(Picture::Blast, 0.0);
            picture(Picture::Mine, 0.16);
        }
        Face::WrongFlag => {
            picture(Picture::Flag, 0.06);
            let cross: &[&[_]] = &[&[(0.2, 0.2), (0.8, 0.8)], &[(0.8, 0.2), (0.2, 0.8)]];
            brush.stroke(top, cross, "mark_wrong");
        }
    }
}

/// Each mark has a shape of its own, so that none is told by colour alone.
fn paint_mark(brush: &Brush, mark: Mark, top: Area) {
    match mark {
        Mark::Start => {
            let dot = top.inset(top.height * 0.34);
            brush.fill(dot, dot.height / 2.0, "cell_text");
        }
        Mark::Safe | Mark::SupposedSafe | Mark::Chosen(Verdict::Safe) => {
            brush.tick(top, "cell_text")
        }
        Mark::Mine | Mark::SupposedMine | Mark::Chosen(Verdict::Mine) => {
            paint_picture(brush, Picture::Mine, top, 0.18)
        }
        Mark::Doubt => brush.write("?", top, top.height * 0.7, "cell_text"),
        Mark::Group(letter, bound, mines) => {
            let count = match bound {
                Bound::AtLeast => format!("≥{mines}"),
                Bound::AtMost => format!("≤{mines}"),
                Bound::Exactly => format!("={mines}"),
            };
            let name = letter.char().to_string();
            brush.write(&name, band(top, 0.04, 0.5), top.height * 0.52, "cell_text");
            brush.write(
                &count,
                band(top, 0.54, 0.42),
                top.height * 0.44,
                "cell_text",
            );
        }
        Mark::Clue(_) | Mark::Broken => {}
    }
}

fn outline_mark(brush: &Brush, mark: Mark, face: Face, tile: Area, radius: f64) {
    let width = (tile.width / 13.0).round().max(2.0);
    let colour = match mark {
        Mark::Group(..) => return,
        Mark::Mine if face == Face::Covered => return,
        Mark::Clue(Some(letter)) => group_fill(letter) + "_edge",
        Mark::Clue(None) => "mark_clue".into(),
        Mark::Broken | Mark::Chosen(_) => "cell_exploded".into(),
        _ => "mark_target".into(),
    };
    if matches!(mark, Mark::SupposedSafe | Mark::SupposedMine) {
        brush.cr.set_line_cap(gtk::cairo::LineCap::Butt);
        brush
            .cr
            .set_dash(&[tile.width / 7.0, tile.width / 9.0], 0.0);
    }
    let is_bold = matches!(mark, Mark::Broken | Mark::Chosen(_));
    brush.outline(
        tile,
        radius,
        if is_bold { 2.0 * width } else { width },
        &colour,
    );
    brush.cr.set_dash(&[], 0.0);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::gui::kit::resources;

    fn colour(sheet: &str, name: &str) -> [u8; 3] {
        let (_, rest) = sheet
            .rsplit_once(&format!("@define-color {name} #"))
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
        let [light, dark, classic] =
            ["light", "dark", "classic"].map(|name| resources::text(&format!("css/{name}.css")));
        let classics = [format!("{light}{classic}"), format!("{dark}{classic}")];
        for sheet in [light, dark].into_iter().chain(classics) {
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
            for ground in ["cell_open", "cell_clue"] {
                let ratio = contrast(colour(&sheet, super::FINISHED_INK), colour(&sheet, ground));
                assert!(ratio >= 4.5, "a finished number on {ground}");
            }
            let groups = ["group_1", "group_2", "group_3", "group_4", "group_5"];
            for ink in groups.map(|it| format!("{it}_ink")) {
                let ratio = contrast(colour(&sheet, &ink), colour(&sheet, "accent_wash"));
                assert!(ratio >= 4.5, "{ink}");
            }
            for edge in groups.map(|it| format!("{it}_edge")) {
                let ratio = contrast(colour(&sheet, &edge), colour(&sheet, "cell_clue"));
                assert!(ratio >= 3.0, "{edge}");
            }
            let covers = ["cell_covered", "cell_safe", "cell_risky", "cell_danger"];
            for ground in covers.into_iter().chain(groups) {
                assert!(
                    contrast(colour(&sheet, "cell_text"), colour(&sheet, ground)) >= 4.5,
                    "text on {ground}"
                );
            }
        }
    }
}
