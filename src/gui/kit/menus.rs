//! The menu bar, cut down to what the activity in front offers.

use gtk::gio::{self, MENU_LINK_SECTION, MENU_LINK_SUBMENU};
use gtk::prelude::*;

use super::keymap::Keymap;

pub fn label(menu: &gio::MenuModel, index: i32) -> Option<String> {
    menu.item_attribute_value(index, "label", None)?.get()
}

/// The name of an entry's action, with its choice if it has one.
fn action(menu: &gio::MenuModel, index: i32) -> Option<String> {
    let text = |name| {
        menu.item_attribute_value(index, name, None)?
            .get::<String>()
    };
    let action = text("action")?.strip_prefix("win.")?.to_owned();
    Some(text("target").map_or(action.clone(), |choice| format!("{action}::{choice}")))
}

/// The bar keeps its menus and their sections, and only the entries in them come and go. Making
/// the bar anew would take longer than all the rest of a change of tab.
pub struct MenuBar {
    /// Every entry of every activity.
    pub all: gio::MenuModel,
    pub shown: gio::Menu,
    /// Each section of `all`, with its counterpart in `shown`.
    sections: Vec<(gio::MenuModel, gio::Menu)>,
}

impl MenuBar {
    /// Its menus are empty at first.
    pub fn new(all: gio::MenuModel) -> Self {
        let shown = gio::Menu::new();
        let mut sections = Vec::new();
        for (index, whole) in linked(&all, MENU_LINK_SUBMENU) {
            let menu = gio::Menu::new();
            for (_, section) in linked(&whole, MENU_LINK_SECTION) {
                let counterpart = gio::Menu::new();
                menu.append_section(None, &counterpart);
                sections.push((section, counterpart));
            }
            shown.append_submenu(label(&all, index).as_deref(), &menu);
        }
        Self {
            all,
            shown,
            sections,
        }
    }

    /// Shows the entries whose actions are on offer, with their shortcuts.
    pub fn fill(&self, keymap: &Keymap) {
        for (section, shown) in &self.sections {
            let mut place = 0;
            for index in 0..section.n_items() {
                let name = action(section, index);
                let is_shown = place < shown.n_items() && action(shown.upcast_ref(), place) == name;
                let binding = name.and_then(|name| keymap.find(&name));
                match &binding {
                    Some(binding) if !is_shown => {
                        let item = gio::MenuItem::from_model(section, index);
                        let keys = binding.entry.keys().next().map(|keys| keys.to_variant());
                        item.set_attribute_value("accel", keys.as_ref());
                        shown.insert_item(place, &item);
                    }
                    None if is_shown => shown.remove(place),
                    _ => {}
                }
                place += i32::from(binding.is_some());
            }
        }
    }
}

/// The submenus or the sections of a menu, with their places in it.
fn linked(menu: &gio::MenuModel, link: &str) -> Vec<(i32, gio::MenuModel)> {
    (0..menu.n_items())
        .filter_map(|index| Some((index, menu.item_link(index, link)?)))
        .collect()
}

fn inner_menu(menu: &gio::MenuModel, index: i32) -> Option<gio::MenuModel> {
    menu.item_link(index, MENU_LINK_SECTION)
        .or_else(|| menu.item_link(index, MENU_LINK_SUBMENU))
}

/// The label and the action of every entry below one item of a menu.
pub fn entries(menu: &gio::MenuModel, index: i32) -> Vec<(String, String)> {
    match inner_menu(menu, index) {
        Some(inner) => (0..inner.n_items())
            .flat_map(|index| entries(&inner, index))
            .collect(),
        None => label(menu, index)
            .zip(action(menu, index))
            .into_iter()
            .collect(),
    }
}
