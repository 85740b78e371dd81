//! The actions that a window has on offer, and the keys that reach them on any keyboard layout.

use std::cell::RefCell;
use std::rc::Rc;

use glib::Propagation;
use gtk::gdk::{self, KeyMatch};
use gtk::gio;
use gtk::prelude::*;

use super::actions::{Activation, Binding};
use super::input;
use crate::play::presses::PressKind;

pub struct Keymap {
    map: gio::ActionMap,
    offered: RefCell<Vec<Binding>>,
    /// Those of whatever is in front. While one is enabled, its keys beat the window's own.
    in_front: RefCell<Vec<Binding>>,
}

impl Keymap {
    /// The keys come after the focused widget, so typing stays typing.
    pub fn new(window: &impl IsA<gtk::Window>) -> Rc<Self> {
        Self::in_phase(window, gtk::PropagationPhase::Bubble)
    }

    pub fn in_phase(window: &impl IsA<gtk::Window>, phase: gtk::PropagationPhase) -> Rc<Self> {
        let window = window.as_ref();
        let map = window.clone().dynamic_cast().unwrap_or_else(|_| {
            let group = gio::SimpleActionGroup::new();
            window.insert_action_group("win", Some(&group));
            group.upcast()
        });
        let keymap = Rc::new(Self {
            map,
            offered: RefCell::default(),
            in_front: RefCell::default(),
        });
        let keys = gtk::EventControllerKey::new();
        let own = keymap.clone();
        keys.set_propagation_phase(phase);
        keys.connect_key_pressed(move |keys, _, _, _| {
            let event = keys.current_event().and_then(|event| event.downcast().ok());
            let Some(binding) = event.and_then(|event| own.binding_for(&event)) else {
                return Propagation::Proceed;
            };
            match input::press_kind() {
                PressKind::Fresh => binding.activate(),
                PressKind::Repeat if binding.entry.activation == Activation::Repeats => {
                    binding.activate()
                }
                PressKind::Repeat | PressKind::Echo => {}
            }
            Propagation::Stop
        });
        window.add_controller(keys);
        keymap
    }

    /// Adds actions of the window's own.
    pub fn offer(&self, bindings: &[Binding]) {
        self.add(&self.offered, bindings);
    }

    /// Replaces the actions of whatever is in front.
    pub fn put_in_front(&self, bindings: &[Binding]) {
        for old in self.in_front.take() {
            if !bindings.iter().any(|new| new.action == old.action) {
                self.map.remove_action(&old.action.name());
            }
        }
        self.add(&self.in_front, bindings);
    }

    fn add(&self, list: &RefCell<Vec<Binding>>, bindings: &[Binding]) {
        for binding in bindings {
            let clashes = |other: &Binding| other.entry.clashes_with(binding.entry);
            debug_assert!(
                !list.borrow().iter().any(clashes),
                "the keys of {} are taken",
                binding.entry.name
            );
            list.borrow_mut().push(binding.clone());
            self.map.add_action(&binding.action);
        }
    }

    /// Offers all that another window does, so that its keys work here too.
    pub fn copy_from(&self, other: &Self) {
        self.offer(&other.offered.borrow());
        self.put_in_front(&other.in_front.borrow());
    }

    /// Those in front come first.
    pub fn bindings(&self) -> Vec<Binding> {
        [&self.in_front.borrow()[..], &self.offered.borrow()].concat()
    }

    /// The action that a menu entry names.
    pub fn find(&self, name: &str) -> Option<Binding> {
        self.bindings().into_iter().find(|it| it.entry.name == name)
    }

    /// What the key says comes first, then what it says in another layout, then where it lies.
    /// Digits go by their place before all: the Czech 1 says `+`.
    fn binding_for(&self, event: &gdk::KeyEvent) -> Option<Binding> {
        let held = event.modifier_state() & gtk::accelerator_get_default_mod_mask();
        let us_key = on_us_keyboard(event);
        let distance = |keys: String| {
            let (key, modifiers) = gtk::accelerator_parse(keys)?;
            let is_in_place = modifiers == held && us_key.is_some() && us_key == key.to_unicode();
            match event.matches(key, modifiers) {
                _ if is_in_place && us_key?.is_ascii_digit() => Some(0),
                KeyMatch::Exact => Some(1),
                KeyMatch::Partial => Some(2),
                _ => is_in_place.then_some(3),
            }
        };
        let bindings = self.bindings();
        let enabled = bindings.iter().filter(|it| it.action.is_enabled());
        let matching =
            enabled.filter_map(|it| Some((it.entry.keys().filter_map(distance).min()?, it)));
        Some(matching.min_by_key(|(distance, _)| *distance)?.1.clone())
    }
}

/// What a US keyboard has in the place of a key that types no Latin letter. French and Czech
/// layouts need Shift for digits, and Russian and Arabic ones have no Z.
fn on_us_keyboard(event: &gdk::KeyEvent) -> Option<char> {
    const EVDEV_ROWS: [(u32, &str); 4] = [
        (10, "1234567890"),
        (24, "qwertyuiop"),
        (38, "asdfghjkl"),
        (52, "zxcvbnm,."),
    ];
    let code = event.keycode();
    // macOS itself falls back on a Latin layout while Command is held.
    if cfg!(target_os = "macos")
        || event
            .keyval()
            .to_unicode()
            .is_some_and(|it| it.is_ascii_alphabetic())
    {
        None
    } else if cfg!(windows) {
        let key = char::from_u32(code).filter(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
        Some(key?.to_ascii_lowercase())
    } else {
        EVDEV_ROWS
            .iter()
            .find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize))
    }
}

/// Runs `act` for a key that is no action and is the same on every layout, such as Escape.
pub fn bind_key<W: IsA<gtk::Widget>>(widget: &W, keys: &str, act: impl Fn(&W) + 'static) {
    let callback = gtk::CallbackAction::new(move |widget, _| {
        if let Some(widget) = widget.dynamic_cast_ref() {
            act(widget);
        }
        Propagation::Stop
    });
    let controller = gtk::ShortcutController::new();
    controller.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string(keys),
        Some(callback),
    ));
    widget.add_controller(controller);
}
