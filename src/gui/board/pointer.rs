//! Every press and release on a board, from raw events: `GestureClick` loses two-button chords.

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use glib::Propagation;
use gtk::gdk::{self, EventType, ModifierType};
use gtk::graphene;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::grid::Grid;
use super::navigation::Zoom;
use super::{Board, Gesture, Look, Press};
use crate::base::game::Button;
use crate::base::grid::Pos;

const BUTTONS: [(u32, Button, ModifierType); 3] = [
    (
        gdk::BUTTON_PRIMARY,
        Button::Left,
        ModifierType::BUTTON1_MASK,
    ),
    (
        gdk::BUTTON_MIDDLE,
        Button::Middle,
        ModifierType::BUTTON2_MASK,
    ),
    (
        gdk::BUTTON_SECONDARY,
        Button::Right,
        ModifierType::BUTTON3_MASK,
    ),
];

/// Tells one finger's events from another's.
type Touch = NonNull<gdk::ffi::GdkEventSequence>;

struct Pointer<L> {
    board: Weak<Board<L>>,
    /// The buttons whose press was reported and whose release was not.
    held: Cell<ModifierType>,
    /// The one finger that plays, and where it came down.
    finger: Cell<Option<(Touch, (f64, f64))>>,
    place: Cell<Option<(f64, f64)>>,
    wheel: Cell<f64>,
}

pub fn watch<L: Look>(board: &Rc<Board<L>>) {
    let grid = &board.grid;
    let pointer = Rc::new(Pointer {
        board: Rc::downgrade(board),
        held: Cell::new(ModifierType::empty()),
        finger: Cell::default(),
        place: Cell::default(),
        wheel: Cell::default(),
    });

    let on_grid = gtk::EventControllerLegacy::new();
    on_grid.connect_event(glib::clone!(
        #[strong]
        pointer,
        move |_, event| pointer.handle(event)
    ));
    grid.add_controller(on_grid);

    // GTK's implicit grab ends at the first release, so while a button is held the window listens.
    let on_window = gtk::EventControllerLegacy::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    on_window.connect_event(glib::clone!(
        #[strong]
        pointer,
        move |_, event| if pointer.still_holds(event) {
            pointer.handle(event)
        } else {
            Propagation::Proceed
        }
    ));
    grid.connect_map(glib::clone!(
        #[strong]
        on_window,
        move |grid| {
            if let Some(window) = grid.root() {
                window.add_controller(on_window.clone());
            }
        }
    ));
    grid.connect_unmap(glib::clone!(
        #[strong]
        pointer,
        move |grid| {
            if let Some(window) = grid.root() {
                window.remove_controller(&on_window);
            }
            pointer.held.set(ModifierType::empty());
            pointer.finger.take();
        }
    ));

    let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
    wheel.connect_scroll(move |wheel, _, by| pointer.wheel(wheel, by));
    grid.add_controller(wheel);
}

impl<L: Look> Pointer<L> {
    /// Whether a press is under way. One whose release went elsewhere is cancelled here.
    fn still_holds(&self, event: &gdk::Event) -> bool {
        let lost = match event.event_type() {
            EventType::GrabBroken => true,
            EventType::ButtonPress | EventType::MotionNotify => {
                !event.modifier_state().contains(self.held.get())
            }
            _ => false,
        };
        if lost {
            self.cancel();
        }
        !self.held.get().is_empty() || self.finger.get().is_some()
    }

    fn cancel(&self) {
        let held = self.held.replace(ModifierType::empty());
        let was_pressed = self.finger.take().is_some() || !held.is_empty();
        if was_pressed && let Some(board) = self.board.upgrade() {
            board.report(Gesture::Cancel);
        }
    }

