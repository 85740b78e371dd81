//! Connections to any SQLite file, and checks of what they hold.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::fault::{Fault, Result};
use super::files;
use super::migrations::{self, APPLICATION, VERSION};

/// How long work that the player has asked for waits for a lock.
pub const PATIENCE: Duration = Duration::from_secs(2);
const SMALLEST_PAGE: u64 = 512;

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
    connect_without_locks(file, "ro")
}

pub fn connect_without_locks(file: &Path, mode: &str) -> Result<Connection> {
    let system = if cfg!(windows) { "win32" } else { "unix" };
    let db = connect(file, &format!("mode={mode}&vfs={system}-none"))?;
    // A write-ahead log then needs no shared memory.
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(db)
}

/// Says whether there is a file to open. It comes first, since SQLite takes a tiny file for a new
/// one, deletes the log of an empty one, and puts files beside any other.
pub fn probe(file: &Path) -> Result<bool> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let length = match fs::metadata(file) {
        Ok(found) if found.is_file() => found.len(),
        Ok(_) => return Err(Fault::Denied),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => 0,
        Err(error) => return Err(error.into()),
    };
    match length {
        0 if !files::has_wal(file) => return Ok(false),
        ..SMALLEST_PAGE => return Err(Fault::Foreign),
        _ => {}
    }
    let db = connect_alone(file)?;
    let mark = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    match (mark("user_version"), mark("application_id")) {
        (Err(error), _) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(Fault::Foreign)
        }
        (Ok(version), Ok(id)) if version > VERSION as i64 && id == i64::from(APPLICATION) => {
            Err(Fault::Newer)
        }
        // Anything else may be a write that is under way.
        _ => Ok(true),
    }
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
