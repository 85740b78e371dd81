//! Why the games in the records were lost. Each is looked at once, when first asked about.
//!
//! All this waits for the store and the solver, so it belongs on a worker thread.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::base::game::Kind;
use crate::games::mines::solver::{Control, Unsolved};
use crate::games::mines::trainer::{Loss, LossCause, Puzzle};
use crate::store::{GameId, LostGame, Store};

/// A reading looks at only some of the games, so that a long history answers soon.
const SMALLEST_BATCH: usize = 50;
/// Each reading lists all the games, so their number must not grow with the history.
const MOST_READINGS: usize = 20;
/// For a replay that is damaged, or too complex to judge.
const UNKNOWN: &str = "unknown";

/// The newest first.
pub struct Losses(Vec<LostGame>);

impl Losses {
    /// Fails only if it is cancelled.
    pub fn read(
        store: &Store,
        is_wanted: impl Fn(GameId) -> bool,
        control: &Control,
    ) -> Result<Self, Unsolved> {
        let mut games = store.lost_games(Kind::Mines).wait();
        let batch = games.len().div_ceil(MOST_READINGS).max(SMALLEST_BATCH);
        games.retain(|game| is_wanted(game.id));
        let mut unread: Vec<_> = games
            .iter_mut()
            .filter(|it| it.cause.is_none())
            .take(batch)
            .collect();
        // Each part is stored by itself, so cancelling loses little.
        for part in unread.chunks_mut(SMALLEST_BATCH) {
            for game in part.iter_mut() {
                let loss = loss(store, game.id, control)?;
                game.cause = Some(loss.as_ref().map_or(UNKNOWN, |it| it.cause().id()).into());
                game.is_due = loss.is_some_and(|it| it.had_better_move());
            }
            store.explain_losses(part.iter().map(|game| LostGame::clone(game)).collect());
        }
        Ok(Self(games))
    }

    /// How many games are left for later readings.
    pub fn unread(&self) -> usize {
        self.0.iter().filter(|game| game.cause.is_none()).count()
    }

    /// The commonest first.
    pub fn totals(&self) -> Vec<(LossCause, usize)> {
        let mut totals: HashMap<LossCause, usize> = HashMap::new();
        for cause in self
            .0
            .iter()
            .filter_map(|game| LossCause::from_id(game.cause.as_ref()?))
        {
            *totals.entry(cause).or_default() += 1;
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|&(cause, count)| (Reverse(count), cause.id()));
        totals
    }

    pub fn due(&self) -> usize {
        self.0.iter().filter(|game| game.is_due).count()
    }

    /// The position that is due after `last`. The newest follows the oldest.
    pub(super) fn next_puzzle(
        &self,
        last: Option<GameId>,
        store: &Store,
        control: &Control,
    ) -> Result<Option<(GameId, Puzzle)>, Unsolved> {
        let place = self.0.iter().position(|game| Some(game.id) == last);
        let (done, coming) = self.0.split_at(place.map_or(0, |place| place + 1));
        for game in coming.iter().chain(done).filter(|game| game.is_due) {
            if let Some(puzzle) = loss(store, game.id, control)?.and_then(|it| it.puzzle(control)) {
                return Ok(Some((game.id, puzzle)));
            }
        }
        Ok(None)
    }
}

fn loss(store: &Store, id: GameId, control: &Control) -> Result<Option<Loss>, Unsolved> {
    let recording = store.recording(id).wait();
    match recording.map(|recording| Loss::of(&recording, control)) {
        Some(Err(Unsolved::Cancelled)) => Err(Unsolved::Cancelled),
        loss => Ok(loss.and_then(Result::ok).flatten()),
    }
}
