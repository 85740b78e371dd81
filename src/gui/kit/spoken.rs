//! Names for the parts of GTK's own widgets, which a screen reader would call by their types or
//! not at all.

use gtk::accessible::Property;
use gtk::prelude::*;

use super::builder::children;
use crate::i18n::tr;

/// Names the parts of a window's menus and lists as the focus reaches them.
pub fn watch(window: &impl IsA<gtk::Window>) {
    window.connect_focus_widget_notify(|window| {
        let Some(focus) = GtkWindowExt::focus(window) else {
            return;
        };
        if let Some(menu) = focus.ancestor(gtk::PopoverMenu::static_type()) {
            name_menu(&menu);
        } else if focus.ancestor(gtk::DropDown::static_type()).is_some() {
            // A list takes the focus back before it shows the new choice.
            glib::MainContext::default()
                .spawn_local_with_priority(glib::Priority::HIGH, async move {
                    set_name(&focus, &shown_text(&focus))
                });
        }
    });
}

pub fn name_menu_bar(window: &gtk::Widget) {
    for bar in children(window).filter(ObjectExt::is::<gtk::PopoverMenuBar>) {
        set_name(&bar, &tr!("Menus"));
        let parts = children(&bar).flat_map(|title| children(&title));
        for menu in parts.filter(ObjectExt::is::<gtk::PopoverMenu>) {
            name_menu(&menu);
        }
    }
}

/// A menu is named after the title or the button that opens it.
fn name_menu(menu: &gtk::Widget) {
    let opener = menu.parent().and_then(|it| it.first_child());
    let title = opener.as_ref().map(shown_text).unwrap_or_default();
    set_name(menu, &title);
    name_parts(menu, &title);
}

fn name_parts(widget: &gtk::Widget, title: &str) {
    if widget.type_().name() == "GtkModelButton" {
        let text = widget.property::<String>("text").replace('_', "");
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        return set_name(widget, &text);
    }
    for child in children(widget) {
        if let Some(stack) = widget.downcast_ref::<gtk::Stack>() {
            // Orca passes over a container that has the name of its only child.
            set_name(&child, title);
            let page = stack.page(&child);
            if let Some(page) = page.dynamic_cast_ref::<gtk::Accessible>() {
                set_name(page, title);
            }
        }
        name_parts(&child, title);
    }
}

fn set_name(part: &impl IsA<gtk::Accessible>, name: &str) {
    part.update_property(&[Property::Label(name)]);
}

/// The words of the labels that a widget shows.
fn shown_text(widget: &gtk::Widget) -> String {
    if let Some(label) = widget.downcast_ref::<gtk::Label>() {
        return label.text().into();
    }
    let shown = children(widget).filter(|it| it.get_visible() && it.is_child_visible());
    let texts = shown.map(|it| shown_text(&it)).filter(|it| !it.is_empty());
    texts.collect::<Vec<_>>().join(" ")
}
