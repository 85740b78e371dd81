//! What each button of the dialog shows and says.

use gtk::prelude::*;

use super::OptionsLayout;
use crate::base::grid::Size;
use crate::games::matching::text::size_name;
use crate::games::pairs::rules::{Company, Options, Pace, Set, Strength, Words};
use crate::gui::games::pairs::pictures;
use crate::gui::kit::art;
use crate::i18n::tr;

type Row = fn(&OptionsLayout) -> &gtk::Box;

/// One of the answers to a question of the dialog.
pub struct OptionButton {
    /// The box that it goes into.
    pub row: Row,
    pub shown: gtk::Widget,
    pub spoken: String,
}

impl OptionButton {
    fn text(row: Row, text: &str, spoken: String) -> Self {
        let shown = gtk::Label::builder()
            .label(text)
            .hexpand(true)
            .build()
            .upcast();
        Self { row, shown, spoken }
    }

    pub fn set(set: Set) -> Self {
        let Self { row, shown, spoken } = Self::text(|ui| &ui.sets, &set.name(), set.name());
        if let Some(label) = shown.downcast_ref::<gtk::Label>() {
            label.set_wrap(true);
            label.set_width_chars(8);
            label.set_max_width_chars(9);
            label.set_justify(gtk::Justification::Center);
            label.set_vexpand(true);
        }
        let image = gtk::Image::builder()
            .paintable(&art::paintable(pictures::emblem(set)))
            .pixel_size(40)
            .accessible_role(gtk::AccessibleRole::Presentation);
        let column = gtk::Box::new(gtk::Orientation::Vertical, 4);
        column.append(&image.build());
        column.append(&shown);
        let shown = column.upcast();
        Self { row, shown, spoken }
    }

    /// Whatever its language.
    pub fn words(words: Words) -> Self {
        let text = match words {
            Words::Off => tr!("No words"),
            Words::Named(_) => tr!("Name on the picture"),
            Words::Paired(_) => tr!("Match picture and word"),
        };
        Self::text(|ui| &ui.words, &text, text.clone())
    }

    pub fn size(size: Size) -> Self {
        let text = format!("{}×{}", size.columns(), size.rows());
        let choice = Self::text(|ui| &ui.sizes, &text, size_name(size));
        // Digits have no direction of their own, so Arabic would show 3×2 as 2×3.
        choice.shown.set_direction(gtk::TextDirection::Ltr);
        choice
    }

    pub fn people(company: Company) -> Self {
        let count = company.players().len().to_string();
        Self::text(|ui| &ui.people, &count, company.name())
    }

    pub fn computer(strength: Option<Strength>) -> Self {
        let text = strength.map_or_else(|| tr!("Off"), Strength::name);
        let company = strength.map(Company::Computer);
        let spoken = company.map_or_else(|| tr!("Without the computer"), Company::name);
        Self::text(|ui| &ui.computers, &text, spoken)
    }

    pub fn way(face_up: bool) -> Self {
        let name = Options::way_name(face_up);
        Self::text(|ui| &ui.ways, &name, name.clone())
    }

    pub fn preview(seconds: u8) -> Self {
        let text = match seconds {
            0 => tr!("Off"),
            _ => tr!("{seconds} s", seconds = seconds),
        };
        Self::text(|ui| &ui.previews, &text, Options::preview_name(seconds))
    }

    pub fn pace(pace: Pace) -> Self {
        Self::text(|ui| &ui.paces, &pace.name(), pace.name())
    }
}
