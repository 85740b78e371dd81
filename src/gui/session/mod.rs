//! The one controller, for games, lessons and puzzles: it takes inputs to the game, and changes to
//! the widgets and the store.

mod daily;
mod ending;
mod gestures;
pub mod page;
mod presenter;
mod replacing;
pub mod scene;
pub mod shell;
pub mod viewer;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

pub use ending::{Ending, Finished};
pub use replacing::Arrival;

use super::board::Gesture;
use super::kit::actions::{Actions, Binding, actions};
use super::kit::counters::Counter;
use super::kit::input;
use super::kit::listeners::Listeners;
use super::kit::task::{Task, idle};
use super::kit::visibility::{self, Visibility};
use crate::base::game::{Game, Millis, Origin, Recording};
use crate::i18n::{self, tr};
use crate::play::daily::today;
use crate::play::playthrough::{Played, Playthrough};
use crate::play::preferences::{HIDE_CLOCK, cell_size};
use crate::play::slot::Slot;
use gestures::GestureFilter;
use presenter::Presenter;
use scene::Scene;
use shell::Shell;
use viewer::Viewer;

type Setup<S> = <<S as Scene>::Game as Game>::Setup;
type Input<S> = <<S as Scene>::Game as Game>::Input;

actions! {
    pub enum SessionAction {
        Pause "pause" ["p", "Pause"];
        Resume "resume" ["p", "Pause"];
        Undo "undo" ["<Primary>z"] Repeats;
        ReadCounters "read-counters" ["c"];
        Daily "daily" ["<Primary>d"];
        CopyResult "copy-result" ["<Primary><Shift>c"];
        Watch "watch" ["<Primary>e"];
    }
}

/// What a session reports to its owner. By then the board and the counters are up to date.
pub enum Update<S: Scene> {
    /// Another game is on the board.
    Replaced(Arrival),
    /// An input was played, a timer fired, or the game was paused or resumed.
    Played(Vec<<S::Game as Game>::Event>),
    /// The game has ended and is in the records. Practice never is.
    Ended(Finished),
    /// The player wants the game of the day, which has this seed.
    DailyWanted(u64, Origin),
    /// A replay is about to be shown.
    Watching(Rc<Viewer<S>>),
}

pub struct Session<S: Scene> {
    pub shell: Rc<Shell>,
    pub scene: Rc<S>,
    pub updates: Listeners<Update<S>>,
    /// The board's gestures, less the slips.
    pub gestures: Listeners<Gesture>,
    pub actions: Actions<SessionAction>,
    presenter: Presenter<S>,
    slot: RefCell<Slot<S::Game>>,
    /// Whether its games are saved and recorded.
    pub is_kept: bool,
    best: Cell<Option<Millis>>,
    /// A dialog paused the game, which goes on when that closes.
    is_interrupted: Cell<bool>,
    filter: GestureFilter,
    clock: Task,
    saving: Task,
    /// These wait for the store: for the saved game, the record, and a game that was asked for.
    resuming: Task,
    standing: Task,
    fetching: Task,
    ending: ending::EndDialog,
}

impl<S: Scene> Session<S> {
    /// A session whose games are saved and recorded. It shows `stand_in` until the saved game has
    /// been read or another is started.
    pub fn kept(shell: &Rc<Shell>, stand_in: Setup<S>) -> Rc<Self> {
        let saved = shell.store.resume();
        let session = Self::new(shell, stand_in, true);
        let board = session.scene.board();
        let key = cell_size(S::Game::KIND);
        let follow = move |session: &Rc<Self>, (): &()| {
            session
                .scene
                .board()
                .set_cell_size(session.shell.settings.get(&key));
        };
        follow(&session, &());
        shell.preferences_changed.add(&session, follow);
        board
            .zoomed
            .add(shell, move |shell, size| shell.settings.set(&key, size));
        session.resuming.run(&session, saved, Self::take_up);
        session
    }

