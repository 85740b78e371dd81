//! Opening the file, and judging it.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};

pub use super::fault::{Fault, Result};
use super::files::{Header, file_in};
use super::logs;
use super::migrations::{self, VERSION};

/// How long work that the player has asked for waits for a lock.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Opens the store to write, making or migrating it if need be. With `inspect`, and before any
/// migration, the whole file is checked first, so that a damaged one is kept as it was found.
pub fn open(file: &Path, patience: Duration, inspect: bool) -> Result<Connection> {
    let header = Header::read(file)?;
    logs::set_strays_aside(file)?;
    let mut db = connect(file, "mode=rwc")?;
    db.busy_timeout(patience)?;
    let has_wal = header.is_some_and(|header| header.has_wal());
    if has_wal {
        // The log's index then stays out of shared memory, which a network folder lacks.
        db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    }
    if migrations::version(&db)? < VERSION || inspect {
        check(&db)?;
    }
    if db.is_readonly(MAIN_DB)? {
        return Err(Fault::Denied);
    }
    if has_wal {
        db.pragma_update(None, "journal_mode", "DELETE")?;
        logs::remove_wal_index(file);
    }
    // A deleted game leaves no trace for a salvage to bring back.
    db.pragma_update(None, "secure_delete", true)?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    migrations::migrate(&mut db)?;
    Ok(db)
}

/// The file in whatever version it has, or `None` if there is no store. Nothing is put beside it.
pub fn open_as_found(file: &Path) -> Result<Option<Connection>> {
    let Some(header) = Header::read(file)? else {
        return Ok(None);
    };
    let db = if !logs::strays(file).is_empty() {
        connect_alone(file)?
    } else if header.has_wal() {
        connect_unlocked(file)?
    } else {
        // Where it may write, SQLite undoes what a crash left half done.
        connect(file, "mode=rw")?
    };
    migrations::version(&db)?;
    Ok(Some(db))
}

/// A folder's store in today's schema, or `None` if it has none.
pub fn open_to_read(folder: &Path) -> Result<Option<Connection>> {
    let file = file_in(folder);
    let db = match open_as_found(&file) {
        Err(Fault::Busy) if !logs::is_mid_write(&file) => Some(connect_unlocked(&file)?),
        db => db?,
    };
    db.map(up_to_date).transpose()
}

/// The same data in today's schema. An older file is migrated in memory.
pub fn up_to_date(db: Connection) -> Result<Connection> {
    if migrations::version(&db)? == VERSION {
        return Ok(db);
    }
    let mut copy = Connection::open_in_memory()?;
    copy_pages(&db, &mut copy)?;
    migrations::migrate(&mut copy)?;
    Ok(copy)
}

pub fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Fault::Busy),
    }
}

pub fn open_in_memory(version: usize) -> Result<Connection> {
    let mut db = Connection::open_in_memory()?;
    migrations::migrate_to(&mut db, version)?;
    Ok(db)
}

/// Reads the file with no regard for locks or logs.
pub fn connect_alone(file: &Path) -> Result<Connection> {
    connect(file, "mode=ro&immutable=1")
}

/// Reads the file and its write-ahead log, if it has one, with no regard for locks.
pub fn connect_unlocked(file: &Path) -> Result<Connection> {
    if !logs::has_wal(file) {
        return connect_alone(file);
    }
    let system = if cfg!(windows) { "win32" } else { "unix" };
    let db = connect(file, &format!("mode=ro&vfs={system}-none"))?;
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(db)
}

pub fn connect(file: &Path, options: &str) -> Result<Connection> {
    let path = file.as_os_str().as_encoded_bytes().iter();
    let escaped: String = path.map(|byte| format!("%{byte:02x}")).collect();
    let uri = format!("file:{escaped}?{options}");
    let db = Connection::open_with_flags(uri, OpenFlags::default())?;
    // Closing would otherwise write to a file that has turned out damaged or newer.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(PATIENCE)?;
    Ok(db)
}

/// Whether checking all of the file is too slow to do at each start.
pub fn is_large(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| file.len() > 8 << 20)
}

/// Reads every page, and looks for every column that the file's version should have.
pub fn check(db: &Connection) -> Result<()> {
    let is_whole = || {
        let expected = open_in_memory(migrations::version(db)?)?;
        check_pages(db, "PRAGMA integrity_check(1)")?;
        Ok(columns(db)?.is_superset(&columns(&expected)?))
    };
    match is_whole() {
        Ok(true) => Ok(()),
        Ok(false) | Err(Fault::Bug(_)) => Err(Fault::Damaged),
        Err(fault) => Err(fault),
    }
}

/// Reads the finished games, without their recordings.
pub fn check_games(db: &Connection) -> Result<()> {
    check_pages(db, "PRAGMA quick_check(games)")
}

fn check_pages(db: &Connection, pragma: &str) -> Result<()> {
    let is_ok = db.query_row(pragma, [], |row| Ok(row.get_ref(0)? == "ok".into()))?;
    is_ok.then_some(()).ok_or(Fault::Damaged)
}

fn columns(db: &Connection) -> Result<HashSet<(String, String)>> {
    let mut query = db.prepare(
        "SELECT owner.name, part.name FROM sqlite_master owner, pragma_table_info(owner.name) part
        WHERE owner.type = 'table'",
    )?;
    let columns = query.query_and_then([], |row| Ok(row.try_into()?))?;
    columns.collect()
}

pub fn count_games(db: &Connection) -> Result<u32> {
    Ok(db.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?)
}
