//! Best times, counts and streaks. They are worked out from the games, never stored.

use rusqlite::Connection;

use super::fault::Result;
use super::player::PlayerId;
use super::records::{self, GameId, Record};
use crate::base::game::{Kind, Millis, Origin, Outcome};

/// How the player has done in one category. Only `streak` takes notice of assisted games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub best: Option<Millis>,
    /// Whether the game that has just been finished set `best`.
    pub is_record: bool,
    pub played: u32,
    pub won: u32,
    /// Wins in a row, up to the latest game.
    pub streak: u32,
    pub best_streak: u32,
    pub assisted_played: u32,
    pub assisted_won: u32,
}

/// As much of a game as a standing needs.
struct Score {
    id: GameId,
    is_given: bool,
    is_imported: bool,
    outcome: Outcome,
    assisted: bool,
    time: Millis,
}

impl Standing {
    /// Over the stored games, less those in `unwritten`, which the caller adds.
    pub(super) fn read(
        db: &Connection,
        player: PlayerId,
        kind: Kind,
        category: &str,
        unwritten: &[Record],
        finished: Option<GameId>,
    ) -> Result<Self> {
        let mut query = db.prepare_cached(
            "SELECT id, origin = 'given', outcome, assisted, time_ms, origin = 'imported' FROM games
            WHERE player = ? AND kind = ? AND category = ? ORDER BY number",
        )?;
        let scores = records::readable(query.query((player, kind.id(), category))?, |row| {
            Ok(Score {
                id: row.get(0)?,
                is_given: row.get(1)?,
                outcome: row.get(2)?,
                assisted: row.get(3)?,
                time: row.get(4)?,
                is_imported: row.get(5)?,
            })
        });
        let mut standing = Self::default();
        for score in scores {
            let score = score?;
            if unwritten.iter().all(|record| record.id != score.id) {
                standing.count(&score, finished);
            }
        }
        Ok(standing)
    }

    /// Goes on with later games, oldest first.
    pub fn after(mut self, records: &[Record], finished: Option<GameId>) -> Self {
        for Record { id, summary, .. } in records {
            let score = Score {
                id: *id,
                is_given: summary.origin == Origin::Given,
                is_imported: summary.origin == Origin::Imported,
                outcome: summary.outcome,
                assisted: summary.assisted,
                time: summary.time,
            };
            self.count(&score, finished);
        }
        self
    }

    fn count(&mut self, score: &Score, finished: Option<GameId>) {
        let won = score.outcome == Outcome::Won;
        let assisted = score.assisted || score.is_given;
        if assisted {
            self.assisted_played += 1;
            self.assisted_won += u32::from(won);
        } else {
            self.played += 1;
            self.won += u32::from(won);
        }
        if won && !assisted {
            // An archive keeps its wins and drops its losses, so it has no say in streaks.
            self.streak += u32::from(!score.is_imported);
            self.best_streak = self.best_streak.max(self.streak);
            if self.best.is_none_or(|best| score.time < best) {
                self.best = Some(score.time);
                self.is_record = finished == Some(score.id);
            }
        } else if !score.is_given && !score.is_imported {
            self.streak = 0;
        }
    }
}