    /// A session for lessons and puzzles, of which nothing is stored.
    pub fn practice(shell: &Rc<Shell>, setup: Setup<S>) -> Rc<Self> {
        Self::new(shell, setup, false)
    }

    fn new(shell: &Rc<Shell>, setup: Setup<S>, is_kept: bool) -> Rc<Self> {
        let presenter = Presenter::<S>::new(&shell.settings);
        let store = is_kept.then_some(&shell.store);
        let session = Rc::new(Self {
            shell: shell.clone(),
            scene: presenter.scene.clone(),
            updates: Listeners::default(),
            gestures: Listeners::default(),
            actions: Actions::default(),
            presenter,
            slot: Slot::new(Playthrough::new(Recording::new(setup), store)).into(),
            is_kept,
            best: Cell::default(),
            is_interrupted: Cell::default(),
            filter: GestureFilter::default(),
            clock: Task::default(),
            saving: Task::default(),
            resuming: Task::default(),
            standing: Task::default(),
            fetching: Task::default(),
            ending: ending::EndDialog::default(),
        });
        let board = session.scene.board();
        board.blanked.add(&session, |session, ()| session.paint());
        board.set_gesture_handler(&session);
        session.actions.connect(&session, Self::act);
        for action in [SessionAction::Daily, SessionAction::CopyResult] {
            session.actions.set_enabled(action, is_kept);
        }
        visibility::connect_changed(&session, Self::follow_visibility);
        shell.preferences_changed.add(&session, |session, ()| {
            session.scene.follow(&session.shell.settings);
            session.refresh();
        });
        session.show_game();
        session
    }

    pub fn bindings(&self) -> Vec<Binding> {
        [&self.actions.bindings[..], &self.presenter.actions.bindings].concat()
    }

    /// The panel of counters, for the left frame.
    pub fn counters(&self) -> &gtk::Widget {
        self.presenter.ui.panel.upcast_ref()
    }

