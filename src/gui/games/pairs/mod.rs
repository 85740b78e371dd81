//! Animal Pairs in the window.

mod choices;
mod dealer;
mod look;
mod options;
mod photos;
mod pictures;
mod scene;
mod speech;

use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;

use super::matching;
use crate::base::game::{Game, Origin, Outcome, Summary};
use crate::games::pairs::rules::{Event, Input, Options, Pairs, Player, Set, Stage};
use crate::gui::board::Gesture;
use crate::gui::kit::actions::Action;
use crate::gui::kit::art;
use crate::gui::kit::builder::Ui;
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::Timer;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{AnySession, News, Page, Session};
use crate::i18n::tr;
use crate::play::Launch;
use crate::store::Standing;
use choices::Choices;
use dealer::{Dealer, Then};
use scene::PairsScene;

type PairsSession = Session<PairsScene>;

pub struct PairsPage {
    session: Rc<PairsSession>,
    ui: Ui,
    dealer: Rc<Dealer>,
    ending: Timer,
}

impl PairsPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let ui = Ui::load("pairs");
        let actions = [Action::StartGame, Action::PairsOptions, Action::Daily];
        let session = Session::new(shell, ui.get("counters"), &actions, || {
            dealer::stand_in(Choices::read(&shell.settings).options)
        });
        let page = Rc::new(Self {
            dealer: Dealer::new(&session, ui.get("spinner")),
            session,
            ui,
            ending: Timer::default(),
        });
        let (session, board) = (&page.session, page.session.scene.board());
        (page.ui.get::<gtk::Overlay>("centre")).set_child(Some(board.widget()));
        session.news.add(&page, |page, news| page.hear(news));
        (session.actions.activated).add(&page, |page, &action| page.act(action));
        (board.gestures).add(&page, |page, &gesture| page.gesture(gesture));
        (shell.preferences_changed).add(&page, |page, ()| page.show_options());
        page.show_options();
        page.refresh();
        page
    }

    fn act(&self, action: Action) {
        match action {
            Action::StartGame => self.dealer.start_game(),
            Action::Daily => self.dealer.deal_daily(),
            Action::PairsOptions => {
                Session::pause(&self.session);
                let dealer = self.dealer.clone();
                options::present(
                    &self.session.shell.window,
                    dealer.choices(),
                    move |choices| {
                        dealer.deal(choices, None, Then::Start);
                    },
                );
            }
            _ => {}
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

    fn hear(&self, news: &News<Pairs>) {
        match news {
            News::Replaced => {
                self.dealer.give_up();
                self.ending.stop();
                self.show_options();
                self.refresh();
                self.shown();
            }
            News::Played(events) => {
                self.refresh();
                self.tell(events);
            }
            News::Ended(summary, standing) => self.end(summary, standing),
        }
    }

    fn tell(&self, events: &[Event]) {
        let board = self.session.scene.board();
        for event in events {
            // The focus shows where the computer picks, and has the tile read out.
            if let Event::Picked(Player::Computer, at) = *event {
                board.move_cursor(at);
            }
        }
        speech::sound(events).inspect(|&sound| self.session.shell.sound(sound));
        let words = self.session.read(|game, _| speech::of_events(game, events));
        words.inspect(|words| board.announce(words));
    }

    fn end(&self, summary: &Summary, standing: &Standing) {
        let (session, dealer) = (&self.session, self.dealer.clone());
        if summary.outcome == Outcome::Won {
            session.shell.sound(Sound::Win);
        }
        let ending =
            session.read(|game, _| speech::ending(game, &session.scene, summary, standing));
        (self.ending).run(ending.show(session.clone(), move || dealer.start_game()));
    }

    fn show_options(&self) {
        let options = self.dealer.options();
        let name = match self.session.setup().origin {
            Origin::Daily(_) => tr!("Daily Game"),
            Origin::Dealt | Origin::Given | Origin::Imported => options.set.name(),
        };
        self.ui.get::<gtk::Label>("name").set_text(&name);
        self.ui
            .get::<gtk::Label>("details")
            .set_text(&options.details());
        let spoken = crate::i18n::list([tr!("Options"), name, options.details()]);
        (self.ui.get::<gtk::Button>("options")).update_property(&[Property::Label(&spoken)]);
        let emblem = art::paintable(pictures::emblem(options.set));
        self.ui
            .get::<gtk::Image>("emblem")
            .set_paintable(Some(&emblem));
    }

    fn refresh(&self) {
        let (advice, turn) =
            (self.session).read(|game, _| (speech::advice(game), marked_turn(game)));
        matching::advise(&self.ui, advice.filter(|_| !self.session.is_paused()));

        let counters = self.ui.get::<gtk::Box>("counters").first_child();
        for (line, label) in std::iter::successors(counters, WidgetExt::next_sibling).enumerate() {
            matching::set_class(&label, "turn", Some(line) == turn);
        }

        self.show_start_button();
    }

    /// After a game the button shrinks to the bottom, out of the way of the uncovered picture.
    fn show_start_button(&self) {
        let (start, is_shown) = (self.start_button(), !self.session.is_under_way());
        let is_over = self.session.read(|game, _| game.stage() == Stage::Over);
        matching::set_class(start.upcast_ref(), "again", is_over);
        start.set_valign(if is_over {
            gtk::Align::End
        } else {
            gtk::Align::Center
        });
        self.ui.get::<gtk::Image>("emblem").set_visible(!is_over);
        if start.get_visible() && !is_shown {
            // The focus moves on before the button is hidden, or GTK would choose a place for it.
            self.shown();
        }
        start.set_visible(is_shown);
    }

    fn start_button(&self) -> gtk::Button {
        self.ui.get("start")
    }
}

/// Which of the scores to mark.
fn marked_turn(game: &Pairs) -> Option<usize> {
    let scores = game.scores();
    (scores.has_company() && game.stage() != Stage::Over).then(|| scores.turn())
}

impl Page for PairsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        let Launch::Pairs {
            size,
            pictures,
            seed,
        } = launch
        else {
            return;
        };
        let mut choices = self.dealer.choices();
        let options = &mut choices.options;
        // A seed names the same tiles whatever was played before.
        if seed.is_some() {
            (options.size, options.set) = (Options::USUAL.size, Options::USUAL.set);
        }
        options.size = size.unwrap_or(options.size);
        if pictures.is_some() {
            (options.set, choices.folder) = (Set::Photos, pictures);
        }
        self.dealer.deal(choices, seed, Then::Wait);
    }

    fn left(&self) -> gtk::Widget {
        self.ui.get("left")
    }

    fn centre(&self) -> gtk::Widget {
        self.ui.get("centre")
    }

    fn session(&self) -> Rc<dyn AnySession> {
        self.session.clone()
    }

    fn shown(&self) {
        if self.session.is_under_way() {
            self.session.scene.board().grab_focus();
        } else {
            self.start_button().grab_focus();
        }
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::pairs::text::rules::sections(self.dealer.options())
    }
}
