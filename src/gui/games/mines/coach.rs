//! Hints and odds during a game.

use std::cell::Cell;
use std::rc::Rc;

use super::explainer::{Explainer, Explanation};
use super::gatekeeper::Gatekeeper;
use super::odds::{OddsAction, OddsLayer};
use super::scene::{MinesScene, MinesSession, Odds};
use super::solve::solve;
use crate::base::game::{Game, Outcome};
use crate::base::grid::Pos;
use crate::games::mines::preferences::ODDS;
use crate::games::mines::rules::{Face, Input, Move};
use crate::games::mines::solver::{self, Clues, Hint, Lesson, Verdict};
use crate::games::mines::text::{Mark, Slide};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::gui::session::{Arrival, Update};
use crate::i18n::tr;
use crate::play::gate::Refusal;

actions! {
    pub enum CoachAction {
        Hint "hint" ["h"];
    }
}

/// The move that a hint asks for.
#[derive(Clone, Copy)]
enum Advice {
    Open(Pos),
    Flag(Pos),
}

pub struct Coach {
    session: Rc<MinesSession>,
    gate: Rc<Gatekeeper>,
    actions: Actions<CoachAction>,
    pub explainer: Rc<Explainer>,
    /// The lesson whose task the hints should lead to.
    pub lesson: Cell<Option<Lesson>>,
    advice: Cell<Option<Advice>>,
    /// Requests for a hint that the solver has not answered yet.
    asked: Cell<u32>,
    hinting: Task,
    odds: Rc<OddsLayer>,
    /// False where the player is to manage alone.
    is_offered: Cell<bool>,
}

impl Coach {
    pub fn new(session: &Rc<MinesSession>, gate: &Rc<Gatekeeper>, notes: &gtk::Box) -> Rc<Self> {
        let explainer = Explainer::new(&session.scene, notes);
        let coach = Rc::new(Self {
            session: session.clone(),
            gate: gate.clone(),
            actions: Actions::default(),
            odds: OddsLayer::new(&explainer),
            explainer,
            lesson: Cell::default(),
            advice: Cell::default(),
            asked: Cell::default(),
            hinting: Task::default(),
            is_offered: Cell::new(true),
        });
        coach
            .actions
            .connect(&coach, |coach, CoachAction::Hint| coach.hint());
        coach.odds.found.add(&coach, |coach, ()| coach.note_help());
        coach.odds.toggled.add(&coach, |coach, ()| {
            coach.update_odds();
            coach.remember_odds();
        });
        session.updates.add(&coach, Self::on_update);
        gate.refused.add(&coach, |coach, refusal| {
            if let Refusal::Unproven(mistake) = refusal {
                coach.explain(Explanation::new(mistake.cell(), mistake.slides()));
            }
        });
        coach
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let odds = &self.odds.actions.bindings;
        [
            &self.actions.bindings[..],
            odds,
            &self.explainer.actions.bindings,
        ]
        .concat()
    }

    /// Shows and speaks an explanation, in place of any hint.
    pub fn explain(&self, explanation: Explanation) {
        self.forget();
        let spoken = self.explainer.show(explanation);
        self.session.scene.board().announce(&spoken);
    }

    /// Offers hints and odds, or withholds them.
    pub fn set_offered(&self, is_offered: bool) {
        self.is_offered.set(is_offered);
        self.enable_actions();
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        let session = &self.session;
        match update {
            Update::Replaced(arrival) => {
                self.forget();
                // Odds never come unasked to a game that could set a record.
                let is_old = *arrival != Arrival::New && session.read(|game, _| game.is_assisted());
                self.odds
                    .set_on(is_old && session.shell.settings.get(&ODDS));
                self.update_odds();
            }
            Update::Played(events) if !events.is_empty() || session.is_paused() => {
                self.forget();
                self.remember_odds();
                self.update_odds();
            }
            // After a pause.
            Update::Played(_) if !self.odds.has_position() => self.update_odds(),
            Update::Played(_)
            | Update::Ended(_)
            | Update::DailyWanted(..)
            | Update::Watching(_) => {}
        }
        self.enable_actions();
    }