    fn current(&self) -> Ref<'_, Playthrough<S::Game>> {
        Ref::map(self.slot.borrow(), |slot| &slot.current)
    }

    /// Looks at the game and its clock. `look` must touch no widget.
    pub fn read<T>(&self, look: impl FnOnce(&S::Game, Millis) -> T) -> T {
        let current = self.current();
        look(&current.game, current.now())
    }

    pub fn setup(&self) -> Setup<S> {
        self.current().recording.setup.clone()
    }

    pub fn recording(&self) -> Recording<S::Game> {
        self.current().recording.clone()
    }

    pub fn is_paused(&self) -> bool {
        self.current().is_paused()
    }

    /// Whether the game has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        self.current().is_under_way()
    }

    pub fn is_over(&self) -> bool {
        self.current().game.outcome().is_some()
    }

    fn category(&self) -> String {
        self.read(|game, now| game.summary(now).category)
    }

    /// Plays and saves an input, unless the game is paused.
    pub fn play(self: &Rc<Self>, input: Input<S>) {
        if !self.is_paused() {
            let played = self.slot.borrow_mut().play(input, today);
            self.show(played);
            // The store's thread has to share the processor with drawing, so it waits its turn.
            self.saving.run(self, idle(Duration::ZERO), |session, ()| {
                session.slot.borrow_mut().current.save();
            });
            self.follow_visibility();
        }
    }

    /// Records a pointer motion that changes nothing, if it is time for another.
    pub fn track(self: &Rc<Self>, motion: Input<S>) {
        if !self.is_paused() && self.current().wants_motion() {
            let played = self.slot.borrow_mut().play(motion, today);
            if !played.events.is_empty() || played.has_ended {
                self.show(played);
            }
        }
    }

    fn show(self: &Rc<Self>, played: Played<S::Game>) {
        if played.has_ended {
            input::mark_decisive();
        } else if !self.is_over() {
            self.dismiss_ending();
        }
        self.refresh();
        self.updates.emit(&Update::Played(played.events));
        if let Some((summary, standing)) = played.filed {
            self.conclude(summary, standing);
        }
    }

    fn show_game(self: &Rc<Self>) {
        let size = self.read(|game, _| game.size());
        self.presenter.prepare(&self.setup(), size);
        self.refresh();
        self.fetch_record();
    }

    fn fetch_record(self: &Rc<Self>) {
        if self.is_kept {
            let standing = self.shell.store.standing(S::Game::KIND, &self.category());
            self.standing.run(self, standing, |session, standing| {
                session.best.set(standing.best);
                session.refresh();
            });
        }
    }

    fn paint(&self) {
        self.presenter
            .paint(Ref::map(self.current(), |it| &it.game));
    }

    fn refresh(self: &Rc<Self>) {
        use SessionAction::*;
        let paused = self.is_paused();
        let actions = &self.actions;
        self.paint();
        // Resume can take the focus only once it is enabled.
        if paused {
            actions.set_enabled(Resume, true);
        }
        self.scene.board().set_covered(paused);
        self.presenter.counters.show(self.counter_values());
        let (is_assisted, has_undo) =
            self.read(|game, _| (game.is_assisted(), game.undo().is_some()));
        self.presenter.ui.assisted.set_visible(is_assisted);
        let has_replaced = self.slot.borrow().replaced().is_some();
        actions.set_enabled(Undo, has_replaced || has_undo && !paused);
        actions.set_enabled(Pause, self.is_under_way() && !paused);
        actions.set_enabled(Resume, paused);
        actions.set_enabled(Watch, self.is_kept && self.is_over());

        let wait = self.current().wait();
        match wait.map(|wait| Duration::from_millis(wait.into())) {
            Some(wait) => self
                .clock
                .after(self, wait, |session| session.play(S::Game::WAIT)),
            None => self.clock.cancel(),
        }
    }

    fn counter_values(&self) -> Vec<Counter> {
        let best = self.best.get().map_or_else(|| tr!("none"), i18n::seconds);
        let mut counters = self.read(S::counters);
        counters.extend(self.is_kept.then(|| Counter::time(tr!("Record"), best)));
        if self.shell.settings.get(&HIDE_CLOCK) {
            counters.retain(|counter| !counter.is_time);
        }
        counters
    }

    fn act(self: &Rc<Self>, action: SessionAction) {
        match action {
            SessionAction::Pause => self.pause(),
            SessionAction::Resume => {
                input::mark_decisive();
                self.resume();
            }
            SessionAction::Undo => self.undo(),
            SessionAction::ReadCounters => self.read_counters(),
            SessionAction::Daily => self.play_daily(),
            SessionAction::CopyResult => self.copy_result(),
            SessionAction::Watch => self.watch(self.recording(), None),
        }
    }

    fn read_counters(&self) {
        let mut words: Vec<_> = self
            .counter_values()
            .iter()
            .map(Counter::to_string)
            .collect();
        words.extend(
            self.read(|game, _| game.is_assisted())
                .then(|| tr!("assisted")),
        );
        if !self.is_paused() {
            words.extend(self.read(|game, _| self.scene.remarks(game)));
        }
        self.scene.board().announce(&words.join(", "));
    }

    /// Stops the clock until the player resumes.
    pub fn pause(self: &Rc<Self>) {
        self.is_interrupted.set(false);
        let played = self.slot.borrow_mut().current.pause();
        if let Some(played) = played {
            self.show(played);
        }
    }

    fn resume(self: &Rc<Self>) {
        self.is_interrupted.set(false);
        self.slot.borrow_mut().current.resume();
        self.refresh();
        self.updates.emit(&Update::Played(Vec::new()));
    }

    /// No clock runs while the board cannot be played.
    fn follow_visibility(self: &Rc<Self>) {
        let is_ticking = self.current().wait().is_some();
        match Visibility::of(self.scene.board().widget()) {
            Visibility::Clear if self.is_interrupted.get() => self.resume(),
            Visibility::Covered if is_ticking => {
                self.pause();
                self.is_interrupted.set(self.is_paused());
            }
            Visibility::Away => self.pause(),
            Visibility::Clear | Visibility::Covered => {}
        }
    }
}
