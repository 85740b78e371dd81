//! The gestures that are no input for the game: a tremor, and presses after the end.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::Session;
use super::scene::Scene;
use crate::base::game::{Button, Game};
use crate::base::grid::Pos;
use crate::gui::board::{Gesture, Press};
use crate::play::preferences::TREMOR_TIME;
use crate::play::presses::TremorFilter;

#[derive(Default)]
pub struct GestureFilter {
    tremor: RefCell<TremorFilter>,
    /// The buttons whose press was dropped, so that their release is too.
    dropped: RefCell<Vec<Button>>,
}

impl<S: Scene> Session<S> {
    /// Whether a gesture is to become an input. One that asks for another game is carried out here.
    pub fn admits(&self, gesture: Gesture) -> bool {
        let dropped = &self.filter.dropped;
        match gesture {
            Gesture::Press(Press { button, point, .. }) => {
                let at = self.read(|game, _| point.cell(game.size()));
                let is_admitted = !self.press_after_end(button == Button::Middle)
                    && at.is_none_or(|at| self.is_no_tremor(button, at));
                dropped.borrow_mut().retain(|&other| other != button);
                dropped
                    .borrow_mut()
                    .extend((!is_admitted).then_some(button));
                is_admitted
            }
            Gesture::Release(button, _) => !dropped.borrow().contains(&button),
            Gesture::Activate(at) => {
                !self.press_after_end(true) && self.is_no_tremor(Button::Left, at)
            }
            Gesture::Motion(_) | Gesture::Cancel => true,
        }
    }

    /// False for a press that repeats one on the same cell sooner than the player allows.
    pub fn is_no_tremor(&self, button: Button, at: Pos) -> bool {
        let wait = Duration::from_millis(self.shell.settings.get(&TREMOR_TIME).into());
        let mut tremor = self.filter.tremor.borrow_mut();
        tremor.admits(button, at, Instant::now(), wait)
    }
}
