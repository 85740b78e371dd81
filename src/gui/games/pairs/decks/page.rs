//! A stored deck: its pairs with the player's progress, and all that can be done to it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gtk::prelude::*;

use super::choice::Choice;
use super::editor::{Edit, Editor};
use super::pair_list::{PairList, Row};
use super::play_bar::{self, PlayLayout};
use super::shelf::count_names;
use super::{DecksTab, on_click, show_as_editable};
use crate::base::io::{shown, write_atomically};
use crate::games::pairs::formats::{DeckProblem, Pair, tidy};
use crate::games::pairs::text::decks::LANGUAGES;
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::task::{Task, attempt};
use crate::gui::session::activity::Frames;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::decks::{self, KeptDeck, Wanted};
use crate::store::text::how_to_bring_back;
use crate::store::{DeckCounts, DeckProgress, PairProgress};

layout! {
    struct PageLayout = "decks-page" {
        controls: gtk::Widget,
        add: gtk::Button,
        menu: gtk::Popover,
        export: gtk::Button,
        reread: gtk::Button,
        front_language: gtk::DropDown,
        back_language: gtk::DropDown,
        delete: gtk::Button,
        notes: gtk::Widget,
        remarks: gtk::Label,
        centre: gtk::Box,
        name: gtk::Entry,
    }
}

/// In the order of the filters, after the one for all pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Known = 1,
    Missed,
    Unseen,
}

impl Standing {
    fn of(progress: Option<PairProgress>) -> Self {
        match progress {
            None => Self::Unseen,
            Some(progress) if progress.weight == 0 => Self::Known,
            Some(_) => Self::Missed,
        }
    }
}

/// The rows share it, so an edit is made to a copy.
#[derive(Clone)]
struct Shown {
    kept: KeptDeck,
    /// The player's, for each pair.
    progress: Vec<Option<PairProgress>>,
}

impl Shown {
    fn row(&self, place: usize) -> Row {
        let deck = &self.kept.deck;
        let progress = self.progress[place];
        let misses = progress.unwrap_or_default().misses;
        let standing = match Standing::of(progress) {
            // Translators: said of a pair in a deck.
            Standing::Known => (tr!("known"), "known"),
            // Translators: said of a pair in a deck. {count} is how many times.
            Standing::Missed => (tr!("missed {count}×", count = misses), "missed"),
            // Translators: said of a pair in a deck.
            Standing::Unseen => (tr!("not seen"), "dim-label"),
        };
        Row {
            standing: Some(standing),
            ..Row::of(&deck.pairs[place], &self.kept.about.languages)
        }
    }

    fn places(&self, filter: usize) -> Vec<usize> {
        let is_listed =
            |&place: &usize| filter == 0 || Standing::of(self.progress[place]) as usize == filter;
        (0..self.progress.len()).filter(is_listed).collect()
    }
}

pub struct DeckPage {
    shell: Rc<Shell>,
    tab: Weak<DecksTab>,
    ui: PageLayout,
    languages: [Rc<Choice<Option<String>>>; 2],
    pairs: PairList,
    editor: Rc<Editor>,
    bar: PlayLayout,
    shown: RefCell<Option<Rc<Shown>>>,
    /// The place in the deck of the pair that is being mended.
    mending: Cell<Option<usize>>,
    writing: Task,
}

impl DeckPage {
    pub fn new(shell: &Rc<Shell>, tab: Weak<DecksTab>) -> Rc<Self> {
        let ui = PageLayout::load();
        let page = Rc::new(Self {
            shell: shell.clone(),
            tab,
            languages: [
                Choice::new(&ui.front_language),
                Choice::new(&ui.back_language),
            ],
            pairs: PairList::new(4, true),
            editor: Editor::new(),
            bar: play_bar::build(&shell.settings),
            ui,
            shown: RefCell::default(),
            mending: Cell::default(),
            writing: Task::default(),
        });
        for part in [page.pairs.widget(), page.editor.widget(), &page.bar.bar] {
            page.ui.centre.append(part);
        }
        show_as_editable(&page.ui.name);
        page.connect();
        page
    }

