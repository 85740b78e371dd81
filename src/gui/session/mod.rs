//! The controller of one game: it takes inputs to the model, and changes to the widgets.

pub mod daily;
pub mod scene;
pub mod shell;
pub mod viewer;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::board::Zoom;
use super::kit::actions::{Action, Actions};
use super::kit::listeners::Listeners;
use super::kit::task::Timer;
use super::kit::{counters, dialogs};
use crate::base::game::{Game, Millis, Origin, Recording, Summary};
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::playthrough::{Model, Played};
use crate::store::{GameId, Standing};
use scene::Scene;
use shell::Shell;

type Setup<S> = <<S as Scene>::Game as Game>::Setup;
type Input<S> = <<S as Scene>::Game as Game>::Input;

/// Long enough for the next frame to have begun.
const LAST_FRAME: Duration = Duration::from_millis(30);

/// The actions that a session carries out itself.
const OWN_ACTIONS: [Action; 8] = [
    Action::CopyResult,
    Action::Pause,
    Action::Resume,
    Action::ReadCounters,
    Action::Watch,
    Action::ZoomIn,
    Action::ZoomOut,
    Action::ZoomFit,
];

/// What a game's page hears. By then the board and the counters are up to date.
pub enum News<G: Game> {
    /// Another game is on the board: a new one, a saved one or one played on from a replay.
    Replaced,
    /// An input was played, a timer fired, or the game was paused or resumed.
    Played(Vec<G::Event>),
    /// The game has ended and is in the records.
    Ended(Summary, Standing),
}

pub struct Session<S: Scene> {
    pub shell: Rc<Shell>,
    pub scene: Rc<S>,
    pub actions: Actions,
    pub news: Listeners<News<S::Game>>,
    model: Rc<RefCell<Model<S::Game>>>,
    counters: gtk::Box,
    best: Cell<Option<Millis>>,
    clock: Timer,
    /// Waits for the store's word on the game that is on the board.
    standing: Timer,
}

impl<S: Scene> Session<S> {
    /// Takes up the saved game, paused, or else sets out `idle`. `actions` are the page's own.
    /// No [`News::Replaced`] is sent for this first game.
    pub fn new(
        shell: &Rc<Shell>,
        counters: gtk::Box,
        actions: &[Action],
        idle: impl FnOnce() -> Setup<S>,
    ) -> Rc<Self> {
        let model = match shell.store.resume().wait() {
            Some((journal, recording)) => Model::saved(recording, journal),
            None => Self::model_of(shell, Recording::new(idle())),
        };
        let session = Rc::new(Self {
            shell: shell.clone(),
            scene: S::new(),
            actions: Actions::new(OWN_ACTIONS.iter().chain(actions).copied()),
            news: Listeners::default(),
            model: Rc::new(RefCell::new(model)),
            counters,
            best: Cell::default(),
            clock: Timer::default(),
            standing: Timer::default(),
        });
        session
            .scene
            .board()
            .blanked
            .add(&session, |session, ()| session.paint());
        session
            .actions
            .activated
            .add(&session, |session, &action| session.act(action));
        session.set_out();
        session
    }

    fn model_of(shell: &Shell, recording: Recording<S::Game>) -> Model<S::Game> {
        let journal = shell.store.journal(&recording.setup);
        Model::new(recording, journal)
    }

    /// Starts another game. One that was under way is abandoned.
    pub fn start(self: &Rc<Self>, setup: Setup<S>) {
        self.start_from(Recording::new(setup));
    }

    fn start_from(self: &Rc<Self>, recording: Recording<S::Game>) {
        self.shell.dismiss_ending();
        self.model
            .replace(Self::model_of(&self.shell, recording))
            .abandon();
        self.set_out();
        self.news.tell(&News::Replaced);
    }

    fn set_out(self: &Rc<Self>) {
        self.scene.prepare(&self.setup());
        self.scene.board().reset(self.read(|game, _| game.size()));
        self.refresh();
        self.fetch_record();
    }

    /// Looks up the record of the game's category.
    pub fn fetch_record(self: &Rc<Self>) {
        let standing = self.shell.store.standing(S::Game::KIND, &self.category());
        let session = self.clone();
        self.standing.run(async move {
            session.best.set(standing.await.best);
            session.refresh();
        });
    }

    /// Looks at the game and its clock. `look` must touch no widget.
    pub fn read<T>(&self, look: impl FnOnce(&S::Game, Millis) -> T) -> T {
        let model = self.model.borrow();
        look(&model.game, model.now())
    }

    pub fn setup(&self) -> Setup<S> {
        self.model.borrow().recording.setup.clone()
    }

    pub fn recording(&self) -> Recording<S::Game> {
        self.model.borrow().recording.clone()
    }

    pub fn is_paused(&self) -> bool {
        self.model.borrow().is_paused()
    }

