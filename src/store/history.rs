//! Looking through the finished games.

use std::path::Path;

use rusqlite::Connection;

use super::database;
use super::fault::Result;
use super::player::PlayerId;
use super::records::{self, Record};
use super::{Pending, Store};
use crate::base::game::Kind;

impl Store {
    /// The categories of one kind that hold a game.
    pub fn categories(&self, kind: Kind) -> Pending<Vec<String>> {
        self.ask(move |worker| worker.read_own(|db, player| categories(db, player, kind)))
    }

    /// One category's games, the oldest first.
    pub fn history(&self, kind: Kind, category: &str) -> Pending<Vec<Record>> {
        let category = category.to_owned();
        self.ask(move |worker| worker.read_own(|db, player| history(db, player, kind, &category)))
    }

    /// The player's finished games, the oldest first, or `None` if the store cannot be read.
    pub fn all_records(&self) -> Pending<Option<Vec<Record>>> {
        self.ask(|worker| worker.read_own(|db, player| all(db, Some(player)).map(Some)))
    }
}

/// Every player's finished games in a folder's store, which is neither made nor changed.
pub fn read_records(folder: &Path) -> Result<Vec<Record>> {
    match database::open_to_read(folder)? {
        Some(db) => all(&db, None),
        None => Ok(Vec::new()),
    }
}

fn all(db: &Connection, player: Option<PlayerId>) -> Result<Vec<Record>> {
    let mut query = db.prepare(&format!(
        "{} WHERE player = ifnull(?, player) ORDER BY ended_at, number",
        records::select()
    ))?;
    records::readable(query.query([player])?, records::from_row).collect()
}

/// Reads from the index alone, and no column whose value is known: there may be 100,000 rows.
fn history(db: &Connection, player: PlayerId, kind: Kind, category: &str) -> Result<Vec<Record>> {
    let mut query = db.prepare(&format!(
        "SELECT {} FROM games WHERE player = ? AND kind = ? AND category = ? ORDER BY number",
        records::COLUMNS
    ))?;
    let record = |row: &rusqlite::Row<'_>| records::from_row_in(player, kind, category.into(), row);
    records::readable(query.query((player, kind.id(), category))?, record).collect()
}

/// Hops through the index from one category to the next, however many games each holds.
fn categories(db: &Connection, player: PlayerId, kind: Kind) -> Result<Vec<String>> {
    let mut next = db.prepare(
        "SELECT min(category) FROM games WHERE player = ? AND kind = ? AND category > ?",
    )?;
    let mut found: Vec<String> = Vec::new();
    loop {
        let last = found.last().map_or("", String::as_str);
        let mut rows = records::readable(next.query((player, kind.id(), last))?, |row| row.get(0));
        match rows.next().transpose()? {
            Some(category) => found.push(category),
            None => return Ok(found),
        }
    }
}
