//! Connections to any SQLite file, and checks of what they hold.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::fault::{Fault, Result};
use super::{files, migrations};

/// How long work that the player has asked for waits for a lock.
pub const PATIENCE: Duration = Duration::from_secs(2);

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
    if !files::has_wal(file) {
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
