//! The pattern that costs a player most time, and the moments at which it did.
//!
//! All this waits for the store and the solver, so it belongs on a worker thread.

use std::cmp::Reverse;

use crate::base::game::{Kind, Millis};
use crate::games::mines::rules::Minesweeper;
use crate::games::mines::solver::{Control, Cost, MoveKind, Pace, TimedMove, timed_moves};
use crate::games::mines::trainer::{Puzzle, Recent};
use crate::store::{GameId, Store};

/// The trend compares so many of the latest games with those before them.
pub const LATELY: usize = 10;
/// Each has to be cut from its game before it is known whether it was drilled already.
const MOST_MOMENTS: usize = 30;

#[derive(Clone, Debug)]
pub struct Drill {
    pub cost: Cost,
    /// The cost in the earlier games and in the latest, if both have enough of the pattern.
    pub trend: Option<[Cost; 2]>,
    /// The slowest first.
    moments: Vec<(GameId, TimedMove)>,
}

impl Drill {
    /// From the player's latest games. `None` if they have too few moves of every pattern to tell,
    /// or if it is cancelled.
    pub fn read(store: &Store, control: &Control) -> Option<Self> {
        let mut games = Vec::new();
        for id in store.latest_games(Kind::Mines, Pace::LATEST_GAMES).wait() {
            if let Some(recording) = store.recording::<Minesweeper>(id).wait() {
                games.push((id, timed_moves(&recording, control).ok()?));
            }
        }
        let pace = |games: &[(GameId, Vec<TimedMove>)]| {
            let mut pace = Pace::default();
            for (_, moves) in games {
                pace.add(moves);
            }
            pace
        };
        let cost = pace(&games).slowest()?;
        let (latest, earlier) = games.split_at(LATELY.min(games.len()));
        let trend = pace(earlier)
            .cost(cost.pattern)
            .zip(pace(latest).cost(cost.pattern));
        let mut moments: Vec<(GameId, TimedMove)> = games
            .iter()
            .flat_map(|(id, moves)| moves.iter().map(|&mv| (*id, mv)))
            .filter(|(_, mv)| mv.kind == MoveKind::Pattern(cost.pattern))
            .collect();
        moments.sort_by_key(|(_, mv)| Reverse(mv.time));
        moments.truncate(MOST_MOMENTS);
        Some(Self {
            cost,
            trend: trend.map(Into::into),
            moments,
        })
    }

    /// The slowest moment that was not drilled lately, and the time that it took in its game.
    pub(super) fn next_puzzle(
        &self,
        store: &Store,
        recent: &Recent,
        control: &Control,
    ) -> Option<(Puzzle, Millis)> {
        self.moments.iter().find_map(|&(game, mv)| {
            let puzzle = Puzzle::at_move(&store.recording(game).wait()?, mv, control)?;
            (!recent.holds(&puzzle)).then_some((puzzle, mv.time))
        })
    }
}
