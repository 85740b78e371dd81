//! Playing the game of the day, and sharing how it went.

use std::rc::Rc;

use gtk::prelude::*;

use super::scene::Scene;
use super::{Arrival, Session, Update};
use crate::base::game::{Game, Origin};
use crate::i18n::tr;
use crate::play::daily::{self, today};
use crate::play::playthrough::Playthrough;

impl<S: Scene> Session<S> {
    /// Goes on with today's game wherever it waits, or has it dealt. Only the first try counts.
    pub(super) fn play_daily(self: &Rc<Self>) {
        let store = &self.shell.store;
        let kind = S::Game::KIND;
        let day = today();
        let was_replaced = self
            .slot
            .borrow()
            .replaced()
            .is_some_and(|it| it.is_daily_of(day));
        if self.current().is_daily_of(day) {
            return self.resume();
        } else if was_replaced {
            return self.undo();
        }
        let is_todays = move |game: &S::Game| game.summary(0).origin == Origin::Daily(day);
        let waiting = store.resume_if(is_todays);
        let played = store.daily(kind, day);
        let answers = async { (waiting.await, played.await.today.is_some()) };
        self.fetching.run(self, answers, move |session, answers| {
            let origin = match answers {
                (Some((autosave, recording)), _) => {
                    session.replace(Playthrough::saved(recording, autosave), Arrival::Saved);
                    session.resume();
                    return session.follow_visibility();
                }
                (None, true) => {
                    let note = tr!("You have played today's game, so this one is just for fun.");
                    session.shell.toast(&note);
                    Origin::Given
                }
                (None, false) => Origin::Daily(day),
            };
            session
                .updates
                .emit(&Update::DailyWanted(daily::seed(kind, day), origin));
        });
    }

    pub(super) fn copy_result(self: &Rc<Self>) {
        let kind = S::Game::KIND;
        let day = today();
        let played = self.shell.store.daily(kind, day);
        self.fetching.run(
            &self.shell,
            played,
            move |shell, played| match daily::result_line(kind, day, played) {
                Some(line) => {
                    shell.window.clipboard().set_text(&line);
                    shell.toast(&tr!("Copied: {text}", text = line));
                }
                None => shell.toast(&tr!("Finish today's game first.")),
            },
        );
    }
}
