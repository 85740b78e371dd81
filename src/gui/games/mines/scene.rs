//! A Minesweeper board, with what the coach has drawn on it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::look::CellLook;
use crate::base::game::{Game, Millis, Outcome};
use crate::base::grid::Pos;
use crate::games::mines::preferences::NumberStyle;
use crate::games::mines::rules::{Face, Input, Minesweeper, Setup};
use crate::games::mines::solver::{self, Analysis, Clues, Control, Unsolved};
use crate::games::mines::text::{Mark, Slide};
use crate::gui::board::{Board, Style};
use crate::gui::kit::builder::set_class;
use crate::gui::kit::counters::Counter;
use crate::gui::session::Session;
use crate::gui::session::scene::{Scene, time_counter};
use crate::i18n::tr;

pub type MinesSession = Session<MinesScene>;

pub struct Odds {
    clues: Clues,
    analysis: Analysis,
}

impl Odds {
    /// What the player sees, or saw before the move that lost. `None` if there is nothing to weigh.
    pub fn position(game: &Minesweeper) -> Option<Clues> {
        game.field().layout()?;
        match game.outcome() {
            None | Some(Outcome::Abandoned) => Some(Clues::seen_on(game.field())),
            Some(Outcome::Won) => None,
            Some(Outcome::Lost) => {
                let mut before = game.clone();
                before.play(0, &Input::Undo);
                Some(Clues::seen_on(before.field()))
            }
        }
    }

    pub fn find(clues: Clues, control: &Control) -> Result<Self, Unsolved> {
        let analysis = solver::analyse(&clues, control)?;
        Ok(Self { clues, analysis })
    }

    fn is_interior(&self, at: Pos) -> bool {
        self.clues
            .size()
            .block(at)
            .all(|it| self.clues.number(it).is_none())
    }

    pub fn of_interior(&self) -> Option<f64> {
        let mut cells = self.clues.size().positions();
        self.analysis.risk(cells.find(|&at| self.is_interior(at))?)
    }
}

pub struct MinesScene {
    board: Rc<Board<CellLook>>,
    /// The step of an explanation whose marks are drawn.
    slide: RefCell<Slide>,
    number_style: Cell<NumberStyle>,
    pub odds: RefCell<Option<Odds>>,
}

impl MinesScene {
    pub fn draw_marks(&self, slide: Slide) {
        set_class(self.board.widget(), "explained", !slide.marks.is_empty());
        self.slide.replace(slide);
        self.board.ask_for_looks();
    }

    pub fn set_number_style(&self, style: NumberStyle) {
        if self.number_style.replace(style) != style {
            self.board.ask_for_looks();
        }
    }
}

impl Scene for MinesScene {
    type Game = Minesweeper;
    type Look = CellLook;

    fn new() -> Rc<Self> {
        Rc::new(Self {
            board: Board::new(Style {
                has_tray: true,
                acts_on_press: false,
                ..Style::default()
            }),
            slide: RefCell::default(),
            number_style: Cell::default(),
            odds: RefCell::default(),
        })
    }

    fn board(&self) -> &Board<CellLook> {
        &self.board
    }

    fn prepare(self: &Rc<Self>, _: &Setup) {
        self.slide.take();
        self.odds.take();
    }

    fn look(&self, game: &Minesweeper, at: Pos) -> CellLook {
        let face = game.field().face(at);
        let start = || (game.start_mark() == Some(at)).then_some(Mark::Start);
        let odds = self.odds.borrow();
        let risk = odds.as_ref().and_then(|odds| odds.analysis.risk(at));
        let slide = self.slide.borrow();
        let mark = slide.marks.get(&at).copied();
        let field = game.field();
        let (needs, is_faint) = match (face, mark, self.number_style.get()) {
            (_, Some(_), _) => (slide.reduced.get(&at).copied(), slide.faint.contains(&at)),
            (Face::Number(1..), None, NumberStyle::Fade) => (None, field.is_finished(at)),
            (Face::Number(number), None, NumberStyle::CountDown) => {
                (field.flags_needed(at).filter(|&it| it != number), false)
            }
            _ => (None, false),
        };
        CellLook {
            needs,
            is_faint,
            face,
            pressed: game.is_pressed(at),
            mark: mark.or_else(start),
            percent: risk
                .filter(|_| !matches!(face, Face::Number(_)))
                .map(whole_percent),
            is_interior: odds.as_ref().is_some_and(|odds| odds.is_interior(at)),
            is_won: game.outcome() == Some(Outcome::Won),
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
