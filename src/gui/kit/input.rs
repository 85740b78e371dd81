//! Keeps unintended presses from a window's widgets: held keys, echoes and stray presses.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use glib::Propagation;
use gtk::gdk::{self, EventType, Key};
use gtk::prelude::*;

use crate::play::presses::{LULL, PressKind, PressSource, Presses};

thread_local! {
    /// One for all windows, since a key stays held while dialogs come and go.
    static PRESSES: RefCell<Presses> = RefCell::default();
}

/// What the latest press was.
pub fn press_kind() -> PressKind {
    PRESSES.with_borrow(Presses::press_kind)
}

/// Whether the latest click, Space or Enter came after those had paused.
pub fn follows_a_lull() -> bool {
    PRESSES.with_borrow(Presses::follows_a_lull)
}

/// The latest press has changed what lies under the hand, so its echo must do nothing.
pub fn mark_decisive() {
    PRESSES.with_borrow_mut(Presses::mark_decisive);
}

pub fn activates(key: Key) -> bool {
    use Key as K;
    [K::space, K::KP_Space, K::Return, K::KP_Enter, K::ISO_Enter].contains(&key)
}

/// Watches a window's input. One that `is_unasked` takes no click, Space or Enter until those
/// have paused: they were meant for the board.
pub fn filter(window: &impl IsA<gtk::Window>, is_unasked: bool) {
    let is_guarded = Cell::new(is_unasked);
    let shown = Instant::now();
    let events = gtk::EventControllerLegacy::new();
    events.set_propagation_phase(gtk::PropagationPhase::Capture);
    events.connect_event(move |_, event| {
        let Some(press_kind) = PRESSES.with_borrow_mut(|presses| judge(presses, event)) else {
            return Propagation::Proceed;
        };
        let had_paused = PRESSES.with_borrow_mut(|presses| presses.ends_a_lull(event.time()));
        if had_paused && shown.elapsed() >= Duration::from_millis(LULL.into()) {
            is_guarded.set(false);
        }
        (press_kind != PressKind::Fresh || is_guarded.get()).into()
    });
    window.as_ref().add_controller(events);
    window
        .as_ref()
        .connect_unrealize(|_| PRESSES.with_borrow_mut(Presses::window_closed));
}

/// Notes any event, and tells the kind of a click, Space or Enter.
fn judge(presses: &mut Presses, event: &gdk::Event) -> Option<PressKind> {
    let kind = event.event_type();
    let now = event.time();
    if let Some(key) = event.downcast_ref::<gdk::KeyEvent>() {
        let modifiers = (key.modifier_state() & gtk::accelerator_get_default_mod_mask()).bits();
        let code = key.keycode();
        let activates = activates(key.keyval());
        if kind == EventType::KeyRelease {
            presses.release_key(code, now);
        } else if !key.is_modifier() {
            let outlives_window = activates && modifiers == 0;
            let press_kind = presses.press(
                PressSource::Key {
                    code,
                    modifiers,
                    outlives_window,
                },
                now,
            );
            return activates.then_some(press_kind);
        }
        return None;
    }
    let window = event.surface()?.as_ptr().addr();
    if kind == EventType::TouchBegin {
        presses.touch(window, now);
    }
    presses.point(window, event.position()?);
    let button = event
        .downcast_ref()
        .map_or(gdk::BUTTON_PRIMARY, gdk::ButtonEvent::button);
    match kind {
        EventType::ButtonPress | EventType::TouchBegin => {
            return Some(presses.press(PressSource::Button(button), now));
        }
        EventType::ButtonRelease | EventType::TouchEnd => presses.release_button(now),
        _ => {}
    }
    None
}
