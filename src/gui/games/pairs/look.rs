//! How a tile is painted and spoken.

use std::f64::consts::TAU;

use gtk::cairo::{self, Format, ImageSurface};
use gtk::gdk;
use gtk::prelude::*;

use super::pictures;
use crate::games::pairs::rules::Face;
use crate::gui::board::{Area, Brush, Look, Motion};
use crate::gui::games::matching;
use crate::gui::kit::art::{self, Picture};
use crate::i18n::{list, tr};

/// The gap at each side of a tile, in cells, and the radius of its corners, in tiles.
const MARGIN: f64 = 0.045;
const CORNER: f64 = 0.11;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TileLook {
    Down,
    Up {
        face: Face,
        name: String,
        /// A picture's name, or a deck's text.
        writing: Option<String>,
        /// Of the writing.
        language: Option<String>,
        photo: Option<gdk::Texture>,
        is_sound: bool,
        mark: Mark,
    },
    Gone,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    None,
    /// Only where all tiles are up.
    Picked,
    /// Untimed, a pair stays up for a while.
    Matched,
}

impl Look for TileLook {
    fn paint(&self, brush: &Brush) {
        let tile = brush.area.inset((brush.area.width * MARGIN).round());
        let radius = tile.width * CORNER;
        match self {
            Self::Gone => {}
            Self::Down => {
                matching::cast_shadow(brush, tile, radius);
                paint_picture(brush, Picture::TileBack, tile);
            }
            Self::Up {
                face,
                name,
                writing,
                language,
                photo,
                is_sound,
                mark,
            } => {
                matching::cast_shadow(brush, tile, radius);
                let colour = match (mark, face) {
                    (Mark::Picked, _) => "tile_picked_face",
                    (_, Face::Back(_)) => "tile_back_face",
                    _ => "tile_face",
                };
                brush.fill(tile, radius, colour);
                // The backs of a deck differ from its fronts by a frame as well as a colour.
                if let Face::Back(_) = face {
                    let frame = tile.inset(tile.width * 0.03);
                    brush.outline(frame, radius * 0.75, tile.width * 0.012, "tile_ink");
                }
                match photo {
                    Some(photo) => _ = paint_photo(brush, photo, tile),
                    None if *is_sound => {
                        paint_picture(brush, pictures::sound(), tile.inset(tile.width * 0.2));
                    }
                    None => paint_face(
                        brush,
                        *face,
                        name,
                        writing.as_deref(),
                        language.as_deref(),
                        tile,
                    ),
                }
                match mark {
                    Mark::None => {}
                    Mark::Picked => {
                        brush.outline(tile, radius, tile.width * 0.06, "tile_picked");
                    }
                    Mark::Matched => matching::mark_matched(brush, tile, radius),
                }
            }
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Down => tr!("face down"),
            // Translators: a tile that is chosen, in a game where all tiles are visible.
            Self::Up {
                name,
                mark: Mark::Picked,
                ..
            } => list([name.clone(), tr!("picked")]),
            Self::Up { name, .. } => name.clone(),
            Self::Gone => tr!("matched"),
        }
    }

    fn motion_from(&self, old: &Self) -> Option<Motion> {
        match (old, self) {
            (_, Self::Gone) => Some(Motion::Vanish),
            (Self::Down, _) | (_, Self::Down) => Some(Motion::Flip),
            _ => None,
        }
    }
}

fn paint_picture(brush: &Brush, picture: Picture, area: Area) {
    art::paint(brush.cr, picture, area.x, area.y, area.width, area.height);
}

