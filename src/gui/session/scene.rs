//! A board that shows a game. Play and replays draw through the same scene.

use std::cell::RefCell;
use std::rc::Rc;

use super::viewer::Viewer;
use crate::base::game::{Game, Millis};
use crate::base::grid::Pos;
use crate::gui::board::{Board, Look};
use crate::i18n::tr;

pub trait Scene: Sized + 'static {
    type Game: Game;
    type Look: Look;

    fn new() -> Rc<Self>;

    fn board(&self) -> &Board<Self::Look>;

    /// Another game is about to be shown.
    fn prepare(self: &Rc<Self>, _setup: &<Self::Game as Game>::Setup) {}

    /// Called while the model is borrowed: it must touch no widget.
    fn look(&self, game: &Self::Game, at: Pos) -> Self::Look;

    /// The game's counters but for the record, each as `Caption: value`.
    fn counters(game: &Self::Game, now: Millis) -> Vec<String>;

    /// Adds what the game has to say about a replay to its viewer.
    fn review(_viewer: &Rc<Viewer<Self>>) {}
}

/// Brings the cells in view up to date with the game in a model.
pub fn paint<S: Scene, M>(scene: &S, model: &RefCell<M>, game: impl Fn(&M) -> &S::Game) {
    let looks = {
        let model = model.borrow();
        let game = game(&model);
        let in_view: Vec<Pos> = scene.board().in_view().collect();
        // While one game replaces another, the board may for a moment have the other's size.
        if in_view.last().is_some_and(|&at| !game.size().contains(at)) {
            return;
        }
        in_view.into_iter().map(|at| scene.look(game, at)).collect()
    };
    scene.board().show(looks);
}

pub fn time_counter(game: &impl Game, now: Millis) -> String {
    tr!(
        "Time: {seconds}",
        seconds = game.elapsed(now).unwrap_or(0) / 1000
    )
}
