//! What a menu entry, a shortcut or a button can ask for. Each owner has an enum of its own.

use std::rc::Rc;

use gtk::gio;
use gtk::prelude::*;

use super::listeners::Listeners;

/// Declares an owner's actions: for each its name after `win.`, its keys, and its [`Activation`].
/// Names of the form `group::choice` make one radio action.
macro_rules! actions {
    ($vis:vis enum $owner:ident {
        $($action:ident $name:literal [$($keys:literal),*] $($activation:ident)?;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $owner { $($action),+ }

        const _: () = {
            use $crate::gui::kit::actions::{Action, Entry, Activation};
            impl Action for $owner {
                const ALL: &[(Self, Entry)] = &[$((Self::$action, Entry {
                    name: $name,
                    portable_keys: &[$($keys),*],
                    activation: [$(Activation::$activation,)? Activation::Once][0],
                })),+];
            }
        };
    };
}
pub(in crate::gui) use actions;

pub trait Action: Copy + PartialEq + 'static {
    const ALL: &[(Self, Entry)];

    fn place(self) -> usize {
        let place = Self::ALL.iter().position(|(known, _)| *known == self);
        place.expect("`actions!` lists every action")
    }

    fn entry(self) -> Entry {
        Self::ALL[self.place()].1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Once,
    /// Again and again while its key is held.
    Repeats,
    /// Shows a tick, which its owner sets.
    Tick,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub portable_keys: &'static [&'static str],
    pub activation: Activation,
}

impl Entry {
    /// Its shortcuts on this platform; the first is the one shown.
    pub fn keys(self) -> impl Iterator<Item = String> {
        // GTK reads `<Primary>` as Control everywhere, but on macOS it is Command.
        let primary = if cfg!(target_os = "macos") {
            "<Meta>"
        } else {
            "<Control>"
        };
        self.portable_keys
            .iter()
            .map(move |keys| keys.replace("<Primary>", primary))
    }

    /// Pause takes turns with its opposite, so those two share their keys.
    pub fn clashes_with(self, other: Self) -> bool {
        let shared = |keys| other.portable_keys.contains(keys);
        ![self.name, other.name].contains(&"pause") && self.portable_keys.iter().any(shared)
    }

    fn choice(self) -> Option<glib::Variant> {
        Some(self.name.split_once("::")?.1.to_variant())
    }

    fn group(self) -> &'static str {
        self.name.split("::").next().unwrap_or(self.name)
    }
}

/// An action, whoever owns it.
#[derive(Clone)]
pub struct Binding {
    pub entry: Entry,
    pub action: gio::SimpleAction,
}

impl Binding {
    pub fn activate(&self) {
        self.action.activate(self.entry.choice().as_ref());
    }
}

pub struct Actions<A> {
    /// In the order of [`Action::ALL`].
    pub bindings: Vec<Binding>,
    pub activated: Rc<Listeners<A>>,
}

impl<A: Action> Default for Actions<A> {
    fn default() -> Self {
        let activated = Rc::<Listeners<A>>::default();
        let mut bindings: Vec<Binding> = Vec::new();
        for &(own, entry) in A::ALL {
            let name = entry.group();
            let choice = entry.choice();
            let sibling = bindings.iter().find(|other| other.entry.group() == name);
            let action = match (sibling, &choice) {
                (Some(sibling), _) => sibling.action.clone(),
                (None, Some(choice)) => {
                    gio::SimpleAction::new_stateful(name, Some(choice.type_()), choice)
                }
                (None, None) if entry.activation == Activation::Tick => {
                    gio::SimpleAction::new_stateful(name, None, &false.to_variant())
                }
                (None, None) => gio::SimpleAction::new(name, None),
            };
            let activated = activated.clone();
            action.connect_activate(move |_, chosen| {
                if chosen == choice.as_ref() {
                    activated.emit(&own);
                }
            });
            bindings.push(Binding { entry, action });
        }
        Self {
            bindings,
            activated,
        }
    }
}

impl<A: Action> Actions<A> {
    /// Has `owner` carry the actions out, for as long as it lives.
    pub fn connect<O: 'static>(&self, owner: &Rc<O>, act: impl Fn(&Rc<O>, A) + 'static) {
        self.activated
            .add(owner, move |owner, &action| act(owner, action));
    }

    pub fn binding(&self, action: A) -> &Binding {
        &self.bindings[action.place()]
    }

    /// The bindings of some of the actions.
    pub fn only(&self, actions: &[A]) -> Vec<Binding> {
        let bindings = actions.iter().map(|&action| self.binding(action).clone());
        bindings.collect()
    }

    pub fn set_enabled(&self, action: A, enabled: bool) {
        self.binding(action).action.set_enabled(enabled);
    }

    pub fn set_ticked(&self, action: A, on: bool) {
        self.binding(action).action.set_state(&on.to_variant());
    }

    /// Makes this the choice of its radio action.
    pub fn select(&self, action: A) {
        let Binding { entry, action } = self.binding(action);
        if let Some(choice) = entry.choice() {
            action.set_state(&choice);
        }
    }
}