fn paint_face(
    brush: &Brush,
    face: Face,
    name: &str,
    writing: Option<&str>,
    language: Option<&str>,
    tile: Area,
) {
    let side = tile.width;
    let page = tile.inset(tile.width * 0.07);
    let inner = tile.inset((side * 0.13).round());
    match (face, pictures::of(face), writing) {
        (_, Some(picture), None) => paint_picture(brush, picture, inner),
        (_, Some(picture), Some(caption)) => {
            let above = Area {
                y: page.y,
                ..tile.inset((side * 0.21).round())
            };
            let below = Area {
                y: tile.y + side * 0.67,
                height: side * 0.29,
                ..page
            };
            paint_picture(brush, picture, above);
            brush.write_wrapped(caption, language, below, side * 0.17, "tile_ink");
        }
        (Face::Number(number), ..) => {
            brush.write(&number.to_string(), page, side * 0.56, "tile_ink")
        }
        (Face::Sum(a, b), ..) => brush.write(
            &format!("{a}\u{2009}+\u{2009}{b}"),
            page,
            side * 0.32,
            "tile_ink",
        ),
        (Face::Dots(count), ..) => paint_dots(brush, count, inner),
        // A photo that is not to be had leaves its name too, so the game can still be finished.
        _ => {
            let size = if name.chars().count() <= 3 { 0.4 } else { 0.22 };
            brush.write_wrapped(name, language, page, side * size, "tile_ink");
        }
    }
}

/// The whole photo, in the middle of the tile.
fn paint_photo(brush: &Brush, photo: &gdk::Texture, tile: Area) -> Result<(), cairo::Error> {
    let columns = photo.width();
    let rows = photo.height();
    let stride = photo.width() * 4;
    let mut pixels = vec![0; (stride * rows) as usize];
    photo.download(&mut pixels, stride as usize);
    let image = ImageSurface::create_for_data(pixels, Format::ARgb32, columns, rows, stride)?;
    let border = (tile.width * 0.03).round();
    let inner = tile.inset(border);
    let cr = brush.cr;
    let scale = inner.width / f64::from(columns.max(rows));
    let [x, y] =
        [columns, rows].map(|side| ((inner.width - f64::from(side) * scale) / 2.0).round());
    cr.save()?;
    brush.trace(inner, tile.width * CORNER - border);
    cr.clip();
    cr.translate(inner.x + x, inner.y + y);
    cr.scale(scale, scale);
    cr.set_source_surface(&image, 0.0, 0.0)?;
    cr.source().set_extend(cairo::Extend::Pad);
    cr.rectangle(0.0, 0.0, columns.into(), rows.into());
    cr.fill()?;
    cr.restore()
}

fn paint_dots(brush: &Brush, count: u8, area: Area) {
    let places = dot_places(count);
    let far = |axis: fn(&(f64, f64)) -> f64| places.iter().map(axis).fold(0.0, f64::max);
    let (right, bottom) = if count <= DICE {
        (2.0, 2.0)
    } else {
        (far(|dot| dot.0), far(|dot| dot.1))
    };
    let step = area.width / (right.max(bottom) + 0.9);
    for (number, (x, y)) in places.iter().enumerate() {
        let x = area.x + area.width / 2.0 + (x - right / 2.0) * step;
        let y = area.y + area.height / 2.0 + (y - bottom / 2.0) * step;
        brush.cr.arc(x, y, step * 0.41, 0.0, TAU);
        brush.use_colour(["tile_dot", "tile_ink"][number / 10 % 2]);
        let _ = brush.cr.fill();
    }
}

/// Up to this many dots lie as on a die or a domino.
const DICE: u8 = 9;

/// In steps from the first dot's place. Larger numbers come in rows of five, with a gap after each
/// ten, so that they can be read without counting one by one.
fn dot_places(count: u8) -> Vec<(f64, f64)> {
    if count > DICE {
        let place = |dot: u8| {
            (
                f64::from(dot % 5),
                f64::from(dot / 5) + f64::from(dot / 10) * 0.35,
            )
        };
        return (0..count).map(place).collect();
    }
    let opposites = [(0.0, 2.0), (0.0, 0.0), (0.0, 1.0), (1.0, 0.0)].into_iter();
    let pairs = opposites.take(usize::from(count / 2));
    let middle = (count % 2 == 1).then_some((1.0, 1.0));
    pairs
        .flat_map(|(x, y)| [(x, y), (2.0 - x, 2.0 - y)])
        .chain(middle)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_has_as_many_dots_as_it_says_and_none_touch() {
        for count in 1..=32 {
            let places = dot_places(count);
            assert_eq!(places.len(), usize::from(count));
            for (number, a) in places.iter().enumerate() {
                assert!(
                    places[..number]
                        .iter()
                        .all(|b| (a.0 - b.0).hypot(a.1 - b.1) > 0.99)
                );
            }
        }
    }
}
