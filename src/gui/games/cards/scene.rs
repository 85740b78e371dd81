//! Cards on a table.

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::games::cards::rules::{Card, Cards};
use crate::gui::board::{Area, Board, Brush, Look, Motion, Style};
use crate::gui::games::matching;
use crate::gui::kit::art::{self, CARD_ASPECT, Picture};
use crate::gui::kit::counters::Counter;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

/// The gap at each side of a card, and the radius of its corners, in card widths.
const MARGIN: f64 = 0.06;
const CORNER: f64 = 0.064;

pub struct CardsScene(Rc<Board<CardLook>>);

/// `None` is face down.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CardLook(Option<Card>);

impl Scene for CardsScene {
    type Game = Cards;
    type Look = CardLook;

    fn new() -> Rc<Self> {
        let board = Board::new(Style {
            aspect: (1.0 / CARD_ASPECT + 2.0 * MARGIN) / (1.0 + 2.0 * MARGIN),
            role: gtk::AccessibleRole::Label,
            ..Style::default()
        });
        board.widget().add_css_class("felt");
        Rc::new(Self(board))
    }

    fn board(&self) -> &Board<CardLook> {
        &self.0
    }

    fn look(&self, game: &Cards, at: Pos) -> CardLook {
        CardLook(game.card(at))
    }

    fn counters(game: &Cards, now: Millis) -> Vec<Counter> {
        matching::counters(game, now, game.tally())
    }
}

impl Look for CardLook {
    fn paint(&self, brush: &Brush) {
        let width = (brush.area.width / (1.0 + 2.0 * MARGIN)).round();
        let height = (width / CARD_ASPECT).round();
        let card = Area {
            x: ((brush.area.width - width) / 2.0).round(),
            y: ((brush.area.height - height) / 2.0).round(),
            width,
            height,
        };
        let picture = match self.0 {
            Some(Card { rank, suit }) => Picture::Card { rank, suit },
            None => Picture::CardBack,
        };
        matching::cast_shadow(brush, card, width * CORNER);
        art::paint(brush.cr, picture, card.x, card.y, width, height);
    }

    fn describe(&self) -> String {
        self.0.map_or_else(|| tr!("face down"), Card::name)
    }

    fn motion_from(&self, _: &Self) -> Option<Motion> {
        Some(Motion::Flip)
    }
}
