//! From gestures on the board to the game's inputs.

use std::cell::Cell;

use gtk::gdk::ModifierType;

use crate::base::game::Button;
use crate::base::grid::Point;
use crate::games::mines::rules::{Field, Input, MouseEvent, Move};
use crate::gui::board::{Gesture, Press};

#[derive(Default)]
pub struct MouseButtons {
    /// What the left and the right button stand for while they are held.
    roles: [Cell<Option<Button>>; 2],
}

impl MouseButtons {
    /// In `flag_mode`, open and flag have changed places.
    pub fn input(&self, gesture: Gesture, field: &Field, flag_mode: bool) -> Input {
        match gesture {
            Gesture::Press(press) => Input::Mouse(self.press(press, field, flag_mode), press.point),
            Gesture::Release(button, point) => self.release(button, point),
            Gesture::Motion(point) => Input::Mouse(MouseEvent::Move, point),
            Gesture::Activate(at) => Input::Act(match field.number(at) {
                Some(_) => Move::Chord(at),
                None if flag_mode => Move::Mark(at),
                None => Move::Open(at),
            }),
            Gesture::Cancel => {
                self.let_go();
                Input::Cancel
            }
        }
    }

    pub fn let_go(&self) {
        for role in &self.roles {
            role.set(None);
        }
    }

    fn press(
        &self,
        Press {
            button,
            point,
            modifiers,
        }: Press,
        field: &Field,
        flag_mode: bool,
    ) -> MouseEvent {
        let Some(side) = side(button) else {
            return MouseEvent::MiddleDown;
        };
        let shift = modifiers.contains(ModifierType::SHIFT_MASK);
        let on_number = point
            .cell(field.size())
            .is_some_and(|at| field.number(at).is_some());
        let control_click =
            cfg!(target_os = "macos") && modifiers.contains(ModifierType::CONTROL_MASK);
        let acts_as_left = match self.roles[1 - side].get() {
            Some(other) => other == Button::Right,
            None if flag_mode && !on_number && !shift => button == Button::Right,
            None => button == Button::Left && !control_click,
        };
        self.roles[side].set(Some(if acts_as_left {
            Button::Left
        } else {
            Button::Right
        }));
        if !acts_as_left {
            MouseEvent::RightDown
        } else if shift {
            MouseEvent::ShiftLeftDown
        } else {
            MouseEvent::LeftDown
        }
    }

    fn release(&self, button: Button, point: Point) -> Input {
        let event = match side(button)
            .and_then(|side| self.roles[side].take())
            .unwrap_or(button)
        {
            Button::Left => MouseEvent::LeftUp,
            Button::Middle => MouseEvent::MiddleUp,
            Button::Right => MouseEvent::RightUp,
        };
        Input::Mouse(event, point)
    }
}

fn side(button: Button) -> Option<usize> {
    [Button::Left, Button::Right]
        .iter()
        .position(|&side| side == button)
}
