//! Cards on a table.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::games::cards::preferences::LARGE_INDEX;
use crate::games::cards::rules::{Card, Cards};
use crate::gui::board::{Area, Board, Brush, Look, Motion, Style};
use crate::gui::games::matching;
use crate::gui::kit::art::{self, CARD_ASPECT, Picture};
use crate::gui::kit::counters::Counter;
use crate::gui::session::scene::Scene;
use crate::i18n::{list, tr};
use crate::store::settings::Settings;

/// The gap at each side of a card, and the radius of its corners, in card widths.
const MARGIN: f64 = 0.06;
const CORNER: f64 = 0.064;

pub struct CardsScene {
    board: Rc<Board<CardLook>>,
    has_large_index: Cell<bool>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CardLook {
    /// `None` is face down.
    card: Option<Card>,
    is_matched: bool,
    has_large_index: bool,
}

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
        Rc::new(Self {
            board,
            has_large_index: Cell::default(),
        })
    }

    fn board(&self) -> &Board<CardLook> {
        &self.board
    }

    fn look(&self, game: &Cards, at: Pos) -> CardLook {
        CardLook {
            card: game.card(at),
            is_matched: game.is_matched(at),
            has_large_index: self.has_large_index.get(),
        }
    }

    fn remarks(&self, game: &Cards) -> Vec<String> {
        let up = game
            .unmatched()
            .into_iter()
            .filter_map(|at| Some((at, game.card(at)?.name())));
        matching::remarks(game.pairs_left(), up)
    }

    fn follow(&self, settings: &Settings) {
        self.has_large_index.set(settings.get(&LARGE_INDEX));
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
        let picture = match self.card {
            Some(Card { rank, suit }) if self.has_large_index => {
                Picture::LargeIndexCard { rank, suit }
            }
            Some(Card { rank, suit }) => Picture::Card { rank, suit },
            None => Picture::CardBack,
        };
        matching::cast_shadow(brush, card, width * CORNER);
        art::paint(brush.cr, picture, card.x, card.y, width, height);
        if self.is_matched {
            matching::mark_matched(brush, card, width * CORNER);
        }
    }

    fn describe(&self) -> String {
        let name = self.card.map_or_else(|| tr!("face down"), Card::name);
        list(
            [name]
                .into_iter()
                .chain(self.is_matched.then(|| tr!("matched"))),
        )
    }

    fn motion_from(&self, old: &Self) -> Option<Motion> {
        (old.card != self.card).then_some(Motion::Flip)
    }
}
