//! How a game looks on a board.

use std::rc::Rc;

use crate::base::game::{Game, Millis, Outcome};
use crate::base::grid::Pos;
use crate::gui::board::{Board, Look};
use crate::gui::kit::counters::Counter;
use crate::i18n::{self, tr};
use crate::store::Store;
use crate::store::settings::Settings;

pub trait Scene: Sized + 'static {
    type Game: Game;
    type Look: Look;

    fn new() -> Rc<Self>;

    fn board(&self) -> &Board<Self::Look>;

    /// Another game is about to be shown.
    fn prepare(self: &Rc<Self>, _setup: &<Self::Game as Game>::Setup) {}

    /// Called while the game is borrowed: it must touch no widget.
    fn look(&self, game: &Self::Game, at: Pos) -> Self::Look;

    /// The game's counters, but for the record.
    fn counters(game: &Self::Game, now: Millis) -> Vec<Counter>;

    /// What is read out after the counters. Like [`Self::look`], it must touch no widget.
    fn remarks(&self, _game: &Self::Game) -> Vec<String> {
        Vec::new()
    }

    /// Called once, before any game is shown. A deck's pictures are in the store.
    fn set_store(&self, _store: &Store) {}

    /// Takes up the preferences that change its look.
    fn follow(&self, _settings: &Settings) {}
}

/// Whole seconds, and after a win the time that the records keep.
pub fn time_counter(game: &impl Game, now: Millis) -> Counter {
    let time = game.elapsed(now).unwrap_or(0);
    match game.outcome() {
        Some(Outcome::Won) => Counter::time(tr!("Time"), i18n::seconds(time)),
        _ => Counter::time(tr!("Time"), time / 1000),
    }
}
