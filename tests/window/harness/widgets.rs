//! What a screen reader finds in the window, and what it hears.

use std::collections::HashMap;
use std::fmt::Write;

use glib::Variant;
use glib::prelude::*;

use super::App;
use super::bus::{ACCESSIBLE, Event, Object, text};

pub(super) const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

/// The numbers are AT-SPI's.
#[derive(Clone, Copy, Debug)]
pub enum State {
    Checked = 4,
    Focused = 12,
    Modal = 16,
    Pressed = 20,
    Sensitive = 24,
}

/// A widget as it was when the tree was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    pub name: String,
    pub description: String,
    pub(super) object: Object,
    /// From its window down to its parent.
    pub(super) ancestors: Vec<Object>,
}

impl Widget {
    pub fn is_named(&self, pattern: &str) -> bool {
        let commas = self.name.match_indices(", ").map(|(at, _)| at);
        commas
            .chain([self.name.len()])
            .any(|end| fits(pattern, &self.name[..end]))
    }

    pub fn is_inside(&self, other: &Self) -> bool {
        self.ancestors.contains(&other.object)
    }

    pub fn shares_window_with(&self, other: &Self) -> bool {
        self.window() == other.window()
    }

    pub(super) fn window(&self) -> &Object {
        self.ancestors.first().unwrap_or(&self.object)
    }
}

pub(super) fn fits(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == name;
    };
    name.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| fits(tail, rest)))
    })
}

impl App {
    pub(super) fn ask(&self, object: &Object, method: &str) -> Option<Variant> {
        self.desktop.bus.call(object, ACCESSIBLE, method, None)
    }

    /// The program's windows, oldest first.
    pub(super) fn roots(&self) -> Vec<Object> {
        let children = self.ask(self.application(), "GetChildren");
        children.as_ref().map(Object::list).unwrap_or_default()
    }

    /// Every widget that is shown, in reading order, the newest window first.
    pub fn widgets(&self) -> Vec<Widget> {
        let mut roots = self.roots();
        roots.reverse();
        self.read_trees(&roots)
    }

    /// Reads a level at a time, so that a large board costs few round trips.
    pub(super) fn read_trees(&self, roots: &[Object]) -> Vec<Widget> {
        let bus = &self.desktop.bus;
        let mut texts = HashMap::new();
        let mut children = HashMap::new();
        let mut level = roots.to_vec();
        while !level.is_empty() {
            let objects: Vec<&Object> = level.iter().collect();
            let interface = (ACCESSIBLE,).to_variant();
            let answers = bus.call_each(&objects, PROPERTIES, "GetAll", Some(&interface));
            let mut parents = Vec::new();
            for (object, answer) in objects.into_iter().zip(answers) {
                let Some(answer) = answer else { continue };
                let all = glib::VariantDict::new(Some(&answer.child_value(0)));
                let get = |key| all.lookup::<String>(key).ok().flatten().unwrap_or_default();
                texts.insert(object.clone(), (get("Name"), get("Description")));
                if all.lookup::<i32>("ChildCount").ok().flatten() != Some(0) {
                    parents.push(object);
                }
            }
            let answers = bus.call_each(&parents, ACCESSIBLE, "GetChildren", None);
            let mut next = Vec::new();
            for (parent, answer) in parents.into_iter().zip(answers) {
                let list = answer.as_ref().map(Object::list).unwrap_or_default();
                next.extend(list.iter().filter(|o| !texts.contains_key(o)).cloned());
                children.insert(parent.clone(), list);
            }
            level = next;
        }

        let mut widgets = Vec::new();
        let mut stack: Vec<_> = roots.iter().rev().map(|root| (root, vec![])).collect();
        while let Some((object, ancestors)) = stack.pop() {
            let Some((name, description)) = texts.remove(object) else {
                continue;
            };
            let line = [ancestors.as_slice(), std::slice::from_ref(object)].concat();
            let below = children.get(object).into_iter().flatten();
            stack.extend(below.rev().map(|child| (child, line.clone())));
            widgets.push(Widget {
                name,
                description,
                object: object.clone(),
                ancestors,
            });
        }
        widgets
    }

    /// The widgets that have this name now.
    pub fn all(&self, pattern: &str) -> Vec<Widget> {
        let mut widgets = self.widgets();
        widgets.retain(|widget| widget.is_named(pattern));
        widgets
    }

    pub fn has(&self, pattern: &str) -> bool {
        !self.all(pattern).is_empty()
    }

    /// Waits for a widget of this name.
    #[track_caller]
    pub fn find(&self, pattern: &str) -> Widget {
        self.wait_for(&format!("a widget named {pattern:?}"), || {
            self.all(pattern).into_iter().next()
        })
    }

    /// Waits until no widget has this name.
    #[track_caller]
    pub fn gone(&self, pattern: &str) {
        self.wait_until(&format!("{pattern:?} to go"), || !self.has(pattern));
    }

