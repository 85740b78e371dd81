//! How an answer went, in the course and in the puzzles: a card in the left frame, and for a puzzle
//! the argument on the board.

use std::rc::Rc;

use gtk::prelude::*;

use super::explainer::Explanation;
use super::minefield::Minefield;
use super::solve::solve;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Layout, Setup};
use crate::games::mines::trainer::Puzzle;
use crate::gui::kit::builder::{layout, scroll_to, set_class, show_text};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::{Task, drawn};
use crate::gui::session::scene::Scene;
use crate::play::training::Answer;

layout! {
    struct VerdictLayout = "mines-verdict" {
        card: gtk::Widget,
        sign: gtk::Label,
        headline: gtk::Label,
        more: gtk::Label,
    }
}

/// What lies on the board while there is nothing to solve.
pub fn blank() -> Setup {
    Setup::given(Layout::from_fn(Size::of(7, 6), |_| false))
}

pub struct VerdictCard {
    ui: VerdictLayout,
    field: Rc<Minefield>,
    explaining: Task,
    scrolling: Task,
}

impl VerdictCard {
    /// It goes at the top of `notes`.
    pub fn new(field: &Rc<Minefield>, notes: &gtk::Box) -> Self {
        let ui = VerdictLayout::load();
        notes.prepend(&ui.card);
        Self {
            ui,
            field: field.clone(),
            explaining: Task::default(),
            scrolling: Task::default(),
        }
    }

    pub fn show(&self, is_good: bool, headline: &str, more: &str) {
        let ui = &self.ui;
        ui.sign.set_text(if is_good { "✓" } else { "✕" });
        ui.headline.set_text(headline);
        show_text(&ui.more, more);
        set_class(&ui.card, "good", is_good);
        ui.card.set_visible(true);
        let card = &ui.card;
        self.scrolling
            .run(card, drawn(card), |card, ()| scroll_to(card));
    }

    pub fn hide(&self) {
        self.explaining.cancel();
        self.ui.card.set_visible(false);
    }

    /// The card's words, for a screen reader.
    pub fn text(&self) -> String {
        let text = format!("{} {}", self.ui.headline.text(), self.ui.more.text());
        text.trim_end().to_owned()
    }

    /// The cell that the latest move changed first.
    fn latest_cell(&self) -> Option<Pos> {
        let session = &self.field.session;
        session.read(|game, _| game.last_changed().next())
    }

    /// For the move that has just been made.
    pub fn celebrate(&self) {
        let session = &self.field.session;
        session.shell.sound(Sound::Match);
        if let Some(at) = self.latest_cell() {
            session.scene.board().celebrate_cell(at);
        }
    }

    /// Draws the pattern behind a right answer, or what refutes a wrong one. Only the latter is
    /// spoken unasked.
    pub fn explain(&self, puzzle: Puzzle, answer: Answer) {
        let Some(cell) = answer.wrong.or(self.latest_cell()) else {
            return;
        };
        let slides = solve(move |control| match answer.wrong {
            Some(_) => puzzle.correction(cell, control),
            None => puzzle.confirmation(cell, control),
        });
        let verdict = self.text();
        self.explaining
            .run(&self.field, slides, move |field, slides| {
                let explainer = &field.coach.explainer;
                match slides {
                    Ok(slides) if slides.is_empty() => {}
                    Ok(slides) if answer.wrong.is_none() => {
                        explainer.show(Explanation::new(cell, slides).unasked());
                    }
                    Ok(slides) => {
                        let spoken = explainer.show(Explanation::new(cell, slides));
                        let board = field.session.scene.board();
                        board.announce(&format!("{verdict} {spoken}"));
                    }
                    Err(cause) => explainer.announce(&cause),
                }
            });
    }
}