    fn enable_actions(&self) {
        let is_offered = self.is_offered.get() && !self.session.is_paused();
        let outcome = self.session.read(|game, _| game.outcome());
        self.actions
            .set_enabled(CoachAction::Hint, is_offered && outcome.is_none());
        let has_odds = is_offered && outcome != Some(Outcome::Won);
        self.odds.actions.set_enabled(OddsAction::Toggle, has_odds);
    }

    /// Shows a hint, then its last step, and then makes its move.
    fn hint(self: &Rc<Self>) {
        if self.gate.is_busy() || self.session.is_over() {
            return;
        }
        if self.advice.get().is_some() && self.explainer.skip_to_end() {
            return;
        }
        if let Some(advice) = self.advice.take() {
            return self.follow(advice);
        }
        if let Some(first) = self.protected_first_cell() {
            let text = tr!("Open the marked cell. The first cell that you open is never a mine.");
            let slide = Slide::saying(text, [(first, Mark::Start)]);
            return self.show(vec![slide], Advice::Open(first));
        }
        if self.asked.replace(self.asked.get() + 1) == 0 {
            let field = self.session.read(|game, _| game.field().clone());
            let lesson = self.lesson.get();
            let near = self.session.scene.board().cursor();
            let hint = solve(move |control| match lesson {
                Some(lesson) => lesson.hint(&field, control),
                None => solver::hint_near(&Clues::seen_on(&field), &field.flags(), near, control),
            });
            self.hinting.run(self, hint, Self::answer);
        }
    }

    fn protected_first_cell(&self) -> Option<Pos> {
        self.session.read(|game, _| {
            let unlaid = game.field().layout().is_none();
            game.start_mark()
                .or_else(|| unlaid.then(|| solver::best_first_cell(game.board())))
        })
    }

    fn answer(self: &Rc<Self>, hint: Result<Option<Hint>, String>) {
        let asked = self.asked.take();
        match hint {
            Ok(Some(hint)) => {
                self.note_help();
                let is_mine =
                    matches!(&hint, Hint::Certain(proof) if proof.verdict == Verdict::Mine);
                self.show(
                    hint.slides(),
                    if is_mine { Advice::Flag } else { Advice::Open }(hint.cell()),
                );
                for _ in 1..asked {
                    self.hint();
                }
            }
            Ok(None) => {}
            Err(cause) => self.explainer.announce(&cause),
        }
    }

    fn show(&self, slides: Vec<Slide>, advice: Advice) {
        let (Advice::Open(at) | Advice::Flag(at)) = advice;
        self.advice.set(Some(advice));
        let text = self.explainer.show(Explanation::hint(at, slides));
        self.session.scene.board().move_cursor(at);
        self.session.scene.board().announce(&text);
    }

    fn note_help(&self) {
        if !self.session.is_over() && !self.session.read(|game, _| game.is_assisted()) {
            self.session.play(Input::Help);
        }
    }

    fn follow(&self, advice: Advice) {
        let face = |at| self.session.read(|game, _| game.field().face(at));
        let mark = |at| self.gate.submit(Input::Act(Move::Mark(at)));
        match advice {
            Advice::Open(at) => {
                if face(at) == Face::Flag {
                    mark(at);
                }
                self.gate.submit(Input::Act(Move::Open(at)));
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
    fn forget(&self) {
        self.hinting.cancel();
        self.asked.set(0);
        self.advice.set(None);
        self.explainer.clear();
    }

    /// For when the game is resumed or brought back.
    fn remember_odds(&self) {
        if self.session.is_kept {
            self.session.shell.settings.set(&ODDS, &self.odds.is_on());
        }
    }

    /// None are drawn during a pause, when they could not be recorded as help.
    fn update_odds(&self) {
        let session = &self.session;
        self.odds.follow(|| {
            let position = || session.read(|game, _| Odds::position(game));
            (!session.is_paused()).then(position).flatten()
        });
    }
}
