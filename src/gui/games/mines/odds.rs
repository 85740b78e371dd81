//! The odds on a board, in a game and in a replay alike.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::explainer::Explainer;
use super::scene::Odds;
use super::solve::solve;
use crate::games::mines::solver::Clues;
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::task::Task;

actions! {
    pub enum OddsAction {
        Toggle "odds" ["o"] Tick;
    }
}

pub struct OddsLayer {
    pub actions: Actions<OddsAction>,
    /// The player has switched them on or off.
    pub toggled: Listeners<()>,
    /// They are about to be drawn.
    pub found: Listeners<()>,
    explainer: Rc<Explainer>,
    is_on: Cell<bool>,
    /// The position last asked about. Most inputs only move the pointer or a flag.
    asked: RefCell<Option<Clues>>,
    solving: Task,
}

impl OddsLayer {
    pub fn new(explainer: &Rc<Explainer>) -> Rc<Self> {
        let odds = Rc::new(Self {
            actions: Actions::default(),
            toggled: Listeners::default(),
            found: Listeners::default(),
            explainer: explainer.clone(),
            is_on: Cell::default(),
            asked: RefCell::default(),
            solving: Task::default(),
        });
        odds.actions.connect(&odds, |odds, OddsAction::Toggle| {
            odds.set_on(!odds.is_on());
            odds.toggled.emit(&());
        });
        odds
    }

    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }

    /// Takes effect at the next [`Self::follow`].
    pub fn set_on(&self, is_on: bool) {
        self.is_on.set(is_on);
        self.asked.take();
        self.actions.set_ticked(OddsAction::Toggle, is_on);
    }

    /// Whether there is a position whose odds are drawn or being found.
    pub fn has_position(&self) -> bool {
        self.asked.borrow().is_some()
    }

    /// Draws the odds of a position if they are on, and otherwise none.
    pub fn follow(self: &Rc<Self>, position: impl FnOnce() -> Option<Clues>) {
        let position = self.is_on().then(position).flatten();
        let before = self.asked.replace(position.clone());
        let Some(clues) = position else {
            self.solving.cancel();
            return self.explainer.show_odds(None);
        };
        if before.as_ref() == Some(&clues) {
            return;
        }
        let found = solve(move |control| Odds::find(clues, control));
        self.solving.run(self, found, |odds, found| {
            match &found {
                Ok(_) => odds.found.emit(&()),
                Err(cause) => odds.explainer.announce(cause),
            }
            odds.explainer.show_odds(found.ok());
        });
    }
}
