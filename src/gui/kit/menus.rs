//! The menu bar, cut down to what the activity in front offers.

use gtk::gio::{self, MENU_LINK_SECTION, MENU_LINK_SUBMENU};
use gtk::prelude::*;

use super::keymap::Keymap;
use super::spoken;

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

/// Fills `bar` with the entries of `all` whose actions are on offer. A window's menu bar must keep
/// its one model: GTK would go on showing the first.
pub fn fill(
    window: &gtk::ApplicationWindow,
    bar: &gio::Menu,
    all: &gio::MenuModel,
    keymap: &Keymap,
) {
    // This makes a new widget. GTK 4.8's would go on using a menu that was once open and is gone.
    window.set_show_menubar(false);
    bar.remove_all();
    for item in offered(all, keymap) {
        // The entries can wait until the window is on the screen.
        if !window.is_mapped() {
            item.set_submenu(Some(&gio::Menu::new()));
        }
        bar.append_item(&item);
    }
    window.set_show_menubar(true);
    spoken::name_menu_bar(window.upcast_ref());
}

/// With their shortcuts, and no empty section or menu.
fn offered(menu: &gio::MenuModel, keymap: &Keymap) -> Vec<gio::MenuItem> {
    let kept = (0..menu.n_items()).filter_map(|index| {
        let item = gio::MenuItem::from_model(menu, index);
        if let Some((link, inner)) = inner_menu(menu, index) {
            let kept = gio::Menu::new();
            for item in offered(&inner, keymap) {
                kept.append_item(&item);
            }
            item.set_link(link, Some(&kept));
            return (kept.n_items() > 0).then_some(item);
        }
        let keys = keymap.find(&action(menu, index)?)?.entry.keys().next();
        item.set_attribute_value("accel", keys.map(|keys| keys.to_variant()).as_ref());
        Some(item)
    });
    kept.collect()
}

fn inner_menu(menu: &gio::MenuModel, index: i32) -> Option<(&'static str, gio::MenuModel)> {
    [MENU_LINK_SECTION, MENU_LINK_SUBMENU]
        .into_iter()
        .find_map(|link| Some((link.as_str(), menu.item_link(index, link)?)))
}

/// The label and the action of every entry below one item of a menu.
pub fn entries(menu: &gio::MenuModel, index: i32) -> Vec<(String, String)> {
    match inner_menu(menu, index) {
        Some((_, inner)) => (0..inner.n_items())
            .flat_map(|index| entries(&inner, index))
            .collect(),
        None => label(menu, index)
            .zip(action(menu, index))
            .into_iter()
            .collect(),
    }
}
