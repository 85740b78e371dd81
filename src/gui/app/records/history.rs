//! The sortable list of one level's games.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glib::clone;
use gtk::prelude::*;
use gtk::{SortType, gio};
use strum::{IntoEnumIterator, VariantArray};

use super::columns::Column;
use super::figures::{Figures, describe};
use super::filter::Filter;
use super::{Games, RecordsLayout, make_one_tab_stop, set_menu, set_name};
use crate::base::game::Kind;
use crate::base::setting::{Key, key};
use crate::gui::kit::builder::children;
use crate::gui::kit::dialogs::bind_choice;
use crate::gui::kit::lazy_list::LazyList;
use crate::i18n::{tr, trn};
use crate::store::Record;
use crate::store::settings::Settings;

/// The column that sorts, from 0.
const SORT_BY: Key<u32> = key!("records-sort", 0);
const DESCENDING: Key<bool> = key!("records-descending", true);
const FILTER: Key<u32> = key!("records-filter", 0);
const FILTER_PLACES: [u32; Filter::VARIANTS.len()] = [0, 1, 2, 3, 4, 5, 6, 7];

pub struct History {
    settings: Rc<Settings>,
    view: gtk::ColumnView,
    selection: gtk::SingleSelection,
    parts: [gtk::Widget; 2],
    filter: gtk::DropDown,
    count: gtk::Label,
    sort_button: gtk::MenuButton,
    /// The sort menu's column, by its place, and its direction.
    sort_by: gio::SimpleAction,
    descending: gio::SimpleAction,
    games: RefCell<Games>,
    kind: Cell<Option<Kind>>,
    /// The place of the column whose sorter was asked last; see [`Self::sorting`].
    asked: Rc<Cell<usize>>,
}

impl History {
    pub fn new(ui: &RecordsLayout, settings: &Rc<Settings>) -> Rc<Self> {
        let place = Some(glib::VariantTy::UINT32);
        let history = Rc::new(Self {
            view: ui.history.clone(),
            selection: gtk::SingleSelection::new(None::<LazyList>),
            parts: [ui.list.clone(), ui.bar.clone()],
            settings: settings.clone(),
            filter: ui.filter.clone(),
            count: ui.count.clone(),
            sort_button: ui.sort.clone(),
            sort_by: gio::SimpleAction::new_stateful("by", place, &0_u32.to_variant()),
            descending: gio::SimpleAction::new_stateful("descending", None, &true.to_variant()),
            games: RefCell::default(),
            kind: Cell::new(None),
            asked: Rc::default(),
        });
        history.view.set_model(Some(&history.selection));
        history.view.connect_activate(|view, row| {
            if let Some(selection) = view.model() {
                selection.select_item(row, true);
            }
            view.activate_action("win.watch", None).ok();
        });
        make_one_tab_stop(&history.view);
        for list in children(&history.view).chain([history.view.clone().upcast()]) {
            set_name(&list, &tr!("History"));
        }
        history.connect_sorting();
        let names = gtk::StringList::from_iter(Filter::iter().map(Filter::name));
        ui.filter.set_model(Some(&names));
        bind_choice(&ui.filter, &FILTER_PLACES, settings, FILTER);
        ui.filter.connect_selected_notify(clone!(
            #[weak]
            history,
            move |_| history.fill()
        ));
        history
    }

    /// Headings cannot take the focus, so the sort menu does the same for the keyboard.
    fn connect_sorting(self: &Rc<Self>) {
        let actions = gio::SimpleActionGroup::new();
        for action in [&self.sort_by, &self.descending] {
            actions.add_action(action);
            action.connect_change_state(clone!(
                #[weak(rename_to = history)]
                self,
                move |_, state| {
                    let (place, is_descending) = history.sorting();
                    history.sort(
                        state
                            .and_then(|state| state.get::<u32>())
                            .unwrap_or(place as u32),
                        state.and_then(|state| state.get()).unwrap_or(is_descending),
                    );
                }
            ));
        }
        self.sort_button.insert_action_group("sort", Some(&actions));
        if let Some(sorter) = self.view.sorter() {
            sorter.connect_changed(clone!(
                #[weak(rename_to = history)]
                self,
                move |_, _| history.fill()
            ));
        }
    }

    /// Shows these games, or hides the list.
    pub fn show(&self, games: Option<Games>) {
        for part in &self.parts {
            part.set_visible(games.is_some());
        }
        let Some(games) = games.filter(|games| !Rc::ptr_eq(games, &self.games.borrow())) else {
            return;
        };
        let kind = games.first().map(|game| game.kind);
        if let Some(kind) = kind.filter(|_| kind != self.kind.get()) {
            self.games.take();
            self.fill();
            self.set_columns(kind);
        }
        self.games.replace(games);
        self.fill();
    }

    pub fn selected(&self) -> Option<Record> {
        record_of(self.selection.selected_item()).filter(|_| self.view.is_mapped())
    }

    pub fn position(&self) -> u32 {
        self.selection.selected()
    }

    /// Selects a row, or the last one, and gives it the keyboard.
    pub fn go_to(&self, position: u32) {
        let position = position.min(self.selection.n_items().saturating_sub(1));
        self.selection.set_selected(position);
        let Some(list) = self.view.last_child() else {
            return;
        };
        list.activate_action("list.scroll-to-item", Some(&position.to_variant()))
            .ok();
        let mut rows = children(&list);
        if let Some(row) = rows.find(|row| row.state_flags().contains(gtk::StateFlags::SELECTED)) {
            row.grab_focus();
        }
    }

