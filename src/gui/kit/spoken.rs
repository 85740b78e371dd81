//! What widgets are called aloud. The parts of GTK's menus and lists get their names here, since a
//! screen reader would call them by their types or not at all.

use std::ffi::c_char;
use std::rc::Rc;

use glib::translate::{IntoGlib, from_glib_full};
use gtk::AccessibleProperty;
use gtk::accessible::Property;
use gtk::prelude::*;

use super::builder::children;
use super::listeners::Listeners;
use crate::i18n::{list, tr};

thread_local! {
    static FOCUS_CHANGED: Listeners<()> = Listeners::default();
}

/// Names the parts of a window's menus and lists as the focus reaches them, and reports its moves.
pub fn watch(window: &impl IsA<gtk::Window>) {
    window.connect_focus_widget_notify(|window| {
        if let Some(focus) = GtkWindowExt::focus(window) {
            name_surroundings(focus);
        }
        focus_changed();
    });
    window.connect_is_active_notify(|_| focus_changed());
    // A key may have ticked a box or changed an entry.
    let keys = gtk::EventControllerKey::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    keys.connect_key_released(|_, _, _, _| focus_changed());
    window.as_ref().add_controller(keys);
}

fn name_surroundings(focus: gtk::Widget) {
    if let Some(menu) = focus.ancestor(gtk::PopoverMenu::static_type()) {
        name_menu(&menu);
    } else if focus.ancestor(gtk::DropDown::static_type()).is_some() {
        if let Some(choices) = focus.ancestor(gtk::ListView::static_type()) {
            // Translators: spoken as the name of a drop-down list that has been opened.
            set_name(&choices, &tr!("Choices"));
        }
        // A list takes the focus back before it shows the new choice.
        let name = async move { set_name(&focus, &shown_text(&focus)) };
        glib::MainContext::default().spawn_local_with_priority(glib::Priority::HIGH, name);
    }
}

/// Calls `changed` whenever the focus may have moved or have another name, while `owner` lives.
pub fn connect_focus_changed<O: 'static>(owner: &Rc<O>, changed: impl Fn(&Rc<O>) + 'static) {
    FOCUS_CHANGED.with(|listeners| listeners.add(owner, move |owner, ()| changed(owner)));
}

pub fn focus_changed() {
    FOCUS_CHANGED.with(|listeners| listeners.emit(&()));
}

/// What a voice says of a window or a control: its name, any state, and its description.
pub fn words(widget: &gtk::Widget) -> String {
    // The focus of an entry or a list goes to a part, and the name belongs to the whole.
    if let Some(drop_down) = widget.parent().filter(ObjectExt::is::<gtk::DropDown>) {
        return words(&drop_down);
    }
    let is_part = widget.is::<gtk::Text>() || widget.is::<gtk::ToggleButton>();
    let whole = widget
        .parent()
        .filter(|it| is_part && (it.is::<gtk::Editable>() || it.is::<gtk::MenuButton>()));
    let whole = whole.and_then(|it| property(&it, AccessibleProperty::Label));
    let name = property(widget, AccessibleProperty::Label).unwrap_or_else(|| {
        match widget.downcast_ref::<gtk::Window>() {
            Some(window) => window.title().unwrap_or_default().into(),
            None => shown_text(widget),
        }
    });
    let state = match widget.downcast_ref::<gtk::CheckButton>() {
        // Translators: spoken after the name of a box to tick.
        Some(check) if check.is_active() => Some(tr!("ticked")),
        Some(_) => Some(tr!("not ticked")),
        None => widget
            .downcast_ref::<gtk::Text>()
            .map(|it| it.text().into()),
    };
    let description = property(widget, AccessibleProperty::Description).filter(|it| *it != name);
    let parts = [whole, Some(name), state, description].into_iter();
    list(parts.flatten().filter(|it| !it.is_empty()))
}

/// GTK has no getter for these, but its check answers with the value if that is not the given one.
fn property(widget: &gtk::Widget, property: AccessibleProperty) -> Option<String> {
    if !gtk::test_accessible_has_property(widget, property) {
        return None;
    }
    let widget = widget.upcast_ref::<gtk::Accessible>().as_ptr();
    let empty: *const c_char = c"".as_ptr();
    // SAFETY: both properties that are asked for take one string, and the answer is the caller's.
    unsafe {
        from_glib_full(gtk::ffi::gtk_test_accessible_check_property(
            widget,
            property.into_glib(),
            empty,
        ))
    }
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
        return set_name(widget, &text);
    }
    for child in children(widget) {
        if let Some(stack) = widget.downcast_ref::<gtk::Stack>() {
            let page = stack.page(&child);
            if let Some(page) = page.dynamic_cast_ref::<gtk::Accessible>() {
                set_name(page, title);
            }
        }
        name_parts(&child, title);
    }
}

/// Names a widget that has a label of its own, which GTK would otherwise prefer.
pub fn set_name(part: &impl IsA<gtk::Accessible>, name: &str) {
    part.reset_relation(gtk::AccessibleRelation::LabelledBy);
    part.update_property(&[Property::Label(name)]);
}

/// Has a list's choice follow the name that it has. GTK 4.22 would speak only one of the two.
pub fn name_choice(drop_down: &gtk::DropDown) {
    let Some(question) = property(drop_down.upcast_ref(), AccessibleProperty::Label) else {
        return;
    };
    let rename = move |drop_down: &gtk::DropDown| {
        let chosen = drop_down
            .selected_item()
            .and_downcast::<gtk::StringObject>();
        let choice = chosen.map(|it| it.string().into());
        set_name(
            drop_down,
            &list([question.clone()].into_iter().chain(choice)),
        );
    };
    rename(drop_down);
    drop_down.connect_selected_item_notify(rename);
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
