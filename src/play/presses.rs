//! Telling an intended press from an accidental one, by its timing.

use std::time::{Duration, Instant};

use crate::base::game::{Button, Millis};
use crate::base::grid::Pos;

/// The usual limit of a double click.
const ECHO_TIME: Millis = 400;
/// The second half of a double tap comes sooner than a finger can reach another place.
const DOUBLE_TAP_TIME: Millis = 200;
/// A pointer that has gone further than this many pixels was aimed anew.
const ECHO_REACH: f64 = 16.0;
/// No keyboard waits this long to repeat, so after it the release must have gone elsewhere.
const LONGEST_REPEAT_DELAY: Millis = 1200;
/// Hands that have rested this long are no longer playing.
pub const LULL: Millis = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressSource {
    Key {
        code: u32,
        modifiers: u32,
        /// Whether it must count as held after its window closes, which may swallow its release.
        outlives_window: bool,
    },
    Button(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PressKind {
    #[default]
    Fresh,
    /// Made by the keyboard, for a key that is held.
    Repeat,
    /// Comes hard upon a press that began or ended a game, from the same key or place.
    Echo,
}

/// The latest press. Times are the events' own, which a busy moment does not stretch.
#[derive(Default)]
pub struct Presses {
    source: Option<PressSource>,
    /// When it was last pressed or released.
    at: Millis,
    is_held: bool,
    is_decisive: bool,
    press_kind: PressKind,
    /// The pointer's window, and the place there from which its reach is measured.
    anchor: Option<(usize, (f64, f64))>,
    place: (f64, f64),
    /// When a button, Space or Enter was last pressed.
    activated_at: Option<Millis>,
    follows_a_lull: bool,
}

impl Presses {
    pub fn press_kind(&self) -> PressKind {
        self.press_kind
    }

    pub fn mark_decisive(&mut self) {
        self.is_decisive = true;
    }

    pub fn press(&mut self, source: PressSource, now: Millis) -> PressKind {
        let since = (self.source == Some(source)).then(|| now.wrapping_sub(self.at));
        let within = |limit| since.is_some_and(|since| since < limit);
        let repeats = self.is_held && within(LONGEST_REPEAT_DELAY);
        self.press_kind = if self.is_decisive && (repeats || within(ECHO_TIME)) {
            PressKind::Echo
        } else if repeats {
            PressKind::Repeat
        } else {
            PressKind::Fresh
        };
        if self.press_kind == PressKind::Fresh {
            self.source = Some(source);
            self.is_decisive = false;
            self.anchor = self.anchor.map(|(window, _)| (window, self.place));
        }
        if self.press_kind == PressKind::Fresh || repeats {
            self.at = now;
        }
        self.is_held = matches!(source, PressSource::Key { .. });
        self.press_kind
    }

    /// Notes a click, Space or Enter, and says whether such presses had paused before it.
    pub fn ends_a_lull(&mut self, now: Millis) -> bool {
        let before = self.activated_at.replace(now);
        self.follows_a_lull = before.is_none_or(|before| now.wrapping_sub(before) >= LULL);
        self.follows_a_lull
    }

    pub fn follows_a_lull(&self) -> bool {
        self.follows_a_lull
    }

    pub fn release_key(&mut self, released: u32, now: Millis) {
        if matches!(self.source, Some(PressSource::Key { code, .. }) if code == released) {
            self.is_held = false;
            self.release(now);
        }
    }

    pub fn release_button(&mut self, now: Millis) {
        if matches!(self.source, Some(PressSource::Button(_))) {
            self.release(now);
        }
    }

    /// An echo does not put the next press off: only what was meant does.
    fn release(&mut self, now: Millis) {
        if self.press_kind == PressKind::Fresh {
            self.at = now;
        }
    }

    pub fn window_closed(&mut self) {
        self.is_held &= matches!(
            self.source,
            Some(PressSource::Key {
                outlives_window: true,
                ..
            })
        );
    }

    /// A finger comes down. It makes no motion on its way, and places in two windows cannot be
    /// compared, so after a press in another window only the time tells a new aim from an echo.
    pub fn touch(&mut self, window: usize, now: Millis) {
        let is_elsewhere = self.anchor.is_some_and(|(known, _)| known != window);
        if is_elsewhere && now.wrapping_sub(self.at) >= DOUBLE_TAP_TIME {
            self.is_decisive = false;
        }
    }

    /// The pointer is at a place in a window. Another window may have come to lie under it.
    pub fn point(&mut self, window: usize, place: (f64, f64)) {
        self.place = place;
        match self.anchor {
            Some((known, (x, y))) if known == window => {
                let has_left = (place.0 - x).hypot(place.1 - y) > ECHO_REACH;
                self.is_decisive &=
                    !(has_left && matches!(self.source, Some(PressSource::Button(_))));
            }
            _ => self.anchor = Some((window, place)),
        }
    }
}

/// For a hand that trembles: one button on one cell counts once in a chosen time.
#[derive(Default)]
pub struct TremorFilter {
    counted: Vec<(Button, Pos, Instant)>,
}

impl TremorFilter {
    pub fn admits(&mut self, button: Button, at: Pos, now: Instant, wait: Duration) -> bool {
        self.counted.retain(|&(_, _, then)| now - then < wait);
        let is_new = !self
            .counted
            .iter()
            .any(|&(by, on, _)| (by, on) == (button, at));
        if is_new {
            self.counted.push((button, at, now));
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::PressKind::*;
    use super::*;

    const LEFT: PressSource = PressSource::Button(1);

    fn key(code: u32, outlives_window: bool) -> PressSource {
        PressSource::Key {
            code,
            modifiers: 0,
            outlives_window,
        }
    }

    fn click(presses: &mut Presses, window: usize, x: f64, now: Millis) -> PressKind {
        presses.point(window, (x, 0.0));
        let press_kind = presses.press(LEFT, now);
        presses.release_button(now + 10);
        press_kind
    }

    #[test]
    fn fast_presses_all_count() {
        let mut presses = Presses::default();
        for now in (0..300).step_by(30) {
            assert_eq!(click(&mut presses, 1, 5.0, now), Fresh);
        }
        for now in (300..600).step_by(30) {
            assert_eq!(presses.press(key(65, true), now), Fresh);
            presses.release_key(65, now + 10);
        }
    }

    #[test]
    fn a_held_key_repeats_until_it_is_released_or_its_release_is_overdue() {
        let mut presses = Presses::default();
        let kinds = [0, 660, 700, 1500, 2800].map(|now| presses.press(key(65, true), now));
        assert_eq!(kinds, [Fresh, Repeat, Repeat, Repeat, Fresh]);
        presses.mark_decisive();
        presses.window_closed();
        assert_eq!(
            [3460, 3500].map(|now| presses.press(key(65, true), now)),
            [Echo; 2]
        );
        presses.release_key(65, 3510);
        assert_eq!(presses.press(key(65, true), 3950), Fresh);

        presses.press(key(9, false), 5000);
        presses.window_closed();
        assert_eq!(presses.press(key(9, false), 5100), Fresh);
    }

    #[test]
    fn an_echo_is_soon_and_near() {
        let after_decisive = |window, x, wait| {
            let mut presses = Presses::default();
            presses.point(1, (300.0, 0.0));
            click(&mut presses, 1, 100.0, u32::MAX - 20);
            presses.mark_decisive();
            click(&mut presses, window, x, wait)
        };
        assert_eq!(after_decisive(1, 104.0, 60), Echo);
        assert_eq!(after_decisive(2, 700.0, 60), Echo);
        assert_eq!(after_decisive(1, 130.0, 60), Fresh);
        assert_eq!(after_decisive(1, 100.0, 450), Fresh);
    }

    #[test]
    fn a_lull_is_half_a_second_without_a_press() {
        let mut presses = Presses::default();
        let rested = [0, 400, 800, 1299, 1799].map(|now| presses.ends_a_lull(now));
        assert_eq!(rested, [true, false, false, false, true]);
    }

    #[test]
    fn a_tremor_presses_each_cell_once() {
        let start = Instant::now();
        let mut filter = TremorFilter::default();
        let presses = [(0, 0), (1, 100), (0, 200), (0, 500), (1, 550)];
        let counted = presses.map(|(x, millis)| {
            let now = start + Duration::from_millis(millis);
            filter.admits(
                Button::Left,
                Pos::new(x, 0),
                now,
                Duration::from_millis(500),
            )
        });
        assert_eq!(counted, [true, true, false, true, false]);
        assert!(filter.admits(
            Button::Left,
            Pos::new(0, 0),
            start + Duration::from_millis(550),
            Duration::ZERO
        ));
    }
}
