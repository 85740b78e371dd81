//! Animal Pairs in the window.

mod choices;
mod dealer;
mod decks;
mod gathering;
mod look;
mod options;
mod photos;
mod picture_rules;
pub mod pictures;
mod reader;
mod scene;
mod seats;
mod speech;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

use super::matching;
use crate::base::game::{Contestant, Game, Origin};
use crate::base::grid::Pos;
use crate::games::pairs::rules::{Event, Input, Options, Picker, Set, Stage};
use crate::gui::board::{Gesture, GestureHandler};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::art;
use crate::gui::kit::builder::{layout, set_class, show_text};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::Task;
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::description::GameDescription;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Finished, Session, Update};
use crate::i18n::tr;
use crate::play::{self, Launch, Tab};
use choices::Choices;
use dealer::{Dealer, Then};
use reader::Reader;
use scene::{PairsScene, PairsSession};
use seats::Seats;

pub const DESCRIPTION: GameDescription = GameDescription {
    icon: art::Picture::PairsIcon,
    tabs: &[
        (Tab::Play, |shell| PairsPage::new(shell, Tab::Play)),
        (Tab::Decks, |shell| decks::DecksTab::new(shell)),
        (Tab::Daily, |shell| PairsPage::new(shell, Tab::Daily)),
    ],
};

actions! {
    enum PairsAction {
        StartGame "start-game" ["F2", "<Primary>n"];
        NextSize "next-size" ["<Primary>g"];
        OpenDeck "open-deck" ["<Primary>k"];
        Options "pairs-options" ["<Primary>i"];
    }
}

layout! {
    struct PairsLayout = "pairs" {
        controls: gtk::Box,
        notes: gtk::Box,
        options: gtk::Widget,
        new_game: gtk::Widget,
        name: gtk::Label,
        details: gtk::Label,
        spinner: gtk::Spinner,
        advice: gtk::Label,
        note: gtk::Label,
        centre: gtk::Box,
        seats: gtk::Box,
        table: gtk::Overlay,
        start: gtk::Button,
        emblem: gtk::Image,
    }
}

/// The Play tab, or the Daily tab.
struct PairsPage {
    session: Rc<PairsSession>,
    ui: PairsLayout,
    result_details: gtk::Label,
    actions: Actions<PairsAction>,
    dealer: Rc<Dealer>,
    reader: Rc<Reader>,
    seats: Seats,
    /// Where the cursor was before the computer borrowed it.
    own_cursor: Cell<Option<Pos>>,
    choosing: Task,
    /// Of the deck that Start Game would deal from.
    deck_name: RefCell<Option<String>>,
    fetching: Task,
}

impl PairsPage {
    fn new(shell: &Rc<Shell>, tab: Tab) -> Rc<Self> {
        let chosen = Choices::read(&shell.settings).options;
        let options = match tab {
            Tab::Daily => Options::daily(chosen.pace),
            _ => chosen,
        };
        let session = Session::kept(shell, tab, dealer::stand_in(options));
        let ui = PairsLayout::load();
        let page = Rc::new(Self {
            dealer: Dealer::new(&session, ui.spinner.clone(), ui.note.clone()),
            reader: Reader::new(&session),
            seats: Seats::new(ui.seats.clone()),
            own_cursor: Cell::default(),
            result_details: matching::add_details_label(session.result_panel()),
            choosing: Task::default(),
            deck_name: RefCell::default(),
            fetching: Task::default(),
            session,
            ui,
            actions: Actions::default(),
        });
        let Self { session, ui, .. } = &*page;
        session.furnish(&ui.controls, &ui.options, Some(&ui.new_game), &ui.notes);
        ui.table.set_child(Some(session.scene.board().widget()));
        session
            .updates
            .add(&page, |page, update| page.on_update(update));
        session.scene.board().set_gesture_handler(&page);
        page.actions.connect(&page, |page, action| page.act(action));
        shell
            .preferences_changed
            .add(&page, |page, ()| page.show_options());
        page.show_options();
        page.refresh();
        page
    }

