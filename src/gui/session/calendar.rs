//! A month of daily games, each day a button. It is one stop for Tab, and the arrows move in it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gtk::gdk::Key;
use gtk::prelude::*;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::gui::kit::builder::{layout, set_class};
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::spoken;
use crate::i18n::{dates, list, tr};
use crate::play::daily::{Days, date_of, day_of};

layout! {
    struct CalendarLayout = "calendar" {
        calendar: gtk::Box,
        outcome: gtk::Label,
        earlier: gtk::Button,
        month: gtk::Label,
        later: gtk::Button,
        grid: gtk::Grid,
    }
}

struct PlayedDay {
    is_won: bool,
    outcome: String,
}

pub struct Calendar {
    /// The player wants this day's game.
    pub chosen: Listeners<i32>,
    ui: CalendarLayout,
    /// For the 1st to the 31st.
    buttons: Vec<gtk::Button>,
    played: RefCell<BTreeMap<i32, PlayedDay>>,
    today: Cell<i32>,
    /// The day on the board.
    selected: Cell<i32>,
    /// The day that takes the focus. Its month is the one shown.
    cursor: Cell<Date>,
}

impl Calendar {
    pub fn new() -> Rc<Self> {
        let ui = CalendarLayout::load();
        for (column, initials) in (0..7).zip(dates::weekday_initials()) {
            let label = gtk::Label::builder()
                .label(initials)
                .accessible_role(gtk::AccessibleRole::Presentation)
                .css_classes(["weekday"]);
            ui.grid.attach(&label.build(), column, 0, 1, 1);
        }
        // These keep six rows in every month, so that the buttons above them stay in place.
        for row in 1..=6 {
            let spacer = gtk::Box::builder().can_target(false).css_classes(["week"]);
            ui.grid.attach(&spacer.build(), 0, row, 1, 1);
        }
        let calendar = Rc::new(Self {
            chosen: Listeners::default(),
            buttons: (1..=31).map(|_| day_button(&ui.grid)).collect(),
            ui,
            played: RefCell::default(),
            today: Cell::default(),
            selected: Cell::new(i32::MIN),
            cursor: Cell::default(),
        });
        calendar.connect();
        calendar
    }

    fn connect(self: &Rc<Self>) {
        let calendar = self;
        for (offset, button) in (0..).zip(&self.buttons) {
            button.connect_clicked(glib::clone!(
                #[weak]
                calendar,
                move |_| {
                    let first = calendar.cursor.get().first_of_month();
                    calendar.chosen.emit(&(day_of(first) + offset));
                }
            ));
        }
        for (button, months) in [(&self.ui.earlier, -1), (&self.ui.later, 1)] {
            button.connect_clicked(glib::clone!(
                #[weak]
                calendar,
                move |_| calendar.move_cursor(months.months())
            ));
        }
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(glib::clone!(
            #[weak]
            calendar,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| calendar.follow_key(key).into()
        ));
        self.ui.grid.add_controller(keys);
    }

    fn follow_key(&self, key: Key) -> bool {
        let is_mirrored = self.ui.grid.direction() == gtk::TextDirection::Rtl;
        let right = if is_mirrored { -1 } else { 1 };
        self.move_cursor(match key {
            Key::Left => (-right).days(),
            Key::Right => right.days(),
            Key::Up => (-1).week(),
            Key::Down => 1.week(),
            Key::Page_Up => (-1).month(),
            Key::Page_Down => 1.month(),
            _ => return false,
        });
        self.buttons[self.cursor.get().day() as usize - 1].grab_focus();
        true
    }

    fn move_cursor(&self, by: jiff::Span) {
        let moved = self.cursor.get().saturating_add(by);
        self.cursor.set(moved.min(date_of(self.last_day())));
        self.show_month();
    }

    /// Today, unless the date has gone backwards since a later day was played or begun.
    fn last_day(&self) -> i32 {
        self.today.get().max(self.selected.get())
    }

    pub fn widget(&self) -> &gtk::Box {
        &self.ui.calendar
    }

    pub fn show(&self, days: &Days, selected: i32, today: i32) {
        let played = days.played().filter_map(|day| {
            let is_won = days.result(day)?.is_clean_win();
            let outcome = list(days.outcome(day)?);
            Some((day, PlayedDay { is_won, outcome }))
        });
        self.played.replace(played.collect());
        self.today.set(today);
        if self.selected.replace(selected) != selected {
            self.cursor.set(date_of(selected));
        }
        self.ui.outcome.set_text(&self.describe(selected));
        self.show_month();
    }

    fn describe(&self, day: i32) -> String {
        let played = self.played.borrow();
        let outcome = played.get(&day).map(|it| it.outcome.clone());
        tr!(
            "{name}: {value}",
            name = dates::day_and_month(date_of(day)),
            // Translators: said of a day's game.
            value = outcome.unwrap_or_else(|| tr!("not played"))
        )
    }

    fn show_month(&self) {
        let cursor = self.cursor.get();
        let first = cursor.first_of_month();
        self.ui.month.set_text(&dates::month_and_year(first));
        let has_later = day_of(first.last_of_month()) < self.last_day();
        if !has_later && self.ui.later.is_focus() {
            self.ui.earlier.grab_focus();
        }
        self.ui.later.set_sensitive(has_later);
        let blanks = i32::from(first.weekday().to_monday_zero_offset());
        for (offset, button) in (0..).zip(&self.buttons) {
            let day = day_of(first) + offset;
            let is_won = self.played.borrow().get(&day).map(|it| it.is_won);
            let mark = match is_won {
                Some(true) => "✓",
                Some(false) => "×",
                None => "",
            };
            button.set_label(&format!("{}{mark}", offset + 1));
            spoken::set_name(button, &self.describe(day));
            button.set_visible(offset < i32::from(first.days_in_month()));
            button.set_sensitive(day <= self.last_day());
            button.set_focusable(day == day_of(cursor));
            set_class(button, "won", is_won == Some(true));
            set_class(button, "played", is_won.is_some());
            set_class(button, "selected", day == self.selected.get());
            self.place(button, blanks + offset);
        }
    }

    fn place(&self, button: &gtk::Button, place: i32) {
        let layout = self
            .ui
            .grid
            .layout_manager()
            .map(|it| it.layout_child(button));
        if let Some(layout) = layout.and_downcast::<gtk::GridLayoutChild>() {
            layout.set_column(place % 7);
            layout.set_row(1 + place / 7);
        }
    }
}

fn day_button(grid: &gtk::Grid) -> gtk::Button {
    let button = gtk::Button::builder().focus_on_click(false).build();
    grid.attach(&button, 0, 1, 1, 1);
    button
}
