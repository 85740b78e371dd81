//! The records window: statistics and history for each game and level, and the puzzle progress.

mod chart;
mod columns;
mod commands;
mod figures;
mod filter;
mod history;
mod levels;
mod losses;
mod overview;
mod plot;
mod progress;
mod sidebar;
mod themes;

use std::cell::RefCell;
use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;
use jiff::Timestamp;
use strum::IntoEnumIterator;

use crate::base::game::Kind;
use crate::base::setting::{Key, key};
use crate::games::Category;
use crate::gui::kit::actions::Actions;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::keymap::bind_key;
use crate::gui::kit::screen::{self, WindowSize};
use crate::gui::kit::task::Task;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::decks::deck_names;
use crate::store::settings::Settings;
use crate::store::{GameId, Record, Store};
use commands::RecordsAction;
use history::History;
use levels::Levels;
pub use levels::Subject;
use losses::LossesCard;
use overview::Overview;
use progress::ProgressPage;
pub use themes::Launcher;

/// One level's games, the oldest first.
type Games = Rc<Vec<Record>>;

const SIZE: Key<Option<WindowSize>> = key!("records-window", None);
const SHOWS_HISTORY: Key<bool> = key!("records-history", false);

layout! {
    struct RecordsLayout = "records" {
        window: gtk::Window,
        switcher: gtk::Widget,
        menu_button: gtk::MenuButton,
        menu: gtk::gio::Menu,
        chooser: gtk::ToggleButton,
        chosen: gtk::Label,
        sidebar: gtk::Widget,
        levels: gtk::ListBox,
        import: gtk::MenuButton,
        import_menu: gtk::gio::Menu,
        content: gtk::Widget,
        puzzles: gtk::Widget,
        progress: gtk::Box,
        empty: gtk::Widget,
        trophy: gtk::Image,
        pages: gtk::Stack,
        overview: gtk::Widget,
        name: gtk::Label,
        figures: gtk::Box,
        speed: gtk::Box,
        charts: gtk::Box,
        best: gtk::ListBox,
        losses: gtk::Box,
        list: gtk::Widget,
        history: gtk::ColumnView,
        bar: gtk::Widget,
        sort: gtk::MenuButton,
        filter: gtk::DropDown,
        count: gtk::Label,
    }
}

pub struct Records {
    pub window: gtk::Window,
    ui: RecordsLayout,
    store: Store,
    settings: Rc<Settings>,
    actions: Actions<RecordsAction>,
    levels: Levels,
    overview: Overview,
    losses: Rc<LossesCard>,
    history: Rc<History>,
    progress: Rc<ProgressPage>,
    games: RefCell<Games>,
    /// The widget that had the keyboard when a replay was opened.
    focus_before_replay: glib::WeakRef<gtk::Widget>,
    listing: Task,
    loading: Task,
    /// A deletion or an export.
    working: Task,
    on_watch: Box<dyn Fn(Kind, GameId)>,
}

impl Records {
    /// Opens the window, which keeps the result alive until it is closed. `on_watch` may hide it,
    /// and present it again later. Games may have been deleted by the time that it has closed.
    pub fn present(
        shell: &Shell,
        first: Subject,
        launch: Launcher,
        on_watch: impl Fn(Kind, GameId) + 'static,
    ) -> Rc<Self> {
        // Asked first, so that the store reads while the widgets are made.
        let levels = played_levels(&shell.store);
        let games = games_of(&shell.store, &first);
        let ui = RecordsLayout::load();
        ui.trophy
            .set_paintable(Some(&art::paintable(Picture::Trophy)));
        set_menu(&ui.menu_button, &ui.menu);
        set_menu(&ui.import, &ui.import_menu);
        // Import, Back Up and Restore are the main window's actions.
        ui.window.insert_action_group("main", Some(&shell.window));
        if shell.settings.get(&SHOWS_HISTORY) {
            ui.pages.set_visible_child_name("history");
        }
        let records = Rc::new(Self {
            store: shell.store.clone(),
            settings: shell.settings.clone(),
            actions: Actions::default(),
            levels: Levels::new(&ui.levels),
            overview: Overview::new(&ui),
            losses: LossesCard::new(&ui.losses, &shell.store, launch.clone()),
            history: History::new(&ui, &shell.settings),
            progress: ProgressPage::new(&ui.progress, launch),
            window: ui.window.clone(),
            ui,
            games: RefCell::default(),
            focus_before_replay: glib::WeakRef::new(),
            listing: Task::default(),
            loading: Task::default(),
            working: Task::default(),
            on_watch: Box::new(on_watch),
        });
        let window = &records.window;
        screen::remember_size(window, &shell.settings, SIZE);
        records.connect();
        dialogs::keep_while_open(window, records.clone());
        dialogs::present(window, &shell.window);
        let answers = async { (levels.await, games.await) };
        records
            .listing
            .run(&records, answers, move |records, (levels, games)| {
                records.levels.show(levels, &first);
                records.focus_level();
                records.levels.reveal();
                records.show(games);
            });
        records
    }

    /// Reads everything again, after games were imported, restored or deleted.
    pub fn refresh(self: &Rc<Self>) {
        let levels = played_levels(&self.store);
        self.listing.run(self, levels, |records, levels| {
            if let Some(chosen) = records.levels.chosen() {
                records.levels.show(levels, &chosen);
                records.reload(|_| {});
            }
        });
    }