    /// Whether the game has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        self.model.borrow().is_under_way()
    }

    /// Plays and saves an input, unless the game is paused.
    pub fn play(self: &Rc<Self>, input: Input<S>) {
        if !self.is_paused() {
            let played = self.model.borrow_mut().play(input);
            self.show(played);
            // The store's thread has to share the processor with drawing, so it waits its turn.
            let model = self.model.clone();
            glib::idle_add_local_once(move || model.borrow_mut().save());
        }
    }

    /// Records a pointer motion that changes nothing, if it is time for another.
    pub fn track(self: &Rc<Self>, motion: Input<S>) {
        if !self.is_paused() && self.model.borrow().wants_motion() {
            let played = self.model.borrow_mut().play(motion);
            if !played.events.is_empty() || played.ended.is_some() {
                self.show(played);
            }
        }
    }

    fn show(self: &Rc<Self>, Played { events, ended }: Played<S::Game>) {
        self.refresh();
        self.news.tell(&News::Played(events));
        if let Some((summary, standing)) = ended {
            let session = self.clone();
            self.standing.run(async move {
                // A dialog takes a while to make, and the last move is to be seen first.
                glib::timeout_future_with_priority(glib::Priority::DEFAULT_IDLE, LAST_FRAME).await;
                let standing = standing.await;
                session.best.set(standing.best);
                session.refresh();
                // An undo may have come first.
                if !session.is_under_way() {
                    session.news.tell(&News::Ended(summary, standing));
                }
            });
        }
    }

    /// Brings the cells up to date, for when only the scene has changed.
    pub fn paint(&self) {
        scene::paint(&*self.scene, &self.model, |model| &model.game);
    }

    fn refresh(self: &Rc<Self>) {
        let (paused, under_way) = (self.is_paused(), self.is_under_way());
        self.paint();
        // Resume can take the focus only once it is enabled.
        if paused {
            self.actions.set_enabled(Action::Resume, true);
        }
        self.scene.board().set_covered(paused);
        counters::show(&self.counters, &self.counter_texts());
        self.actions
            .set_enabled(Action::Pause, under_way && !paused);
        self.actions.set_enabled(Action::Resume, paused);
        self.actions
            .set_enabled(Action::Watch, self.read(|game, _| game.outcome().is_some()));

        let wait = self.model.borrow().wait();
        let session = self.clone();
        match wait {
            Some(wait) => self
                .clock
                .start(Duration::from_millis(wait.into()), move || {
                    session.play(S::Game::WAIT)
                }),
            None => self.clock.stop(),
        }
    }

    fn counter_texts(&self) -> Vec<String> {
        let mut texts = self.read(S::counters);
        texts.push(match self.best.get() {
            Some(best) => tr!("Record: {seconds}", seconds = best / 1000),
            None => tr!("Record: none"),
        });
        texts
    }

    fn act(self: &Rc<Self>, action: Action) {
        let board = self.scene.board();
        match action {
            Action::Pause => self.pause(),
            Action::Resume => self.resume(),
            Action::ReadCounters => board.announce(&self.counter_texts().join(", ")),
            Action::CopyResult => daily::copy_result(&self.shell, S::Game::KIND),
            Action::Watch => self.watch(self.recording(), None),
            Action::ZoomIn => board.zoom(Zoom::In),
            Action::ZoomOut => board.zoom(Zoom::Out),
            Action::ZoomFit => board.zoom(Zoom::Fit),
            _ => {}
        }
    }

    pub fn pause(self: &Rc<Self>) {
        let played = self.model.borrow_mut().pause();
        played.into_iter().for_each(|played| self.show(played));
    }

    pub fn resume(self: &Rc<Self>) {
        self.model.borrow_mut().resume();
        self.show(Played {
            events: Vec::new(),
            ended: None,
        });
    }

    /// Goes on with the game of the day, if that is the one under way.
    pub fn resume_daily(self: &Rc<Self>) -> bool {
        let is_daily =
            self.read(|game, now| game.summary(now).origin) == Origin::Daily(daily::today());
        let goes_on = is_daily && self.is_under_way();
        if goes_on {
            self.resume();
        }
        goes_on
    }

    /// Opens a replay, from which the player may play on here.
    pub fn watch(self: &Rc<Self>, recording: Recording<S::Game>, player: Option<&str>) {
        self.pause();
        let session = self.clone();
        viewer::present::<S>(
            &self.shell.window,
            recording,
            player,
            move |Recording { setup, inputs }| {
                session.shell.close_dialogs();
                session.start_from(Recording {
                    setup: S::Game::as_given(&setup),
                    inputs,
                });
                session.play(S::Game::PAUSE);
            },
        );
    }

    fn category(&self) -> String {
        self.read(|game, now| game.summary(now).category)
    }
}

/// A session, whatever its game: what the window needs of it.
pub trait AnySession {
    fn actions(&self) -> &Actions;
    fn category(&self) -> String;
    /// The board is no longer in sight.
    fn hidden(self: Rc<Self>);
    fn records_changed(self: Rc<Self>);
    fn watch_stored(self: Rc<Self>, id: GameId);
}

impl<S: Scene> AnySession for Session<S> {
    fn actions(&self) -> &Actions {
        &self.actions
    }

    fn category(&self) -> String {
        self.category()
    }

    fn hidden(self: Rc<Self>) {
        self.pause();
    }

    fn records_changed(self: Rc<Self>) {
        self.fetch_record();
    }

    fn watch_stored(self: Rc<Self>, id: GameId) {
        glib::spawn_future_local(async move {
            match self.shell.store.recording(id).await {
                Some(recording) => self.watch(recording, None),
                None => dialogs::error(
                    &self.shell.window,
                    &tr!("This cannot be opened"),
                    &tr!("The game's replay is damaged or has been deleted."),
                ),
            }
        });
    }
}

/// One game's part of the window.
pub trait Page {
    /// Starts what the command line, a file or a drop asks for.
    fn launch(self: Rc<Self>, launch: Launch);
    fn left(&self) -> gtk::Widget;
    fn centre(&self) -> gtk::Widget;
    fn session(&self) -> Rc<dyn AnySession>;
    /// The page has come to the front: it gives the focus to where play goes on.
    fn shown(&self);
    /// The rules, as headings with a paragraph each.
    fn rules(&self) -> Vec<(String, String)>;
}
