//! Hints and odds during a game.

use std::cell::Cell;
use std::rc::Rc;

use super::explainer::{Explainer, Explanation};
use super::layer::MineLayer;
use super::scene::{MinesScene, MinesSession, Odds};
use super::solve::solve;
use crate::base::game::{Game, Outcome};
use crate::base::grid::Pos;
use crate::games::mines::preferences::ODDS;
use crate::games::mines::rules::{Event, Face, Input, Move};
use crate::games::mines::solver::{self, Clues, Hint, Lesson, Verdict};
use crate::games::mines::text::{Mark, Slide};
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::gui::session::{Arrival, Update};
use crate::i18n::tr;

actions! {
    pub enum CoachAction {
        Hint "hint" ["h"];
        Odds "odds" ["o"] Tick;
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
    layer: Rc<MineLayer>,
    pub actions: Actions<CoachAction>,
    pub explainer: Rc<Explainer>,
    /// The lesson whose task the hints should lead to.
    pub lesson: Cell<Option<Lesson>>,
    advice: Cell<Option<Advice>>,
    /// Requests for a hint that the solver has not answered yet.
    asked: Cell<u32>,
    hinting: Task,
    odds_on: Cell<bool>,
    /// They were found during a pause, when they could not be recorded as help.
    are_odds_due: Cell<bool>,
    weighing: Task,
}

impl Coach {
    pub fn new(session: &Rc<MinesSession>, layer: &Rc<MineLayer>, frame: &gtk::Box) -> Rc<Self> {
        let coach = Rc::new(Self {
            session: session.clone(),
            layer: layer.clone(),
            actions: Actions::default(),
            explainer: Explainer::new(&session.scene, frame),
            lesson: Cell::default(),
            advice: Cell::default(),
            asked: Cell::default(),
            hinting: Task::default(),
            odds_on: Cell::default(),
            are_odds_due: Cell::default(),
            weighing: Task::default(),
        });
        coach.actions.connect(&coach, |coach, action| match action {
            CoachAction::Hint => coach.hint(),
            CoachAction::Odds => {
                coach.show_odds(!coach.odds_on.get());
                coach.remember_odds();
            }
        });
        session.updates.add(&coach, Self::on_update);
        layer.held_back.add(&coach, |coach, mistake| {
            coach.forget();
            let explanation = Explanation::new(mistake.cell(), mistake.slides());
            let spoken = coach.explainer.show(explanation);
            coach.session.scene.board().announce(&spoken);
        });
        coach
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        let session = &self.session;
        let is_paused = self.session.is_paused();
        match update {
            Update::Replaced(arrival) => {
                self.forget();
                // Odds never come unasked to a game that could set a record.
                let is_old = *arrival != Arrival::New && session.read(|game, _| game.is_assisted());
                self.show_odds(is_old && session.shell.settings.get(&ODDS));
            }
            Update::Played(_) if is_paused => self.forget(),
            Update::Played(events) if !events.is_empty() => {
                self.forget();
                self.remember_odds();
                if !matches!(events[..], [Event::Marked(_)]) {
                    self.update_odds();
                }
            }
            Update::Played(_) if self.are_odds_due.take() => self.update_odds(),
            Update::Played(_)
            | Update::Ended(_)
            | Update::DailyWanted(..)
            | Update::Watching(_) => {}
        }
        let actions = &self.actions;
        let outcome = session.read(|game, _| game.outcome());
        actions.set_enabled(CoachAction::Hint, !is_paused && outcome.is_none());
        actions.set_enabled(
            CoachAction::Odds,
            !is_paused && outcome != Some(Outcome::Won),
        );
    }

    /// Shows a hint, then its last step, and then makes its move.
    fn hint(self: &Rc<Self>) {
        if self.layer.is_busy() || self.session.is_over() {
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
            Err(cause) => self.say(&cause),
        }
    }

    fn show(&self, slides: Vec<Slide>, advice: Advice) {
        let (Advice::Open(at) | Advice::Flag(at)) = advice;
        self.advice.set(Some(advice));
        let text = self.explainer.show(Explanation::hint(at, slides));
        self.session.scene.board().move_cursor(at);
        self.session.scene.board().announce(&text);
    }

    /// Shows and speaks a sentence.
    pub fn say(&self, text: &str) {
        self.explainer.say(text);
        self.session.scene.board().announce(text);
    }

    fn note_help(&self) {
        if !self.session.is_over() && !self.session.read(|game, _| game.is_assisted()) {
            self.session.play(Input::Help);
        }
    }

    fn follow(&self, advice: Advice) {
        let face = |at| self.session.read(|game, _| game.field().face(at));
        let mark = |at| self.layer.play(Input::Act(Move::Mark(at)));
        match advice {
            Advice::Open(at) => {
                if face(at) == Face::Flag {
                    mark(at);
                }
                self.layer.play(Input::Act(Move::Open(at)));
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

    fn show_odds(self: &Rc<Self>, on: bool) {
        self.odds_on.set(on);
        self.actions.set_ticked(CoachAction::Odds, on);
        self.update_odds();
    }

    /// For when the game is resumed or brought back.
    fn remember_odds(&self) {
        if self.session.is_kept {
            self.session.shell.settings.set(&ODDS, &self.odds_on.get());
        }
    }

    fn update_odds(self: &Rc<Self>) {
        let position = || self.session.read(|game, _| Odds::position(game));
        let Some(clues) = self.odds_on.get().then(position).flatten() else {
            self.weighing.cancel();
            return self.explainer.show_odds(None);
        };
        let odds = solve(move |control| Odds::find(clues, control));
        self.weighing.run(self, odds, |coach, odds| {
            if coach.session.is_paused() {
                return coach.are_odds_due.set(true);
            }
            match &odds {
                Ok(_) => coach.note_help(),
                Err(cause) => coach.say(cause),
            }
            coach.explainer.show_odds(odds.ok());
        });
    }
}
