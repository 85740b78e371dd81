//! The button that stands for one cell towards the keyboard and assistive technology.

use std::cell::RefCell;
use std::time::Duration;

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::gui::kit::spoken;
use crate::gui::kit::task::Task;

/// How long a note outlasts the focus. Dropping it at once would be spoken, as a change of name,
/// before the screen reader has followed the focus to another window.
const NOTE_LINGERS: Duration = Duration::from_millis(300);

thread_local! {
    static STALE: RefCell<Vec<Cell>> = RefCell::default();
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Cell {
        pub name: RefCell<String>,
        pub note: RefCell<String>,
        pub is_stale: std::cell::Cell<bool>,
        pub dropping_note: Task,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Cell {
        const NAME: &'static str = "FacedownCell";
        type Type = super::Cell;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            // A name of its own keeps the theme's many rules for buttons away.
            class.set_css_name("cell");
            class.set_accessible_role(gtk::AccessibleRole::Button);
        }
    }

    impl ObjectImpl for Cell {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().connect_has_focus_notify(|cell| {
                let dropping = &cell.imp().dropping_note;
                if cell.has_focus() {
                    dropping.cancel();
                } else if !cell.imp().note.borrow().is_empty() {
                    dropping.after(cell, NOTE_LINGERS, |cell| cell.set_note(""));
                }
            });
        }
    }

    impl WidgetImpl for Cell {}

    impl ButtonImpl for Cell {
        // GTK's own waits a quarter of a second, and drops activations meanwhile.
        fn activate(&self) {
            self.obj().emit_clicked();
        }
    }
}

glib::wrapper! {
    pub struct Cell(ObjectSubclass<imp::Cell>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

impl Cell {
    pub fn new(role: gtk::AccessibleRole) -> Self {
        glib::Object::builder()
            .property("accessible-role", role)
            .property("can-target", false)
            .build()
    }

    /// Sets the accessible name, dropping any note.
    pub fn set_name(&self, name: String) {
        if *self.imp().name.borrow() != name {
            self.imp().name.replace(name);
            self.imp().note.take();
            self.publish_soon();
        }
    }

    /// Adds words to the name, which a screen reader then speaks if the cell has the focus.
    pub fn set_note(&self, note: &str) {
        self.imp().dropping_note.cancel();
        let old = self.imp().note.take();
        if !old.is_empty() || !note.is_empty() {
            // Only a change is spoken, so a repeated note has to differ.
            self.imp().note.replace(if old == note {
                format!("{note} ")
            } else {
                note.to_owned()
            });
            self.publish_soon();
        }
    }

    /// GTK may be holding back an old change of name, which it would send after the focus and Orca
    /// would then speak. A change of state sends it now, at the cost of a new layout.
    pub fn flush_name(&self) {
        if !self.is_focus() {
            self.set_focusable(false);
            self.set_focusable(true);
        }
    }

    /// A cell gets only the last name that an event leaves. Orca would speak each one on the way,
    /// also those from just before the cell took the focus.
    fn publish_soon(&self) {
        if self.imp().is_stale.replace(true) {
            return;
        }
        let is_first = STALE.with_borrow_mut(|stale| {
            stale.push(self.clone());
            stale.len() == 1
        });
        if is_first {
            let publish_all = async { STALE.take().iter().for_each(Self::publish) };
            glib::MainContext::default()
                .spawn_local_with_priority(glib::Priority::HIGH, publish_all);
        }
    }

    fn publish(&self) {
        self.imp().is_stale.set(false);
        let spoken = match (
            &*self.imp().name.borrow(),
            self.imp().note.borrow().as_str(),
        ) {
            (name, "") => name.clone(),
            (name, note) => format!("{name}, {note}"),
        };
        self.update_property(&[Property::Label(&spoken)]);
        if self.accessible_role() == gtk::AccessibleRole::Label {
            // Orca ignores a label's change of name, but speaks a new description.
            self.update_property(&[Property::Description(&spoken)]);
        }
        if self.is_focus() {
            spoken::focus_changed();
        }
    }
}
