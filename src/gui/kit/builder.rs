//! Loading the layouts in `ui/`.

use gtk::accessible::Property;
use gtk::prelude::*;

use super::{art, resources};
use crate::i18n::translate;

pub struct Ui(gtk::Builder);

impl Ui {
    /// Builds `ui/NAME.ui` in the player's language.
    ///
    /// A button or image named `symbol-X` shows that symbol, and such a button is spoken by its tooltip.
    pub fn load(name: &str) -> Self {
        let builder =
            gtk::Builder::from_string(&translated(&resources::text(&format!("ui/{name}.ui"))));
        for widget in builder
            .objects()
            .iter()
            .filter_map(|object| object.downcast_ref::<gtk::Widget>())
        {
            if let Some(symbol) = widget.widget_name().strip_prefix("symbol-") {
                show_symbol(widget, symbol);
            }
        }
        Self(builder)
    }

    pub fn get<T: IsA<glib::Object>>(&self, id: &str) -> T {
        self.0
            .object(id)
            .unwrap_or_else(|| panic!("the layout has `{id}`"))
    }
}

pub fn children<W: IsA<gtk::Widget>>(parent: &W) -> impl Iterator<Item = gtk::Widget> + use<W> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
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
