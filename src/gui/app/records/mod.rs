//! The records window: statistics and history for each game and level.

mod chart;
mod columns;
mod commands;
mod filter;
mod history;
mod levels;
mod losses;
mod model;
mod overview;
mod plot;
pub mod progress;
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
use crate::store::settings::Settings;
use crate::store::{GameId, Record, Store};
use commands::RecordsAction;
use history::History;
use levels::Levels;
use losses::LossesCard;
use overview::Overview;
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
        levels: gtk::ListBox,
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

struct Records {
    window: gtk::Window,
    store: Store,
    settings: Rc<Settings>,
    actions: Actions<RecordsAction>,
    pages: gtk::Stack,
    switcher: gtk::Widget,
    empty: gtk::Widget,
    levels: Levels,
    overview: Overview,
    losses: Rc<LossesCard>,
    history: Rc<History>,
    games: RefCell<Games>,
    loading: Task,
    /// A deletion or an export.
    working: Task,
    on_watch: Box<dyn Fn(Kind, GameId)>,
}

/// Opens the window at one category. It closes before `on_watch` is called.
/// Games may have been deleted by the time that it has closed.
pub fn present(
    shell: &Shell,
    kind: Kind,
    category: &str,
    launch: Launcher,
    on_watch: impl Fn(Kind, GameId) + 'static,
) -> gtk::Window {
    // Asked first, so that the store reads while the widgets are made.
    let categories: Vec<_> = Kind::iter()
        .map(|kind| (kind, shell.store.categories(kind)))
        .collect();
    let games = shell.store.history(kind, category);
    let first = Category::new(kind, category);
    let ui = RecordsLayout::load();
    ui.trophy
        .set_paintable(Some(&art::paintable(Picture::Trophy)));
    set_menu(&ui.menu_button, &ui.menu);
    if shell.settings.get(&SHOWS_HISTORY) {
        ui.pages.set_visible_child_name("history");
    }
    let records = Rc::new(Records {
        store: shell.store.clone(),
        settings: shell.settings.clone(),
        actions: Actions::default(),
        levels: Levels::new(&ui.levels),
        overview: Overview::new(&ui),
        losses: LossesCard::new(&ui.losses, &shell.store, launch),
        history: History::new(&ui, &shell.settings),
        window: ui.window,
        pages: ui.pages,
        switcher: ui.switcher,
        empty: ui.empty,
        games: RefCell::default(),
        loading: Task::default(),
        working: Task::default(),
        on_watch: Box::new(on_watch),
    });
    let window = records.window.clone();
    records.connect();
    crate::gui::kit::menus::name_entries_of(&window);
    screen::remember_size(&window, &shell.settings, SIZE);
    dialogs::keep_while_open(&window, records.clone());
    dialogs::present(&window, &shell.window);
    let mut levels = vec![first.clone()];
    let answers = async move {
        for (kind, categories) in categories {
            levels.extend(
                categories
                    .await
                    .into_iter()
                    .map(|key| Category::new(kind, &key)),
            );
        }
        (levels, games.await)
    };
    records
        .loading
        .run(&records, answers, move |records, (levels, games)| {
            records.levels.show(levels, &first);
            records.follow_levels();
            records.levels.focus();
            records.levels.reveal();
            records.show(games);
        });
    window
}

impl Records {
    fn connect(self: &Rc<Self>) {
        self.add_commands();
        self.pages.connect_visible_child_notify(clone!(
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
    }

    fn follow_levels(self: &Rc<Self>) {
        self.levels.connect_chosen(clone!(
            #[weak(rename_to = records)]
            self,
            move || records.reload(|_| {})
        ));
    }

    fn reload(self: &Rc<Self>, then: impl FnOnce(&Self) + 'static) {
        if let Some(level) = self.levels.chosen() {
            let games = self.store.history(level.kind, &level.key);
            self.loading.run(self, games, |records, games| {
                records.show(games);
                then(records);
            });
        }
    }

    fn show(&self, games: Vec<Record>) {
        let games = Rc::new(games);
        if let Some(level) = self.levels.chosen() {
            self.overview.show(level.kind, &level.name(), &games);
        }
        self.losses.show(&games);
        let is_empty = games.is_empty();
        self.games.replace(games);
        self.empty.set_visible(is_empty);
        self.pages.set_visible(!is_empty);
        self.switcher.set_sensitive(!is_empty);
        self.show_page();
        if is_empty {
            self.levels.focus();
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
        self.pages.visible_child_name().as_deref() == Some("history")
    }

    fn watch(&self, id: GameId) {
        if let Some(level) = self.levels.chosen() {
            (self.on_watch)(level.kind, id);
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
