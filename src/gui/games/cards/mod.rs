//! Card Table in the window.

mod scene;
mod steppers;

use std::rc::Rc;

use gtk::prelude::*;

use super::matching;
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin};
use crate::games::cards::preferences::SIZE;
use crate::games::cards::rules::{
    BadTable, Card, Cards, Dimension, Event, Input, Setup, TableSize,
};
use crate::gui::board::{Gesture, GestureHandler};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::{children, layout, set_class, show_text};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::voice::Utterance;
use crate::gui::kit::{dialogs, input};
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::description::GameDescription;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Finished, Session, Update};
use crate::i18n::tr;
use crate::play::{Launch, Tab};
use scene::CardsScene;

pub const DESCRIPTION: GameDescription = GameDescription {
    icon: Picture::CardsIcon,
    tabs: &[
        (Tab::Play, |shell| CardsPage::new(shell, Tab::Play)),
        (Tab::Daily, |shell| CardsPage::new(shell, Tab::Daily)),
    ],
};

actions! {
    enum CardsAction {
        NewGame "new-game" ["F2", "<Primary>n"];
        NextSize "next-size" ["<Primary>g"];
        TurnOver "turn-over" ["t"];
    }
}

layout! {
    struct CardsLayout = "cards" {
        controls: gtk::Box,
        notes: gtk::Box,
        name: gtk::Label,
        advice: gtk::Label,
        centre: gtk::Box,
        table_controls: gtk::Grid,
        rows: gtk::Entry,
        columns: gtk::Entry,
        new_game: gtk::Button,
        turn_over: gtk::Button,
    }
}

/// The Play tab, or the Daily tab.
struct CardsPage {
    session: Rc<Session<CardsScene>>,
    ui: CardsLayout,
    result_details: gtk::Label,
    actions: Actions<CardsAction>,
}

impl CardsPage {
    fn new(shell: &Rc<Shell>, tab: Tab) -> Rc<Self> {
        let size = match tab {
            Tab::Daily => TableSize::DAILY,
            _ => shell.settings.get(&SIZE),
        };
        let session = Session::kept(shell, tab, Setup::deal(size, fresh_seed(), Origin::Dealt));
        let page = Rc::new(Self {
            result_details: matching::add_details_label(session.result_panel()),
            session,
            ui: CardsLayout::load(),
            actions: Actions::default(),
        });
        let Self {
            session,
            ui,
            actions,
            ..
        } = &*page;
        session.furnish(&ui.controls, ui.name.upcast_ref(), None, &ui.notes);
        ui.centre.append(session.scene.board().widget());
        session
            .updates
            .add(&page, |page, update| page.on_update(update));
        session.scene.board().set_gesture_handler(&page);
        actions.connect(&page, |page, action| page.act(action));
        steppers::connect(&ui.rows, &ui.columns);
        for entry in [&ui.rows, &ui.columns] {
            let new_game = actions.binding(CardsAction::NewGame).clone();
            entry.connect_activate(move |_| new_game.activate());
        }
        // The day's table has one size, so Turn Over is the only control that it needs.
        for control in children(&ui.table_controls).filter(|it| *it != ui.turn_over) {
            control.set_visible(tab == Tab::Play);
        }
        page.show_size();
        page.refresh();
        page
    }

    fn act(&self, action: CardsAction) {
        match action {
            CardsAction::NewGame => self.session.shell.launch(Launch::NewGame),
            CardsAction::NextSize => {
                if let Some(size) = self.session.setup().size().next() {
                    self.deal(size, fresh_seed(), Origin::Dealt);
                }
            }
            CardsAction::TurnOver => {
                input::mark_decisive();
                self.focus();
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

    /// The table never blocks a flip: after the end, the same cards begin another game.
    fn play(&self, input: Input) {
        if self.session.is_over() {
            let mut setup = self.session.setup();
            setup.origin = setup.origin.repeated();
            self.session.start(setup);
        }
        let flipped = match input {
            Input::Flip(at) => Some(at),
            _ => None,
        };
        self.session.play(input);
        if let Some(card) = self.session.read(|game, _| game.card(flipped?)) {
            let name = Utterance::new(&card.name()).interrupting();
            self.session.shell.speaker.read_aloud(name);
        }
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
                self.focus();
                let board = session.scene.board();
                let advice = session.read(|game, _| advice(game));
                if *arrival == Arrival::New && board.widget().is_mapped() {
                    board.announce(&advice.unwrap_or_default());
                }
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
            let is_clean = game.is_clean();
            matching::Report {
                heading: tr!("The game is over"),
                picture: if is_clean {
                    Picture::Trophy
                } else {
                    Picture::CardsIcon
                },
                stars_for: is_clean.then(|| game.size().cells() / 2),
                is_clean,
                score: None,
                par: game.par(),
                slips: game.tally().slips_sentence(name),
            }
        });
        let actions =
            [CardsAction::NextSize, CardsAction::NewGame].map(|it| self.actions.binding(it));
        let ending = report.present(
            finished,
            &self.session.shell.settings,
            &self.result_details,
            actions,
        );
        self.session.show_ending(finished, ending);
    }

    fn focus(&self) {
        self.session.scene.board().grab_focus();
    }

    fn show_size(&self) {
        let setup = self.session.setup();
        let size = setup.size().get();
        self.ui.rows.set_text(&size.rows().to_string());
        self.ui.columns.set_text(&size.columns().to_string());
        self.ui.name.set_text(&setup.size().name());
    }

    fn refresh(&self) {
        let Self {
            session,
            ui,
            actions,
            ..
        } = self;
        let (advice, is_refereed) = session.read(|game, _| (advice(game), game.is_refereed()));
        actions.set_enabled(
            CardsAction::NextSize,
            !session.is_daily() && session.setup().size().next().is_some(),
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

impl GestureHandler for CardsPage {
    fn handle_gesture(self: Rc<Self>, gesture: Gesture) {
        if !self.session.admits(gesture) {
            return;
        }
        if let Gesture::Motion(point) = gesture {
            self.session.track(Input::Point(point));
        } else if let Some(at) = matching::target(gesture, self.session.read(|game, _| game.size()))
        {
            self.play(Input::Flip(at));
        }
    }
}

impl Activity for CardsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        match launch {
            Launch::NewGame => self.deal_as_typed(),
            Launch::Cards { size, seed } => {
                let (seed, origin) = matching::seeded(seed);
                self.deal(size.unwrap_or(TableSize::FIRST), seed, origin);
            }
            _ => {}
        }
    }

    fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.session.clone())
    }

    fn bindings(&self) -> Vec<Binding> {
        [&self.session.bindings()[..], &self.actions.bindings].concat()
    }

    fn shown(self: Rc<Self>) {
        self.focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::cards::text::rules(self.session.setup().size())
    }
}
