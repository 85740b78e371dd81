//! The Decks tab: the list of decks, the reading of a new one, and a stored deck's page.

mod choice;
mod editor;
mod page;
mod pair_list;
mod play_bar;
mod reading;
mod shelf;

use std::cell::Cell;
use std::rc::{Rc, Weak};

use gtk::prelude::*;

use super::choices::Choices;
use crate::base::grid::Size;
use crate::games::pairs::formats::{EXTENSIONS, Error};
use crate::games::pairs::rules::Set;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::{children, layout};
use crate::gui::kit::task::{Task, attempt};
use crate::gui::kit::{art, dialogs, input};
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::decks::{self, KeptDeck, Opened, Wanted};
use crate::store::Store;
use page::DeckPage;
use reading::ReadingPage;
use shelf::Shelf;

actions! {
    enum DecksAction {
        Open "open-deck" ["<Primary>k"];
        New "new-deck" [];
        All "all-decks" [];
        Back "back" ["Escape", "<Alt>Left"];
    }
}

layout! {
    struct DecksLayout = "decks" {
        controls: gtk::Box,
        notes: gtk::Box,
        centre: gtk::Box,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Shelf,
    Reading,
    Page,
}

/// What the command line asked of the game that follows.
#[derive(Clone, Copy, Default)]
struct Deal {
    size: Option<Size>,
    seed: Option<u64>,
}

pub struct DecksTab {
    shell: Rc<Shell>,
    ui: DecksLayout,
    actions: Actions<DecksAction>,
    shelf: Rc<Shelf>,
    reading: Rc<ReadingPage>,
    page: Rc<DeckPage>,
    view: Cell<View>,
    /// Whether the shelf has been filled, which a launch that comes at once keeps it from.
    has_listed: Cell<bool>,
    deal: Cell<Deal>,
    /// Whatever leads to the next view.
    loading: Task,
    choosing: Task,
}

/// Asks for a deck's file, and opens it.
pub fn choose_file(shell: &Rc<Shell>, task: &Task) {
    let title = tr!("Open a Deck");
    let action = gtk::FileChooserAction::Open;
    let chooser =
        gtk::FileChooserNative::new(Some(&title), Some(&shell.window), action, None, None);
    let decks = gtk::FileFilter::new();
    decks.set_name(Some(&tr!("Decks")));
    for extension in EXTENSIONS.into_iter().chain(["txt"]) {
        decks.add_suffix(extension);
    }
    let all = gtk::FileFilter::new();
    all.set_name(Some(&tr!("All files")));
    all.add_pattern("*");
    chooser.add_filter(&decks);
    chooser.add_filter(&all);
    let path = dialogs::choose(chooser, shell.settings.clone());
    task.run(shell, path, |shell, path| {
        if let Some(path) = path {
            shell.launch(Launch::deck_file(path));
        }
    });
}

fn on_click<O: 'static>(button: &gtk::Button, owner: &Rc<O>, act: impl Fn(&Rc<O>) + 'static) {
    button.connect_clicked(glib::clone!(
        #[weak]
        owner,
        move |_| act(&owner)
    ));
}

