//! The dialog for pictures, words, size, company and timing.

mod answer;

use std::cell::RefCell;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;
use strum::{IntoEnumIterator, VariantArray};

use super::choices::Choices;
use crate::base::game::Contestant;
use crate::base::io::shown;
use crate::games::pairs::rules::{Company, Language, Options, Pace, Set, Strength, Words};
use crate::gui::kit::actions::Binding;
use crate::gui::kit::builder::{children, layout};
use crate::gui::kit::dialogs;
use crate::gui::kit::spoken;
use crate::gui::kit::task::Task;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::seating;
use crate::store::settings::Settings;
use crate::store::{Player, StoredDeck};
use answer::OptionButton;

const PREVIEWS: [u8; 5] = [0, 3, 6, 12, 30];
/// Enough for every question at the usual font. The dialog is never larger than its parent.
const ROOMY: (i32, i32) = (700, 680);

layout! {
    pub struct OptionsLayout = "pairs-options" {
        window: gtk::Window,
        sets: gtk::Box,
        word_choices: gtk::Box,
        words: gtk::Box,
        language: gtk::DropDown,
        folder_choices: gtk::Box,
        folder: gtk::Label,
        choose: gtk::Button,
        deck_choices: gtk::Box,
        decks: gtk::DropDown,
        open_deck: gtk::Button,
        sizes: gtk::Box,
        people: gtk::Box,
        partners: gtk::Box,
        computers: gtk::Box,
        ways: gtk::Box,
        preview_heading: gtk::Label,
        previews: gtk::Box,
        paces: gtk::Box,
        play: gtk::Button,
    }
}

struct Answer {
    button: gtk::CheckButton,
    is_chosen: Box<dyn Fn(Options) -> bool>,
}

struct OptionsDialog {
    ui: OptionsLayout,
    answers: RefCell<Vec<Answer>>,
    settings: Rc<Settings>,
    choosing: Task,
    fetching: Task,
    choices: RefCell<Choices>,
    /// In the order of their list.
    decks: RefCell<Vec<StoredDeck>>,
    chosen: Box<dyn Fn(Choices)>,
}

pub fn present(
    shell: &Shell,
    now: Choices,
    open_deck: Binding,
    chosen: impl Fn(Choices) + 'static,
) {
    let language = now
        .options
        .words
        .language()
        .unwrap_or_else(Language::of_interface);
    let dialog = Rc::new(OptionsDialog {
        ui: OptionsLayout::load(),
        answers: RefCell::default(),
        settings: shell.settings.clone(),
        choosing: Task::default(),
        fetching: Task::default(),
        choices: now.into(),
        decks: RefCell::default(),
        chosen: Box::new(chosen),
    });
    let ui = &dialog.ui;
    let words = [Words::Off, Words::Named(language), Words::Paired(language)];
    dialog.ask(Set::VARIANTS, OptionButton::set, |options| &mut options.set);
    dialog.ask(&words, OptionButton::words, |options| &mut options.words);
    dialog.ask(&Options::SIZES, OptionButton::size, |options| {
        &mut options.size
    });
    dialog.ask_for_company();
    dialog.ask(&[false, true], OptionButton::way, |options| {
        &mut options.face_up
    });
    dialog.ask(&PREVIEWS, OptionButton::preview, |options| {
        &mut options.preview
    });
    dialog.ask(Pace::VARIANTS, OptionButton::pace, |options| {
        &mut options.pace
    });
    spoken::name_choice(&ui.language);
    spoken::name_choice(&ui.decks);
    offer(
        &ui.language,
        Language::iter().map(Language::name),
        language as usize,
    );
    dialog.list_decks(Vec::new());
    dialog.show_what_applies();

    let decks = shell.store.decks();
    let players = shell.store.players_from_current();
    let known = async { (decks.await, players.await) };
    dialog
        .fetching
        .run(&dialog, known, |dialog, (decks, players)| {
            dialog.list_decks(decks.unwrap_or_default());
            dialog.list_partners(&players);
            dialog.show_what_applies();
        });
    dialog.on_click(&ui.choose, |dialog| dialog.choose_folder(|_| {}));
    dialog.on_click(&ui.open_deck, move |dialog| {
        dialog.ui.window.close();
        open_deck.activate();
    });
    dialog.on_click(&ui.play, |dialog| {
        let choices = dialog.choices();
        match (choices.options.set, choices.folder) {
            (Set::Photos, None) => dialog.choose_folder(OptionsDialog::play),
            _ => dialog.play(),
        }
    });
    let parent = &shell.window;
    ui.window
        .set_default_size(ROOMY.0.min(parent.width()), ROOMY.1.min(parent.height()));
    dialogs::present(&ui.window, parent);
    dialogs::keep_while_open(&ui.window.clone(), dialog);
}

