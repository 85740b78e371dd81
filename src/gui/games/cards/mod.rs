//! Card Table in the window.

mod scene;

use std::rc::Rc;

use gtk::prelude::*;

use super::matching;
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin};
use crate::games::cards::preferences::SIZE;
use crate::games::cards::rules::{
    BadTable, Card, Cards, Dimension, Event, Input, Setup, TableSize,
};
use crate::gui::board::Gesture;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::{layout, set_class, show_text};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::{dialogs, input};
use crate::gui::session::page::{AnySession, Page};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Ending, Finished, Session, Update};
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::records::record_sentence;
use scene::CardsScene;

actions! {
    enum CardsAction {
        NewGame "new-game" ["F2", "<Primary>n"];
        NextSize "next-size" ["<Primary>g"];
        TurnOver "turn-over" ["t"];
    }
}

layout! {
    struct CardsLayout = "cards" {
        left: gtk::Box,
        name: gtk::Label,
        advice: gtk::Label,
        centre: gtk::Box,
        rows: gtk::Entry,
        columns: gtk::Entry,
        new_game: gtk::Button,
        turn_over: gtk::Button,
    }
}

pub struct CardsPage {
    session: Rc<Session<CardsScene>>,
    ui: CardsLayout,
    actions: Actions<CardsAction>,
}

