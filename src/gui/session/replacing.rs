//! Putting another game on the board: a new one, the saved one, the one before, or a replay's.

use std::rc::Rc;

use super::scene::Scene;
use super::viewer::Viewer;
use super::{Session, Setup, Update};
use crate::base::game::{Game, Recording};
use crate::gui::kit::{dialogs, input};
use crate::i18n::tr;
use crate::play::daily::today;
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

    fn start_from(self: &Rc<Self>, recording: Recording<S::Game>) {
        let store = self.is_kept.then_some(&self.shell.store);
        self.replace(Playthrough::new(recording, store), Arrival::New);
    }

    pub(super) fn replace(self: &Rc<Self>, new: Playthrough<S::Game>, arrival: Arrival) {
        self.slot.borrow_mut().replace(new, today());
        if !self.is_kept {
            self.slot.borrow_mut().let_go(today());
        }
        input::mark_decisive();
        self.arrive(arrival);
    }

    pub(super) fn take_up(self: &Rc<Self>, saved: Option<Resumed<S::Game>>) {
        let Some((autosave, recording)) = saved else {
            return;
        };
        let saved = Playthrough::saved(recording, autosave);
        let is_current = self.slot.borrow_mut().take_up(saved, today());
        if is_current {
            self.arrive(Arrival::Saved)
        } else {
            self.refresh()
        }
    }

    pub(super) fn undo(self: &Rc<Self>) {
        let brought_back = self.slot.borrow_mut().bring_back(today());
        if brought_back {
            input::mark_decisive();
            self.slot.borrow_mut().current.resume();
            self.arrive(Arrival::BroughtBack);
            self.scene
                .board()
                .announce(&tr!("The game before is back."));
        } else if let Some(undo) = self.read(|game, _| game.undo()) {
            self.play(undo);
        }
    }

    fn arrive(self: &Rc<Self>, arrival: Arrival) {
        self.is_interrupted.set(false);
        self.dismiss_ending();
        if arrival != Arrival::Saved {
            self.fetching.cancel();
        }
        self.show_game();
        let last_cell = self.current().last_cell();
        if let Some(at) = last_cell {
            self.scene.board().reveal(at);
        }
        self.updates.emit(&Update::Replaced(arrival));
    }

    /// Saves the game on the board. One that it replaced can no longer be brought back.
    pub(super) fn close(self: &Rc<Self>) {
        self.pause();
        self.slot.borrow_mut().let_go(today());
    }

    /// Opens a replay, from which the player may play on here.
    pub fn watch(self: &Rc<Self>, recording: Recording<S::Game>, player: Option<&str>) {
        let viewer = self.viewer(recording, player);
        self.updates.emit(&Update::Watching(viewer.clone()));
        viewer.present(&self.shell.window);
    }

    /// A viewer that is yet to be presented.
    pub fn viewer(
        self: &Rc<Self>,
        recording: Recording<S::Game>,
        player: Option<&str>,
    ) -> Rc<Viewer<S>> {
        self.pause();
        self.dismiss_ending();
        let viewer = Viewer::new(&self.shell, recording, player);
        viewer.taken_over.add(self, |session, so_far| {
            session.shell.close_dialogs();
            session.start_from(Recording {
                setup: S::Game::as_given(&so_far.setup),
                inputs: so_far.inputs.clone(),
            });
            session.play(S::Game::PAUSE);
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
