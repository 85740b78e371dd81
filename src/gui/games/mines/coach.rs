//! Hints and odds during a game.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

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
use crate::i18n::{list, tr};
use crate::play::gate::Refusal;

actions! {
    pub enum CoachAction {
        Hint "hint" ["h"];
    }
}

/// What the next press of Hint does, while a hint is on show.
enum NextPress {
    /// The player has been told where to look, and is now told why.
    Explain(Hint),
    /// Opens these cells, or flags them.
    Play(Verdict, Vec<Pos>),
}

pub struct Coach {
    session: Rc<MinesSession>,
    gate: Rc<Gatekeeper>,
    actions: Actions<CoachAction>,
    pub explainer: Rc<Explainer>,
    /// The lesson whose task the hints should lead to.
    pub lesson: Cell<Option<Lesson>>,
    next_press: RefCell<Option<NextPress>>,
    button: gtk::Button,
    button_label: gtk::Label,
    /// Requests for a hint that the solver has not answered yet.
    asked: Cell<u32>,
    hinting: Task,
    odds: Rc<OddsLayer>,
    /// False where the player is to manage alone.
    is_offered: Cell<bool>,
}

impl Coach {
    pub fn new(
        session: &Rc<MinesSession>,
        gate: &Rc<Gatekeeper>,
        notes: &gtk::Box,
        button: &gtk::Button,
    ) -> Rc<Self> {
        // It has room for any of its words, so that no button moves as they change.
        let widest = button_words()
            .map(|it| it.chars().count())
            .into_iter()
            .max();
        let button_label = gtk::Label::builder()
            .accessible_role(gtk::AccessibleRole::Presentation)
            .width_chars(widest.unwrap_or(0) as i32)
            .max_width_chars(widest.unwrap_or(0) as i32)
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .build();
        button.set_child(Some(&button_label));
        let explainer = Explainer::new(&session.scene, notes);
        let coach = Rc::new(Self {
            session: session.clone(),
            gate: gate.clone(),
            actions: Actions::default(),
            odds: OddsLayer::new(&explainer),
            explainer,
            lesson: Cell::default(),
            next_press: RefCell::default(),
            button: button.clone(),
            button_label,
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
                let slides = match coach.lesson.get() {
                    Some(lesson) => lesson.correction(mistake),
                    None => mistake.slides(),
                };
                coach.explain(Explanation::new(mistake.cell(), slides));
            }
        });
        coach.set_next_press(None);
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

    /// Shows where to look, then why, and then makes the move.
    fn hint(self: &Rc<Self>) {
        if self.gate.is_busy() || self.session.is_over() {
            return;
        }
        match self.set_next_press(None) {
            Some(NextPress::Explain(hint)) => return self.give_reason(&hint),
            Some(NextPress::Play(verdict, cells)) => return self.play(verdict, &cells),
            None => {}
        }
        if let Some(first) = self.protected_first_cell() {
            let text = tr!("Open the marked cell. The first cell that you open is never a mine.");
            let slide = Slide::saying(text, [(first, Mark::Start)]);
            return self.show(
                first,
                vec![slide],
                NextPress::Play(Verdict::Safe, vec![first]),
            );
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
                let (slide, number) = hint.nudge();
                let at = number.unwrap_or(self.session.scene.board().cursor());
                self.show(at, vec![slide], NextPress::Explain(hint));
                for _ in 1..asked {
                    self.hint();
                }
            }
            Ok(None) => {}
            Err(cause) => self.explainer.announce(&cause),
        }
    }

    fn give_reason(&self, hint: &Hint) {
        let next_press = match hint {
            Hint::Certain(proof) => {
                NextPress::Play(proof.verdict, proof.decided(proof.verdict).collect())
            }
            Hint::Guess(guess) => NextPress::Play(Verdict::Safe, vec![guess.cell]),
        };
        self.show(hint.cell(), hint.slides(), next_press);
    }

    fn show(&self, at: Pos, slides: Vec<Slide>, next_press: NextPress) {
        self.set_next_press(Some(next_press));
        let text = self.explainer.show(Explanation::hint(at, slides));
        self.session.scene.board().move_cursor(at);
        self.session.scene.board().announce(&text);
    }

    /// Has the button say what comes next, and returns what was to come before.
    fn set_next_press(&self, next_press: Option<NextPress>) -> Option<NextPress> {
        let [hint, explain, play] = button_words();
        let further = next_press.as_ref().map(|it| match it {
            NextPress::Explain(_) => explain,
            NextPress::Play(..) => play,
        });
        let word = further.as_ref().unwrap_or(&hint);
        if self.button_label.text() != *word {
            self.button_label.set_text(word);
            let name = list([hint].into_iter().chain(further));
            self.button.update_property(&[Property::Label(&name)]);
        }
        self.next_press.replace(next_press)
    }

    fn note_help(&self) {
        if !self.session.is_over() && !self.session.read(|game, _| game.is_assisted()) {
            self.session.play(Input::Help);
        }
    }

    fn play(&self, verdict: Verdict, cells: &[Pos]) {
        for &at in cells {
            let moves: &[fn(Pos) -> Move] =
                match (verdict, self.session.read(|game, _| game.field().face(at))) {
                    (Verdict::Safe, Face::Flag) => &[Move::Mark, Move::Open],
                    (Verdict::Safe, Face::Covered | Face::Question) => &[Move::Open],
                    (Verdict::Mine, Face::Question) => &[Move::Mark, Move::Mark],
                    (Verdict::Mine, Face::Covered) => &[Move::Mark],
                    // An earlier cell has opened it.
                    _ => &[],
                };
            for make in moves {
                self.gate.submit(Input::Act(make(at)));
            }
        }
    }

    /// The hint no longer fits the board, or must be hidden with it.
    fn forget(&self) {
        self.hinting.cancel();
        self.asked.set(0);
        self.set_next_press(None);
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

/// What the Hint button says before its first, second and third press.
fn button_words() -> [String; 3] {
    [
        tr!("Hint"),
        // Translators: the Hint button, once it has shown where to look. Keep it short.
        tr!("Explain"),
        // Translators: the Hint button, when it would make the move. Keep it short.
        tr!("Play It"),
    ]
}
