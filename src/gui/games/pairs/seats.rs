//! Whose turn it is, for those who cannot read: each player's picture, colour and pile of pairs.

use std::cell::RefCell;

use gtk::cairo::{self, Format, ImageSurface};
use gtk::prelude::*;

use super::look::Mark;
use super::look::TileLook;
use super::pictures;
use super::scene::PairsSession;
use crate::games::pairs::rules::{Face, Picker, Setup, Stage};
use crate::gui::board::{Area, Brush, Look};
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::{children, layout, set_class};
use crate::play::seating::guest;

layout! {
    struct SeatLayout = "pairs-seat" {
        seat: gtk::Box,
        picture: gtk::Image,
        name: gtk::Label,
        pile: gtk::DrawingArea,
    }
}

#[derive(Clone, PartialEq)]
struct SeatLook {
    name: String,
    badge: (Picture, String),
    pile: Vec<TileLook>,
    /// It is their turn, or they have won.
    is_marked: bool,
}

pub struct Seats {
    row: gtk::Box,
    shown: RefCell<Vec<SeatLook>>,
}

/// A player's picture and colour.
pub fn badge(setup: &Setup, player: Picker) -> (Picture, String) {
    let Picker::Person(place) = player else {
        return (pictures::computer(), "computer".into());
    };
    let mut seats = setup.seats.clone();
    while seats.len() <= place.into() {
        seats.push(guest(&seats));
    }
    let seat = seats.swap_remove(place.into());
    (
        pictures::of(Face::Animal(seat.picture)).unwrap_or(Picture::PairsIcon),
        seat.colour,
    )
}

impl Seats {
    pub fn new(row: gtk::Box) -> Self {
        Self {
            row,
            shown: RefCell::default(),
        }
    }

    pub fn show(&self, session: &PairsSession) {
        let looks: Vec<_> = session.read(|game, _| {
            let scores = game.scores();
            let setup = game.setup();
            let marked = if game.stage() == Stage::Over {
                scores.leaders()
            } else {
                vec![scores.player()]
            };
            // The stand-in for the first deal does not know who will play.
            let is_seated = game.stage() != Stage::Idle || !setup.seats.is_empty();
            let piles = scores.piles().filter(|_| scores.has_company() && is_seated);
            let looks = piles.map(|(player, pile)| SeatLook {
                name: setup.contestant(player).name(),
                badge: badge(setup, player),
                pile: pile
                    .iter()
                    .map(|&face| session.scene.face_up(game, face, Mark::None))
                    .collect(),
                is_marked: marked.contains(&player),
            });
            looks.collect()
        });
        if self.shown.replace(looks.clone()) != looks {
            for old in children(&self.row).collect::<Vec<_>>() {
                self.row.remove(&old);
            }
            self.row.set_visible(!looks.is_empty());
            for look in looks {
                self.row.append(&look.build());
            }
        }
    }
}

impl SeatLook {
    fn build(self) -> gtk::Box {
        let ui = SeatLayout::load();
        let (picture, colour) = self.badge;
        ui.picture.set_paintable(Some(&art::paintable(picture)));
        ui.name.set_text(&self.name);
        ui.seat.add_css_class(&format!("player-{colour}"));
        set_class(&ui.seat, "marked", self.is_marked);
        ui.pile
            .set_draw_func(move |area, cr, _, _| _ = draw_pile(area.upcast_ref(), cr, &self.pile));
        ui.seat
    }
}

/// One tile for each pair, closing up as the room runs out.
fn draw_pile(
    widget: &gtk::Widget,
    cr: &cairo::Context,
    pile: &[TileLook],
) -> Result<(), cairo::Error> {
    let scale = widget.scale_factor();
    let image = ImageSurface::create(
        Format::ARgb32,
        widget.width() * scale,
        widget.height() * scale,
    )?;
    let width = f64::from(image.width());
    let side = f64::from(image.height());
    let inner = cairo::Context::new(&image)?;
    let step = side.min((width - side) / (pile.len().max(2) - 1) as f64);
    for (place, look) in pile.iter().enumerate() {
        let x = (place as f64 * step).round();
        let x = if widget.direction() == gtk::TextDirection::Rtl {
            width - side - x
        } else {
            x
        };
        look.paint(&Brush::new(
            &inner,
            Area {
                x,
                y: 0.0,
                width: side,
                height: side,
            },
            widget,
        ));
    }
    image.set_device_scale(scale.into(), scale.into());
    cr.set_source_surface(&image, 0.0, 0.0)?;
    cr.paint()
}