    fn handle(&self, event: &gdk::Event) -> Propagation {
        let Some(board) = self.board.upgrade() else {
            return Propagation::Proceed;
        };
        let grid = &board.grid;
        let Some(place) = place_in(grid, event) else {
            return Propagation::Proceed;
        };
        self.place.set(Some(place));
        let point = grid.geometry().point(place.0, place.1);
        let press = |button| {
            if let Some(at) = point.cell(grid.imp().size.get()) {
                grid.point_at(at, false);
            }
            Gesture::Press(Press {
                button,
                point,
                modifiers: event.modifier_state(),
            })
        };
        let touch = touch_of(event);
        let finger = self
            .finger
            .get()
            .filter(|&(finger, _)| Some(finger) == touch);
        let gesture = match (event.event_type(), finger) {
            (EventType::MotionNotify, _) => {
                board.report(Gesture::Motion(point));
                return Propagation::Stop;
            }
            (kind @ (EventType::ButtonPress | EventType::ButtonRelease), _) => {
                let number = event
                    .downcast_ref::<gdk::ButtonEvent>()
                    .map(gdk::ButtonEvent::button);
                let Some((_, button, mask)) =
                    BUTTONS.into_iter().find(|known| Some(known.0) == number)
                else {
                    return Propagation::Proceed;
                };
                let down = kind == EventType::ButtonPress;
                if self.held.get().contains(mask) == down {
                    return Propagation::Proceed;
                }
                self.held.set(self.held.get() ^ mask);
                board.report(if down {
                    press(button)
                } else {
                    Gesture::Release(button, point)
                });
                return Propagation::Stop;
            }
            (EventType::TouchBegin, None) if self.finger.get().is_none() => {
                self.finger.set(touch.map(|touch| (touch, place)));
                press(Button::Left)
            }
            (EventType::TouchUpdate, Some((_, start))) => {
                // A finger that slides is scrolling.
                if grid.drag_check_threshold(
                    start.0 as i32,
                    start.1 as i32,
                    place.0 as i32,
                    place.1 as i32,
                ) {
                    self.cancel();
                }
                return Propagation::Proceed;
            }
            (kind @ (EventType::TouchEnd | EventType::TouchCancel), Some(_)) => {
                self.finger.take();
                if kind == EventType::TouchEnd {
                    Gesture::Release(Button::Left, point)
                } else {
                    Gesture::Cancel
                }
            }
            _ => return Propagation::Proceed,
        };
        board.report(gesture);
        // The scrolled window needs to see touches too.
        Propagation::Proceed
    }

    fn wheel(&self, wheel: &gtk::EventControllerScroll, by: f64) -> Propagation {
        let zooming = wheel
            .current_event_state()
            .intersects(ModifierType::CONTROL_MASK | ModifierType::META_MASK);
        let Some(board) = self.board.upgrade().filter(|_| zooming) else {
            return Propagation::Proceed;
        };
        // A touchpad reports pixels, a wheel notches.
        let notches = self.wheel.take()
            + if wheel.unit() == gdk::ScrollUnit::Surface {
                by / 30.0
            } else {
                by
            };
        if notches.abs() < 1.0 {
            self.wheel.set(notches);
        } else {
            board.zoom_about(
                if notches < 0.0 { Zoom::In } else { Zoom::Out },
                self.place.get(),
            );
        }
        Propagation::Stop
    }
}

/// `None` for a mouse's event, where the bindings' `event_sequence` would wrap a null pointer.
fn touch_of(event: &gdk::Event) -> Option<Touch> {
    // SAFETY: the event lives through the call, and the result is only ever compared.
    NonNull::new(unsafe { gdk::ffi::gdk_event_get_event_sequence(event.as_ptr()) })
}

/// The cell that the pointer is over at this moment.
pub fn cell_under(grid: &Grid) -> Option<Pos> {
    let pointer = grid.display().default_seat()?.pointer()?;
    let (x, y, _) = grid.native()?.surface()?.device_position(&pointer)?;
    let (x, y) = from_surface(grid, (x, y)).filter(|&(x, y)| grid.contains(x, y))?;
    grid.geometry().point(x, y).cell(grid.imp().size.get())
}

fn place_in(grid: &Grid, event: &gdk::Event) -> Option<(f64, f64)> {
    let is_ours = grid.native()?.surface() == event.surface();
    from_surface(grid, event.position().filter(|_| is_ours)?)
}

fn from_surface(grid: &Grid, (x, y): (f64, f64)) -> Option<(f64, f64)> {
    let window = grid.native()?;
    let (left, top) = window.surface_transform();
    let place = window.compute_point(
        grid,
        &graphene::Point::new((x - left) as f32, (y - top) as f32),
    )?;
    Some((place.x().into(), place.y().into()))
}
