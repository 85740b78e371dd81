//! Hints and odds during a game.

use std::cell::Cell;
use std::rc::Rc;

use super::MinesSession;
use super::dealer::Dealer;
use super::explainer::{Explainer, Explanation};
use super::look::Mark;
use super::work::Work;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Face, Field, Input, Move};
use crate::games::mines::solver::{self, Clues, Hint, Unsolved, Verdict};
use crate::gui::kit::actions::Action;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

/// The move that a hint asks for.
#[derive(Clone, Copy)]
enum Advice {
    Open(Pos),
    Flag(Pos),
}

pub struct Coach {
    session: Rc<MinesSession>,
    dealer: Rc<Dealer>,
    pub explainer: Rc<Explainer>,
    advice: Cell<Option<Advice>>,
    /// Requests for a hint that the solver has not answered yet.
    asked: Cell<u32>,
    hinting: Work,
    odds_on: Cell<bool>,
    weighing: Work,
}

pub fn flags(field: &Field) -> Vec<Pos> {
    field
        .size()
        .positions()
        .filter(|&at| field.is_flagged(at))
        .collect()
}

impl Coach {
    pub fn new(session: &Rc<MinesSession>, dealer: &Rc<Dealer>, frame: &gtk::Box) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            dealer: dealer.clone(),
            explainer: Explainer::new(&session.scene, frame),
            advice: Cell::default(),
            asked: Cell::default(),
            hinting: Work::default(),
            odds_on: Cell::default(),
            weighing: Work::default(),
        })
    }

    /// Shows a hint, or makes the move of the one that is showing.
    pub fn hint(self: &Rc<Self>) {
        if self.dealer.is_busy() || self.session.read(|game, _| game.outcome().is_some()) {
            return;
        }
        if let Some(advice) = self.advice.take() {
            return self.follow(advice);
        }
        if let Some(first) = self.protected_first_cell() {
            let text = tr!("Open the marked cell. The first cell that you open is never a mine.");
            return self.show(
                Explanation::plain_hint(first, Mark::Start, text),
                Advice::Open(first),
            );
        }
        if self.asked.replace(self.asked.get() + 1) == 0 {
            let (clues, flags) = self
                .session
                .read(|game, _| (Clues::seen_on(game.field()), flags(game.field())));
            let this = self.clone();
            self.hinting.start(
                move |control| solver::hint(&clues, &flags, control),
                move |hint| this.answer(hint),
            );
        }
    }

    fn protected_first_cell(&self) -> Option<Pos> {
        self.session.read(|game, _| {
            let unlaid = game.field().layout().is_none();
            game.start_mark()
                .or_else(|| unlaid.then(|| solver::best_first_cell(game.board())))
        })
    }

    fn answer(self: &Rc<Self>, hint: Result<Option<Hint>, Unsolved>) {
        let asked = self.asked.take();
        match hint {
            Ok(Some(hint)) => {
                self.note_help();
                let is_mine =
                    matches!(&hint, Hint::Certain(proof) if proof.verdict == Verdict::Mine);
                self.show(
                    Explanation::of_hint(&hint),
                    if is_mine { Advice::Flag } else { Advice::Open }(hint.cell()),
                );
                (1..asked).for_each(|_| self.hint());
            }
            Ok(None) => {}
            Err(cause) => self.apologise(&cause),
        }
    }

    fn show(&self, explanation: Explanation, advice: Advice) {
        let (Advice::Open(at) | Advice::Flag(at)) = advice;
        self.advice.set(Some(advice));
        let text = self.explainer.show(explanation);
        self.session
            .actions
            .set_enabled(Action::NextStep, self.explainer.has_steps());
        self.session.scene.board().move_cursor(at);
        self.session.scene.board().announce(&text);
    }

    fn apologise(&self, cause: &Unsolved) {
        self.explainer.say(&cause.to_string());
        self.session.scene.board().announce(&cause.to_string());
    }

    fn note_help(&self) {
        if !self.session.read(|game, _| game.is_assisted()) {
            self.session.play(Input::Help);
        }
    }

    fn follow(&self, advice: Advice) {
        let face = |at| self.session.read(|game, _| game.field().face(at));
        let mark = |at| self.dealer.play(Input::Act(Move::Mark(at)));
        match advice {
            Advice::Open(at) => {
                if face(at) == Face::Flag {
                    mark(at);
                }
                self.dealer.play(Input::Act(Move::Open(at)));
            }
            Advice::Flag(at) => {
                if face(at) == Face::Question {
                    mark(at);
                }
                mark(at);
            }
        }
    }

    /// The hint no longer fits the board, or must be hidden with it.
    pub fn forget(&self) {
        self.hinting.stop();
        self.asked.set(0);
        self.advice.set(None);
        self.explainer.clear();
    }

    pub fn toggle_odds(self: &Rc<Self>) {
        self.show_odds(!self.odds_on.get());
    }

    pub fn show_odds(self: &Rc<Self>, on: bool) {
        self.odds_on.set(on);
        self.session.actions.set_on(Action::Odds, on);
        self.update_odds();
    }

    /// Call this whenever cells have been opened or covered again.
    pub fn update_odds(self: &Rc<Self>) {
        let scene = &self.session.scene;
        let clues = self.session.read(|game, _| {
            let wanted =
                self.odds_on.get() && game.outcome().is_none() && game.field().layout().is_some();
            wanted.then(|| Clues::seen_on(game.field()))
        });
        let Some(clues) = clues else {
            self.weighing.stop();
            scene.odds.take().inspect(|_| scene.board().ask_for_looks());
            return;
        };
        let this = self.clone();
        self.weighing.start(
            move |control| solver::analyse(&clues, control),
            move |analysis| {
                // Odds that came during a pause could not be recorded as help; they come again after it.
                let analysis = analysis
                    .inspect_err(|cause| this.apologise(cause))
                    .ok()
                    .filter(|_| !this.session.is_paused());
                if analysis.is_some() {
                    this.note_help();
                }
                this.session.scene.odds.replace(analysis);
                this.session.scene.board().ask_for_looks();
            },
        );
    }
}
