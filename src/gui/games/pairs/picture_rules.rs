//! The rules in pictures, for a child who cannot read.

use gtk::accessible::Property;
use gtk::prelude::*;
use twemoji_assets::svg::codes::{U_1F3C6, U_1F446, U_274C, U_2705};

use crate::games::pairs::rules::Face;
use crate::gui::kit::art::{self, Picture};
use crate::i18n::tr;

const TILE: i32 = 38;

pub fn widget(is_face_up: bool) -> gtk::Widget {
    let [cat, dog] = [0, 1].map(|it| super::pictures::of(Face::Animal(it)));
    let [cat, dog] = [cat, dog].map(|it| it.unwrap_or(Picture::PairsIcon));
    let hidden = |face| {
        if is_face_up {
            up(face)
        } else {
            image(Picture::TileBack, TILE)
        }
    };
    let mark = |asset| image(Picture::Svg(asset), 28);
    let rows = [
        [
            hidden(cat),
            hidden(dog),
            mark(&U_1F446),
            arrow(),
            up(cat),
            hidden(dog),
        ],
        [
            up(cat),
            up(dog),
            mark(&U_274C),
            arrow(),
            hidden(cat),
            hidden(dog),
        ],
        [up(cat), up(cat), mark(&U_2705), arrow(), gone(), gone()],
    ];
    let grid = gtk::Grid::builder()
        .column_spacing(6)
        .row_spacing(14)
        .halign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Img)
        .css_classes(["picture-rules"])
        .build();
    // Where all tiles are in sight, a pick turns nothing.
    for (y, row) in (0..).zip(rows).skip(is_face_up.into()) {
        for (x, part) in (0..).zip(row) {
            grid.attach(&part, x, y, 1, 1);
        }
    }
    for (x, part) in (0..).zip([gone(), gone(), gone(), arrow()]) {
        grid.attach(&part, x, 3, 1, 1);
    }
    grid.attach(&image(Picture::Svg(&U_1F3C6), TILE), 4, 3, 2, 1);
    let spoken = tr!("The rules in pictures: two tiles that match go, and two that differ stay.");
    grid.update_property(&[Property::Label(&spoken)]);
    grid.upcast()
}

fn blank(side: i32) -> gtk::Image {
    gtk::Image::builder()
        .pixel_size(side)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build()
}

fn image(picture: Picture, side: i32) -> gtk::Image {
    let image = blank(side);
    image.set_paintable(Some(&art::paintable(picture)));
    image
}

fn up(face: Picture) -> gtk::Image {
    let tile = image(face, TILE - 8);
    tile.add_css_class("up");
    tile
}

fn gone() -> gtk::Image {
    let place = blank(TILE - 8);
    place.add_css_class("gone");
    place
}

/// It points the way that the language reads.
fn arrow() -> gtk::Image {
    let arrow = blank(20);
    let is_reversed = arrow.direction() == gtk::TextDirection::Rtl;
    let symbol = if is_reversed { "earlier" } else { "later" };
    arrow.set_paintable(Some(&art::symbol(symbol)));
    arrow
}
