//! The kinds of row in the preferences window. Each shows a value, sets it, and follows it when
//! another row changes it.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

use crate::base::setting::{Key, Setting};
use crate::gui::kit::appearance::Appearance;
use crate::gui::kit::builder::children;
use crate::gui::kit::layouts::Wrap;
use crate::gui::kit::spoken;
use crate::gui::session::shell::Shell;
use crate::store::settings::Settings;

type Follower = Rc<dyn Fn(&Settings)>;

/// What all rows share. It lives as long as the window is open.
pub struct Form {
    shell: Rc<Shell>,
    appearance: Rc<Appearance>,
    followers: RefCell<Vec<Follower>>,
}

impl Form {
    pub fn new(shell: &Rc<Shell>, appearance: &Rc<Appearance>) -> Rc<Self> {
        Rc::new(Self {
            shell: shell.clone(),
            appearance: appearance.clone(),
            followers: RefCell::default(),
        })
    }

    /// Adds a titled card to a page.
    pub fn group(self: &Rc<Self>, page: &gtk::Box, title: &str) -> Group {
        let rows = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .accessible_role(gtk::AccessibleRole::Group)
            .css_classes(["panel"])
            .build();
        rows.update_property(&[Property::Label(title)]);
        page.append(&text(title, "section"));
        page.append(&rows);
        Group {
            form: self.clone(),
            rows,
        }
    }

    /// Calls `show` now, and after every change.
    fn follow(&self, show: impl Fn(&Settings) + 'static) {
        show(&self.shell.settings);
        self.followers.borrow_mut().push(Rc::new(show));
    }

    /// Makes a function for a widget's signal, which stores a value unless `get` gives that already.
    fn setter<T: PartialEq>(
        self: &Rc<Self>,
        get: impl Fn(&Settings) -> T + 'static,
        set: impl Fn(&Settings, T) + 'static,
    ) -> Rc<dyn Fn(T)> {
        let form = Rc::downgrade(self);
        Rc::new(move |value| {
            if let Some(form) = form.upgrade().filter(|it| get(&it.shell.settings) != value) {
                set(&form.shell.settings, value);
                form.appearance.apply();
                let followers = form.followers.borrow().clone();
                for show in followers {
                    show(&form.shell.settings);
                }
                form.shell.preferences_changed.emit(&());
            }
        })
    }
}

/// In all its methods, `explanation` is empty where the name says enough.
pub struct Group {
    form: Rc<Form>,
    rows: gtk::Box,
}

impl Group {
    pub fn check(&self, key: Key<bool>, name: &str, explanation: &str) {
        let get = move |settings: &Settings| settings.get(&key);
        self.check_with(name, explanation, get, move |settings, on| {
            settings.set(&key, &on)
        });
    }

    /// A box to tick that is no single setting.
    pub fn check_with(
        &self,
        name: &str,
        explanation: &str,
        get: impl Fn(&Settings) -> bool + Copy + 'static,
        set: impl Fn(&Settings, bool) + 'static,
    ) {
        let check = gtk::CheckButton::new();
        check.set_child(Some(&caption(name, explanation)));
        describe(&check, name, explanation);
        self.rows.append(&check);
        let store = self.form.setter(get, set);
        let shown = check.clone();
        self.form
            .follow(move |settings| shown.set_active(get(settings)));
        check.connect_toggled(move |check| store(check.is_active()));
    }

    /// A list of numbers, in rising order. A stored one that is not listed shows as the next larger.
    pub fn choice(
        &self,
        key: Key<u32>,
        name: &str,
        explanation: &str,
        values: &'static [u32],
        value_name: impl Fn(u32) -> String,
    ) {
        let names: gtk::StringList = values.iter().map(|&value| value_name(value)).collect();
        let list = gtk::DropDown::builder().model(&names).build();
        self.field(&list, name, explanation);
        spoken::name_choice(&list);
        let get = move |settings: &Settings| {
            let now = settings.get(&key);
            values
                .partition_point(|&value| value < now)
                .min(values.len() - 1)
        };
        let store = self.form.setter(get, move |settings, place| {
            if let Some(value) = values.get(place) {
                settings.set(&key, value);
            }
        });
        let shown = list.clone();
        self.form
            .follow(move |settings| shown.set_selected(get(settings) as u32));
        list.connect_selected_notify(move |list| store(list.selected() as usize));
    }

    /// A number to type or step. It is greyed out while `get` gives none.
    pub fn number(
        &self,
        name: &str,
        range: RangeInclusive<i32>,
        get: impl Fn(&Settings) -> Option<i32> + Copy + 'static,
        set: impl Fn(&Settings, i32) + 'static,
    ) -> gtk::SpinButton {
        let (least, most) = range.into_inner();
        let spin = gtk::SpinButton::with_range(least.into(), most.into(), 1.0);
        self.field(&spin, name, "");
        let shown = spin.clone();
        self.form.follow(move |settings| {
            let value = get(settings);
            shown.set_sensitive(value.is_some());
            if let Some(value) = value {
                shown.set_value(value.into());
            }
        });
        let store = self.form.setter(get, move |settings, value| {
            if let Some(value) = value.filter(|_| get(settings).is_some()) {
                set(settings, value);
            }
        });
        spin.connect_value_changed(move |spin| store(Some(spin.value_as_int())));
        spin
    }

    /// Radio buttons, side by side. Returns the one that is on.
    pub fn one_of<T: Copy + PartialEq + Setting + 'static>(
        &self,
        key: Key<T>,
        choices: impl IntoIterator<Item = (T, String)>,
    ) -> Option<gtk::CheckButton> {
        let row = Wrap::new_box(2);
        let store = self.form.setter(
            move |settings| settings.get(&key),
            move |settings, value| settings.set(&key, &value),
        );
        for (value, name) in choices {
            let radio = gtk::CheckButton::with_label(&name);
            radio.set_group(row.first_child().and_downcast_ref::<gtk::CheckButton>());
            radio.set_active(self.form.shell.settings.get(&key) == value);
            let store = store.clone();
            radio.connect_toggled(move |radio| {
                if radio.is_active() {
                    store(value);
                }
            });
            row.append(&radio);
        }
        self.rows.append(&row);
        let mut radios = children(&row).flat_map(Cast::downcast::<gtk::CheckButton>);
        radios.find(CheckButtonExt::is_active)
    }

    fn field(&self, control: &impl IsA<gtk::Widget>, name: &str, explanation: &str) {
        let row = gtk::Box::builder()
            .spacing(12)
            .css_classes(["field"])
            .build();
        control.set_valign(gtk::Align::Center);
        describe(control, name, explanation);
        row.append(&caption(name, explanation));
        row.append(control);
        self.rows.append(&row);
    }
}

fn describe(control: &impl IsA<gtk::Widget>, name: &str, explanation: &str) {
    let control = control.as_ref();
    spoken::set_name(control, name);
    control.update_property(&[Property::Description(explanation)]);
}

fn caption(name: &str, explanation: &str) -> gtk::Box {
    let lines = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .valign(gtk::Align::Center)
        .hexpand(true)
        .build();
    lines.append(&text(name, "name"));
    if !explanation.is_empty() {
        lines.append(&text(explanation, "explanation"));
    }
    lines
}

/// A screen reader skips it: the control or group has the same words.
fn text(words: &str, class: &str) -> gtk::Label {
    gtk::Label::builder()
        .label(words)
        .xalign(0.0)
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes([class])
        .build()
}
