//! Dealing and starting games. Photos take a moment, during which the game on
//! the board stays as it is.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use super::choices::Choices;
use super::photos::{self, Choice, PhotoError};
use super::scene::PairsSession;
use crate::base::game::Origin;
use crate::games::pairs::rules::{Input, Options, Photos, Set, Setup, Stage};
use crate::gui::games::matching;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

/// What follows a deal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Start,
    /// The board waits for Start Game.
    Wait,
}

pub struct Dealer {
    session: Rc<PairsSession>,
    spinner: gtk::Spinner,
    work: Task,
    /// Set while photos are being chosen.
    busy: Cell<Option<Then>>,
    /// Whether the board has been dealt to since the page was built.
    has_dealt: Cell<bool>,
}

/// A deal for the first look at the page, which reads no photos.
pub fn stand_in(options: Options) -> Setup {
    let set = if options.set == Set::Photos {
        Set::Animals
    } else {
        options.set
    };
    checked(Options { set, ..options }, None, matching::seeded(None))
}

fn checked(options: Options, photos: Option<Photos>, (seed, origin): (u64, Origin)) -> Setup {
    Setup::deal(options, photos, seed, origin).expect("sizes are checked where they are read")
}

impl Dealer {
    pub fn new(session: &Rc<PairsSession>, spinner: gtk::Spinner) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            spinner,
            work: Task::default(),
            busy: Cell::default(),
            has_dealt: Cell::default(),
        })
    }

    pub fn choices(&self) -> Choices {
        Choices::read(&self.session.shell.settings)
    }

    /// The options of the game on the board, or of the one that Start Game would begin there.
    pub fn options(&self) -> Options {
        let (options, chosen) = (self.session.setup().options(), self.choices().options);
        match (self.is_idle(), self.has_dealt.get()) {
            (false, _) => options,
            (true, false) => chosen,
            // Untimed may have been switched since the deal.
            (true, true) => Options {
                pace: chosen.pace,
                ..options
            },
        }
    }

    fn is_idle(&self) -> bool {
        self.session.read(|game, _| game.stage() == Stage::Idle)
    }

    /// Starts the deal that is waiting, or else a new one.
    pub fn start_game(self: &Rc<Self>) {
        if self.busy.get().is_some() {
            self.busy.set(Some(Then::Start));
        } else if self.is_idle() && self.has_dealt.get() {
            let setup = self.session.setup();
            let again = checked(
                self.options(),
                setup.photos().cloned(),
                (setup.seed, setup.origin),
            );
            self.put_on_board(again, Then::Start);
        } else {
            self.deal(self.choices(), None, Then::Start);
        }
    }

    /// Deals by these choices and keeps them, unless their photos cannot be had.
    pub fn deal(self: &Rc<Self>, mut choices: Choices, seed: Option<u64>, then: Then) {
        match (choices.options.set, &choices.folder) {
            (Set::Photos, Some(folder)) => {
                let (options, luck) = (choices.options, matching::seeded(seed));
                let side = self.session.scene.photo_side(options.size);
                let choice = photos::choose(folder.clone(), options.pairs(), luck.0, side);
                self.set_busy(Some(then));
                return self.work.run(self, choice, move |dealer, choice| {
                    dealer.deal_photos(choices, luck, side, choice);
                });
            }
            (Set::Photos, None) => choices.options.set = Set::Animals,
            _ => {}
        }
        choices.write(&self.session.shell.settings);
        self.put_on_board(checked(choices.options, None, matching::seeded(seed)), then);
    }

    fn deal_photos(
        self: &Rc<Self>,
        choices: Choices,
        luck: (u64, Origin),
        side: i32,
        choice: Result<Choice, PhotoError>,
    ) {
        let (shell, scene) = (&self.session.shell, &self.session.scene);
        let (options, folder) = (choices.options, choices.folder.clone().unwrap_or_default());
        let then = self.busy.get().unwrap_or(Then::Wait);
        self.set_busy(None);
        let choice = match choice {
            Ok(choice) => choice,
            Err(error) => return self.refuse(choices, &error.to_string()),
        };
        let files = choice.photos.iter().map(|photo| photo.name.clone());
        let setup = checked(options, Some(Photos::new(folder, files.collect())), luck);
        choices.write(&shell.settings);
        scene.keep(setup.photos(), choice.photos, side);
        self.put_on_board(setup, then);
        if let Some(note) = choice.skipped.note() {
            shell.toast(&note);
        }
    }

    fn refuse(self: &Rc<Self>, mut choices: Choices, cause: &str) {
        choices.options.set = Set::Animals;
        let with_animals = glib::clone!(
            #[weak(rename_to = dealer)]
            self,
            move || dealer.deal(choices.clone(), None, Then::Start)
        );
        Message::new(
            gtk::MessageType::Error,
            &tr!("These photos cannot be used"),
            cause,
        )
        .unasked()
        .button(&tr!("Play with Animals"), with_animals)
        .button(&tr!("OK"), || {})
        .show(&self.session.shell.window);
    }

    pub fn deal_daily(&self, luck: (u64, Origin)) {
        let options = Options::daily(self.choices().options.pace);
        self.put_on_board(checked(options, None, luck), Then::Wait);
    }

    fn put_on_board(&self, setup: Setup, then: Then) {
        self.has_dealt.set(true);
        self.session.start(setup);
        // Another game may have come to the front while photos were loading.
        if then == Then::Start && self.session.scene.board().widget().is_mapped() {
            self.session.play(Input::Start);
        }
    }

    pub fn give_up(&self) {
        self.work.cancel();
        self.set_busy(None);
    }

    fn set_busy(&self, busy: Option<Then>) {
        self.busy.set(busy);
        self.spinner.set_visible(busy.is_some());
        self.spinner.set_spinning(busy.is_some());
    }
}