    fn act(&self, action: PairsAction) {
        let dealer = &self.dealer;
        match action {
            PairsAction::StartGame if self.session.is_daily() => self.start_daily(),
            PairsAction::StartGame => dealer.start_game(),
            PairsAction::NextSize => {
                if let Some(size) = dealer.next_size() {
                    dealer.deal_sized(size);
                }
            }
            PairsAction::OpenDeck => decks::choose_file(&self.session.shell, &self.choosing),
            PairsAction::Options => {
                self.session.pause();
                let chosen = glib::clone!(
                    #[weak]
                    dealer,
                    move |choices| dealer.deal(choices, None, Then::Start)
                );
                let open_deck = self.actions.binding(PairsAction::OpenDeck).clone();
                options::present(&self.session.shell, dealer.choices(), open_deck, chosen);
            }
        }
    }

    /// Start Game begins the day's deal, and after the end deals it again. In between it is F2.
    fn start_daily(&self) {
        let session = &self.session;
        if session.is_under_way() {
            session.shell.launch(Launch::NewGame);
        } else if let Some(again) = session.daily_again().filter(|_| session.is_over()) {
            again.activate();
        } else if session.setup().origin.day_of_layout().is_some() {
            self.dealer.start_game();
        }
    }

    fn on_update(&self, update: &Update<PairsScene>) {
        match update {
            Update::Replaced(arrival) => self.on_replaced(*arrival),
            Update::Played(events) => {
                self.refresh();
                self.announce_events(events);
                self.reader.read(events);
                if events.contains(&Event::Finished) {
                    self.dealer.pass_first_turn();
                }
            }
            Update::Ended(finished) => self.end(finished),
            Update::DailyWanted(seed, origin) => self.dealer.deal_daily((*seed, *origin)),
            Update::Watching(_) => {}
        }
    }

    fn on_replaced(&self, arrival: Arrival) {
        let setup = self.session.setup();
        self.own_cursor.take();
        if arrival != Arrival::Saved {
            self.dealer.give_up();
        }
        if (arrival, setup.origin) == (Arrival::BroughtBack, Origin::Dealt) {
            let mut choices = self.dealer.choices();
            choices.options = setup.options();
            choices.write(&self.session.shell.settings);
        }
        self.show_options();
        self.refresh();
        self.focus();
    }

    fn announce_events(&self, events: &[Event]) {
        let session = &self.session;
        let board = session.scene.board();
        let is_computers_turn = session.read(|game, _| game.scores().player() == Picker::Computer);
        let mut sentences = Vec::new();
        for event in events {
            let Event::Picked(Picker::Computer, at) = *event else {
                continue;
            };
            if is_computers_turn {
                // The focus shows where the computer picks, and has the tile read out.
                self.own_cursor
                    .set(self.own_cursor.get().or(Some(board.cursor())));
                board.move_cursor(at);
            } else {
                // Untimed, this pick has ended its turn, and the focus is going back.
                sentences.extend(speech::whereabouts(session, at));
            }
        }
        if !is_computers_turn && let Some(at) = self.own_cursor.take() {
            board.move_cursor(at);
        }
        if let Some(sound) = speech::sound(events) {
            session.shell.sound(sound);
        }
        sentences.extend(session.read(|game, _| speech::of_events(game, events)));
        if !sentences.is_empty() {
            board.announce(&sentences.join(". "));
        }
    }

    fn end(&self, finished: &Finished) {
        let session = &self.session;
        if finished.summary.winner() != Some(&Contestant::Computer) {
            session.shell.sound(Sound::Win);
        }
        session.read(|game, _| play::decks::note_progress(&session.shell.store, game));
        let actions =
            [PairsAction::NextSize, PairsAction::StartGame].map(|it| self.actions.binding(it));
        let report = speech::report(session, &finished.summary);
        let ending = report.present(
            finished,
            &session.shell.settings,
            &self.result_details,
            actions,
        );
        session.show_ending(finished, ending);
    }

