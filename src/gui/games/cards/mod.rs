//! Card Table in the window.

mod scene;

use std::rc::Rc;

use gtk::prelude::*;

use super::matching::{self, Ending};
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Kind, Origin, Summary};
use crate::base::setting::{Key, Setting};
use crate::games::cards::rules::{BadTable, Card, Cards, Event, Input, Setup, Side, TableSize};
use crate::gui::board::Gesture;
use crate::gui::kit::actions::Action;
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs;
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::Timer;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{AnySession, News, Page, Session, daily};
use crate::i18n::tr;
use crate::play::Launch;
use crate::store::Standing;
use scene::CardsScene;

const SIZE: Key<TableSize> = Key::new("cards-size", TableSize::FIRST);

impl Setting for TableSize {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        Self::from_category(text)
    }
}

pub struct CardsPage {
    session: Rc<Session<CardsScene>>,
    ui: Ui,
    /// Waits for the store, before a daily game or the end dialog.
    pending: Timer,
}

impl CardsPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let ui = Ui::load("cards");
        let actions = [Action::NewGame, Action::TurnOver, Action::Daily];
        let session = Session::new(shell, ui.get("counters"), &actions, || {
            Setup::deal(shell.settings.get(&SIZE), fresh_seed(), Origin::Dealt)
        });
        let page = Rc::new(Self {
            session,
            ui,
            pending: Timer::default(),
        });
        let (session, board) = (&page.session, page.session.scene.board());
        page.ui.get::<gtk::Box>("centre").append(board.widget());
        session.news.add(&page, Self::hear);
        (session.actions.activated).add(&page, |page, &action| page.act(action));
        (board.gestures).add(&page, |page, &gesture| page.gesture(gesture));
        for side in [Side::Rows, Side::Columns] {
            page.entry(side).connect_activate(glib::clone!(
                #[weak]
                page,
                move |_| page.deal_as_typed()
            ));
        }
        page.show_size();
        page.refresh();
        page
    }

    fn entry(&self, side: Side) -> gtk::Entry {
        self.ui.get(match side {
            Side::Rows => "rows",
            Side::Columns => "columns",
        })
    }

    fn act(self: &Rc<Self>, action: Action) {
        match action {
            Action::NewGame => self.deal_as_typed(),
            Action::TurnOver => {
                self.shown();
                self.play(Input::TurnOver);
            }
            Action::Daily => self.deal_daily(),
            _ => {}
        }
    }

    fn deal_as_typed(&self) {
        let [rows, columns] = [Side::Rows, Side::Columns].map(|side| self.entry(side).text());
        match TableSize::parse(&rows, &columns) {
            Ok(size) => self.deal(size, fresh_seed(), Origin::Dealt),
            Err(bad) => {
                if let BadTable::NotANumber(side) = bad {
                    self.entry(side).grab_focus();
                }
                let heading = tr!("These cards cannot be dealt");
                self.session.shell.dismiss_ending();
                dialogs::error(&self.session.shell.window, &heading, &bad.to_string());
            }
        }
    }

    fn deal(&self, size: TableSize, seed: u64, origin: Origin) {
        self.session.shell.settings.set(&SIZE, &size);
        self.session.start(Setup::deal(size, seed, origin));
    }

    fn deal_daily(self: &Rc<Self>) {
        let session = self.session.clone();
        if session.resume_daily() {
            return;
        }
        self.pending.run(async move {
            let (seed, origin) = daily::deal(&session.shell, Kind::Cards).await;
            session.start(Setup::deal(TableSize::DAILY, seed, origin));
        });
    }

    fn gesture(self: &Rc<Self>, gesture: Gesture) {
        if let Gesture::Motion(point) = gesture {
            self.session.track(Input::Point(point));
        } else if let Some(at) = matching::target(gesture, self.session.read(|game, _| game.size()))
        {
            self.play(Input::Flip(at));
        }
    }

    /// The table never blocks a flip: after the end, the same cards begin another game.
    fn play(&self, input: Input) {
        if self.session.read(|game, _| game.outcome().is_some()) {
            self.session.start(Cards::as_given(&self.session.setup()));
        }
        self.session.play(input);
    }

    fn hear(self: &Rc<Self>, news: &News<Cards>) {
        match news {
            News::Replaced => {
                self.pending.stop();
                self.show_size();
                self.shown();
            }
            News::Played(events) => self.tell(events),
            News::Ended(summary, standing) => self.end(self.ending(summary, standing)),
        }
        self.refresh();
    }

    fn tell(self: &Rc<Self>, events: &[Event]) {
        let (pairs_left, is_refereed) =
            (self.session).read(|game, _| (game.pairs_left(), game.is_refereed()));
        let (sound, words) = match events.last() {
            None => return,
            Some(Event::Flipped) => (Sound::Flip, None),
            Some(Event::TurnedOver) => (Sound::Flip, Some(tr!("The cards are turned over."))),
            Some(Event::PlayBegan) => {
                (Sound::Flip, Some(tr!("All are face down. Find the pairs!")))
            }
            Some(Event::Matched) => (Sound::Match, Some(matching::match_words(pairs_left))),
            Some(Event::Missed) => (Sound::Flip, Some(tr!("No match."))),
            Some(Event::Spoiled) => (Sound::Flip, Some(not_clean())),
            Some(Event::AllUp) if is_refereed => (Sound::Win, None),
            Some(Event::AllUp) => {
                self.end(unrefereed_ending());
                (Sound::Flip, None)
            }
        };
        self.session.shell.sound(sound);
        words.inspect(|words| self.session.scene.board().announce(words));
    }

    fn ending(&self, summary: &Summary, standing: &Standing) -> Ending {
        self.session.read(|game, _| {
            let verdict = match game.is_clean() {
                true => crate::play::records::record_sentence(summary, standing),
                false => Some(not_clean()),
            };
            let name = |at| game.card(at).map(Card::name).unwrap_or_default();
            let mut ending = Ending::of(summary, game_over(), verdict);
            ending.paragraphs.push(game.par().sentence());
            ending.paragraphs.push(game.tally().slips_sentence(name));
            ending
        })
    }

    fn end(self: &Rc<Self>, ending: Ending) {
        let (page, size) = (self.clone(), self.session.setup().size());
        let again = move || page.deal(size, fresh_seed(), Origin::Dealt);
        self.pending.run(ending.show(self.session.clone(), again));
    }

    fn show_size(&self) {
        let setup = self.session.setup();
        let size = setup.size().get();
        self.entry(Side::Rows).set_text(&size.rows().to_string());
        self.entry(Side::Columns)
            .set_text(&size.columns().to_string());
        self.ui
            .get::<gtk::Label>("name")
            .set_text(&match setup.origin {
                Origin::Daily(_) => tr!("Daily Game"),
                Origin::Dealt | Origin::Given | Origin::Imported => setup.size().name(),
            });
    }

    fn refresh(&self) {
        let is_paused = self.session.is_paused();
        self.session
            .actions
            .set_enabled(Action::TurnOver, !is_paused);
        matching::advise(&self.ui, self.session.read(|game, _| advice(game)));
        let (is_watched, is_over) =
            (self.session).read(|game, _| (game.is_refereed(), game.outcome().is_some()));
        for (id, is_next) in [("turn-over", !is_watched), ("new-game", is_over)] {
            matching::set_class(&self.ui.get(id), "suggested-action", is_next);
        }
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

fn game_over() -> String {
    tr!("The game is over")
}

fn unrefereed_ending() -> Ending {
    Ending {
        heading: game_over(),
        paragraphs: vec![tr!(
            "All cards are face up, after 0 moves and 0 seconds: the count starts when Turn Over leaves them all face down."
        )],
        picture: Picture::CardsIcon,
        daily: None,
    }
}

impl Page for CardsPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        if let Launch::Cards { size, seed } = launch {
            let (seed, origin) = matching::seeded(seed);
            self.deal(size.unwrap_or(TableSize::FIRST), seed, origin);
        }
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
        self.session.scene.board().grab_focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        crate::games::cards::text::rules()
    }
}
