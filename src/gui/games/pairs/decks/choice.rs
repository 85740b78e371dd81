//! A drop-down list whose entries stand for values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::pango::EllipsizeMode;
use gtk::prelude::*;

use crate::gui::kit::spoken;

pub struct Choice<T> {
    list: gtk::DropDown,
    entries: RefCell<Vec<(T, String)>>,
    /// Set while the list is changed by the program and not by the player.
    is_filling: Cell<bool>,
}

impl<T: Clone + PartialEq + 'static> Choice<T> {
    pub fn new(list: &gtk::DropDown) -> Rc<Self> {
        // The button's text shrinks, so that a long entry does not widen the window.
        list.set_factory(Some(&labels(1)));
        list.set_list_factory(Some(&labels(32)));
        spoken::name_choice(list);
        Rc::new(Self {
            list: list.clone(),
            entries: RefCell::default(),
            is_filling: Cell::default(),
        })
    }

    pub fn show(&self, entries: Vec<(T, String)>, chosen: &T) {
        self.is_filling.set(true);
        let place = entries.iter().position(|(value, _)| value == chosen);
        if *self.entries.borrow() != entries {
            let names: gtk::StringList = entries.iter().map(|(_, name)| name.clone()).collect();
            self.entries.replace(entries);
            self.list.set_model(Some(&names));
        }
        self.list.set_selected(place.unwrap_or(0) as u32);
        self.is_filling.set(false);
    }

    pub fn chosen(&self) -> Option<T> {
        let entries = self.entries.borrow();
        Some(entries.get(self.list.selected() as usize)?.0.clone())
    }

    pub fn connect<O: 'static>(self: &Rc<Self>, owner: &Rc<O>, act: impl Fn(&Rc<O>, T) + 'static) {
        self.list.connect_selected_notify(glib::clone!(
            #[weak(rename_to = choice)]
            self,
            #[weak]
            owner,
            move |_| {
                if let Some(value) = choice.chosen().filter(|_| !choice.is_filling.get()) {
                    act(&owner, value);
                }
            }
        ));
    }
}

fn labels(most_characters: i32) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let text = item.item().and_downcast::<gtk::StringObject>();
        let label = gtk::Label::builder()
            .label(text.map(|it| it.string()).unwrap_or_default())
            .xalign(0.0)
            .hexpand(true)
            .ellipsize(EllipsizeMode::End)
            .max_width_chars(most_characters)
            .build();
        if most_characters > 1 {
            label.set_width_chars(most_characters.min(label.text().chars().count() as i32));
        }
        item.set_child(Some(&label));
    });
    factory
}
