//! The sidebar: each game's levels, from the smallest.

use std::cell::RefCell;

use gtk::prelude::*;

use super::{label, make_one_tab_stop, set_name};
use crate::base::game::Kind;
use crate::games::Category;
use crate::i18n::list;

fn row(level: &Category) -> gtk::ListBoxRow {
    let (name, details) = level.title();
    let lines = gtk::Box::new(gtk::Orientation::Vertical, 0);
    lines.set_valign(gtk::Align::Center);
    let small = details
        .as_deref()
        .map(|details| label(details, &["small", "quiet"]));
    for line in [label(&name, &[])].into_iter().chain(small) {
        line.set_wrap(true);
        line.set_wrap_mode(gtk::pango::WrapMode::WordChar);
        line.set_max_width_chars(22);
        lines.append(&line);
    }
    let row = gtk::ListBoxRow::builder().child(&lines).build();
    set_name(
        &row,
        &list([level.kind.name(), name].into_iter().chain(details)),
    );
    row
}

pub struct Levels {
    list: gtk::ListBox,
    shown: RefCell<Vec<Category>>,
}

impl Levels {
    pub fn new(list: &gtk::ListBox) -> Self {
        make_one_tab_stop(list);
        Self {
            list: list.clone(),
            shown: RefCell::default(),
        }
    }

    pub fn show(&self, mut levels: Vec<Category>, chosen: &Category) {
        levels.sort_by_cached_key(Category::order);
        levels.dedup();
        self.shown.replace(levels.clone());
        while let Some(row) = self.list.row_at_index(0) {
            self.list.remove(&row);
        }
        let kinds: Vec<Kind> = levels.iter().map(|level| level.kind).collect();
        self.list.set_header_func(move |row, before| {
            let kind = |row: &gtk::ListBoxRow| kinds.get(row.index() as usize).copied();
            let first = kind(row).filter(|&kind_here| Some(kind_here) != before.and_then(kind));
            row.set_header(
                first
                    .map(|kind| label(&kind.name(), &["caption-title"]))
                    .as_ref(),
            );
        });
        for level in &levels {
            let row = row(level);
            self.list.append(&row);
            if level == chosen {
                self.list.select_row(Some(&row));
            }
        }
    }

    pub fn chosen(&self) -> Option<Category> {
        let index = self.list.selected_row()?.index();
        self.shown.borrow().get(index as usize).cloned()
    }

    pub fn connect_chosen(&self, chosen: impl Fn() + 'static) {
        self.list.connect_row_selected(move |_, _| chosen());
    }

    /// Brings the chosen level into view, once the list has been laid out.
    pub fn reveal(&self) {
        self.list.add_tick_callback(|list, _| {
            if let Some((row, view)) = list.selected_row().zip(list.adjustment()) {
                if row.height() == 0 || view.page_size() == 0.0 {
                    return glib::ControlFlow::Continue;
                }
                // With a glimpse of the next level below it.
                let top = row.allocation().y();
                let height = row.height();
                // Unlike `clamp_page`, this also ends a glide towards where the row was before.
                let bottom = f64::from(top + 2 * height);
                view.set_value((bottom - view.page_size()).min((top - height).into()));
            }
            glib::ControlFlow::Break
        });
    }

    pub fn focus(&self) {
        if let Some(row) = self.list.selected_row() {
            row.grab_focus();
        }
    }
}
