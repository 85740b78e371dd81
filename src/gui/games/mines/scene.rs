//! A Minesweeper board, with what the coach has drawn on it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::look::{CellLook, Mark};
use crate::base::game::Millis;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Face, Minesweeper, Setup};
use crate::games::mines::solver::Analysis;
use crate::gui::board::{Board, Style};
use crate::gui::kit::counters::Counter;
use crate::gui::session::Session;
use crate::gui::session::scene::{Scene, time_counter};
use crate::i18n::tr;

pub type MinesSession = Session<MinesScene>;

pub struct MinesScene {
    board: Rc<Board<CellLook>>,
    pub marks: RefCell<HashMap<Pos, Mark>>,
    pub odds: RefCell<Option<Analysis>>,
}

impl Scene for MinesScene {
    type Game = Minesweeper;
    type Look = CellLook;

    fn new() -> Rc<Self> {
        Rc::new(Self {
            board: Board::new(Style::default()),
            marks: RefCell::default(),
            odds: RefCell::default(),
        })
    }

    fn board(&self) -> &Board<CellLook> {
        &self.board
    }

    fn prepare(self: &Rc<Self>, _: &Setup) {
        self.marks.take();
        self.odds.take();
    }

    fn look(&self, game: &Minesweeper, at: Pos) -> CellLook {
        let face = game.field().face(at);
        let start = || (game.start_mark() == Some(at)).then_some(Mark::Start);
        let risk = self.odds.borrow().as_ref().and_then(|odds| odds.risk(at));
        CellLook {
            face,
            pressed: game.is_pressed(at),
            mark: self.marks.borrow().get(&at).copied().or_else(start),
            percent: risk
                .filter(|_| matches!(face, Face::Covered | Face::Question | Face::Flag))
                .map(whole_percent),
        }
    }

    fn counters(game: &Minesweeper, now: Millis) -> Vec<Counter> {
        vec![
            Counter::new(tr!("Cells left"), game.field().cells_left()),
            Counter::new(tr!("Mines left"), game.field().mines_left()),
            time_counter(game, now),
        ]
    }
}

/// Rounding never turns a risk into a certainty.
fn whole_percent(risk: f64) -> u8 {
    let percent = (risk * 100.0).round() as u8;
    if risk == 0.0 || risk == 1.0 {
        percent
    } else {
        percent.clamp(1, 99)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_certainty_shows_as_0_or_100() {
        assert_eq!(
            [0.0, 1e-9, 0.5, 0.9999, 1.0].map(super::whole_percent),
            [0, 1, 50, 99, 100]
        );
    }
}
