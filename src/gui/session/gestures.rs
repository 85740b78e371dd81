//! The board's gestures, on their way to whoever makes inputs of them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Session;
use super::scene::Scene;
use crate::base::game::{Button, Game};
use crate::base::grid::Pos;
use crate::gui::board::{Gesture, GestureHandler, Press};
use crate::play::preferences::TREMOR_TIME;
use crate::play::presses::TremorFilter;

#[derive(Default)]
pub struct GestureFilter {
    tremor: RefCell<TremorFilter>,
    /// The buttons whose press was dropped, so that their release is too.
    dropped: RefCell<Vec<Button>>,
}

impl<S: Scene> GestureHandler for Session<S> {
    fn handle_gesture(self: Rc<Self>, gesture: Gesture) {
        let dropped = &self.filter.dropped;
        let is_meant = match gesture {
            Gesture::Press(Press { button, point, .. }) => {
                let at = self.read(|game, _| point.cell(game.size()));
                let is_meant = at.is_none_or(|at| self.is_meant(button, at));
                dropped.borrow_mut().retain(|&other| other != button);
                dropped.borrow_mut().extend((!is_meant).then_some(button));
                is_meant
            }
            Gesture::Release(button, _) => !dropped.borrow().contains(&button),
            Gesture::Activate(at) => self.is_meant(Button::Left, at),
            Gesture::Motion(_) | Gesture::Cancel => true,
        };
        if is_meant {
            self.gestures.emit(&gesture);
        }
    }
}

impl<S: Scene> Session<S> {
    /// Whether a press on a cell counts. None does while the end dialog is on its way.
    pub fn is_meant(&self, button: Button, at: Pos) -> bool {
        let wait = Duration::from_millis(self.shell.settings.get(&TREMOR_TIME).into());
        let mut tremor = self.filter.tremor.borrow_mut();
        !self.ending.is_due() && tremor.admits(button, at, Instant::now(), wait)
    }
}
