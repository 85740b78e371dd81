//! The one controller, for games, lessons and puzzles: it takes inputs to the game, and changes to
//! the widgets and the store.

pub mod activity;
mod calendar;
mod daily;
pub mod description;
mod ending;
mod gestures;
mod other_saves;
mod presenter;
mod reading;
mod replacing;
pub mod scene;
pub mod shell;
mod speaking;
pub mod viewer;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

pub use ending::{Ending, Finished, Offer};
pub use replacing::Arrival;

use super::kit::actions::{Actions, Binding, actions};
use super::kit::counters::Counter;
use super::kit::input;
use super::kit::listeners::Listeners;
use super::kit::task::{Task, idle};
use super::kit::visibility::{self, Visibility};
use crate::base::game::{Game, Millis, Origin, Recording};
use crate::i18n::{self, tr};
use crate::play::Tab;
use crate::play::playthrough::{Played, Playthrough};
use crate::play::preferences::{HIDE_CLOCK, cell_size};
use crate::play::slot::Slot;
use daily::DailyTab;
use ending::EndScreen;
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
        OtherSave "other-save" [];
        Undo "undo" ["<Primary>z"] Repeats;
        ReadCounters "read-counters" ["c"];
        ReadRow "read-row" ["r"];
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
    /// The Daily tab wants a day's game dealt, which has this seed.
    DailyWanted(u64, Origin),
    /// A replay is about to be shown.
    Watching(Rc<Viewer<S>>),
}

pub struct Session<S: Scene> {
    pub shell: Rc<Shell>,
    pub scene: Rc<S>,
    pub updates: Listeners<Update<S>>,
    pub actions: Actions<SessionAction>,
    presenter: Presenter<S>,
    slot: RefCell<Slot<S::Game>>,
    /// Whether its games are saved and recorded.
    pub is_kept: bool,
    best: Cell<Option<Millis>>,
    /// Set while the board shows a deal that will be replaced when the player starts.
    coming_category: RefCell<Option<String>>,
    /// A dialog paused the game, which goes on when that closes.
    is_interrupted: Cell<bool>,
    filter: GestureFilter,
    clock: Task,
    saving: Task,
    /// These wait for the store: for the saved game, the record, a game that was asked for,
    /// and the result to copy.
    resuming: Task,
    standing: Task,
    fetching: Task,
    copying: Task,
    ending: EndScreen,
    /// Only in the Daily tab.
    daily: Option<DailyTab>,
}

impl<S: Scene> Session<S> {
    /// A session for the Play or the Daily tab, whose games are saved and recorded. It shows
    /// `stand_in` until the saved game has been read or another is started.
    pub fn kept(shell: &Rc<Shell>, tab: Tab, stand_in: Setup<S>) -> Rc<Self> {
        let is_daily = tab == Tab::Daily;
        let saved = (!is_daily).then(|| shell.store.resume_if(other_saves::is_ordinary));
        let stand_in = Playthrough::new(
            Recording::new(stand_in),
            (!is_daily).then_some(&shell.store),
        );
        let session = Self::new(shell, stand_in, true, is_daily.then(DailyTab::new));
        let key = cell_size(S::Game::KIND);
        let follow = move |session: &Rc<Self>, (): &()| {
            let size = session.shell.settings.get(&key);
            session.scene.board().set_cell_size(size);
        };
        follow(&session, &());
        shell.preferences_changed.add(&session, follow);
        let zoomed = &session.scene.board().zoomed;
        zoomed.add(shell, move |shell, size| shell.settings.set(&key, size));
        match saved {
            Some(saved) => session.resuming.run(&session, saved, Self::take_up),
            None => session.connect_daily(),
        }
        session
    }

    /// A session for lessons and puzzles, of which nothing is stored.
    pub fn practice(shell: &Rc<Shell>, setup: Setup<S>) -> Rc<Self> {
        Self::new(
            shell,
            Playthrough::new(Recording::new(setup), None),
            false,
            None,
        )
    }

    fn new(
        shell: &Rc<Shell>,
        first: Playthrough<S::Game>,
        is_kept: bool,
        daily: Option<DailyTab>,
    ) -> Rc<Self> {
        let presenter = Presenter::<S>::new(shell);
        let session = Rc::new(Self {
            shell: shell.clone(),
            scene: presenter.scene.clone(),
            updates: Listeners::default(),
            actions: Actions::default(),
            presenter,
            slot: Slot::new(first).into(),
            is_kept,
            best: Cell::default(),
            coming_category: RefCell::default(),
            is_interrupted: Cell::default(),
            filter: GestureFilter::default(),
            clock: Task::default(),
            saving: Task::default(),
            resuming: Task::default(),
            standing: Task::default(),
            fetching: Task::default(),
            copying: Task::default(),
            ending: EndScreen::default(),
            daily,
        });
        let board = session.scene.board();
        board.blanked.add(&session, |session, ()| session.paint());
        session.actions.connect(&session, Self::act);
        session
            .actions
            .set_enabled(SessionAction::CopyResult, is_kept);
        session.offer_other_save(false);
        visibility::connect_changed(&session, Self::follow_visibility);
        shell.preferences_changed.add(&session, |session, ()| {
            session.scene.follow(&session.shell.settings);
            session.refresh();
        });
        session.show_game();
        session
    }