    fn show_options(&self) {
        self.session
            .set_coming_category(self.dealer.coming_category());
        let options = self.dealer.options();
        let setup = self.session.setup();
        let deck = setup.material().hand.as_ref().map(|hand| hand.deck.clone());
        let deck = deck.or_else(|| self.deck_name.borrow().clone());
        let has_next = !self.session.is_daily() && self.dealer.next_size().is_some();
        self.actions.set_enabled(PairsAction::NextSize, has_next);
        let deck = deck.filter(|_| options.set == Set::Deck);
        let name = deck.unwrap_or_else(|| options.set.name());
        self.ui.name.set_text(&name);
        self.ui.details.set_text(&options.details());
        let spoken = crate::i18n::list([tr!("Options"), name, options.details()]);
        self.ui.options.update_property(&[Property::Label(&spoken)]);
        let by_ear = speech::advice_before_start(options);
        let spoken = crate::i18n::list([tr!("Start Game")].into_iter().chain(by_ear));
        self.ui.start.update_property(&[Property::Label(&spoken)]);
        let emblem = art::paintable(pictures::emblem(options.set));
        self.ui.emblem.set_paintable(Some(&emblem));
    }

    fn refresh(&self) {
        let advice = self.session.read(|game, _| speech::advice(game));
        let advice = advice.filter(|_| !self.session.is_paused());
        show_text(&self.ui.advice, &advice.unwrap_or_default());
        self.show_start_button();
        self.seats.show(&self.session);
    }

    fn focus(&self) {
        if self.session.is_under_way() {
            self.session.scene.board().grab_focus();
        } else {
            self.ui.start.grab_focus();
        }
    }

    /// After a game the button shrinks to the bottom, out of the way of the uncovered picture.
    fn show_start_button(&self) {
        let start = &self.ui.start;
        let is_shown = !self.session.is_under_way();
        let is_over = self.session.read(|game, _| game.stage() == Stage::Over);
        set_class(start, "again", is_over);
        start.set_valign(if is_over {
            gtk::Align::End
        } else {
            gtk::Align::Center
        });
        self.ui.emblem.set_visible(!is_over);
        if start.get_visible() && !is_shown {
            // The focus moves on before the button is hidden, or GTK would choose a place for it.
            self.focus();
        }
        start.set_visible(is_shown);
    }
}

impl GestureHandler for PairsPage {
    fn handle_gesture(self: Rc<Self>, gesture: Gesture) {
        if !self.session.admits(gesture) {
            return;
        }
        let size = self.session.read(|game, _| game.size());
        if let Gesture::Motion(point) = gesture {
            self.session.track(Input::Point(point));
        } else if let Some(at) =
            matching::target(gesture, size).filter(|_| self.session.is_under_way())
        {
            self.session.play(Input::Pick(at));
        }
    }
}

impl Activity for PairsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        if matches!(launch, Launch::NewGame) {
            return self.dealer.start_game();
        }
        let Launch::Pairs {
            size,
            pictures,
            deck,
            seed,
        } = launch
        else {
            return;
        };
        let mut choices = self.dealer.choices();
        let options = &mut choices.options;
        // A seed names the same tiles whatever was played before.
        if seed.is_some() {
            options.size = Options::USUAL.size;
            options.set = Options::USUAL.set;
        }
        options.size = size.unwrap_or(options.size);
        if pictures.is_some() {
            options.set = Set::Photos;
            choices.folder = pictures;
        }
        if deck.is_some() {
            options.set = Set::Deck;
            choices.deck = deck;
        }
        self.dealer.deal(choices, seed, Then::Wait);
    }

    fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.session.clone())
    }

    fn bindings(&self) -> Vec<Binding> {
        let own = if self.session.is_daily() {
            self.actions.only(&[PairsAction::StartGame])
        } else {
            self.actions.bindings.clone()
        };
        [self.session.bindings(), own].concat()
    }

    fn shown(self: Rc<Self>) {
        if self.dealer.options().set == Set::Deck {
            let decks = self.session.shell.store.decks();
            self.fetching.run(&self, decks, |page, decks| {
                let first = decks.into_iter().flatten().find(|deck| !deck.is_deleted);
                page.deck_name.replace(first.map(|deck| deck.name));
                page.show_options();
            });
        }
        self.focus();
    }

    fn rules_in_pictures(&self) -> Option<gtk::Widget> {
        Some(picture_rules::widget(self.dealer.options().face_up))
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::pairs::text::rules::sections(self.dealer.options())
    }
}
