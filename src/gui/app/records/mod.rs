//! The records window: statistics and history for each game and level.

mod chart;
mod columns;
mod commands;
mod history;
mod levels;
mod model;
mod overview;
mod plot;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;
use jiff::Timestamp;

use crate::base::game::Kind;
use crate::games::Category;
use crate::gui::kit::actions::bind_key;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs;
use crate::i18n::tr;
use crate::store::{GameId, Pending, Record, Store};
use history::History;
use levels::Levels;
use overview::Overview;

/// One level's games, the oldest first.
type Games = Rc<Vec<Record>>;

struct Records {
    window: gtk::Window,
    store: Store,
    pages: gtk::Stack,
    switcher: gtk::Widget,
    empty: gtk::Widget,
    levels: Levels,
    overview: Overview,
    history: Rc<History>,
    games: RefCell<Games>,
    /// Counts the questions put to the store, so that a late answer can be dropped.
    asked: Cell<u32>,
    on_watch: Box<dyn Fn(Kind, GameId)>,
}

/// Opens the window over `parent`, at one category. It closes before `on_watch` is called.
/// Games may have been deleted by the time that it has closed.
pub fn present(
    parent: &impl IsA<gtk::Window>,
    store: &Store,
    kind: Kind,
    category: &str,
    on_watch: impl Fn(Kind, GameId) + 'static,
) -> gtk::Window {
    // Asked first, so that the store reads while the widgets are made.
    let categories = Kind::ALL.map(|kind| (kind, store.categories(kind)));
    let games = store.history(kind, category);
    let first = Category::new(kind, category);
    let ui = Ui::load("records");
    let records = Rc::new(Records {
        window: ui.get("window"),
        store: store.clone(),
        pages: ui.get("pages"),
        switcher: ui.get("switcher"),
        empty: ui.get("empty"),
        levels: Levels::new(&ui),
        overview: Overview::new(&ui),
        history: History::new(&ui),
        games: RefCell::default(),
        asked: Cell::new(0),
        on_watch: Box::new(on_watch),
    });
    ui.get::<gtk::Image>("trophy")
        .set_paintable(Some(&art::paintable(Picture::Trophy)));
    set_menu(&ui.get("menu_button"), &ui.get("menu"));
    let window = records.window.clone();
    records.connect();
    crate::gui::kit::menus::name_entries_of(&window);
    dialogs::keep_while_open(&window, records.clone());
    dialogs::present(&window, parent);
    glib::spawn_future_local(async move {
        let mut levels = vec![first.clone()];
        for (kind, categories) in categories {
            levels.extend((categories.await.into_iter()).map(|key| Category::new(kind, &key)));
        }
        records.levels.show(levels, &first);
        records.follow_levels();
        records.levels.focus();
        records.levels.reveal();
        records.show(games).await;
    });
    window
}

impl Records {
    fn connect(self: &Rc<Self>) {
        self.add_commands();
        self.pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = records)]
            self,
            move |_| records.show_page()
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
            move || {
                glib::spawn_future_local(async move { records.reload().await });
            }
        ));
    }

    async fn reload(&self) {
        if let Some(level) = self.levels.chosen() {
            self.show(self.store.history(level.kind, &level.key)).await;
        }
    }

    async fn show(&self, games: Pending<Vec<Record>>) {
        let question = self.asked.get() + 1;
        self.asked.set(question);
        let games = Rc::new(games.await);
        if self.asked.get() != question {
            return;
        }
        if let Some(level) = self.levels.chosen() {
            self.overview.show(level.kind, &level.name(), &games);
        }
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
            self.window.close();
            (self.on_watch)(level.kind, id);
        }
    }
}

fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().label(text).xalign(0.0).build();
    classes.iter().for_each(|class| label.add_css_class(class));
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
        let list = list.as_ref();
        let leave = clone!(
            #[weak]
            list,
            move || {
                list.set_can_focus(false);
                list.root().inspect(|root| root.emit_move_focus(direction));
                list.set_can_focus(true);
            }
        );
        bind_key(list, keys, leave);
    }
}

/// With no compositor, the corners beside a popover's arrow would be black.
fn set_menu(button: &gtk::MenuButton, menu: &gtk::gio::Menu) {
    button.set_menu_model(Some(menu));
    button
        .popover()
        .inspect(|popover| popover.set_has_arrow(false));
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