fn offer(list: &gtk::DropDown, names: impl IntoIterator<Item = String>, chosen: usize) {
    list.set_model(Some(&gtk::StringList::from_iter(names)));
    list.set_selected(chosen as u32);
}

impl OptionsDialog {
    /// Adds a group of radio buttons for one option. A value that was given on the command line
    /// or in the settings file gets a button too.
    fn ask<T: Copy + PartialEq + 'static>(
        self: &Rc<Self>,
        offered: &[T],
        answer: fn(T) -> OptionButton,
        option: fn(&mut Options) -> &mut T,
    ) {
        let get = move |mut options: Options| *option(&mut options);
        self.ask_with(offered, answer, get, move |options, value| {
            *option(options) = value;
        });
    }

    /// Each row is a group of its own, since Tab stops only once in a group.
    fn ask_for_company(self: &Rc<Self>) {
        let strength = |company| match company {
            Company::Computer(strength) => Some(strength),
            _ => None,
        };
        let mut people = Company::all().to_vec();
        people.retain(|&company| strength(company).is_none());
        self.ask_with(
            &people,
            OptionButton::people,
            |options| match options.company {
                Company::Computer(_) => Company::Alone,
                people => people,
            },
            |options, people| options.company = people,
        );
        let strengths: Vec<_> = [None]
            .into_iter()
            .chain(Strength::iter().map(Some))
            .collect();
        self.ask_with(
            &strengths,
            OptionButton::computer,
            move |options| strength(options.company),
            |options, strength| {
                options.company = strength.map_or(Company::Alone, Company::Computer)
            },
        );
    }

    fn ask_with<T: Copy + PartialEq + 'static>(
        self: &Rc<Self>,
        offered: &[T],
        answer: fn(T) -> OptionButton,
        get: impl Fn(Options) -> T + Copy + 'static,
        set: impl Fn(&mut Options, T) + Copy + 'static,
    ) {
        let now = get(self.choices.borrow().options);
        let unusual = (!offered.contains(&now)).then_some(now);
        let mut before: Option<gtk::CheckButton> = None;
        for value in offered.iter().copied().chain(unusual) {
            let OptionButton { row, shown, spoken } = answer(value);
            let button = gtk::CheckButton::builder()
                .accessible_role(gtk::AccessibleRole::Radio)
                .child(&shown)
                .build();
            button.set_group(before.as_ref());
            button.update_property(&[Property::Label(&spoken)]);
            let is_chosen = move |options| get(options) == value;
            let dialog = Rc::downgrade(self);
            button.connect_toggled(move |button| {
                if let Some(dialog) = dialog.upgrade().filter(|_| button.is_active())
                    && !is_chosen(dialog.options())
                {
                    set(&mut dialog.choices.borrow_mut().options, value);
                    dialog.show_what_applies();
                }
            });
            row(&self.ui).append(&button);
            self.answers.borrow_mut().push(Answer {
                button: button.clone(),
                is_chosen: Box::new(is_chosen),
            });
            before = Some(button);
        }
    }

    fn options(&self) -> Options {
        self.choices.borrow().options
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
                dialog.show_what_applies();
                then(dialog);
            }
        });
    }

    fn list_decks(&self, mut decks: Vec<StoredDeck>) {
        decks.retain(|deck| !deck.is_deleted);
        offer(
            &self.ui.decks,
            decks.iter().map(|deck| deck.name.clone()),
            0,
        );
        self.ui.decks.set_visible(!decks.is_empty());
        self.decks.replace(decks);
    }

    /// Gives each place but the first a list of who may take it, if anyone else has a name.
    fn list_partners(self: &Rc<Self>, players: &[Player]) {
        let named = players
            .iter()
            .skip(1)
            .filter(|player| !player.name.is_empty());
        let names: Vec<String> = named.map(|player| player.name.clone()).collect();
        if names.is_empty() {
            return;
        }
        let seats = seating::seats(
            players,
            &self.choices.borrow().partners,
            Company::Four.players().len(),
        );
        let seated: Vec<String> = seats.into_iter().skip(1).map(|seat| seat.name).collect();
        for (place, name) in seated.iter().enumerate() {
            let list = gtk::DropDown::default();
            let caption = Contestant::Numbered(place as u8 + 2).name();
            let chosen = names
                .iter()
                .position(|it| it == name)
                .unwrap_or(names.len());
            offer(&list, names.iter().cloned().chain([tr!("Guest")]), chosen);
            list.update_property(&[Property::Label(&caption)]);
            spoken::name_choice(&list);
            list.set_hexpand(true);
            let dialog = Rc::downgrade(self);
            let names = names.clone();
            let seated = seated.clone();
            list.connect_selected_notify(move |list| {
                if let Some(dialog) = dialog.upgrade() {
                    let partners = &mut dialog.choices.borrow_mut().partners.0;
                    partners.extend(seated.iter().skip(partners.len()).cloned());
                    partners[place] = names
                        .get(list.selected() as usize)
                        .cloned()
                        .unwrap_or_default();
                }
            });
            let row = gtk::Box::new(gtk::Orientation::Horizontal, 12);
            row.append(&gtk::Label::new(Some(&caption)));
            row.append(&list);
            self.ui.partners.append(&row);
        }
    }

    fn show_what_applies(&self) {
        let ui = &self.ui;
        let Choices {
            options, folder, ..
        } = self.choices.borrow().clone();
        for answer in self.answers.borrow().iter() {
            if (answer.is_chosen)(options) {
                answer.button.set_active(true);
            }
        }
        ui.word_choices.set_visible(options.set.has_words());
        ui.language.set_sensitive(options.words != Words::Off);
        ui.preview_heading.set_sensitive(!options.face_up);
        ui.previews.set_sensitive(!options.face_up);
        ui.folder_choices.set_visible(options.set == Set::Photos);
        ui.deck_choices.set_visible(options.set == Set::Deck);
        if let Some(folder) = folder {
            ui.folder.set_text(&shown(folder));
        }
        let people = match options.company {
            Company::Computer(_) => 1,
            people => people.players().len(),
        };
        for (place, row) in (1..).zip(children(&ui.partners)) {
            row.set_visible(place < people);
        }
    }

    /// With what the lists of languages and decks show.
    fn choices(&self) -> Choices {
        let mut choices = self.choices.borrow().clone();
        if let Words::Named(language) | Words::Paired(language) = &mut choices.options.words {
            *language = Language::VARIANTS
                .get(self.ui.language.selected() as usize)
                .copied()
                .unwrap_or(*language);
        }
        choices.deck = self
            .decks
            .borrow()
            .get(self.ui.decks.selected() as usize)
            .map(|deck| deck.id.clone());
        choices
    }

    fn play(&self) {
        let choices = self.choices();
        self.ui.window.close();
        (self.chosen)(choices);
    }
}
