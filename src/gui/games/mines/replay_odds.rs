//! The odds at the moment that a replay is showing.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::explainer::Explainer;
use super::scene::{MinesScene, Odds};
use super::solve::solve;
use crate::games::mines::solver::Clues;
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::viewer::Viewer;

actions! {
    enum OddsAction {
        Toggle "odds" ["o"] Tick;
    }
}

pub struct ReplayOdds {
    viewer: Weak<Viewer<MinesScene>>,
    explainer: Rc<Explainer>,
    actions: Actions<OddsAction>,
    is_on: Cell<bool>,
    /// The position last asked about. Most frames of a replay only move the pointer.
    asked: RefCell<Option<Clues>>,
    weighing: Task,
}

impl ReplayOdds {
    pub fn add_to(viewer: &Rc<Viewer<MinesScene>>, explainer: &Rc<Explainer>) {
        let odds = Rc::new(Self {
            viewer: Rc::downgrade(viewer),
            explainer: explainer.clone(),
            actions: Actions::default(),
            is_on: Cell::default(),
            asked: RefCell::default(),
            weighing: Task::default(),
        });
        viewer.keymap.offer(&odds.actions.bindings);
        odds.actions.connect(&odds, |odds, toggle| {
            odds.is_on.set(!odds.is_on.get());
            odds.actions.set_ticked(toggle, odds.is_on.get());
            odds.update();
        });
        viewer.moved.add(&odds, |odds, ()| odds.update());
        viewer.keep(odds);
    }

    fn update(self: &Rc<Self>) {
        let viewer = self.viewer.upgrade().filter(|_| self.is_on.get());
        let position = viewer.and_then(|viewer| viewer.read(|game, _| Odds::position(game)));
        if self.asked.replace(position.clone()) == position {
            return;
        }
        let Some(clues) = position else {
            self.weighing.cancel();
            return self.explainer.show_odds(None);
        };
        let found = solve(move |control| Odds::find(clues, control));
        self.weighing.run(self, found, |odds, found| {
            if let Err(cause) = &found {
                odds.explainer.say(cause);
            }
            odds.explainer.show_odds(found.ok());
        });
    }
}
