//! Every press and release on a board, from raw events: `GestureClick` loses two-button chords.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use glib::Propagation;
use gtk::gdk::{self, EventType, ModifierType};
use gtk::graphene;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::grid::Grid;
use super::navigation::Zoom;
use super::touch::{Effect, FingerId, Fingers, Place};
use super::{Board, Gesture, Look, Press};
use crate::base::game::Button;
use crate::base::grid::{Point, Pos};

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

struct Pointer<L> {
    board: Weak<Board<L>>,
    /// The buttons whose press was reported and whose release was not.
    held: Cell<ModifierType>,
    middle_drag: Cell<Option<MiddleDrag>>,
    fingers: RefCell<Fingers>,
    place: Cell<Option<Place>>,
    wheel: Cell<f64>,
}

/// The middle button, held alone on a board that is larger than the window.
#[derive(Clone, Copy)]
struct MiddleDrag {
    from: Place,
    is_panning: bool,
}

pub fn watch<L: Look>(board: &Rc<Board<L>>) {
    let grid = &board.grid;
    let pointer = Rc::new(Pointer {
        board: Rc::downgrade(board),
        held: Cell::new(ModifierType::empty()),
        middle_drag: Cell::default(),
        fingers: RefCell::default(),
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
        move |_, event| if finger_of(event).is_none() && pointer.still_holds(event) {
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
            pointer.middle_drag.take();
            pointer.fingers.take();
        }
    ));

    let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
    wheel.connect_scroll(move |wheel, _, by| pointer.wheel(wheel, by));
    grid.add_controller(wheel);
}

impl<L: Look> Pointer<L> {
    /// Whether a mouse button is held. A press whose release went elsewhere is cancelled here.
    fn still_holds(&self, event: &gdk::Event) -> bool {
        let held = self.held.get();
        let is_lost = match event.event_type() {
            EventType::GrabBroken => true,
            // On macOS the mask tells of the present, which may be ahead of the event.
            EventType::ButtonPress | EventType::MotionNotify if !cfg!(target_os = "macos") => {
                !event.modifier_state().contains(held)
            }
            EventType::ButtonPress => button_of(event).is_some_and(|(_, mask)| held.contains(mask)),
            _ => false,
        };
        if is_lost && !held.is_empty() {
            self.held.set(ModifierType::empty());
            self.middle_drag.take();
            if let Some(board) = self.board.upgrade() {
                board.report(Gesture::Cancel);
            }
        }
        !self.held.get().is_empty()
    }

    fn handle(&self, event: &gdk::Event) -> Propagation {
        let Some(board) = self.board.upgrade() else {
            return Propagation::Proceed;
        };
        let Some(place) = place_in(&board.grid, event) else {
            return Propagation::Proceed;
        };
        self.place.set(Some(place));
        let point = board.grid.geometry().point(place.0, place.1);
        match (event.event_type(), finger_of(event)) {
            (_, Some(finger)) => self.touch(&board, event, finger, place),
            (EventType::MotionNotify, None) => self.mouse_moved(&board, place, point),
            (EventType::ButtonPress | EventType::ButtonRelease, None) => {
                return self.mouse_button(&board, event, place, point);
            }
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    fn mouse_button(
        &self,
        board: &Board<L>,
        event: &gdk::Event,
        place: Place,
        point: Point,
    ) -> Propagation {
        let is_down = event.event_type() == EventType::ButtonPress;
        let held = self.held.get();
        let Some((button, mask)) =
            button_of(event).filter(|&(_, mask)| held.contains(mask) != is_down)
        else {
            return Propagation::Proceed;
        };
        self.held.set(held ^ mask);
        let was_panning = self.middle_drag.take().is_some_and(|drag| drag.is_panning);
        if is_down {
            if button == Button::Middle && held.is_empty() && board.grid.geometry().scrolls() {
                self.middle_drag.set(Some(MiddleDrag {
                    from: place,
                    is_panning: false,
                }));
            }
            let modifiers = event.modifier_state();
            board.press(Press {
                button,
                point,
                modifiers,
            });
        } else if !was_panning {
            board.report(Gesture::Release(button, point));
        }
        Propagation::Stop
    }

    fn mouse_moved(&self, board: &Board<L>, place: Place, point: Point) {
        let Some(MiddleDrag { from, is_panning }) = self.middle_drag.get() else {
            return board.report(Gesture::Motion(point));
        };
        let right = place.0 - from.0;
        let down = place.1 - from.1;
        if !is_panning {
            if right.hypot(down) <= drag_threshold(&board.grid) {
                return board.report(Gesture::Motion(point));
            }
            board.report(Gesture::Cancel);
        }
        self.middle_drag.set(Some(MiddleDrag {
            from: place,
            is_panning: true,
        }));
        board.grid.pan(right, down);
    }

    fn touch(&self, board: &Board<L>, event: &gdk::Event, finger: FingerId, place: Place) {
        let grid = &board.grid;
        let point = grid.geometry().point(place.0, place.1);
        let mut fingers = self.fingers.borrow_mut();
        let effects = match event.event_type() {
            EventType::TouchBegin => {
                // Only the first finger on the screen stands in for the mouse, so all others are gone.
                let is_first = event
                    .downcast_ref::<gdk::TouchEvent>()
                    .is_some_and(gdk::TouchEvent::is_emulating_pointer);
                let lost = is_first.then(|| fingers.forget()).flatten();
                let press = Press {
                    button: Button::Left,
                    point,
                    modifiers: event.modifier_state(),
                };
                let holds_back = grid.imp().style.get().acts_on_press && grid.geometry().scrolls();
                lost.into_iter()
                    .chain(fingers.begin(finger, place, press, holds_back))
                    .collect()
            }
            EventType::TouchUpdate => fingers.slide(finger, place, drag_threshold(grid)),
            EventType::TouchEnd => fingers.end(finger),
            EventType::TouchCancel => fingers.forget().into_iter().collect(),
            _ => Vec::new(),
        };
        drop(fingers);
        for effect in effects {
            match effect {
                Effect::Press(press) => board.press(press),
                Effect::Release => board.report(Gesture::Release(Button::Left, point)),
                Effect::Cancel => board.report(Gesture::Cancel),
                Effect::Pan(right, down) => grid.pan(right, down),
                Effect::Zoom(zoom, about) => board.zoom_about(zoom, Some(about)),
            }
        }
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

fn button_of(event: &gdk::Event) -> Option<(Button, ModifierType)> {
    let number = event.downcast_ref::<gdk::ButtonEvent>()?.button();
    let (_, button, mask) = BUTTONS.into_iter().find(|known| known.0 == number)?;
    Some((button, mask))
}

fn drag_threshold(grid: &Grid) -> f64 {
    grid.settings().gtk_dnd_drag_threshold().into()
}

/// The bindings' `event_sequence` would wrap a null pointer, which some systems give to a finger.
fn finger_of(event: &gdk::Event) -> Option<FingerId> {
    event.downcast_ref::<gdk::TouchEvent>()?;
    // SAFETY: the event lives through the call, and the result is only ever compared.
    Some(unsafe { gdk::ffi::gdk_event_get_event_sequence(event.as_ptr()) }.addr())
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
