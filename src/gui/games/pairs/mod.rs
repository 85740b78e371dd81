//! Animal Pairs in the window.

mod choices;
mod dealer;
mod gathering;
mod look;
mod options;
mod photos;
pub mod pictures;
mod scene;
mod seats;
mod speech;

use std::cell::Cell;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

use super::matching;
use crate::base::game::{Contestant, Game, Origin};
use crate::base::grid::Pos;
use crate::games::pairs::formats;
use crate::games::pairs::rules::{Event, Input, Options, Picker, Set, Stage};
use crate::gui::board::Gesture;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::art;
use crate::gui::kit::builder::{layout, set_class, show_text};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::Task;
use crate::gui::session::page::{AnySession, Page};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Finished, Session, Update};
use crate::i18n::tr;
use crate::play::Launch;
use choices::Choices;
use dealer::{Dealer, Then};
use scene::{PairsScene, PairsSession};
use seats::Seats;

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
        left: gtk::Box,
        options: gtk::Button,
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

pub struct PairsPage {
    session: Rc<PairsSession>,
    ui: PairsLayout,
    actions: Actions<PairsAction>,
    dealer: Rc<Dealer>,
    seats: Seats,
    /// Where the cursor was before the computer borrowed it.
    own_cursor: Cell<Option<Pos>>,
    choosing: Task,
}

impl PairsPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let session = Session::kept(
            shell,
            dealer::stand_in(Choices::read(&shell.settings).options),
        );
        let ui = PairsLayout::load();
        let page = Rc::new(Self {
            dealer: Dealer::new(&session, ui.spinner.clone(), ui.note.clone()),
            seats: Seats::new(ui.seats.clone()),
            own_cursor: Cell::default(),
            choosing: Task::default(),
            session,
            ui,
            actions: Actions::default(),
        });
        let Self { session, ui, .. } = &*page;
        ui.left
            .insert_child_after(session.counters(), Some(&ui.options));
        ui.table.set_child(Some(session.scene.board().widget()));
        session
            .updates
            .add(&page, |page, update| page.on_update(update));
        session
            .gestures
            .add(&page, |page, &gesture| page.gesture(gesture));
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
            PairsAction::StartGame => dealer.start_game(),
            PairsAction::NextSize => {
                if let Some(size) = dealer.next_size() {
                    dealer.deal_sized(size);
                }
            }
            PairsAction::OpenDeck => {
                let shell = &self.session.shell;
                let chosen =
                    options::choose_deck(shell.window.upcast_ref(), shell.settings.clone());
                self.choosing.run(dealer, chosen, |dealer, deck| {
                    if deck.is_some() {
                        let mut choices = dealer.choices();
                        choices.options.set = Set::Deck;
                        choices.deck = deck;
                        dealer.deal(choices, None, Then::Wait);
                    }
                });
            }
            PairsAction::Options => {
                self.session.pause();
                let chosen = glib::clone!(
                    #[weak]
                    dealer,
                    move |choices| dealer.deal(choices, None, Then::Start)
                );
                options::present(&self.session.shell, dealer.choices(), chosen);
            }
        }
    }

    fn gesture(&self, gesture: Gesture) {
        let size = self.session.read(|game, _| game.size());
        if let Gesture::Motion(point) = gesture {
            self.session.track(Input::Point(point));
        } else if let Some(at) =
            matching::target(gesture, size).filter(|_| self.session.is_under_way())
        {
            self.session.play(Input::Pick(at));
        }
    }

    fn on_update(&self, update: &Update<PairsScene>) {
        match update {
            Update::Replaced(arrival) => self.on_replaced(*arrival),
            Update::Played(events) => {
                self.refresh();
                self.announce_events(events);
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
        self.shown();
    }

    fn announce_events(&self, events: &[Event]) {
        let board = self.session.scene.board();
        for event in events {
            // The focus shows where the computer picks, and has the tile read out.
            if let Event::Picked(Picker::Computer, at) = *event {
                self.own_cursor
                    .set(self.own_cursor.get().or(Some(board.cursor())));
                board.move_cursor(at);
            }
        }
        if self
            .session
            .read(|game, _| game.scores().player() != Picker::Computer)
            && let Some(at) = self.own_cursor.take()
        {
            board.move_cursor(at);
        }
        if let Some(sound) = speech::sound(events) {
            self.session.shell.sound(sound);
        }
        if let Some(words) = self.session.read(|game, _| speech::of_events(game, events)) {
            board.announce(&words);
        }
    }

    fn end(&self, finished: &Finished) {
        let session = &self.session;
        let again = self.actions.binding(PairsAction::StartGame);
        if finished.summary.winner() != Some(&Contestant::Computer) {
            session.shell.sound(Sound::Win);
        }
        if let Some((deck, missed)) = session.read(|game, _| formats::missed_in(game)) {
            session.shell.store.note_missed_pairs(deck, missed);
        }
        let ending = speech::ending(session, finished, again.clone());
        session.scene.board().announce(&ending.heading);
        session.show_ending(finished, ending);
    }

    fn show_options(&self) {
        let options = self.dealer.options();
        let setup = self.session.setup();
        let deck = setup.material().hand.as_ref().map(|hand| hand.deck.clone());
        let deck = deck.or_else(|| self.dealer.choices().deck.as_deref().map(formats::name_of));
        self.actions
            .set_enabled(PairsAction::NextSize, self.dealer.next_size().is_some());
        let name = match (setup.origin, deck) {
            (Origin::Daily(_), _) => tr!("Daily Game"),
            (_, Some(deck)) if options.set == Set::Deck => deck,
            _ => options.set.name(),
        };
        self.ui.name.set_text(&name);
        self.ui.details.set_text(&options.details());
        let spoken = crate::i18n::list([tr!("Options"), name, options.details()]);
        self.ui.options.update_property(&[Property::Label(&spoken)]);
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
            self.shown();
        }
        start.set_visible(is_shown);
    }
}

impl Page for PairsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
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
        if self.session.is_under_way() {
            self.session.scene.board().grab_focus();
        } else {
            self.ui.start.grab_focus();
        }
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::pairs::text::rules::sections(self.dealer.options())
    }
}
