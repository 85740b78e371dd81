//! The game on a board, and the one that it replaced, which Undo can still bring back.

use super::playthrough::{Played, Playthrough};
use crate::base::game::Game;

pub struct Slot<G: Game> {
    pub current: Playthrough<G>,
    /// Paused and still saved, until the player moves in the current one.
    replaced: Option<Playthrough<G>>,
    /// The current game has the layout of the replaced one, so it can give that away.
    is_copy: bool,
    /// The player has moved in the current game since it came on the board.
    has_moved: bool,
    /// The current game only fills the board: nobody has asked for it.
    is_stand_in: bool,
}

impl<G: Game> Slot<G> {
    pub fn new(stand_in: Playthrough<G>) -> Self {
        Self {
            current: stand_in,
            replaced: None,
            is_copy: false,
            has_moved: false,
            is_stand_in: true,
        }
    }

    /// Takes a game from the store, and says whether it is now the current one.
    pub fn take_up(&mut self, saved: Playthrough<G>) -> bool {
        if self.is_stand_in && !self.current.game.has_begun() {
            std::mem::replace(&mut self.current, saved).discard();
            return true;
        }
        // Otherwise it stays in the store for another time.
        if !self.is_stand_in && self.replaced.is_none() {
            self.replaced = Some(saved);
            if self.has_moved {
                self.let_go();
            }
        }
        false
    }

    pub fn replace(&mut self, new: Playthrough<G>) {
        let mut old = std::mem::replace(&mut self.current, new);
        self.is_copy = false;
        self.has_moved = false;
        self.is_stand_in = false;
        old.pause();
        if !old.is_under_way() {
            old.discard();
        } else if self.replaced.is_none() {
            self.replaced = Some(old);
        } else if !old.is_daily() {
            // The player has not moved in it, or there would be no replaced game.
            old.discard();
        }
    }

    /// Puts another saved game on the board. The one that was there stays in the store.
    pub fn switch_to(&mut self, saved: Playthrough<G>) {
        self.let_go();
        self.has_moved = false;
        std::mem::replace(&mut self.current, saved).pause();
    }

    /// Like [`Self::replace`], for a new game on the layout of the current one.
    pub fn replace_with_copy(&mut self, copy: Playthrough<G>) {
        let becomes_replaced = self.replaced.is_none() && self.current.is_under_way();
        let is_copy = self.is_copy || becomes_replaced;
        if !becomes_replaced {
            // It may stay in the store, where a move in the copy cannot reach it.
            self.current.disclose();
        }
        self.replace(copy);
        self.is_copy = is_copy;
    }

    pub fn replaced(&self) -> Option<&Playthrough<G>> {
        self.replaced.as_ref()
    }

    /// Says whether there was a game to bring back. It comes back paused.
    pub fn bring_back(&mut self) -> bool {
        let Some(old) = self.replaced.take() else {
            return false;
        };
        self.is_copy = false;
        let mut new = std::mem::replace(&mut self.current, old);
        new.pause();
        if !new.is_daily() {
            new.discard();
        }
        true
    }

    /// Records an input. The player's first move lets the replaced game go.
    pub fn apply(&mut self, input: G::Input) -> Played<G> {
        let is_timer = input == G::WAIT;
        let played = self.current.record(input);
        if !is_timer && !played.events.is_empty() && self.current.game.has_been_played() {
            self.has_moved = true;
            self.disclose_original();
            self.let_go();
        }
        played
    }

    /// The layout on the board is about to be shown or copied.
    pub fn disclose(&mut self) {
        self.current.disclose();
        self.disclose_original();
    }

    fn disclose_original(&mut self) {
        if let Some(original) = self.replaced.as_mut().filter(|_| self.is_copy) {
            original.disclose();
        }
    }

    /// Abandons the replaced game. A daily one stays in the store, whatever the date.
    pub fn let_go(&mut self) {
        self.is_copy = false;
        if let Some(old) = self.replaced.take().filter(|old| !old.is_daily()) {
            old.abandon();
        }
    }
}