impl CardsPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let stand_in = Setup::deal(shell.settings.get(&SIZE), fresh_seed(), Origin::Dealt);
        let page = Rc::new(Self {
            session: Session::kept(shell, stand_in),
            ui: CardsLayout::load(),
            actions: Actions::default(),
        });
        let Self {
            session,
            ui,
            actions,
        } = &*page;
        ui.left
            .insert_child_after(session.counters(), Some(&ui.name));
        ui.centre.append(session.scene.board().widget());
        session
            .updates
            .add(&page, |page, update| page.on_update(update));
        session
            .gestures
            .add(&page, |page, &gesture| page.gesture(gesture));
        actions.connect(&page, |page, action| page.act(action));
        for entry in [&ui.rows, &ui.columns] {
            let new_game = actions.binding(CardsAction::NewGame).clone();
            entry.connect_activate(move |_| new_game.activate());
        }
        page.show_size();
        page.refresh();
        page
    }

    fn act(&self, action: CardsAction) {
        match action {
            CardsAction::NewGame => self.deal_as_typed(),
            CardsAction::NextSize => {
                if let Some(size) = self.session.setup().size().next() {
                    self.deal(size, fresh_seed(), Origin::Dealt);
                }
            }
            CardsAction::TurnOver => {
                input::mark_decisive();
                self.shown();
                self.play(Input::TurnOver);
            }
        }
    }

    fn deal_as_typed(&self) {
        match TableSize::parse(&self.ui.rows.text(), &self.ui.columns.text()) {
            Ok(size) => self.deal(size, fresh_seed(), Origin::Dealt),
            Err(bad) => {
                match bad {
                    BadTable::NotANumber(Dimension::Rows) => _ = self.ui.rows.grab_focus(),
                    BadTable::NotANumber(Dimension::Columns) => _ = self.ui.columns.grab_focus(),
                    _ => {}
                }
                let heading = tr!("These cards cannot be dealt");
                self.session.dismiss_ending();
                dialogs::error(&self.session.shell.window, &heading, &bad.to_string());
            }
        }
    }

    fn deal(&self, size: TableSize, seed: u64, origin: Origin) {
        self.session.shell.settings.set(&SIZE, &size);
        self.session.start(Setup::deal(size, seed, origin));
    }

    fn gesture(&self, gesture: Gesture) {
        if let Gesture::Motion(point) = gesture {
            self.session.track(Input::Point(point));
        } else if let Some(at) = matching::target(gesture, self.session.read(|game, _| game.size()))
        {
            self.play(Input::Flip(at));
        }
    }

    /// The table never blocks a flip: after the end, the same cards begin another game.
    fn play(&self, input: Input) {
        if self.session.is_over() {
            self.session.start(Cards::as_given(&self.session.setup()));
        }
        self.session.play(input);
    }

    fn on_update(&self, update: &Update<CardsScene>) {
        let session = &self.session;
        match update {
            Update::Replaced(arrival) => {
                let setup = session.setup();
                if (*arrival, setup.origin) == (Arrival::BroughtBack, Origin::Dealt) {
                    session.shell.settings.set(&SIZE, &setup.size());
                }
                self.show_size();
                self.shown();
            }
            Update::Played(events) => self.announce_events(events),
            Update::Ended(finished) => self.end(finished),
            Update::DailyWanted(seed, origin) => {
                session.start(Setup::deal(TableSize::DAILY, *seed, *origin))
            }
            Update::Watching(_) => {}
        }
        self.refresh();
    }

    fn announce_events(&self, events: &[Event]) {
        let pairs_left = self.session.read(|game, _| game.pairs_left());
        let (sound, words) = match events.last() {
            None => return,
            Some(Event::AllUp) if self.session.is_over() => (Sound::Win, None),
            Some(Event::Flipped | Event::AllUp) => (Sound::Flip, None),
            Some(Event::TurnedOver) => (Sound::Flip, Some(tr!("The cards are turned over."))),
            Some(Event::PlayBegan) => {
                (Sound::Flip, Some(tr!("All are face down. Find the pairs!")))
            }
            Some(Event::Matched) => (Sound::Match, Some(matching::match_words(pairs_left))),
            Some(Event::Missed) => (Sound::Flip, Some(tr!("No match."))),
            Some(Event::Spoiled) => (Sound::Flip, Some(not_clean())),
        };
        self.session.shell.sound(sound);
        if let Some(words) = words {
            self.session.scene.board().announce(&words);
        }
    }

    fn end(&self, finished: &Finished) {
        let report = self.session.read(|game, _| {
            let name = |at| game.card(at).map(Card::name).unwrap_or_default();
            matching::Report {
                summary: &finished.summary,
                stars_for: Some(game.size().cells() / 2),
                verdict: if game.is_clean() {
                    record_sentence(&finished.summary, &finished.standing)
                } else {
                    Some(not_clean())
                },
                par: game.par(),
                slips: game.tally().slips_sentence(name),
            }
        });
        let (result, extra) = report.present(&self.session.shell.settings);
        let ending = Ending {
            heading: tr!("The game is over"),
            paragraphs: result.into_iter().collect(),
            picture: Picture::Trophy,
            extra: Some(extra),
            again: self.actions.binding(CardsAction::NewGame).clone(),
        };
        self.session.scene.board().announce(&ending.heading);
        self.session.show_ending(finished, ending);
    }

    fn show_size(&self) {
        let setup = self.session.setup();
        let size = setup.size().get();
        self.ui.rows.set_text(&size.rows().to_string());
        self.ui.columns.set_text(&size.columns().to_string());
        self.ui.name.set_text(&match setup.origin {
            Origin::Daily(_) => tr!("Daily Game"),
            Origin::Dealt | Origin::Given | Origin::Imported => setup.size().name(),
        });
    }

    fn refresh(&self) {
        let Self {
            session,
            ui,
            actions,
        } = self;
        let (advice, is_refereed) = session.read(|game, _| (advice(game), game.is_refereed()));
        actions.set_enabled(
            CardsAction::NextSize,
            session.setup().size().next().is_some(),
        );
        actions.set_enabled(CardsAction::TurnOver, !session.is_paused());
        show_text(&ui.advice, &advice.unwrap_or_default());
        set_class(&ui.turn_over, "suggested-action", !is_refereed);
        set_class(&ui.new_game, "suggested-action", session.is_over());
    }
}

fn advice(game: &Cards) -> Option<String> {
    match game.outcome() {
        Some(_) => None,
        None if !game.is_refereed() => Some(tr!("Remember the cards, then press Turn Over.")),
        None if game.is_clean() => Some(tr!("Find the pairs. After a miss, turn the cards back.")),
        None => Some(not_clean()),
    }
}

fn not_clean() -> String {
    tr!("This game is not clean, so it sets no record.")
}

impl Page for CardsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        if let Launch::Cards { size, seed } = launch {
            let (seed, origin) = matching::seeded(seed);
            self.deal(size.unwrap_or(TableSize::FIRST), seed, origin);
        }
    }

    fn left(&self) -> gtk::Widget {
        self.ui.left.clone().upcast()
    }

    fn centre(&self) -> gtk::Widget {
        self.ui.centre.clone().upcast()
    }

    fn session(&self) -> Rc<dyn AnySession> {
        self.session.clone()
    }

    fn bindings(&self) -> Vec<Binding> {
        [&self.session.bindings()[..], &self.actions.bindings].concat()
    }

    fn shown(&self) {
        self.session.scene.board().grab_focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::cards::text::rules(self.session.setup().size())
    }
}