    fn connect(self: &Rc<Self>) {
        self.add_commands();
        self.connect_sidebar();
        self.ui.pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = records)]
            self,
            move |_| {
                records
                    .settings
                    .set(&SHOWS_HISTORY, &records.is_history_shown());
                records.show_page();
            }
        ));
        self.overview.connect_chosen(clone!(
            #[weak(rename_to = records)]
            self,
            move |id| records.watch(id)
        ));
        self.levels.connect_chosen(clone!(
            #[weak(rename_to = records)]
            self,
            move || records.reload(|_| {})
        ));
        // GTK takes the focus from a widget when its window is hidden.
        self.window.connect_map(clone!(
            #[weak(rename_to = records)]
            self,
            move |window| {
                if let Some(focus) = records.focus_before_replay.upgrade() {
                    GtkWindowExt::set_focus(window, gtk::Widget::NONE);
                    focus.grab_focus();
                }
            }
        ));
    }

    fn reload(self: &Rc<Self>, then: impl FnOnce(&Self) + 'static) {
        if let Some(subject) = self.levels.chosen() {
            let games = games_of(&self.store, &subject);
            self.loading.run(self, games, |records, games| {
                records.show(games);
                then(records);
            });
        }
    }

    fn show(&self, games: Vec<Record>) {
        let ui = &self.ui;
        let Some(subject) = self.levels.chosen() else {
            return;
        };
        // New rows for the same games would lose the player's place.
        let is_same = !games.is_empty() && **self.games.borrow() == games;
        if is_same {
            return;
        }
        ui.chosen.set_label(&subject.name());
        match &subject {
            Subject::Puzzles => self.progress.load(&self.store),
            Subject::Level(level) => self.overview.show(level.kind, &level.name(), &games),
        }
        self.losses.show(&games);
        let is_puzzles = subject == Subject::Puzzles;
        let is_empty = games.is_empty();
        self.games.replace(Rc::new(games));
        ui.puzzles.set_visible(is_puzzles);
        ui.empty.set_visible(is_empty && !is_puzzles);
        ui.pages.set_visible(!is_empty);
        ui.switcher.set_sensitive(!is_empty);
        self.show_page();
        if is_empty {
            self.focus_level();
        }
    }

    /// The page behind is hidden outright, or a screen reader would find it. The history makes
    /// its many rows only when it is looked at.
    fn show_page(&self) {
        let games = self.games.borrow().clone();
        let is_history = self.is_history_shown();
        self.overview.set_visible(!is_history);
        self.history.show(is_history.then_some(games));
    }

    fn is_history_shown(&self) -> bool {
        self.ui.pages.visible_child_name().as_deref() == Some("history")
    }

    fn watch(&self, id: GameId) {
        if let Some(Subject::Level(level)) = self.levels.chosen() {
            let focus = GtkWindowExt::focus(&self.window);
            self.focus_before_replay.set(focus.as_ref());
            (self.on_watch)(level.kind, id);
        }
    }
}

/// The levels that hold a game. The store is asked at once, not when the future is first polled.
fn played_levels(store: &Store) -> impl Future<Output = Vec<Category>> + use<> {
    let asked: Vec<_> = Kind::iter()
        .map(|kind| (kind, store.categories(kind)))
        .collect();
    let decks = store.decks();
    async {
        let names = deck_names(decks.await.unwrap_or_default());
        let mut levels = Vec::new();
        for (kind, keys) in asked {
            levels.extend(
                keys.await
                    .iter()
                    .map(|key| Category::new(kind, key).with_deck_names(&names)),
            );
        }
        levels
    }
}

/// Like [`played_levels`], it asks the store at once.
fn games_of(store: &Store, subject: &Subject) -> impl Future<Output = Vec<Record>> + use<> {
    let asked = match subject {
        Subject::Puzzles => None,
        Subject::Level(level) => Some(store.history(level.kind, &level.key)),
    };
    async {
        match asked {
            Some(games) => games.await,
            None => Vec::new(),
        }
    }
}

fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().label(text).xalign(0.0).build();
    for class in classes {
        label.add_css_class(class);
    }
    label
}

/// A card that is one Tab stop, and is read as `name`. A box alone cannot take the focus.
fn tile(role: gtk::AccessibleRole, name: &str, content: &gtk::Box) -> gtk::Frame {
    let tile = gtk::Frame::builder()
        .child(content)
        .css_classes(["tile"])
        .focusable(true)
        .accessible_role(role)
        .build();
    set_name(&tile, name);
    tile
}

fn set_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

/// Arrows move within the list and Tab leaves it, where GTK would visit every row.
fn make_one_tab_stop(list: &impl IsA<gtk::Widget>) {
    use gtk::DirectionType::{TabBackward, TabForward};
    for (keys, direction) in [("Tab", TabForward), ("<Shift>Tab", TabBackward)] {
        bind_key(list.as_ref(), keys, move |list| {
            list.set_can_focus(false);
            if let Some(root) = list.root() {
                root.emit_move_focus(direction);
            }
            list.set_can_focus(true);
        });
    }
}

/// With no compositor, the corners beside a popover's arrow would be black.
fn set_menu(button: &gtk::MenuButton, menu: &gtk::gio::Menu) {
    button.set_menu_model(Some(menu));
    if let Some(popover) = button.popover() {
        popover.set_has_arrow(false);
    }
}

fn clear(parent: &gtk::Box) {
    while let Some(child) = parent.first_child() {
        parent.remove(&child);
    }
}

fn date(at: Timestamp) -> String {
    // Translators: a date, such as "7 Mar 2026", in the notation of strftime.
    local(at, &tr!("%-d %b %Y"))
}

fn time_of_day(at: Timestamp) -> String {
    local(at, "%R")
}

fn date_and_time(at: Timestamp) -> String {
    crate::i18n::list([date(at), time_of_day(at)])
}

fn local(at: Timestamp, format: &str) -> String {
    glib::DateTime::from_unix_local(at.as_second())
        .and_then(|local| local.format(format))
        .map_or_else(|_| at.to_string(), String::from)
}