    pub fn bindings(&self) -> Vec<Binding> {
        use SessionAction::{Pause, ReadCounters, ReadRow, Resume, Undo};
        let own = if self.is_kept {
            self.actions.bindings.clone()
        } else {
            self.actions
                .only(&[Pause, Resume, Undo, ReadCounters, ReadRow])
        };
        [own, self.zoom_bindings()].concat()
    }

    pub fn zoom_bindings(&self) -> Vec<Binding> {
        self.presenter.actions.bindings.clone()
    }

    /// The panel of counters, for the left frame.
    pub fn counters(&self) -> &gtk::Widget {
        self.presenter.ui.panel.upcast_ref()
    }

    /// Fills a game's left frame with what every game has. `chooser` is the control that says what
    /// is being played, and `new_game` the button that deals; the Daily tab has others in their places.
    pub fn furnish(
        &self,
        controls: &gtk::Box,
        chooser: &gtk::Widget,
        new_game: Option<&gtk::Widget>,
        notes: &gtk::Box,
    ) {
        controls.insert_child_after(self.counters(), Some(chooser));
        notes.append(self.ending.panel());
        if let Some(daily) = &self.daily {
            for replaced in [Some(chooser), new_game].into_iter().flatten() {
                replaced.set_visible(false);
            }
            controls.prepend(&daily.ui.heading);
            controls.insert_child_after(&daily.ui.copy, Some(self.counters()));
            daily.place_calendar(&self.shell.window, notes);
        }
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
        let coming = self.coming_category.borrow().clone();
        coming
            .filter(|_| !self.read(|game, _| game.has_begun()))
            .unwrap_or_else(|| self.read(|game, now| game.summary(now).category))
    }

    /// Until the game on the board is begun, the record and the records window are this category's.
    pub fn set_coming_category(self: &Rc<Self>, category: Option<String>) {
        if self.coming_category.replace(category.clone()) != category {
            self.fetch_record();
        }
    }

    /// Plays and saves an input, unless the game is paused.
    pub fn play(self: &Rc<Self>, input: Input<S>) {
        if !self.is_paused() {
            let played = self.slot.borrow_mut().apply(input);
            self.show(played);
            // Saving after the frame is drawn keeps the store's thread from competing with it.
            self.saving.run(self, idle(Duration::ZERO), |session, ()| {
                session.slot.borrow_mut().current.save();
            });
            self.follow_visibility();
        }
    }

    /// Records a pointer motion that changes nothing, if it is time for another.
    pub fn track(self: &Rc<Self>, motion: Input<S>) {
        if !self.is_paused() && self.current().wants_motion() {
            let played = self.slot.borrow_mut().apply(motion);
            if !played.events.is_empty() || played.has_ended {
                self.show(played);
            }
        }
    }

    /// Looks at the game in order to show or copy its layout, which makes it assisted unless it has ended.
    pub fn disclose<T>(self: &Rc<Self>, look: impl FnOnce(&S::Game) -> T) -> T {
        self.slot.borrow_mut().disclose();
        self.refresh();
        self.read(|game, _| look(game))
    }

    fn show(self: &Rc<Self>, played: Played<S::Game>) {
        if played.has_ended {
            input::mark_decisive();
        } else if !self.is_over() {
            self.clear_ending();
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
        actions.set_enabled(ReadRow, !paused);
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
            SessionAction::OtherSave => self.switch_to_other_save(),
            SessionAction::Undo => self.undo(),
            SessionAction::ReadCounters => self.read_counters(),
            SessionAction::ReadRow => self.read_row(),
            SessionAction::CopyResult => self.copy_result(),
            SessionAction::Watch => self.watch(self.recording(), None),
        }
    }

    /// Stops the clock until the player resumes.
    pub fn pause(self: &Rc<Self>) {
        self.is_interrupted.set(false);
        let played = self.slot.borrow_mut().current.pause();
        if let Some(played) = played {
            self.show(played);
        }
    }

    /// Stops the clock while the board is out of view. Practice goes on as soon as it is back.
    fn interrupt(self: &Rc<Self>) {
        self.pause();
        self.is_interrupted.set(!self.is_kept && self.is_paused());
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
            Visibility::Away => self.interrupt(),
            Visibility::Clear | Visibility::Covered => {}
        }
    }
}
