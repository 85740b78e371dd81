//! What the replay readers share: a file's events become the game's own inputs.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::{Cause, Loaded};
use crate::base::game::{Millis, Origin, Recording};
use crate::base::grid::Point;
use crate::games::mines::rules::{Input, Layout, Minesweeper, Mouse, MouseEvent, Setup, Start};

/// No format promises a steady clock, so a small step back is not taken for damage.
const CLOCK_SLACK: i64 = 1000;

/// Collects a file's events as a recording, and follows which buttons are held.
pub struct ReplayBuilder {
    recording: Recording<Minesweeper>,
    cell_size: u32,
    mouse: Mouse,
}

impl ReplayBuilder {
    pub fn new(layout: Layout, question_marks: bool, cell_size: u32) -> Self {
        Self {
            recording: Recording::new(Setup {
                question_marks,
                origin: Origin::Imported,
                ..Setup::given(layout)
            }),
            cell_size,
            mouse: Mouse::default(),
        }
    }

    pub fn setup(&mut self) -> &mut Setup {
        &mut self.recording.setup
    }

    /// Takes a mode of RMV or EVF.
    pub fn set_mode(&mut self, mode: u16) -> Result<(), Cause> {
        match mode {
            0 | 3 => {}
            4 => self.setup().board.start = Start::Opening,
            5 => self.setup().board.start = Start::NoGuess,
            // A chord or a flag sets off further moves.
            11..=16 => return Err(Cause::Rules(format!("Mode: {mode}"))),
            // The board was known, or the game forgave guesses.
            _ => self.setup().origin = Origin::Given,
        }
        Ok(())
    }

    fn now(&self) -> Millis {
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
        let now = i64::from(self.now());
        let steady = Millis::try_from(time.max(now)).ok();
        let steady = steady.filter(|_| time >= now - CLOCK_SLACK);
        self.recording
            .inputs
            .push((steady.ok_or(Cause::Time)?, input));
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

    pub fn finish(mut self, player: Option<String>, played: Option<Timestamp>) -> Loaded {
        self.recording.inputs.shrink_to_fit();
        Loaded::Replay {
            recording: self.recording,
            player,
            played,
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

/// The files do not name their time zone, so it is taken to be this machine's.
pub fn local_time(time: DateTime) -> Option<Timestamp> {
    TimeZone::system().to_timestamp(time).ok()
}

/// A program that does not know the time writes 0.
pub fn unix_time(microseconds: i64) -> Option<Timestamp> {
    Timestamp::from_microsecond(microseconds)
        .ok()
        .filter(|_| microseconds > 0)
}
