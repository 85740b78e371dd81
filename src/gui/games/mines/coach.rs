//! Hints and odds during a game.

use std::cell::Cell;
use std::rc::Rc;

use super::explainer::{Explainer, Explanation};
use super::layer::MineLayer;
use super::look::Mark;
use super::scene::{MinesScene, MinesSession};
use super::solve::solve;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::preferences::ODDS;
use crate::games::mines::rules::{Event, Face, Field, Input, Move};
use crate::games::mines::solver::{self, Clues, Hint, Verdict};
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::gui::session::{Arrival, News};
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
    advice: Cell<Option<Advice>>,
    /// Requests for a hint that the solver has not answered yet.
    asked: Cell<u32>,
    hinting: Task,
    odds_on: Cell<bool>,
    /// They were found during a pause, when they could not be recorded as help.
    are_odds_due: Cell<bool>,
    weighing: Task,
}

fn flags(field: &Field) -> Vec<Pos> {
    field
        .size()
        .positions()
        .filter(|&at| field.is_flagged(at))
        .collect()
}

impl Coach {
    pub fn new(session: &Rc<MinesSession>, layer: &Rc<MineLayer>, frame: &gtk::Box) -> Rc<Self> {
        let coach = Rc::new(Self {
            session: session.clone(),
            layer: layer.clone(),
            actions: Actions::default(),
            explainer: Explainer::new(&session.scene, frame),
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
        session.news.add(&coach, Self::hear);
        coach
    }

    fn hear(self: &Rc<Self>, news: &News<MinesScene>) {
        let (session, is_paused) = (&self.session, self.session.is_paused());
        match news {
            News::Replaced(arrival) => {
                self.forget();
                // Odds never come unasked to a game that could set a record.
                let is_old = *arrival != Arrival::New && session.read(|game, _| game.is_assisted());
                self.show_odds(is_old && session.shell.settings.get(&ODDS));
            }
            News::Played(_) if is_paused => self.forget(),
            News::Played(events) if !events.is_empty() => {
                self.forget();
                self.remember_odds();
                if !matches!(events[..], [Event::Marked(_)]) {
                    self.update_odds();
                }
            }
            News::Played(_) if self.are_odds_due.take() => self.update_odds(),
            News::Played(_) | News::Ended(_) | News::DailyWanted(..) | News::Watching(_) => {}
        }
        for action in [CoachAction::Hint, CoachAction::Odds] {
            self.actions
                .set_enabled(action, !is_paused && !session.is_over());
        }
    }

    /// Shows a hint, or makes the move of the one that is showing.
    fn hint(self: &Rc<Self>) {
        if self.layer.is_busy() || self.session.is_over() {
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
            let hint = solve(move |control| solver::hint(&clues, &flags, control));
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
                    Explanation::of_hint(&hint),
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

    fn show(&self, explanation: Explanation, advice: Advice) {
        let (Advice::Open(at) | Advice::Flag(at)) = advice;
        self.advice.set(Some(advice));
        let text = self.explainer.show(explanation);
        self.session.scene.board().move_cursor(at);
        self.session.scene.board().announce(&text);
    }

    /// Shows and speaks a sentence.
    pub fn say(&self, text: &str) {
        self.explainer.say(text);
        self.session.scene.board().announce(text);
    }

    fn note_help(&self) {
        if !self.session.read(|game, _| game.is_assisted()) {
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
        let scene = &self.session.scene;
        let clues = self.session.read(|game, _| {
            let wanted =
                self.odds_on.get() && game.outcome().is_none() && game.field().layout().is_some();
            wanted.then(|| Clues::seen_on(game.field()))
        });
        let Some(clues) = clues else {
            self.weighing.cancel();
            if scene.odds.take().is_some() {
                scene.board().ask_for_looks();
            }
            return;
        };
        let analysis = solve(move |control| solver::analyse(&clues, control));
        self.weighing.run(self, analysis, |coach, analysis| {
            if coach.session.is_paused() {
                return coach.are_odds_due.set(true);
            }
            match &analysis {
                Ok(_) => coach.note_help(),
                Err(cause) => coach.say(cause),
            }
            coach.session.scene.odds.replace(analysis.ok());
            coach.session.scene.board().ask_for_looks();
        });
    }
}
