//! The mouse as a state machine: button events in, moves and click counts out.

use serde::{Deserialize, Serialize};

use super::field::{Field, Move};
use crate::base::game::Button;
use crate::base::grid::{Point, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MouseEvent {
    Move,
    LeftDown,
    ShiftLeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    /// Both buttons are now held, whatever came before. Only EVF replays have it.
    BothDown,
}

/// Clicks count whether or not they change anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: u32,
    pub right: u32,
    pub chord: u32,
}

impl Clicks {
    pub fn total(self) -> u32 {
        self.left + self.right + self.chord
    }

    pub(super) fn count(&mut self, mv: Move) {
        match mv {
            Move::Open(_) => self.left += 1,
            Move::Mark(_) => self.right += 1,
            Move::Chord(_) => self.chord += 1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Held {
    #[default]
    Idle,
    Left,
    Right,
    Both,
    /// A chord has been made and left is still held.
    Spent,
    Shift,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Open,
    Mark,
    Chord,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    held: Held,
    middle: bool,
    pointer: Point,
    /// The right press that is held was counted but marked nothing, so it may be half a chord.
    idle_right: bool,
}

impl Mouse {
    /// Takes an event, counts it, and returns the move that it asks for on the field.
    pub(super) fn step(
        &mut self,
        event: MouseEvent,
        pointer: Point,
        field: &Field,
        click_chords: bool,
        clicks: &mut Clicks,
    ) -> Option<Move> {
        if self.idle_right && matches!(event, MouseEvent::LeftUp | MouseEvent::RightUp) {
            clicks.right -= u32::from(self.held == Held::Both);
            self.idle_right = self.held == Held::Right && event == MouseEvent::LeftUp;
        }
        self.pointer = pointer;
        let action = self.advance(event)?;
        let cell = pointer.cell(field.size());
        if action == Action::Mark {
            self.idle_right = cell.is_none_or(|at| field.number(at).is_some());
        }
        let Some(at) = cell else {
            clicks.left += u32::from(action == Action::Open);
            clicks.right += u32::from(action == Action::Mark);
            return None;
        };
        let mv = match action {
            Action::Open if click_chords && is_chord_target(field, at) => Move::Chord(at),
            Action::Open => Move::Open(at),
            Action::Mark => Move::Mark(at),
            Action::Chord => Move::Chord(at),
        };
        clicks.count(mv);
        Some(mv)
    }

    /// Follows the buttons alone, with no field and no counts.
    pub fn follow(&mut self, event: MouseEvent) {
        self.advance(event);
    }

    fn advance(&mut self, event: MouseEvent) -> Option<Action> {
        use {Held::*, MouseEvent::*};
        let (held, action) = match (self.held, event) {
            (held, MiddleDown | MiddleUp) => {
                let was_down = std::mem::replace(&mut self.middle, event == MiddleDown);
                (
                    held,
                    (was_down && event == MiddleUp).then_some(Action::Chord),
                )
            }
            (Idle, LeftDown) => (Left, None),
            (Idle, ShiftLeftDown) => (Shift, None),
            (Idle, RightDown) => (Right, Some(Action::Mark)),
            (Left, LeftUp) => (Idle, Some(Action::Open)),
            (Shift, LeftUp) => (Idle, Some(Action::Chord)),
            (Left | Spent | Shift, RightDown)
            | (Right, LeftDown | ShiftLeftDown)
            | (_, BothDown) => (Both, None),
            (Both, LeftUp) => (Right, Some(Action::Chord)),
            (Both, RightUp) => (Spent, Some(Action::Chord)),
            (Right, RightUp) | (Spent, LeftUp) => (Idle, None),
            (held, _) => (held, None),
        };
        self.held = held;
        action
    }

    pub fn holds(&self, button: Button) -> bool {
        match button {
            Button::Left => !matches!(self.held, Held::Idle | Held::Right),
            Button::Middle => self.middle,
            Button::Right => matches!(self.held, Held::Right | Held::Both),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.held == Held::Idle && !self.middle
    }

    /// The cell under the pointer while left alone is held.
    pub fn aimed_at(&self, size: Size) -> Option<Pos> {
        self.pointer.cell(size).filter(|_| self.held == Held::Left)
    }

    /// Whether the held buttons draw a cell pressed.
    pub(super) fn presses(&self, at: Pos, field: &Field, click_chords: bool) -> bool {
        let chording = self.middle || matches!(self.held, Held::Both | Held::Shift);
        if !chording && self.held != Held::Left {
            return false;
        }
        self.pointer.cell(field.size()).is_some_and(|under| {
            let distance = at.x.abs_diff(under.x).max(at.y.abs_diff(under.y));
            let wide = || chording || (click_chords && is_chord_target(field, under));
            field.can_open(at) && (distance == 0 || (distance == 1 && wide()))
        })
    }
}

fn is_chord_target(field: &Field, at: Pos) -> bool {
    field.number(at) != Some(0) && field.is_satisfied(at)
}
