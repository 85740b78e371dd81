//! The dialog for pictures, size, company and timing.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

use super::choices::Choices;
use super::pictures;
use crate::base::grid::Size;
use crate::games::matching::text::size_name;
use crate::games::pairs::rules::{Company, Options, Pace, Set};
use crate::gui::kit::builder::layout;
use crate::gui::kit::task::Task;
use crate::gui::kit::{art, dialogs};
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::store::settings::Settings;

const SIZES: [(u8, u8); 9] = [
    (2, 2),
    (3, 2),
    (4, 3),
    (4, 4),
    (5, 4),
    (6, 4),
    (6, 6),
    (8, 6),
    (8, 8),
];
const PREVIEWS: [u8; 5] = [0, 3, 6, 12, 30];

layout! {
    struct OptionsLayout = "pairs-options" {
        window: gtk::Window,
        sets: gtk::Box,
        folder: gtk::Label,
        choose: gtk::Button,
        sizes: gtk::Box,
        people: gtk::Box,
        computers: gtk::Box,
        previews: gtk::Box,
        paces: gtk::Box,
        play: gtk::Button,
    }
}

type Row = fn(&OptionsLayout) -> &gtk::Box;

/// One of the answers to a question of the dialog.
struct Answer {
    /// The box that it goes into.
    row: Row,
    shown: gtk::Widget,
    spoken: String,
}

impl Answer {
    fn text(row: Row, text: &str, spoken: String) -> Self {
        let shown = gtk::Label::builder()
            .label(text)
            .hexpand(true)
            .build()
            .upcast();
        Self { row, shown, spoken }
    }

    fn set(set: Set) -> Self {
        let Self { row, shown, spoken } = Self::text(|ui| &ui.sets, &set.name(), set.name());
        if let Some(label) = shown.downcast_ref::<gtk::Label>() {
            label.set_wrap(true);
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

    fn size(size: Size) -> Self {
        let text = format!("{}×{}", size.columns(), size.rows());
        let choice = Self::text(|ui| &ui.sizes, &text, size_name(size));
        // Digits have no direction of their own, so Arabic would show 3×2 as 2×3.
        choice.shown.set_direction(gtk::TextDirection::Ltr);
        choice
    }

    fn company(company: Company) -> Self {
        match company {
            Company::Computer(strength) => {
                Self::text(|ui| &ui.computers, &strength.name(), company.name())
            }
            _ => Self::text(
                |ui| &ui.people,
                &company.players().len().to_string(),
                company.name(),
            ),
        }
    }

    fn preview(seconds: u8) -> Self {
        let text = match seconds {
            0 => tr!("Off"),
            _ => tr!("{seconds} s", seconds = seconds),
        };
        Self::text(|ui| &ui.previews, &text, Options::preview_name(seconds))
    }

    fn pace(pace: Pace) -> Self {
        Self::text(|ui| &ui.paces, &pace.name(), pace.name())
    }
}

struct OptionsDialog {
    ui: OptionsLayout,
    settings: Rc<Settings>,
    choosing: Task,
    choices: RefCell<Choices>,
    chosen: Box<dyn Fn(Choices)>,
}

pub fn present(shell: &Shell, now: Choices, chosen: impl Fn(Choices) + 'static) {
    let dialog = Rc::new(OptionsDialog {
        ui: OptionsLayout::load(),
        settings: shell.settings.clone(),
        choosing: Task::default(),
        choices: now.into(),
        chosen: Box::new(chosen),
    });
    let sets = dialog.ask(&Set::ALL, Answer::set, |options| &mut options.set);
    let sizes = SIZES.map(|(columns, rows)| Size::of(columns, rows));
    dialog.ask(&sizes, Answer::size, |options| &mut options.size);
    dialog.ask(&Company::ALL, Answer::company, |options| {
        &mut options.company
    });
    dialog.ask(&PREVIEWS, Answer::preview, |options| &mut options.preview);
    dialog.ask(&Pace::ALL, Answer::pace, |options| &mut options.pace);
    dialog.show_folder();

    let photos = sets.into_iter().find(|(set, _)| *set == Set::Photos);
    dialog.on_click(&dialog.ui.choose, move |dialog| {
        let photos = photos.clone();
        dialog.choose_folder(move |_| {
            if let Some((_, button)) = photos {
                button.set_active(true);
            }
        });
    });
    dialog.on_click(&dialog.ui.play, |dialog| {
        let Choices { options, folder } = dialog.choices.borrow().clone();
        match (options.set, folder) {
            (Set::Photos, None) => dialog.choose_folder(OptionsDialog::play),
            _ => dialog.play(),
        }
    });
    dialogs::present(&dialog.ui.window, &shell.window);
    dialogs::keep_while_open(&dialog.ui.window.clone(), dialog);
}

impl OptionsDialog {
    /// Adds a group of radio buttons for one option. A value that was given on the command line
    /// or in the settings file gets a button too.
    fn ask<T: Copy + PartialEq + 'static>(
        self: &Rc<Self>,
        offered: &[T],
        answer: fn(T) -> Answer,
        option: fn(&mut Options) -> &mut T,
    ) -> Vec<(T, gtk::CheckButton)> {
        let now = *option(&mut self.choices.borrow_mut().options);
        let unusual = (!offered.contains(&now)).then_some(now);
        let mut buttons: Vec<(T, gtk::CheckButton)> = Vec::new();
        for value in offered.iter().copied().chain(unusual) {
            let Answer { row, shown, spoken } = answer(value);
            let button = gtk::CheckButton::builder()
                .accessible_role(gtk::AccessibleRole::Radio)
                .child(&shown)
                .build();
            button.set_group(buttons.last().map(|(_, before)| before));
            button.set_active(value == now);
            button.update_property(&[Property::Label(&spoken)]);
            let dialog = Rc::downgrade(self);
            button.connect_toggled(move |button| {
                if let Some(dialog) = dialog.upgrade().filter(|_| button.is_active()) {
                    *option(&mut dialog.choices.borrow_mut().options) = value;
                }
            });
            row(&self.ui).append(&button);
            buttons.push((value, button));
        }
        buttons
    }

    fn on_click(self: &Rc<Self>, button: &gtk::Button, act: impl Fn(&Rc<Self>) + 'static) {
        button.connect_clicked(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| act(&dialog)
        ));
    }

    fn choose_folder(self: &Rc<Self>, then: impl FnOnce(&Self) + 'static) {
        let chooser = gtk::FileChooserNative::new(
            Some(&tr!("Choose a Folder of Photos")),
            Some(&self.ui.window),
            gtk::FileChooserAction::SelectFolder,
            None,
            None,
        );
        let folder = dialogs::choose(chooser, self.settings.clone());
        self.choosing.run(self, folder, |dialog, folder| {
            if let Some(folder) = folder {
                dialog.choices.borrow_mut().folder = Some(folder);
                dialog.show_folder();
                then(dialog);
            }
        });
    }

    fn show_folder(&self) {
        let folder = self.choices.borrow().folder.clone();
        if let Some(folder) = folder {
            self.ui.folder.set_text(&folder.to_string_lossy());
        }
    }

    fn play(&self) {
        let choices = self.choices.borrow().clone();
        self.ui.window.close();
        (self.chosen)(choices);
    }
}
