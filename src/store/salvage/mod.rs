//! A new store from what SQL can still read of a damaged one, filled up from the latest snapshot.

mod source;

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::fault::{Fault, Result};
use super::files::{self, FolderLock};
use super::scratch::Scratch;
use super::sqlite::{self, PATIENCE};
use super::tables::Table;
use super::{Notice, database, identity, migrations, snapshots};
use source::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Salvaged {
    /// Finished games.
    pub kept: u32,
    pub original: PathBuf,
}

/// `None` if the store proves sound, as it does when another process has been quicker.
pub fn repair(folder: &Path, report: &mut dyn FnMut(Notice)) -> Result<Option<Salvaged>> {
    let _lock = FolderLock::to_replace(folder, PATIENCE)?;
    let file = files::file_in(folder);
    match database::open_as_found(&file).and_then(|db| db.as_ref().map_or(Ok(()), sqlite::check)) {
        Err(Fault::Damaged | Fault::Foreign | Fault::Bug(_)) => {}
        verdict => return verdict.map(|()| None),
    }
    let snapshot = latest_snapshot(folder, report)?;
    let mut new = Scratch::in_folder(folder)?;
    rebuild(&file, snapshot.as_ref().map(|it| &it.db), &mut new.db)?;
    let kept = sqlite::count_games(&new.db)?;
    let original = new.replace_store(&file, "damaged")?;
    Ok(original.map(|original| Salvaged { kept, original }))
}

fn latest_snapshot(folder: &Path, report: &mut dyn FnMut(Notice)) -> Result<Option<Scratch>> {
    for snapshot in snapshots::list(folder) {
        match snapshots::load(folder, &snapshot, report) {
            Ok(loaded) => return Ok(Some(loaded)),
            // Better to wait for room than to do without it.
            Err(Fault::Full) => return Err(Fault::Full),
            Err(_) => {}
        }
    }
    Ok(None)
}

/// Fills a blank database.
fn rebuild(file: &Path, snapshot: Option<&Connection>, db: &mut Connection) -> Result<()> {
    let source = Source::open(file, snapshot);
    migrations::migrate_to(db, source.version())?;

    let transaction = db.transaction()?;
    let tables = Table::all(&transaction)?;
    // The first player, whom a migration adds, would keep the real row out.
    if tables.iter().any(|table| table.name == "players") {
        transaction.execute_batch("DELETE FROM players")?;
    }
    let mut whole = Vec::new();
    for table in tables {
        if source.copy(&table, &transaction)? {
            whole.push(table.name);
        }
    }
    transaction.commit()?;
    migrations::migrate(db)?;

    let transaction = db.transaction()?;
    if let Some(snapshot) = snapshot
        && is_same_store(snapshot, &transaction)?
    {
        for table in Table::all(&transaction)? {
            // An older state of a game in progress would undo moves whose result has been seen.
            if table.name != "pieces" && !whole.contains(&table.name) {
                fill_up(&table, &source, snapshot, &transaction)?;
            }
        }
    }
    transaction.execute_batch("DELETE FROM saves WHERE id NOT IN (SELECT game FROM pieces)")?;
    identity::adopt_orphans(&transaction)?;
    identity::join_namesakes(&transaction)?;
    Ok(transaction.commit()?)
}

/// A store that was put in by hand has other games under the same numbers.
fn is_same_store(snapshot: &Connection, db: &Connection) -> Result<bool> {
    let mut compare = db.prepare("SELECT total(iif(id = ?, 1, -1)) FROM games WHERE number = ?")?;
    let mut query = snapshot.prepare("SELECT id, number FROM games")?;
    let mut agreement = 0.0;
    for game in query
        .query_map([], |row| <(i64, i64)>::try_from(row))?
        .flatten()
    {
        agreement += compare.query_row(game, |row| row.get::<_, f64>(0))?;
    }
    Ok(agreement >= 0.0)
}

/// Adds the snapshot's rows, but for those that have been deleted since.
fn fill_up(table: &Table, source: &Source, snapshot: &Connection, db: &Connection) -> Result<()> {
    let select = format!("SELECT {} FROM {}", table.column_list(), table.sql_name());
    let mut query = snapshot.prepare(&select)?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        if !source.surely_lacks(table, row) {
            table.insert(db, row)?;
        }
    }
    Ok(())
}
