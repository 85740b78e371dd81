//! Loading the layouts in `ui/`.

use gtk::accessible::Property;
use gtk::prelude::*;

pub use super::layouts::children;
use super::{art, layouts, resources};
use crate::i18n::translate;

/// Covers the padding of a panel that is scrolled into view.
const SCROLL_MARGIN: f64 = 10.0;

/// Declares a struct for the widgets of `ui/FILE.ui`. A field `level_name` holds `level-name`.
macro_rules! layout {
    ($vis:vis struct $name:ident = $file:literal { $($field:ident: $type:ty,)+ }) => {
        $vis struct $name { $(pub $field: $type),+ }

        impl $name {
            pub fn load() -> Self {
                use $crate::gui::kit::builder::{build, object};
                let builder = build($file);
                Self { $($field: object(&builder, stringify!($field))),+ }
            }
        }
    };
}
pub(in crate::gui) use layout;

/// Builds a layout in the player's language.
///
/// A button or image named `symbol-X` shows that symbol, and such a button is spoken by its tooltip.
/// The label of a check button wraps.
pub fn build(file: &str) -> gtk::Builder {
    layouts::register();
    let xml = translated(&resources::text(&format!("ui/{file}.ui")));
    let builder = gtk::Builder::from_string(&xml);
    for object in builder.objects() {
        if let Some(widget) = object.downcast_ref::<gtk::Widget>()
            && let Some(symbol) = widget.widget_name().strip_prefix("symbol-")
        {
            show_symbol(widget, symbol);
        } else if let Some(check) = object.downcast_ref::<gtk::CheckButton>()
            && let Some(label) = check.last_child().and_downcast::<gtk::Label>()
        {
            label.set_wrap(true);
        } else {
            layouts::shield_content(&object);
        }
    }
    builder
}

pub fn object<T: IsA<glib::Object>>(builder: &gtk::Builder, field: &str) -> T {
    let found = builder.object(field.replace('_', "-"));
    found.unwrap_or_else(|| panic!("the layout has `{field}`"))
}

pub fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, has_it: bool) {
    if has_it {
        widget.add_css_class(class);
    } else {
        widget.remove_css_class(class);
    }
}

/// Shows or hides a widget, which keeps its room either way.
pub fn show_in_place(widget: &gtk::Widget, is_shown: bool) {
    if widget.is_child_visible() != is_shown {
        widget.set_child_visible(is_shown);
        widget.update_state(&[gtk::accessible::State::Hidden(!is_shown)]);
    }
}

/// Gives a label its text, and hides it if there is none.
pub fn show_text(label: &gtk::Label, text: &str) {
    label.set_visible(!text.is_empty());
    if label.text() != text {
        label.set_text(text);
    }
}

/// Scrolls a widget into view, its top first, if it lies in a page that scrolls.
pub fn scroll_to(widget: &gtk::Widget) {
    let page = widget.ancestor(gtk::ScrolledWindow::static_type());
    if let Some(page) = page.and_downcast::<gtk::ScrolledWindow>()
        && let Some((_, y)) = widget.translate_coordinates(&page, 0.0, 0.0)
    {
        let adjustment = page.vadjustment();
        let top = adjustment.value() + y;
        adjustment.clamp_page(
            top - SCROLL_MARGIN,
            top + f64::from(widget.height()) + SCROLL_MARGIN,
        );
    }
}

fn show_symbol(widget: &gtk::Widget, symbol: &str) {
    let symbol = art::symbol(glib::GString::from(symbol).as_gstr().intern().as_str());
    if let Some(image) = widget.downcast_ref::<gtk::Image>() {
        image.set_paintable(Some(&symbol));
    } else if let Some(button) = widget.downcast_ref::<gtk::Button>() {
        let image = gtk::Image::builder()
            .paintable(&symbol)
            .halign(gtk::Align::Center)
            .valign(gtk::Align::Center)
            .accessible_role(gtk::AccessibleRole::Presentation);
        button.set_child(Some(&image.build()));
        button.update_property(&[Property::Label(&button.tooltip_text().unwrap_or_default())]);
    }
}

/// GtkBuilder would look for catalogues on disk; ours are inside the binary.
fn translated(xml: &str) -> String {
    let document = roxmltree::Document::parse(xml).expect("a well-formed layout");
    let mut result = String::with_capacity(xml.len());
    let mut copied = 0;
    for element in document
        .descendants()
        .filter(|node| node.attribute("translatable") == Some("yes"))
    {
        if let Some((node, text)) = element.first_child().zip(element.text()) {
            result.push_str(&xml[copied..node.range().start]);
            result.push_str(&glib::markup_escape_text(&translate(text)));
            copied = node.range().end;
        }
    }
    (result + &xml[copied..]).replace(" translatable=\"yes\"", "")
}
