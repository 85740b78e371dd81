//! Deleting a game, a player's records, a player or a deck, and bringing them back from a snapshot.

use std::path::Path;

use rusqlite::OptionalExtension;

use super::fault::Fault;
use super::player::PlayerId;
use super::records::GameId;
use super::scope::Scope;
use super::snapshots::{self, Reason, Snapshot};
use super::worker::StoreWorker;
use super::{Pending, Store};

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
