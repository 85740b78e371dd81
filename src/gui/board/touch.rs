//! Fingers on a board. One is the left button, until it slides and pans the board; two zoom it.

use super::Press;
use super::navigation::Zoom;

/// A place in the viewport, in logical pixels.
pub type Place = (f64, f64);
/// Tells one finger's events from another's.
pub type FingerId = usize;

/// By this factor two fingers must spread or close for one step of zoom.
const PINCH_STEP: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Press(Press),
    Release,
    Cancel,
    /// The board moves by this many pixels.
    Pan(f64, f64),
    Zoom(Zoom, Place),
}

#[derive(Clone, Copy, Default)]
enum State {
    /// No finger is down, or those that are do nothing more.
    #[default]
    Idle,
    Pressed,
    /// The press is held back until it is known not to begin a pan.
    Undecided(Press),
    Panning,
    /// With the distance between the fingers at the last step.
    Pinching(f64),
}

#[derive(Default)]
pub struct Fingers {
    /// In the order of their coming. Until it pans, a finger keeps the place where it came down.
    down: Vec<(FingerId, Place)>,
    state: State,
}

fn distance(a: Place, b: Place) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Fingers {
    /// Forgets all fingers. A dialog that opens under one takes its release.
    pub fn forget(&mut self) -> Option<Effect> {
        let was_pressed = matches!(std::mem::take(self).state, State::Pressed);
        was_pressed.then_some(Effect::Cancel)
    }

    /// With `holds_back`, a first finger's press is reported only when it is lifted where it came down.
    pub fn begin(
        &mut self,
        id: FingerId,
        place: Place,
        press: Press,
        holds_back: bool,
    ) -> Option<Effect> {
        self.down.push((id, place));
        let before = self.state;
        self.state = match self.down[..] {
            [_] if holds_back => State::Undecided(press),
            [_] => State::Pressed,
            [(_, a), (_, b)] => State::Pinching(distance(a, b)),
            _ => State::Idle,
        };
        match (before, self.state) {
            (_, State::Pressed) => Some(Effect::Press(press)),
            (State::Pressed, _) => Some(Effect::Cancel),
            _ => None,
        }
    }

    /// `threshold` is how far a finger may wobble and still tap.
    pub fn slide(&mut self, id: FingerId, place: Place, threshold: f64) -> Vec<Effect> {
        let Some((_, known)) = self.down.iter_mut().find(|(it, _)| *it == id) else {
            return Vec::new();
        };
        let is_tap = matches!(self.state, State::Pressed | State::Undecided(_));
        if is_tap && distance(*known, place) <= threshold {
            return Vec::new();
        }
        let from = std::mem::replace(known, place);
        let pan = Effect::Pan(place.0 - from.0, place.1 - from.1);
        match (self.state, &self.down[..]) {
            (State::Pressed, _) => {
                self.state = State::Panning;
                vec![Effect::Cancel, pan]
            }
            (State::Undecided(_) | State::Panning, _) => {
                self.state = State::Panning;
                vec![pan]
            }
            (State::Pinching(before), &[(_, a), (_, b)]) => {
                let span = distance(a, b);
                let zoom = if span > before * PINCH_STEP {
                    Zoom::In
                } else if span < before / PINCH_STEP {
                    Zoom::Out
                } else {
                    return Vec::new();
                };
                self.state = State::Pinching(span);
                vec![Effect::Zoom(zoom, (a.0.midpoint(b.0), a.1.midpoint(b.1)))]
            }
            (State::Idle | State::Pinching(_), _) => Vec::new(),
        }
    }

    pub fn end(&mut self, id: FingerId) -> Vec<Effect> {
        let Some(index) = self.down.iter().position(|(it, _)| *it == id) else {
            return Vec::new();
        };
        self.down.remove(index);
        match std::mem::take(&mut self.state) {
            State::Pressed => vec![Effect::Release],
            State::Undecided(press) => vec![Effect::Press(press), Effect::Release],
            State::Idle | State::Panning | State::Pinching(_) => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use gtk::gdk::ModifierType;

    use super::*;
    use crate::base::chance::Chance;
    use crate::base::game::Button;
    use crate::base::grid::Point;

    const PRESS: Press = Press {
        button: Button::Left,
        point: Point(8, 8),
        modifiers: ModifierType::empty(),
    };

    #[test]
    fn a_wobbly_tap_is_a_click_and_a_slide_is_a_pan() {
        let mut fingers = Fingers::default();
        assert_eq!(fingers.begin(1, (0.0, 0.0), PRESS, true), None);
        assert_eq!(fingers.slide(1, (5.0, 0.0), 8.0), []);
        assert_eq!(fingers.end(1), [Effect::Press(PRESS), Effect::Release]);

        fingers.begin(1, (0.0, 0.0), PRESS, true);
        assert_eq!(fingers.slide(1, (20.0, 0.0), 8.0), [Effect::Pan(20.0, 0.0)]);
        assert_eq!(fingers.slide(1, (21.0, 2.0), 8.0), [Effect::Pan(1.0, 2.0)]);
        assert_eq!(fingers.end(1), []);
    }

    #[test]
    fn a_second_finger_takes_the_press_back_and_zooms() {
        let mut fingers = Fingers::default();
        fingers.begin(1, (0.0, 0.0), PRESS, false);
        assert_eq!(
            fingers.begin(2, (100.0, 0.0), PRESS, false),
            Some(Effect::Cancel)
        );
        assert_eq!(fingers.slide(2, (110.0, 0.0), 8.0), []);
        assert_eq!(
            fingers.slide(2, (140.0, 0.0), 8.0),
            [Effect::Zoom(Zoom::In, (70.0, 0.0))]
        );
        assert_eq!(
            fingers.slide(1, (60.0, 0.0), 8.0),
            [Effect::Zoom(Zoom::Out, (100.0, 0.0))]
        );
        assert_eq!([fingers.end(2), fingers.end(1)], [[], []]);
    }

    #[test]
    fn every_press_is_released_or_cancelled_once() {
        for seed in 0..500 {
            let mut chance = Chance::new(seed);
            let mut fingers = Fingers::default();
            let mut effects = Vec::new();
            for _ in 0..30 {
                let id = chance.below(3);
                let place = (chance.below(40) as f64, 0.0);
                match chance.below(7) {
                    0 => effects.extend(fingers.forget()),
                    1 | 2 => effects.extend(fingers.begin(id, place, PRESS, seed % 2 == 0)),
                    3 | 4 => effects.extend(fingers.slide(id, place, 8.0)),
                    _ => effects.extend(fingers.end(id)),
                }
            }
            effects.extend(fingers.forget());
            effects.retain(|it| !matches!(it, Effect::Pan(..) | Effect::Zoom(..)));
            let is_whole = |pair: &[Effect]| {
                matches!(pair, [Effect::Press(_), Effect::Release | Effect::Cancel])
            };
            assert!(effects.chunks(2).all(is_whole), "{seed}: {effects:?}");
        }
    }
}