impl DecksTab {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let tab = Rc::new_cyclic(|tab: &Weak<Self>| Self {
            shell: shell.clone(),
            ui: DecksLayout::load(),
            actions: Actions::default(),
            shelf: Shelf::new(tab.clone()),
            reading: ReadingPage::new(shell, tab.clone()),
            page: DeckPage::new(shell, tab.clone()),
            view: Cell::new(View::Shelf),
            has_listed: Cell::default(),
            deal: Cell::default(),
            loading: Task::default(),
            choosing: Task::default(),
        });
        tab.actions.connect(&tab, Self::act);
        tab.show(View::Shelf);
        tab
    }

    fn act(self: &Rc<Self>, action: DecksAction) {
        match action {
            DecksAction::Open => choose_file(&self.shell, &self.choosing),
            DecksAction::New => self.load(
                // Translators: the name of a deck until the player gives it one.
                |store| KeptDeck::create(store, &tr!("New deck")),
                Self::show_page,
            ),
            DecksAction::Back if self.view.get() == View::Page && self.page.close_editor() => {}
            DecksAction::Back | DecksAction::All => self.show_shelf(),
        }
    }

    /// Does `work` on another thread, and tells the player if it fails.
    fn load<T: Send + 'static>(
        self: &Rc<Self>,
        work: impl FnOnce(&Store) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&Rc<Self>, T) + 'static,
    ) {
        let store = self.shell.store.clone();
        let done = attempt((), move |()| work(&store));
        self.loading.run(self, done, |tab, done| match done {
            Ok(done) => then(tab, done),
            Err(cause) => {
                tab.report(&cause);
                if !tab.has_listed.replace(true) {
                    tab.show_shelf();
                }
            }
        });
    }

    fn report(&self, cause: &str) {
        dialogs::error(
            &self.shell.window,
            &tr!("This deck cannot be played"),
            cause,
        );
    }

    fn show(&self, view: View) {
        let Frames {
            controls,
            notes,
            centre,
        } = match view {
            View::Shelf => self.shelf.frames(),
            View::Reading => self.reading.frames(),
            View::Page => self.page.frames(),
        };
        if self.view.replace(view) != view {
            // The second half of a double click would land on the new view.
            input::mark_decisive();
            GtkWindowExt::set_focus(&self.shell.window, gtk::Widget::NONE);
        }
        if view != View::Reading {
            self.reading.clear();
        }
        let ui = &self.ui;
        for (frame, part) in [
            (&ui.controls, controls),
            (&ui.notes, notes),
            (&ui.centre, centre),
        ] {
            if part.parent().is_none() {
                frame.append(&part);
            }
            for child in children(frame) {
                child.set_visible(child == part);
            }
        }
        self.actions
            .set_enabled(DecksAction::Back, view != View::Shelf);
    }

    fn show_shelf(self: &Rc<Self>) {
        self.page.commit_name();
        self.deal.take();
        self.load(decks::overview, |tab, decks| {
            let mut choices = Choices::read(&tab.shell.settings);
            if decks.is_empty() && choices.options.set == Set::Deck {
                choices.options.set = Set::Animals;
                choices.write(&tab.shell.settings);
            }
            tab.show(View::Shelf);
            tab.shelf.show(&decks);
            tab.has_listed.set(true);
        });
    }

    fn show_page(self: &Rc<Self>, kept: KeptDeck) {
        let progress = self.shell.store.deck_progress(&kept.about.id, None);
        self.loading.run(self, progress, |tab, progress| {
            tab.show(View::Page);
            tab.page.show(kept, progress);
        });
    }

    /// A deck that the player has seen before `is_played` at once, or else shown.
    fn open(self: &Rc<Self>, wanted: Wanted, is_played: bool) {
        self.page.commit_name();
        let work = move |store: &Store| decks::open(store, wanted);
        self.load(work, move |tab, opened| match opened {
            Opened::Kept(kept) if is_played && kept.is_playable() => tab.play(kept.about.id),
            Opened::Kept(kept) => tab.show_page(kept),
            Opened::Draft(draft) => {
                tab.show(View::Reading);
                tab.reading.show(draft);
            }
        });
    }

    fn play(&self, id: String) {
        let Deal { size, seed } = self.deal.take();
        input::mark_decisive();
        if self.view.get() == View::Reading {
            self.show(View::Shelf);
        }
        self.shell.launch(Launch::Pairs {
            size,
            pictures: None,
            deck: Some(id),
            seed,
        });
    }
}

impl Activity for DecksTab {
    fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    fn bindings(&self) -> Vec<Binding> {
        self.actions.bindings.clone()
    }

    /// Games may have been played and files edited since it was left.
    fn shown(self: Rc<Self>) {
        match (self.view.get(), self.page.id()) {
            (View::Reading, _) => self.reading.focus(),
            (View::Page, Some(id)) => self.open(Wanted::Kept(id), false),
            _ => self.show_shelf(),
        }
    }

    /// A restore may have changed the deck on the page, or taken it away.
    fn store_changed(self: Rc<Self>) {
        self.page.commit_name();
        self.page.forget();
        if self.view.get() != View::Reading && self.ui.centre.is_mapped() {
            self.show_shelf();
        }
    }

    fn hidden(self: Rc<Self>) {
        self.page.commit_name();
        self.loading.cancel();
    }

    fn launch(self: Rc<Self>, launch: Launch) {
        match launch {
            Launch::Deck { wanted, size, seed } => {
                self.deal.set(Deal { size, seed });
                self.open(wanted, true);
            }
            _ => self.show_shelf(),
        }
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        None
    }
}

/// A deck's name looks like a heading, so a pencil says that it can be changed.
fn show_as_editable(name: &gtk::Entry) {
    name.set_secondary_icon_paintable(Some(&art::symbol("edit")));
    name.set_secondary_icon_activatable(false);
}