    /// The whole number in a counter such as `Time: 12`.
    #[track_caller]
    pub fn counter(&self, label: &str) -> i64 {
        let name = self.find(&format!("{label}: *")).name;
        let number = name[label.len() + 2..].split(',').next();
        number
            .and_then(|number| number.replace('−', "-").split('.').next()?.parse().ok())
            .unwrap_or_else(|| panic!("{name:?} holds no number"))
    }

    /// What a widget is called now: one call, where a search reads the whole tree.
    pub fn name_of(&self, widget: &Widget) -> String {
        let property = (ACCESSIBLE, "Name").to_variant();
        let answer = self
            .desktop
            .bus
            .call(&widget.object, PROPERTIES, "Get", Some(&property));
        let name = answer.and_then(|answer| answer.child_value(0).as_variant());
        name.as_ref().map(text).unwrap_or_default()
    }

    pub fn role(&self, widget: &Widget) -> String {
        let role = self.ask(&widget.object, "GetRoleName");
        role.map(|role| text(&role.child_value(0)))
            .unwrap_or_default()
    }

    pub fn is(&self, widget: &Widget, state: State) -> bool {
        holds(self.ask(&widget.object, "GetState"), state)
    }

    /// The widget that has the keyboard, in the newest window where one has.
    pub fn focus(&self) -> Option<Widget> {
        let widgets = self.widgets();
        let objects: Vec<_> = widgets.iter().map(|widget| &widget.object).collect();
        let states = self
            .desktop
            .bus
            .call_each(&objects, ACCESSIBLE, "GetState", None);
        let index = states
            .into_iter()
            .position(|states| holds(states, State::Focused))?;
        widgets.into_iter().nth(index)
    }

    /// Waits until a widget of this name has the keyboard.
    #[track_caller]
    pub fn focused(&self, pattern: &str) -> Widget {
        self.wait_for(&format!("the focus to be on {pattern:?}"), || {
            let mut named = self.all(pattern).into_iter();
            named.find(|widget| self.is(widget, State::Focused))
        })
    }

    /// Uses a widget's first accessible action, as a screen reader's "click" does.
    #[track_caller]
    pub fn activate(&self, pattern: &str) {
        let done = self.try_to_activate(&self.find(pattern));
        assert!(done, "{pattern:?} has no action");
    }

    pub fn try_to_activate(&self, widget: &Widget) -> bool {
        let interface = "org.a11y.atspi.Action";
        let first = (0,).to_variant();
        let done = self
            .desktop
            .bus
            .call(&widget.object, interface, "DoAction", Some(&first));
        done.is_some()
    }

    /// What was announced since [`Self::forget_heard`]: each change in the name of a widget with
    /// the focus.
    pub fn heard(&self) -> Vec<String> {
        let focus = self.focus().map(|widget| widget.object);
        self.desktop.bus.deliver();
        let events = self.desktop.bus.events.borrow();
        let had_focus = |object: &Object| {
            focus.as_ref() == Some(object)
                || events
                    .iter()
                    .any(|event| matches!(event, Event::Focused(o) if o == object))
        };
        let spoken = events.iter().filter_map(|event| match event {
            Event::Renamed(object, name) if had_focus(object) => Some(name.clone()),
            _ => None,
        });
        spoken.collect()
    }

    pub fn forget_heard(&self) {
        // Events sent before this answer have then arrived.
        self.roots();
        self.desktop.bus.deliver();
        self.desktop.bus.events.borrow_mut().clear();
    }

    /// Waits for an announcement with these words in it, and forgets all that was heard.
    #[track_caller]
    pub fn hear(&self, words: &str) -> String {
        let pattern = format!("*{words}*");
        let sentence = self.wait_for(&format!("{words:?} to be announced"), || {
            self.heard().into_iter().rfind(|text| fits(&pattern, text))
        });
        self.forget_heard();
        sentence
    }

    /// The tree as an outline, for a person to read.
    pub fn describe(&self) -> String {
        let mut outline = String::new();
        for widget in self.widgets() {
            let indent = " ".repeat(widget.ancestors.len());
            let role = self.role(&widget);
            let name = &widget.name;
            let at = self.extents(&widget.object).unwrap_or_default();
            let at = format!("{}x{}+{}+{}", at.width, at.height, at.x, at.y);
            let focus = ["", " FOCUSED"][usize::from(self.is(&widget, State::Focused))];
            let description = &widget.description;
            let _ = writeln!(outline, "{indent}{role} {name:?} {at}{focus} {description}");
        }
        outline
    }
}

fn holds(states: Option<Variant>, state: State) -> bool {
    let words = states.and_then(|states| states.get::<(Vec<u32>,)>());
    words.is_some_and(|(words,)| words[0] & (1 << state as u32) != 0)
}
