//! The Daily tab: today's game, the streak, past days for practice, and the result to share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;

use super::calendar::Calendar;
use super::scene::Scene;
use super::{Arrival, Session, Update};
use crate::base::game::{Game, Origin};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::breakpoints;
use crate::gui::kit::builder::{layout, set_class};
use crate::gui::kit::task::Task;
use crate::i18n::{dates, list, tr, trn};
use crate::play::daily::{self, Days, date_of, today};
use crate::play::playthrough::Playthrough;

actions! {
    enum DailyAction {
        Again "daily-again" [];
    }
}

layout! {
    pub struct DailyLayout = "daily" {
        heading: gtk::MenuButton,
        face: gtk::Widget,
        popover: gtk::Popover,
        day: gtk::Label,
        streak: gtk::Label,
        copy: gtk::Button,
    }
}

pub struct DailyTab {
    pub ui: DailyLayout,
    pub calendar: Rc<Calendar>,
    actions: Actions<DailyAction>,
    days: RefCell<Days>,
    /// The date on which a day was last opened.
    opened_on: Cell<Option<i32>>,
    reading: Task,
}

impl DailyTab {
    pub fn new() -> Self {
        Self {
            ui: DailyLayout::load(),
            calendar: Calendar::new(),
            actions: Actions::default(),
            days: RefCell::default(),
            opened_on: Cell::default(),
            reading: Task::default(),
        }
    }

    /// Puts the calendar at the foot of `notes`. While the window is narrow there is no room for it
    /// there, and the heading opens it.
    pub fn place_calendar(&self, window: &gtk::ApplicationWindow, notes: &gtk::Box) {
        let DailyLayout {
            heading,
            face,
            popover,
            ..
        } = &self.ui;
        // A menu button centres what it holds.
        if let Some(holder) = face.parent() {
            holder.set_halign(gtk::Align::Fill);
        }
        let calendar = self.calendar.widget();
        breakpoints::follow_narrowness(
            window,
            calendar,
            glib::clone!(
                #[weak]
                heading,
                #[weak]
                popover,
                #[weak]
                notes,
                move |calendar, is_narrow| {
                    heading.popdown();
                    heading.set_can_target(is_narrow);
                    heading.set_can_focus(is_narrow);
                    popover.set_child(gtk::Widget::NONE);
                    calendar.unparent();
                    if is_narrow {
                        popover.set_child(Some(calendar));
                    } else {
                        notes.append(calendar);
                    }
                }
            ),
        );
    }
}

impl<S: Scene> Session<S> {
    pub fn is_daily(&self) -> bool {
        self.daily.is_some()
    }

    pub(super) fn connect_daily(self: &Rc<Self>) {
        if let Some(daily) = &self.daily {
            let chosen = &daily.calendar.chosen;
            chosen.add(self, |session, &day| session.open_day(day));
            daily.actions.connect(self, |session, DailyAction::Again| {
                session.open_day(session.day());
            });
            self.show_days();
        }
    }

    /// What Play Again does in the Daily tab: it deals the same day, for practice.
    pub fn daily_again(&self) -> Option<Binding> {
        let actions = &self.daily.as_ref()?.actions;
        Some(actions.binding(DailyAction::Again).clone())
    }

    /// The day of the game on the board, which need not be today.
    fn day(&self) -> i32 {
        let origin = self.read(|game, _| game.origin());
        origin.day_of_layout().unwrap_or_else(today)
    }

    /// The Daily tab opens on today's game, and on a new day goes on to that day's.
    pub(super) fn follow_date(self: &Rc<Self>) {
        let is_stale = |daily: &DailyTab| daily.opened_on.get() != Some(today());
        if self.daily.as_ref().is_some_and(is_stale) && !self.is_under_way() {
            self.open_day(today());
        }
    }

    pub(super) fn show_today(self: &Rc<Self>, is_again: bool) {
        if is_again || self.day() != today() {
            self.open_day(today());
        }
    }