    fn connect(self: &Rc<Self>) {
        let page = self;
        let ui = &self.ui;
        ui.name.connect_activate(glib::clone!(
            #[weak]
            page,
            move |_| page.focus()
        ));
        let focus = gtk::EventControllerFocus::new();
        focus.connect_leave(glib::clone!(
            #[weak]
            page,
            move |_| page.commit_name()
        ));
        ui.name.add_controller(focus);
        for (side, choice) in self.languages.iter().enumerate() {
            choice.connect(page, move |page, language| {
                page.change(|shown| {
                    shown.kept.about.languages[side] = language;
                    page.shell.store.save_deck(shown.kept.about.clone());
                });
                page.show_rows();
            });
        }
        self.pairs.filtered.add(page, |page, ()| page.show_rows());
        self.pairs.activated.add(page, |page, &row| page.mend(row));
        self.editor.edits.add(page, |page, edit| page.edit(edit));
        on_click(&ui.add, page, |page| page.open_editor(None));
        on_click(&ui.export, page, Self::export);
        on_click(&ui.delete, page, |page| page.ask_to_delete());
        on_click(&ui.reread, page, |page| {
            page.ui.menu.popdown();
            if let Some((tab, id)) = page.tab.upgrade().zip(page.id()) {
                tab.open(Wanted::Reread(id), false);
            }
        });
        on_click(&self.bar.play, page, |page| {
            if let Some((tab, id)) = page.tab.upgrade().zip(page.id()) {
                tab.play(id);
            }
        });
    }

    pub fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    fn current(&self) -> Option<Rc<Shown>> {
        self.shown.borrow().clone()
    }

    /// Lets go of a deck that the store may no longer have.
    pub fn forget(&self) {
        self.shown.take();
    }

    pub fn id(&self) -> Option<String> {
        Some(self.current()?.kept.about.id.clone())
    }

    pub fn show(&self, kept: KeptDeck, progress: DeckProgress) {
        let ui = &self.ui;
        let is_other = self.id().as_ref() != Some(&kept.about.id);
        self.shown.take();
        if is_other {
            self.pairs.reset_filter();
        }
        ui.name.set_text(&kept.about.name);
        for (choice, language) in self.languages.iter().zip(&kept.about.languages) {
            let named = LANGUAGES.map(|(tag, name)| (Some(tag.to_owned()), name.to_owned()));
            // Translators: said of the language of a deck.
            let entries = [(None, tr!("Not set"))].into_iter().chain(named);
            choice.show(entries.collect(), language);
        }
        let of_pair = |pair: &Pair| progress.get(&decks::texts(pair)).copied();
        let is_empty = kept.deck.pairs.is_empty();
        self.shown.replace(Some(Rc::new(Shown {
            progress: kept.deck.pairs.iter().map(of_pair).collect(),
            kept,
        })));
        self.refresh();
        if is_empty {
            self.open_editor(None);
        } else if !self.close_editor() {
            self.focus();
        }
    }

    fn focus(&self) {
        if self.editor.widget().get_visible() {
            self.editor.focus();
        } else if !self.bar.play.grab_focus() {
            self.ui.add.grab_focus();
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Shown) -> T) -> Option<T> {
        let mut shown = self.current()?;
        let result = change(Rc::make_mut(&mut shown));
        self.shown.replace(Some(shown));
        Some(result)
    }

    fn refresh(&self) {
        let Some(current) = self.current() else {
            return;
        };
        let kept = &current.kept;
        self.pairs.name_filters(&count_names(DeckCounts {
            pairs: current.progress.len(),
            known: current.places(Standing::Known as usize).len(),
            missed: current.places(Standing::Missed as usize).len(),
        }));
        self.show_rows();
        let is_playable = kept.is_playable();
        self.bar.play.set_sensitive(is_playable);
        self.ui.reread.set_visible(kept.follows_file);
        let file = kept.about.path.as_ref().and_then(|path| path.file_name());
        let remarks = [
            Some(if is_playable {
                tr!("Choose a pair to correct or remove it.")
            } else {
                tr!("A deck needs two different pairs to be played.")
            }),
            file.filter(|_| kept.follows_file).map(|file| {
                tr!(
                    "Edits to {file} count at the next deal.",
                    file = shown(file)
                )
            }),
        ];
        let remarks: Vec<_> = kept
            .notes
            .iter()
            .cloned()
            .chain(remarks.into_iter().flatten())
            .collect();
        self.ui.remarks.set_text(&remarks.join("\n"));
    }

    fn show_rows(&self) {
        if let Some(shown) = self.current() {
            let places = shown.places(self.pairs.filter());
            self.pairs
                .show(places.len(), move |row| shown.row(places[row]));
        }
    }

    /// Renames the deck to what was typed.
    pub fn commit_name(&self) {
        let name = tidy(&self.ui.name.text());
        match self.current() {
            Some(shown) if name.is_empty() => self.ui.name.set_text(&shown.kept.about.name),
            Some(shown) if name != shown.kept.about.name => {
                self.change(|shown| {
                    shown.kept.about.name = name;
                    self.shell.store.save_deck(shown.kept.about.clone());
                });
            }
            _ => {}
        }
    }

    fn mend(&self, row: usize) {
        let places = self
            .current()
            .map(|shown| shown.places(self.pairs.filter()));
        if let Some(&place) = places.unwrap_or_default().get(row) {
            self.open_editor(Some(place));
        }
    }

