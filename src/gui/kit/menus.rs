//! The menu bar, cut down to what the game in front offers.

use gtk::gio::{self, MENU_LINK_SECTION, MENU_LINK_SUBMENU};
use gtk::prelude::*;

use super::actions::Action;
use super::builder::children;
use crate::i18n::tr;

pub fn label(menu: &gio::MenuModel, index: i32) -> Option<String> {
    menu.item_attribute_value(index, "label", None)?.get()
}

fn action(menu: &gio::MenuModel, index: i32) -> Option<Action> {
    let name: String = menu.item_attribute_value(index, "action", None)?.get()?;
    Action::ALL
        .iter()
        .copied()
        .find(|action| action.detailed_name() == name)
}

/// The entries whose actions are on offer, with their shortcuts, and no empty section or menu.
pub fn offered(menu: &gio::MenuModel, map: &gio::ActionMap) -> gio::MenuModel {
    let kept = gio::Menu::new();
    for index in 0..menu.n_items() {
        let item = gio::MenuItem::from_model(menu, index);
        let link = [MENU_LINK_SECTION, MENU_LINK_SUBMENU]
            .into_iter()
            .find_map(|link| Some((link, item.link(link)?)));
        if let Some((link, inner)) = link {
            let inner = offered(&inner, map);
            if inner.n_items() == 0 {
                continue;
            }
            item.set_link(link, Some(&inner));
        } else if let Some(action) =
            action(menu, index).filter(|action| map.lookup_action(action.name()).is_some())
        {
            item.set_attribute_value(
                "accel",
                action.keys().next().map(|keys| keys.to_variant()).as_ref(),
            );
        } else {
            continue;
        }
        kept.append_item(&item);
    }
    kept.upcast()
}

/// GTK 4.22 gives a screen reader no name for a menu's entries, so they get one as it opens.
pub fn name_entries_of(window: &gtk::Window) {
    window.connect_focus_widget_notify(|window| {
        GtkWindowExt::focus(window)
            .and_then(|focus| focus.ancestor(gtk::PopoverMenu::static_type()))
            .inspect(name_entries);
    });
}

fn name_entries(widget: &gtk::Widget) {
    if widget.type_().name() == "GtkModelButton" {
        let text = widget.property::<String>("text").replace('_', "");
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        widget.update_property(&[gtk::accessible::Property::Label(&text)]);
    }
    children(widget).for_each(|child| name_entries(&child));
}

/// Every entry below one item of a menu.
pub fn entries(menu: &gio::MenuModel, index: i32) -> Vec<(String, Action)> {
    match [MENU_LINK_SECTION, MENU_LINK_SUBMENU]
        .into_iter()
        .find_map(|link| menu.item_link(index, link))
    {
        Some(inner) => (0..inner.n_items())
            .flat_map(|index| entries(&inner, index))
            .collect(),
        None => label(menu, index)
            .zip(action(menu, index))
            .into_iter()
            .collect(),
    }
}

/// GTK would have a window's menu bar spoken by its type's name.
pub fn name_bar(window: &gtk::Widget) {
    for bar in children(window).filter(ObjectExt::is::<gtk::PopoverMenuBar>) {
        bar.update_property(&[gtk::accessible::Property::Label(&tr!("Menus"))]);
    }
}
