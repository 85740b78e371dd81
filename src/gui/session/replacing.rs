//! Putting another game on the board: a new one, the saved one, the one before, or a replay's.

use std::rc::Rc;

use super::activity::Navigator;
use super::scene::Scene;
use super::viewer::Viewer;
use super::{Input, Session, Setup, Update};
use crate::base::game::{Game, Recording};
use crate::gui::kit::{dialogs, input};
use crate::i18n::tr;
use crate::play::playthrough::Playthrough;
use crate::store::{GameId, Resumed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    New,
    /// From the store.
    Saved,
    /// Undo has brought back the game that was replaced.
    BroughtBack,
}

impl<S: Scene> Session<S> {
    /// Starts another game. Undo brings back one that was under way, until the player moves.
    pub fn start(self: &Rc<Self>, setup: Setup<S>) {
        self.start_from(Recording::new(setup));
    }

    /// Starts a game that comes with its first move. That move is not the player's, so Undo still
    /// brings back the game before.
    pub fn start_with(self: &Rc<Self>, setup: Setup<S>, first: Input<S>) {
        self.start(setup);
        let played = self.slot.borrow_mut().current.record(first);
        self.slot.borrow_mut().current.save();
        self.show(played);
        self.follow_visibility();
    }

    /// Starts another game on the layout of this one, which `setup` must mark as known.
    pub fn start_copy(self: &Rc<Self>, setup: Setup<S>) {
        let copy = self.playthrough(Recording::new(setup));
        self.slot.borrow_mut().replace_with_copy(copy);
        input::mark_decisive();
        self.arrive(Arrival::New);
    }

    fn start_from(self: &Rc<Self>, recording: Recording<S::Game>) {
        self.replace(self.playthrough(recording), Arrival::New);
    }

    fn playthrough(&self, recording: Recording<S::Game>) -> Playthrough<S::Game> {
        Playthrough::new(recording, self.is_kept.then_some(&self.shell.store))
    }

    pub(super) fn replace(self: &Rc<Self>, new: Playthrough<S::Game>, arrival: Arrival) {
        self.slot.borrow_mut().replace(new);
        if !self.is_kept {
            self.slot.borrow_mut().let_go();
        }
        input::mark_decisive();
        self.arrive(arrival);
    }

    pub(super) fn take_up(self: &Rc<Self>, saved: Option<Resumed<S::Game>>) {
        let Some((autosave, recording)) = saved else {
            return;
        };
        let saved = Playthrough::saved(recording, autosave);
        let is_current = self.slot.borrow_mut().take_up(saved);
        self.look_for_other_save();
        if is_current {
            self.arrive(Arrival::Saved)
        } else {
            self.refresh()
        }
    }

    pub(super) fn undo(self: &Rc<Self>) {
        if self.bring_back() {
            self.scene
                .board()
                .announce(&tr!("The game before is back."));
        } else if let Some(undo) = self.read(|game, _| game.undo()) {
            self.play(undo);
        }
    }

    pub(super) fn bring_back(self: &Rc<Self>) -> bool {
        let is_back = self.slot.borrow_mut().bring_back();
        if is_back {
            input::mark_decisive();
            self.slot.borrow_mut().current.resume();
            self.arrive(Arrival::BroughtBack);
        }
        is_back
    }

    pub(super) fn arrive(self: &Rc<Self>, arrival: Arrival) {
        self.is_interrupted.set(false);
        self.clear_ending();
        if arrival != Arrival::Saved {
            self.fetching.cancel();
        }
        self.show_game();
        let last_cell = self.current().last_cell();
        if let Some(at) = last_cell {
            self.scene.board().reveal(at);
        }
        self.show_days();
        self.updates.emit(&Update::Replaced(arrival));
    }

    /// Saves the game on the board. One that it replaced can no longer be brought back.
    pub(super) fn close(self: &Rc<Self>) {
        self.pause();
        self.slot.borrow_mut().let_go();
    }

    /// Opens a replay, from which the player may play on here.
    pub fn watch(self: &Rc<Self>, recording: Recording<S::Game>, player: Option<&str>) {
        let viewer = self.viewer(recording, player);
        self.updates.emit(&Update::Watching(viewer.clone()));
        self.shell.open_replay(viewer);
    }

    /// A viewer that is yet to be opened.
    pub fn viewer(
        self: &Rc<Self>,
        recording: Recording<S::Game>,
        player: Option<&str>,
    ) -> Rc<Viewer<S>> {
        let viewer = Viewer::new(&self.shell, recording, player);
        viewer.taken_over.add(self, |session, so_far| {
            session.shell.navigate(Navigator::close_replay);
            session.start_from(Recording {
                setup: S::Game::as_given(&so_far.setup),
                inputs: so_far.inputs.clone(),
            });
            // The pause tells the records that the clock has not run all along.
            let played = session.slot.borrow_mut().current.record(S::Game::PAUSE);
            session.slot.borrow_mut().current.save();
            session.show(played);
        });
        viewer
    }

    pub(super) fn watch_stored(self: &Rc<Self>, id: GameId) {
        let stored = self.shell.store.recording(id);
        self.fetching
            .run(self, stored, |session, stored| match stored {
                Some(recording) => session.watch(recording, None),
                None => dialogs::error(
                    &session.shell.window,
                    &tr!("This cannot be opened"),
                    &tr!("The game's replay is damaged or has been deleted."),
                ),
            });
    }
}
