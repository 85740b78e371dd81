//! The game on a board, and the one that it replaced, which Undo can still bring back.

use super::playthrough::{Played, Playthrough};
use crate::base::game::Game;

pub struct Slot<G: Game> {
    pub current: Playthrough<G>,
    /// Paused and still saved, until the player moves in the current one.
    replaced: Option<Playthrough<G>>,
    /// The current game only fills the board: nobody has asked for it.
    is_stand_in: bool,
}

impl<G: Game> Slot<G> {
    pub fn new(stand_in: Playthrough<G>) -> Self {
        Self {
            current: stand_in,
            replaced: None,
            is_stand_in: true,
        }
    }

    /// Takes a game from the store, and says whether it is now the current one. `today` is the
    /// day whose game is never abandoned, here and below.
    pub fn take_up(&mut self, saved: Playthrough<G>, today: i32) -> bool {
        match (self.is_stand_in, self.current.game.has_begun()) {
            (true, false) => {
                std::mem::replace(&mut self.current, saved).discard();
                return true;
            }
            // It stays in the store for another time.
            (true, true) => {}
            (false, _) if self.replaced.is_some() => {}
            (false, _) => {
                self.replaced = Some(saved);
                self.settle(today);
            }
        }
        false
    }

    pub fn replace(&mut self, new: Playthrough<G>, today: i32) {
        let mut old = std::mem::replace(&mut self.current, new);
        self.is_stand_in = false;
        old.pause();
        if !old.is_under_way() {
            old.discard();
        } else if self.replaced.is_none() {
            self.replaced = Some(old);
        } else if !old.is_daily_of(today) {
            // It came of the same slip, and nobody has moved in it.
            old.discard();
        }
        self.settle(today);
    }

    pub fn replaced(&self) -> Option<&Playthrough<G>> {
        self.replaced.as_ref()
    }

    /// Says whether there was a game to bring back. It comes back paused.
    pub fn bring_back(&mut self, today: i32) -> bool {
        let Some(old) = self.replaced.take() else {
            return false;
        };
        let mut new = std::mem::replace(&mut self.current, old);
        if new.pause().is_none() || !new.is_daily_of(today) {
            new.discard();
        }
        true
    }

    pub fn play(&mut self, input: G::Input, today: impl FnOnce() -> i32) -> Played<G> {
        let played = self.current.play(input);
        if self.replaced.is_some() {
            self.settle(today());
        }
        played
    }

    /// Lets the replaced game go, if the player has moved in the current one.
    fn settle(&mut self, today: i32) {
        if self.current.game.has_been_played() {
            self.let_go(today);
        }
    }

    pub fn let_go(&mut self, today: i32) {
        if let Some(old) = self.replaced.take().filter(|old| !old.is_daily_of(today)) {
            old.abandon();
        }
    }
}
