//! A list of pairs with filters above it. Only the rows in view are ever made.

use std::rc::Rc;

use gtk::accessible::Property;
use gtk::pango;
use gtk::prelude::*;

use crate::games::pairs::formats::Pair;
use crate::gui::kit::builder::{children, layout, show_text};
use crate::gui::kit::lazy_list::LazyList;
use crate::gui::kit::listeners::Listeners;
use crate::i18n::{list, tr};

layout! {
    struct PairsLayout = "decks-pairs" {
        pairs: gtk::Box,
        filters: gtk::Box,
        scroller: gtk::ScrolledWindow,
        list: gtk::ListView,
        message: gtk::Label,
    }
}

#[derive(Default)]
pub struct Row {
    /// A row with no second text is a sentence.
    pub texts: [String; 2],
    pub languages: [Option<String>; 2],
    /// What the player has made of the pair, and its style class.
    pub standing: Option<(String, &'static str)>,
}

impl Row {
    pub fn of(pair: &Pair, languages: &[Option<String>; 2]) -> Self {
        let texts = pair.each_ref().map(|cell| {
            if cell.is_picture {
                tr!("Picture: {name}", name = cell.text)
            } else {
                cell.text.clone()
            }
        });
        Self {
            texts,
            languages: languages.clone(),
            standing: None,
        }
    }
}

pub struct PairList {
    ui: PairsLayout,
    filters: Vec<gtk::CheckButton>,
    pub filtered: Rc<Listeners<()>>,
    /// A row was clicked, or entered with the keyboard.
    pub activated: Rc<Listeners<usize>>,
}

/// One of a row of keys, as in the options.
pub fn radio(text: &str, group: Option<&gtk::CheckButton>) -> gtk::CheckButton {
    let label = gtk::Label::builder().label(text).hexpand(true).build();
    let button = gtk::CheckButton::builder()
        .accessible_role(gtk::AccessibleRole::Radio)
        .child(&label)
        .build();
    button.set_group(group);
    button.update_property(&[Property::Label(text)]);
    button
}

impl PairList {
    pub fn new(filter_count: usize, is_editable: bool) -> Self {
        let ui = PairsLayout::load();
        let filtered = Rc::<Listeners<()>>::default();
        let activated = Rc::<Listeners<usize>>::default();
        let mut filters: Vec<gtk::CheckButton> = Vec::new();
        for _ in 0..filter_count {
            let button = radio("", filters.first());
            button.set_active(filters.is_empty());
            let filtered = filtered.clone();
            button.connect_toggled(move |button| {
                if button.is_active() {
                    filtered.emit(&());
                }
            });
            ui.filters.append(&button);
            filters.push(button);
        }
        let listeners = activated.clone();
        ui.list
            .connect_activate(move |_, place| listeners.emit(&(place as usize)));
        ui.list.set_single_click_activate(is_editable);
        ui.list.set_factory(Some(&rows(is_editable)));
        Self {
            ui,
            filters,
            filtered,
            activated,
        }
    }

    pub fn widget(&self) -> &gtk::Box {
        &self.ui.pairs
    }

    /// The place of the filter that is on.
    pub fn filter(&self) -> usize {
        self.filters
            .iter()
            .position(|it| it.is_active())
            .unwrap_or(0)
    }

    pub fn reset_filter(&self) {
        self.filters[0].set_active(true);
    }

    /// Any further ones are hidden.
    pub fn name_filters(&self, names: &[String]) {
        for (place, button) in self.filters.iter().enumerate() {
            button.set_visible(place < names.len());
            if let Some((name, label)) = names
                .get(place)
                .zip(button.child().and_downcast::<gtk::Label>())
            {
                label.set_text(name);
                button.update_property(&[Property::Label(name)]);
            }
        }
    }

    pub fn show(&self, count: usize, row: impl Fn(usize) -> Row + 'static) {
        let model = LazyList::new(count, row);
        self.ui
            .list
            .set_model(Some(&gtk::NoSelection::new(Some(model))));
        self.ui.scroller.set_visible(true);
        self.ui.message.set_visible(false);
    }

    /// In the place of the rows.
    pub fn show_message(&self, text: &str) {
        self.ui.list.set_model(gtk::SelectionModel::NONE);
        self.ui.scroller.set_visible(false);
        self.ui.message.set_text(text);
        self.ui.message.set_visible(true);
    }

    pub fn scroll_to(&self, place: usize) {
        let place = (place as u32).to_variant();
        let _ = self
            .ui
            .list
            .activate_action("list.scroll-to-item", Some(&place));
    }
}

fn rows(is_editable: bool) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 12);
        let sides = gtk::Box::builder().spacing(12).homogeneous(true).build();
        for class in ["front", "back"] {
            let label = gtk::Label::builder()
                .xalign(0.0)
                .hexpand(true)
                .wrap(true)
                .wrap_mode(pango::WrapMode::WordChar)
                .width_chars(5)
                .max_width_chars(5)
                .css_classes([class])
                .build();
            sides.append(&label);
        }
        row.append(&sides);
        let standing = gtk::Label::builder()
            .xalign(1.0)
            .ellipsize(pango::EllipsizeMode::End)
            .width_chars(10)
            .max_width_chars(10);
        row.append(&standing.build());
        row.connect_root_notify(glib::clone!(
            #[weak]
            item,
            move |row| if row.root().is_some() {
                show_row(&item)
            }
        ));
        item.set_activatable(is_editable);
        item.set_child(Some(&row));
    });
    factory.connect_bind(|_, item| {
        if let Some(item) = item.downcast_ref() {
            show_row(item);
        }
    });
    factory
}

fn show_row(item: &gtk::ListItem) {
    let row = item.item().and_downcast::<glib::BoxedAnyObject>();
    if let Some((widget, row)) = item.child().zip(row) {
        fill(&widget, &row.borrow());
    }
}

fn fill(widget: &gtk::Widget, row: &Row) {
    let sides = widget
        .first_child()
        .into_iter()
        .flat_map(|it| children(&it));
    let labels: Vec<gtk::Label> = sides
        .chain(widget.last_child())
        .flat_map(Cast::downcast)
        .collect();
    for ((label, text), language) in labels.iter().zip(&row.texts).zip(&row.languages) {
        let attributes = pango::AttrList::new();
        attributes.insert(pango::AttrInt::new_insert_hyphens(false));
        if let Some(language) = language {
            attributes.insert(pango::AttrLanguage::new(&pango::Language::from_string(
                language,
            )));
        }
        label.set_attributes(Some(&attributes));
        show_text(label, text);
    }
    labels[0].set_css_classes(if row.texts[1].is_empty() {
        &[]
    } else {
        &["front"]
    });
    let (standing, class) = row.standing.clone().unwrap_or((String::new(), "standing"));
    show_text(&labels[2], &standing);
    labels[2].set_css_classes(&["standing", class]);
    // Later GTKs bind a row that nothing owns yet, and taking a reference to it would free it.
    if let Some(item) = widget.root().and_then(|_| widget.parent()) {
        let parts = row.texts.iter().cloned().chain([standing]);
        item.update_property(&[Property::Label(&list(parts.filter(|it| !it.is_empty())))]);
    }
}
