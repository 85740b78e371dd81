//! The recordings of a player's latest games.

use std::path::Path;

use rusqlite::Connection;

use super::fault::Result;
use super::player::PlayerId;
use super::records::{self, GameId};
use super::{Pending, Store, database, transcript};
use crate::base::game::{Game, Kind, Recording};

impl Store {
    /// The newest first.
    pub fn latest_games(&self, kind: Kind, most: u32) -> Pending<Vec<GameId>> {
        self.ask(move |worker| worker.read_own(|db, player| latest(db, player, kind, most)))
    }
}

/// From a folder's store, which is neither made nor changed. Damaged ones are left out.
pub fn read_latest<G: Game>(
    folder: &Path,
    player: PlayerId,
    most: u32,
) -> Result<Vec<Recording<G>>> {
    let Some(db) = database::open_to_read(folder)? else {
        return Ok(Vec::new());
    };
    let mut recordings = Vec::new();
    for id in latest(&db, player, G::KIND, most)? {
        recordings.extend(records::transcript(&db, id)?.and_then(|text| transcript::read(&text)));
    }
    Ok(recordings)
}

/// The newest first, by when they were played and not when they were imported.
fn latest(db: &Connection, player: PlayerId, kind: Kind, most: u32) -> Result<Vec<GameId>> {
    let mut query = db.prepare(
        "SELECT id FROM games WHERE player = ? AND kind = ?
        ORDER BY ended_at DESC, number DESC LIMIT ?",
    )?;
    records::readable(query.query((player, kind.id(), most))?, |row| row.get(0)).collect()
}