    /// Goes on with a day's game wherever it waits, or has it dealt.
    fn open_day(self: &Rc<Self>, day: i32) {
        let Some(daily) = &self.daily else {
            return;
        };
        daily.ui.heading.popdown();
        daily.opened_on.set(Some(today()));
        let first_try = Origin::Daily(day);
        let practice = Origin::Practice(day);
        let replaced = self.slot.borrow().replaced().map(|it| it.game.origin());
        let current = self.read(|game, _| game.origin());
        if replaced == Some(first_try) || replaced == Some(practice) && self.day() != day {
            self.bring_back();
            return;
        }
        if self.is_under_way() && current.day_of_layout() == Some(day) {
            self.scene.board().grab_focus();
            return self.resume();
        }

        let store = self.shell.store.clone();
        let stored = async move {
            let games = store.daily_games(S::Game::KIND);
            let saved = |origin| store.resume_if(move |game: &S::Game| game.origin() == origin);
            let waiting = saved(first_try).await;
            let days = Days::new(games.await);
            let origin = days.origin_of_new_game(day, today());
            let waiting = match waiting {
                None if origin == practice => saved(practice).await,
                waiting => waiting,
            };
            (days, origin, waiting)
        };
        self.fetching
            .run(self, stored, move |session, (days, origin, waiting)| {
                session.set_days(days);
                match waiting {
                    Some((save, recording)) => {
                        session.replace(Playthrough::saved(recording, save), Arrival::Saved);
                    }
                    None => {
                        let seed = daily::seed(S::Game::KIND, day);
                        session.updates.emit(&Update::DailyWanted(seed, origin));
                    }
                }
            });
    }

    pub(super) fn fetch_days(self: &Rc<Self>) {
        if let Some(daily) = &self.daily {
            let games = self.shell.store.daily_games(S::Game::KIND);
            daily.reading.run(self, games, |session, games| {
                session.set_days(Days::new(games));
            });
        }
    }

    fn set_days(&self, days: Days) {
        if let Some(daily) = &self.daily {
            daily.days.replace(days);
            self.show_days();
        }
    }

    pub(super) fn show_days(&self) {
        let Some(DailyTab {
            ui, calendar, days, ..
        }) = &self.daily
        else {
            return;
        };
        let days = days.borrow();
        let day = self.day();
        let date = dates::day_and_month(date_of(day));
        ui.day
            .set_text(&if self.read(|game, _| game.origin().is_known()) {
                tr!("Practice: {date}", date = date)
            } else if day == today() {
                tr!("Today")
            } else {
                date
            });
        let streak = days.streak(today());
        ui.streak
            .set_text(&trn!("Streak: {n} day", "Streak: {n} days", streak));
        let spoken = list([ui.day.text().into(), ui.streak.text().into()]);
        ui.heading
            .update_property(&[gtk::accessible::Property::Label(&spoken)]);
        let has_result = days.result(self.day_to_share(&days)).is_some();
        set_class(&ui.copy, "waiting", !has_result);
        set_class(&ui.copy, "suggested-action", has_result);
        calendar.show(&days, day, today());
    }

    fn day_to_share(&self, days: &Days) -> i32 {
        let day = self.day();
        if days.result(day).is_some() {
            day
        } else {
            today()
        }
    }

    pub(super) fn copy_result(self: &Rc<Self>) {
        let games = self.shell.store.daily_games(S::Game::KIND);
        self.copying.run(self, games, |session, games| {
            let shell = &session.shell;
            let days = Days::new(games);
            match days.line_to_share(S::Game::KIND, session.day_to_share(&days)) {
                Some(line) => {
                    shell.window.clipboard().set_text(&line);
                    shell.toast(&tr!("The result is copied. Paste it wherever you like."));
                }
                None => shell.toast(&tr!("Finish today's game first.")),
            }
        });
    }
}
