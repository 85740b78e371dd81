//! The course, answers to puzzles, timed runs, and why games were lost.

use jiff::Timestamp;
use rusqlite::params;
use rusqlite::types::FromSqlError;

use super::records::{self, GameId};
use super::{Pending, Store};
use crate::base::game::Kind;

/// The first answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub at: Timestamp,
    pub fingerprint: i64,
    pub theme: String,
    /// The puzzle's.
    pub rating: u16,
    pub is_solved: bool,
    pub is_rated: bool,
    /// The position, if it was not solved and so has to come back.
    pub picture: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostGame {
    pub id: GameId,
    /// `None` until the game has been looked at.
    pub cause: Option<String>,
    /// Its position is still to be solved as a puzzle.
    pub is_due: bool,
}

impl Store {
    /// The oldest first.
    pub fn attempts(&self) -> Pending<Vec<Attempt>> {
        self.ask(|worker| {
            worker.read_own(|db, player| {
                let mut query = db.prepare(
                    "SELECT answered_at, fingerprint, theme, rating, solved, rated, picture
                    FROM attempts WHERE player = ? ORDER BY number",
                )?;
                let attempts = records::readable(query.query([player])?, |row| {
                    let (at, fingerprint, theme, rating, is_solved, is_rated, picture) =
                        row.try_into()?;
                    Ok(Attempt {
                        at: Timestamp::from_millisecond(at)
                            .map_err(|_| FromSqlError::InvalidType)?,
                        fingerprint,
                        theme,
                        rating,
                        is_solved,
                        is_rated,
                        picture,
                    })
                });
                attempts.collect()
            })
        })
    }

    pub fn add_attempt(&self, attempt: Attempt) {
        self.keep(move |db, player| {
            let row = params![
                player,
                attempt.at.as_millisecond(),
                attempt.fingerprint,
                attempt.theme,
                attempt.rating,
                attempt.is_solved,
                attempt.is_rated,
                attempt.picture,
            ];
            let insert = "INSERT INTO attempts
                (player, answered_at, fingerprint, theme, rating, solved, rated, picture)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
            Ok(db.execute(insert, row).map(drop)?)
        });
    }

    /// The names of the course's exercises that are done, the latest last.
    pub fn exercises_done(&self) -> Pending<Vec<String>> {
        self.ask(|worker| {
            worker.read_own(|db, player| {
                let mut query =
                    db.prepare("SELECT name FROM exercises WHERE player = ? ORDER BY number")?;
                records::readable(query.query([player])?, |row| row.get(0)).collect()
            })
        })
    }

    pub fn add_exercise(&self, done: Timestamp, name: String) {
        self.keep(move |db, player| {
            let row = (player, &name, done.as_millisecond());
            let insert = "REPLACE INTO exercises (player, name, done_at) VALUES (?, ?, ?)";
            Ok(db.execute(insert, row).map(drop)?)
        });
    }

    /// The most puzzles solved in one run.
    pub fn best_run(&self) -> Pending<Option<u32>> {
        self.ask(|worker| {
            worker.read_own(|db, player| {
                let mut query =
                    db.prepare("SELECT solved FROM runs WHERE player = ? ORDER BY solved DESC")?;
                let mut scores = records::readable(query.query([player])?, |row| row.get(0));
                scores.next().transpose()
            })
        })
    }

    pub fn add_run(&self, ended: Timestamp, solved: u32) {
        self.keep(move |db, player| {
            let row = (player, ended.as_millisecond(), solved);
            let insert = "INSERT INTO runs (player, ended_at, solved) VALUES (?, ?, ?)";
            Ok(db.execute(insert, row).map(drop)?)
        });
    }

    /// The newest first.
    pub fn lost_games(&self, kind: Kind) -> Pending<Vec<LostGame>> {
        self.ask(move |worker| {
            worker.read_own(|db, player| {
                let mut query = db.prepare(
                    "SELECT id, cause, coalesce(due, 0) FROM games
                    LEFT JOIN losses ON game = id AND losses.ended_at = games.ended_at
                    WHERE player = ? AND kind = ? AND outcome = 'lost' ORDER BY number DESC",
                )?;
                let games = records::readable(query.query((player, kind.id()))?, |row| {
                    let (id, cause, is_due) = row.try_into()?;
                    Ok(LostGame { id, cause, is_due })
                });
                games.collect()
            })
        })
    }

    pub fn explain_losses(&self, games: Vec<LostGame>) {
        self.keep(move |db, _| {
            let mut insert = db.prepare(
                "REPLACE INTO losses (game, ended_at, cause, due)
                    SELECT id, ended_at, ?, ? FROM games WHERE id = ?",
            )?;
            for game in games.iter().filter(|game| game.cause.is_some()) {
                insert.execute(params![game.cause, game.is_due, game.id])?;
            }
            Ok(())
        });
    }

    /// The game's position is no longer due.
    pub fn settle_loss(&self, id: GameId) {
        self.keep(move |db, _| {
            let update = "UPDATE losses SET due = 0 WHERE game = ?";
            Ok(db.execute(update, [id]).map(drop)?)
        });
    }
}