    fn set_columns(&self, kind: Kind) {
        self.kind.set(Some(kind));
        self.view.sort_by_column(None, SortType::Ascending);
        while let Some(column) = self.column(0) {
            self.view.remove_column(&column);
        }
        let choices = gio::Menu::new();
        for (place, &column) in Figures::of(kind).columns.iter().enumerate() {
            let asked = self.asked.clone();
            let sorter = gtk::CustomSorter::new(move |_, _| {
                asked.set(place);
                gtk::Ordering::Smaller
            });
            let widget = gtk::ColumnViewColumn::new(Some(&column.name()), Some(cells(column)));
            widget.set_sorter(Some(&sorter));
            widget.set_expand(!column.is_number());
            self.view.append_column(&widget);
            choices.append(
                Some(&column.name()),
                Some(&format!("sort.by(uint32 {place})")),
            );
        }
        let headings = children(&self.view).take(1).flat_map(|row| children(&row));
        for (heading, column) in headings.zip(Figures::of(kind).columns) {
            set_name(&heading, &column.name());
            if let Some(title) = heading.first_child().filter(|_| column.is_number()) {
                title.set_hexpand(true);
                title.set_halign(gtk::Align::End);
            }
        }
        let menu = gio::Menu::new();
        menu.append(Some(&tr!("Descending")), Some("sort.descending"));
        menu.prepend_section(None, &choices);
        set_menu(&self.sort_button, &menu);
        let place = Some(self.settings.get(&SORT_BY)).filter(|&it| self.column(it).is_some());
        self.sort(place.unwrap_or(0), self.settings.get(&DESCENDING));
    }

    fn column(&self, place: u32) -> Option<gtk::ColumnViewColumn> {
        self.view.columns().item(place).and_downcast()
    }

    fn sort(&self, place: u32, is_descending: bool) {
        let direction = if is_descending {
            SortType::Descending
        } else {
            SortType::Ascending
        };
        self.view
            .sort_by_column(self.column(place).as_ref(), direction);
    }

    /// The sorted column's place, and whether it descends. GTK's own sorting would need an object
    /// for every game, and before 4.10 it does not tell which heading was clicked. So GTK is asked
    /// to compare two arbitrary objects: the sorter that it calls records its column in `asked`,
    /// and the result is reversed if the order descends.
    fn sorting(&self) -> (usize, bool) {
        self.asked.set(0);
        let order = self
            .view
            .sorter()
            .map(|sorter| sorter.compare(&self.sort_by, &self.descending));
        (self.asked.get(), order != Some(gtk::Ordering::Smaller))
    }

    fn fill(&self) {
        let games = self.games.borrow().clone();
        let (place, is_descending) = self.sorting();
        self.sort_by.set_state(&(place as u32).to_variant());
        self.descending.set_state(&is_descending.to_variant());
        if !games.is_empty() {
            self.settings.set(&SORT_BY, &(place as u32));
            self.settings.set(&DESCENDING, &is_descending);
        }
        let mut order = games
            .first()
            .map(|game| Figures::of(game.kind).columns[place].sort(&games, is_descending))
            .unwrap_or_default();
        if let Some(filter) = Filter::VARIANTS.get(self.filter.selected() as usize) {
            order.retain(|&game| filter.admits(&games[game].summary));
        }
        self.count.set_label(&if order.len() == games.len() {
            trn!("{n} game", "{n} games", games.len())
        } else {
            tr!("{part} of {whole}", part = order.len(), whole = games.len())
        });
        let rows = LazyList::new(order.len(), move |row| games[order[row]].clone());
        self.selection.set_model(Some(&rows));
    }
}

fn cells(column: Column) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        if let Some(item) = item.downcast_ref::<gtk::ListItem>() {
            let xalign = if column.is_number() { 1.0 } else { 0.0 };
            // The margin matches the room that a heading keeps for its arrow.
            let label = gtk::Label::builder().xalign(xalign).margin_end(16);
            let label = label.build();
            item.set_child(Some(&label));
            if column == Column::Date {
                label.connect_root_notify(clone!(
                    #[weak]
                    item,
                    move |_| name_row(&item)
                ));
            }
        }
    });
    factory.connect_bind(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let label = item.child().and_downcast::<gtk::Label>();
        let Some((label, record)) = label.zip(record_of(item.item())) else {
            return;
        };
        label.set_label(column.text(&record).as_deref().unwrap_or("–"));
        if column == Column::Date {
            name_row(item);
        }
    });
    factory
}

/// Waits for the row to be in the window. Later GTKs bind a row that nothing owns yet, and taking
/// a reference to it would free it.
fn name_row(item: &gtk::ListItem) {
    let label = item.child().filter(|label| label.root().is_some());
    let row = label.and_then(|label| label.parent()?.parent());
    if let Some((row, record)) = row.zip(record_of(item.item())) {
        set_name(&row, &describe(&record));
    }
}

fn record_of(item: Option<glib::Object>) -> Option<Record> {
    let boxed = item.and_downcast::<glib::BoxedAnyObject>()?;
    Some(boxed.borrow::<Record>().clone())
}
