//! Deleting a game, a player's records, a player or a deck, and bringing them back from a snapshot.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::fault::{Fault, Result};
use super::player::{self, PlayerId};
use super::records::GameId;
use super::snapshots::{self, Reason, Snapshot};
use super::tables::{self, Table, quoted};
use super::worker::StoreWorker;
use super::{Pending, Store};

/// What a deletion takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game(GameId),
    /// Their finished games. Games in progress and puzzles stay.
    Records(PlayerId),
    Player(PlayerId),
    /// By its number at the time. Its games stay.
    Deck(i64),
}

impl Scope {
    /// The condition on the table of games.
    fn games(self) -> String {
        match self {
            Self::Game(id) => format!("id = {}", id.0),
            Self::Records(id) | Self::Player(id) => format!("player = {}", id.0),
            Self::Deck(_) => "false".into(),
        }
    }

    /// The condition on the table of players.
    pub(super) fn owner(self) -> String {
        match self {
            Self::Game(id) => format!("id IN (SELECT player FROM games WHERE id = {})", id.0),
            Self::Records(id) | Self::Player(id) => format!("id = {}", id.0),
            Self::Deck(_) => "false".into(),
        }
    }

    /// Every other table with its condition, which may refer to the tables after it.
    fn other_rows(self, db: &Connection) -> Result<Vec<(String, String)>> {
        let games = self.games();
        let losses = format!("game IN (SELECT id FROM games WHERE {games})");
        let mut rows = vec![("losses".to_owned(), losses)];
        match self {
            Self::Game(_) => {}
            Self::Deck(number) => {
                // Its number may have changed by the time it is brought back, but not its ID.
                let quote = "SELECT 'deck = ' || quote(id) FROM decks WHERE number = ?";
                let condition: String = db.query_row(quote, [number], |row| row.get(0))?;
                for table in ["deck_pairs", "deck_files", "missed_pairs"] {
                    rows.push((table.into(), condition.clone()));
                }
            }
            Self::Records(_) => rows.push(("missed_pairs".into(), games)),
            Self::Player(_) => {
                let pieces = format!("game IN (SELECT id FROM saves WHERE {games})");
                rows.push(("pieces".into(), pieces));
                for table in Table::with_player(db)? {
                    if table.name != "games" {
                        rows.push((table.name, games.clone()));
                    }
                }
            }
        }
        Ok(rows)
    }

    fn delete(self, db: &Connection) -> Result<()> {
        for (table, condition) in self.other_rows(db)? {
            db.execute_batch(&format!("DELETE FROM {} WHERE {condition}", quoted(&table)))?;
        }
        let games = self.games();
        db.execute_batch(&format!(
            "DELETE FROM recordings WHERE number IN (SELECT number FROM games WHERE {games});
            DELETE FROM games WHERE {games}"
        ))?;
        if let Self::Player(id) = self {
            db.execute("DELETE FROM players WHERE id = ?", [id])?;
        }
        if let Self::Deck(number) = self {
            let mark = "UPDATE decks SET deleted = 1, path = NULL, folder = NULL WHERE number = ?";
            db.execute(mark, [number])?;
        }
        Ok(())
    }

    /// Adds whatever of this `to` lacks, and takes nothing away.
    pub(super) fn copy(self, from: &Connection, to: &Connection) -> Result<()> {
        if let Self::Deck(number) = self {
            let quote = "SELECT 'id = ' || quote(id) FROM decks WHERE number = ?";
            let deck: String = from.query_row(quote, [number], |row| row.get(0))?;
            to.execute_batch(&format!("DELETE FROM decks WHERE deleted AND {deck}"))?;
            Table::named(to, "decks")?.copy(from, to, &deck)?;
        }
        Table::named(to, "players")?.copy(from, to, &self.owner())?;
        tables::copy_games(from, to, &self.games())?;
        for (table, condition) in self.other_rows(from)? {
            Table::named(from, &table)?.copy(from, to, &condition)?;
        }
        player::join_namesakes(to)
    }
}

impl Store {
    /// Deletes a finished game, and says whether that worked.
    pub fn delete(&self, id: GameId) -> Pending<bool> {
        self.ask(move |worker| worker.delete(Scope::Game(id)))
    }

    /// Deletes the player's finished games, and says whether that worked.
    pub fn delete_all(&self) -> Pending<bool> {
        self.ask(|worker| worker.delete(Scope::Records(worker.player())))
    }

    /// With all that is theirs. If they were playing, the first player takes over.
    pub fn remove_player(&self, id: PlayerId) -> Pending<bool> {
        self.ask(move |worker| {
            let is_done = worker.delete(Scope::Player(id));
            if is_done && worker.player() == id {
                worker.current_player = Default::default();
            }
            is_done
        })
    }

    /// With everyone's progress in it. Its games stay in the records.
    pub fn delete_deck(&self, id: &str) -> Pending<bool> {
        let id = id.to_owned();
        self.ask(move |worker| {
            let query = "SELECT number FROM decks WHERE id = ?";
            let number =
                worker.read(|db| Ok(db.query_row(query, [&id], |row| row.get(0)).optional()?));
            number.is_some_and(|number| worker.delete(Scope::Deck(number)))
        })
    }

    /// Takes back this run's latest deletion. `None` if there is none, or whether that worked.
    pub fn undo_deletion(&self) -> Pending<Option<bool>> {
        self.ask(|worker| {
            let latest = worker.deletions.last()?.clone();
            Some(worker.bring_back(&latest))
        })
    }

    /// Takes back the deletion that followed a snapshot. Games played since then stay.
    pub fn bring_back(&self, snapshot: Snapshot) -> Pending<bool> {
        self.ask(move |worker| worker.bring_back(&snapshot))
    }
}

impl StoreWorker {
    /// Nothing on the disk is deleted unless a snapshot holds it.
    fn delete(&mut self, scope: Scope) -> bool {
        if self.folder().is_none() {
            return self.change(|db| scope.delete(db));
        }
        if !self.flush() {
            return false;
        }
        let Some(snapshot) = self.take_snapshot(Reason::Deletion(scope)) else {
            return false;
        };
        let is_done = self.change(|db| scope.delete(db));
        if is_done {
            self.forget_filed_games();
            self.deletions.push(snapshot);
        } else {
            snapshot.mark_undone();
        }
        is_done
    }

    fn bring_back(&mut self, snapshot: &Snapshot) -> bool {
        let Reason::Deletion(scope) = snapshot.reason else {
            return false;
        };
        let Some(folder) = self.folder().map(Path::to_owned) else {
            return false;
        };
        let loaded = snapshots::load(&folder, snapshot, &mut |notice| self.report(notice));
        let is_done = loaded
            .as_ref()
            .is_ok_and(|old| self.change(|db| scope.copy(&old.db, db)));
        if is_done {
            snapshot.mark_undone();
        }
        if is_done || matches!(loaded, Err(Fault::Damaged | Fault::Foreign)) {
            self.deletions.retain(|other| other != snapshot);
        }
        is_done
    }
}
