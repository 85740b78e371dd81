//! What the replay readers share: a file's events become the game's own inputs.

use super::{Cause, Loaded};
use crate::base::game::{Millis, Recording};
use crate::base::grid::Point;
use crate::games::mines::rules::{Input, Layout, Minesweeper, Mouse, MouseEvent, Setup};

/// No binary format promises a steady clock, so a small step back is not taken for damage.
const CLOCK_SLACK: Millis = 1000;

pub struct Tape {
    recording: Recording<Minesweeper>,
    cell_size: u32,
    mouse: Mouse,
}

impl Tape {
    pub fn new(layout: Layout, question_marks: bool, cell_size: u32) -> Self {
        Self {
            recording: Recording::new(Setup {
                question_marks,
                click_chords: false,
                ..Setup::given(layout)
            }),
            cell_size,
            mouse: Mouse::default(),
        }
    }

    pub fn now(&self) -> Millis {
        self.recording.duration()
    }

    /// The buttons after the events so far.
    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    /// The column and the row of a pixel, which may be off the board.
    pub fn cell(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let cell_size = self.cell_size.into();
        (x.div_euclid(cell_size), y.div_euclid(cell_size))
    }

    pub fn push(&mut self, time: i64, input: Input) -> Result<(), Cause> {
        let time = Millis::try_from(time)
            .ok()
            .filter(|&time| time >= self.now().saturating_sub(CLOCK_SLACK))
            .ok_or(Cause::Time)?;
        self.recording.inputs.push((time.max(self.now()), input));
        Ok(())
    }

    pub fn push_mouse(
        &mut self,
        time: i64,
        event: MouseEvent,
        pixel: (i64, i64),
    ) -> Result<(), Cause> {
        self.mouse.follow(event);
        let point = Point::from_pixels(pixel.0, pixel.1, self.cell_size);
        self.push(time, Input::Mouse(event, point))
    }

    pub fn finish(mut self, player: Option<String>) -> Loaded {
        self.recording.inputs.shrink_to_fit();
        Loaded::Replay {
            recording: self.recording,
            player,
        }
    }
}

/// The event codes that RMV and EVF have in common.
pub fn mouse_event(code: u8) -> Option<MouseEvent> {
    use MouseEvent::*;
    let events = [
        Move, LeftDown, LeftUp, RightDown, RightUp, MiddleDown, MiddleUp,
    ];
    events.get(usize::from(code).checked_sub(1)?).copied()
}

/// Refuses the modes of RMV and EVF in which a chord or a flag sets off further moves.
pub fn check_mode(mode: u16) -> Result<(), Cause> {
    match mode {
        11..=16 => Err(Cause::Rules(format!("Mode: {mode}"))),
        _ => Ok(()),
    }
}
