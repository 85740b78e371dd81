//! Dealing and starting games. Photos and decks take a moment, during which the game on the board
//! stays as it is.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use super::choices::Choices;
use super::gathering::{self, Gathered, Refusal};
use super::scene::PairsSession;
use crate::base::game::Origin;
use crate::base::grid::Size;
use crate::games::pairs::preferences::{DECK_LEVEL, DeckLevel, FIRST_TURN};
use crate::games::pairs::rules::{Company, Input, Material, Options, Set, Setup, Stage};
use crate::gui::games::matching;
use crate::gui::kit::builder::show_text;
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
    /// Tells what was skipped or left out.
    note: gtk::Label,
    is_largest: Cell<bool>,
    work: Task,
    /// Set while a deal is being gathered.
    busy: Cell<Option<Then>>,
    /// Whether the board has been dealt to since the page was built.
    has_dealt: Cell<bool>,
}

/// A deal for the first look at the page, which reads no files.
pub fn stand_in(options: Options) -> Setup {
    let set = if matches!(options.set, Set::Photos | Set::Deck) {
        Set::Animals
    } else {
        options.set
    };
    checked(
        Options { set, ..options },
        Material::default(),
        matching::seeded(None),
    )
}

fn checked(options: Options, material: Material, (seed, origin): (u64, Origin)) -> Setup {
    Setup::deal(options, material, seed, origin).expect("sizes are checked where they are read")
}

/// How many people take turns, if several do.
fn people(options: Options) -> Option<u32> {
    match options.company {
        Company::Alone | Company::Computer(_) => None,
        company => Some(company.players().len() as u32),
    }
}

impl Dealer {
    pub fn new(session: &Rc<PairsSession>, spinner: gtk::Spinner, note: gtk::Label) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            spinner,
            note,
            is_largest: Cell::default(),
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
        let options = self.session.setup().options();
        let chosen = self.choices().options;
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

    /// The category of the game that Start Game would begin, where the board may show another's.
    pub fn coming_category(&self) -> Option<String> {
        let options = self.options();
        if self.session.is_daily() || !self.is_idle() {
            None
        } else if options.set != Set::Deck {
            Some(options.category())
        } else {
            self.session.shell.settings.get(&DECK_LEVEL).0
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
            let mut again = checked(
                self.options(),
                setup.material().clone(),
                (setup.seed, setup.origin),
            );
            again.seats = setup.seats;
            self.put_on_board(again, Then::Start);
        } else {
            self.deal(self.choices(), None, Then::Start);
        }
    }

    pub fn next_size(&self) -> Option<Size> {
        let options = self.options();
        options
            .next_size()
            .filter(|_| options.set != Set::Deck || !self.is_largest.get())
    }

    pub fn deal_sized(self: &Rc<Self>, size: Size) {
        let mut choices = self.choices();
        choices.options.size = size;
        self.deal(choices, None, Then::Start);
    }

    /// Deals by these choices, and keeps them.
    pub fn deal(self: &Rc<Self>, mut choices: Choices, seed: Option<u64>, then: Then) {
        let shell = &self.session.shell;
        let seeding = matching::seeded(seed);
        if choices.options.set == Set::Photos && choices.folder.is_none() {
            choices.options.set = Set::Animals;
        }
        let options = choices.options;
        if !gathering::is_needed(options) {
            choices.write(&shell.settings);
            self.note.set_visible(false);
            return self.put_on_board(checked(options, Material::default(), seeding), then);
        }
        let side = self.session.scene.photo_side(options.size);
        let gathered = gathering::gather(shell.store.clone(), choices.clone(), seeding, side);
        self.set_busy(Some(then));
        self.work.run(self, gathered, move |dealer, gathered| {
            let then = dealer.busy.get().unwrap_or(Then::Wait);
            dealer.set_busy(None);
            match gathered {
                Ok(gathered) => {
                    choices.write(&dealer.session.shell.settings);
                    dealer.deal_gathered(gathered, seeding, side, then);
                }
                Err(Refusal {
                    detour: Some(launch),
                    ..
                }) => dealer.session.shell.launch(*launch),
                Err(refusal) => dealer.refuse(choices, &refusal),
            }
        });
    }

    fn deal_gathered(&self, gathered: Gathered, seeding: (u64, Origin), side: i32, then: Then) {
        let mut setup = checked(gathered.options, gathered.material, seeding);
        setup.seats = gathered.seats;
        self.session
            .scene
            .keep(setup.material(), gathered.photos, side);
        self.is_largest.set(gathered.is_largest);
        show_text(&self.note, &gathered.notes.join(" "));
        self.put_on_board(setup, then);
    }

    /// The choices are kept, but for a folder or a deck that fills no board at all.
    fn refuse(self: &Rc<Self>, choices: Choices, refusal: &Refusal) {
        let shell = &self.session.shell;
        let mut kept = choices.clone();
        if refusal.smaller.is_none() {
            let before = self.choices();
            kept.options.set = before.options.set;
            kept.folder = before.folder;
        }
        kept.write(&shell.settings);
        let instead = |set, size| {
            let mut choices = choices.clone();
            choices.options.set = set;
            choices.options.size = size;
            glib::clone!(
                #[weak(rename_to = dealer)]
                self,
                move || dealer.deal(choices.clone(), None, Then::Start)
            )
        };
        let Options { set, size, .. } = choices.options;
        let heading = match (set, refusal.smaller) {
            (Set::Deck, _) => tr!("This deck cannot be played"),
            (_, Some(_)) => tr!("Too few photos for this board"),
            (_, None) => tr!("These photos cannot be used"),
        };
        let message = Message::new(gtk::MessageType::Error, &heading, &refusal.cause)
            .unasked()
            .button(&tr!("Play with Animals"), instead(Set::Animals, size));
        let message = match refusal.smaller {
            Some(size) => {
                let label = tr!(
                    "Play {columns} × {rows}",
                    columns = size.columns(),
                    rows = size.rows()
                );
                message.button(&label, instead(set, size))
            }
            None => message.button(&tr!("OK"), || {}),
        };
        message.show(&shell.window);
    }

    pub fn deal_daily(&self, seeding: (u64, Origin)) {
        let options = Options::daily(self.choices().options.pace);
        self.note.set_visible(false);
        self.put_on_board(checked(options, Material::default(), seeding), Then::Wait);
    }

    fn put_on_board(&self, mut setup: Setup, then: Then) {
        if let Some(people) = people(setup.options()) {
            setup.first_turn = (self.session.shell.settings.get(&FIRST_TURN) % people) as u8;
        }
        self.has_dealt.set(true);
        if setup.options().set == Set::Deck {
            let level = DeckLevel(Some(setup.category()));
            self.session.shell.settings.set(&DECK_LEVEL, &level);
        }
        self.session.start(setup);
        // Another game may have come to the front while photos were loading.
        if then == Then::Start && self.session.scene.board().widget().is_mapped() {
            self.session.play(Input::Start);
        }
    }

    /// The game on the board has ended, so the next place begins the next one.
    pub fn pass_first_turn(&self) {
        let setup = self.session.setup();
        if let Some(people) = people(setup.options()) {
            let next = (u32::from(setup.first_turn) + 1) % people;
            self.session.shell.settings.set(&FIRST_TURN, &next);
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