    /// For the pair at a place, or for a new one.
    fn open_editor(&self, place: Option<usize>) {
        let pair = self
            .current()
            .zip(place)
            .map(|(it, place)| it.kept.deck.pairs[place].clone());
        self.mending.set(place);
        self.editor.open(pair.unwrap_or_default(), place.is_none());
        self.bar.bar.set_visible(false);
    }

    /// Says whether it was open.
    pub fn close_editor(&self) -> bool {
        let was_open = self.editor.widget().get_visible();
        if was_open {
            self.editor.widget().set_visible(false);
            self.bar.bar.set_visible(true);
            self.focus();
        }
        was_open
    }

    fn edit(&self, edit: &Edit) {
        let place = self.mending.take();
        let old = self
            .current()
            .zip(place)
            .map(|(it, place)| it.kept.deck.pairs[place].clone());
        let pair = match edit {
            Edit::Save(pair) if old.as_ref() != Some(pair) => Some(pair.clone()),
            Edit::Remove if old.is_some() => None,
            _ => {
                self.close_editor();
                return;
            }
        };
        let is_removal = pair.is_none();
        let detached = self.change(|shown| {
            match place {
                Some(place) if is_removal => _ = shown.progress.remove(place),
                Some(_) => {}
                None => shown.progress.push(None),
            }
            shown.kept.edit(&self.shell.store, place, pair)
        });
        if let Some(file) = detached
            .flatten()
            .as_ref()
            .and_then(|path| path.file_name())
        {
            let note = tr!(
                "The deck no longer follows {file}, which stays as it is.",
                file = shown(file)
            );
            self.shell.toast(&note);
            self.change(|shown| shown.kept.notes.push(note));
        }
        if place.is_none() {
            self.pairs.reset_filter();
        }
        self.refresh();
        let listed = self
            .current()
            .map(|it| it.places(self.pairs.filter()))
            .unwrap_or_default();
        let row = listed.partition_point(|&it| it < place.unwrap_or(usize::MAX));
        if let Some(last) = listed.len().checked_sub(1) {
            self.pairs.scroll_to(row.min(last));
        }
        match old {
            // It stays in the editor, so Add brings it back.
            Some(old) if is_removal => self.editor.open(old, true),
            Some(_) => _ = self.close_editor(),
            None => self.open_editor(None),
        }
    }

    fn export(self: &Rc<Self>) {
        self.ui.menu.popdown();
        let Some(kept) = self.current().map(|shown| shown.kept.clone()) else {
            return;
        };
        let chooser = gtk::FileChooserNative::builder()
            .title(tr!("Export the Deck"))
            .transient_for(&self.shell.window)
            .action(gtk::FileChooserAction::Save)
            .build();
        // Translators: the name of an exported file. {deck} is the deck's name.
        let name = tr!(
            "{deck} with misses",
            deck = kept.about.name.replace(['/', '\\'], "-")
        );
        chooser.set_current_name(&format!("{name}.csv"));
        let path = dialogs::choose(chooser, self.shell.settings.clone());
        let store = self.shell.store.clone();
        let written = async move {
            let path = path.await?;
            let write = move |(): &()| write_atomically(&path, &decks::csv(&store, &kept)?);
            Some(attempt((), write).await)
        };
        self.writing
            .run(&self.shell, written, |shell, written| match written {
                Some(Ok(())) => shell.toast(&tr!("The deck was exported.")),
                Some(Err(cause)) => {
                    dialogs::error(&shell.window, &tr!("The deck was not exported"), &cause)
                }
                None => {}
            });
    }

    fn ask_to_delete(&self) {
        self.ui.menu.popdown();
        let Some(about) = self.current().map(|shown| shown.kept.about.clone()) else {
            return;
        };
        let heading = tr!("Delete the deck “{name}”?", name = about.name);
        let body = tr!(
            "Its pairs and every player’s progress in them go with it. Its games stay in the records, and no file of yours is touched."
        );
        let body = format!("{body} {}", how_to_bring_back());
        let tab = self.tab.clone();
        let delete = move || {
            if let Some(tab) = tab.upgrade() {
                let deleted = tab.shell.store.delete_deck(&about.id);
                tab.page.writing.run(&tab, deleted, |tab, is_deleted| {
                    if is_deleted {
                        tab.page.forget();
                        tab.show_shelf();
                    } else {
                        let cause = DeckProblem::OutOfReach.to_string();
                        dialogs::error(&tab.shell.window, &tr!("Nothing was deleted"), &cause);
                    }
                });
            }
        };
        dialogs::confirm_deletion(&self.shell.window, &heading, &body, delete);
    }
}
