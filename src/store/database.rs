//! Opening the store, whatever version it has and whatever a crash has left of it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, MAIN_DB, TransactionBehavior};

use super::fault::{Fault, Result};
use super::files::{self, file_in};
use super::logs;
use super::migrations::{self, VERSION};
use super::sqlite::{check, connect, connect_alone, connect_unlocked, copy_pages, probe};

/// Opens the store to write, making or migrating it if need be. With `inspect`, and before any
/// migration, the whole file is checked first, so that a damaged one is kept as it was found.
pub fn open(file: &Path, patience: Duration, inspect: bool) -> Result<Connection> {
    probe(file)?;
    logs::set_strays_aside(file)?;
    let mut db = connect(file, "mode=rwc")?;
    db.busy_timeout(patience)?;
    let has_wal = logs::expects_wal(file);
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
        db.pragma_update(None, "locking_mode", "NORMAL")?;
        files::remove_wal_index(file);
    }
    // A deleted game leaves no trace in the file.
    db.pragma_update(None, "secure_delete", true)?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    migrations::migrate(&mut db)?;
    Ok(db)
}

/// The file in whatever version it has, or `None` if there is no store. Nothing is put beside it.
pub fn open_as_found(file: &Path) -> Result<Option<Connection>> {
    if !probe(file)? {
        return Ok(None);
    }
    let db = if !logs::strays(file).is_empty() {
        connect_alone(file)?
    } else if logs::expects_wal(file) {
        connect_unlocked(file)?
    } else {
        // Where it may write, SQLite undoes what a crash left half done.
        connect(file, "mode=rw")?
    };
    migrations::version(&db)?;
    Ok(Some(db))
}

/// A backup or a snapshot, in whatever version it has. No lock is asked for, since some file
/// systems, such as the document portal's, refuse them.
pub fn open_copy(file: &Path) -> Result<Connection> {
    let db = if !probe(file)? {
        None
    } else if logs::is_mid_write(file) || files::has_wal(file) {
        // It was copied by hand, with what a crash had left beside it.
        open_as_found(file)?
    } else {
        Some(connect_alone(file)?)
    };
    match db {
        Some(db) if migrations::version(&db)? > 0 => Ok(db),
        _ => Err(Fault::Foreign),
    }
}

/// A folder's store in today's schema, or `None` if it has none.
pub fn open_to_read(folder: &Path) -> Result<Option<Connection>> {
    open_past_lock(&file_in(folder))?
        .map(up_to_date)
        .transpose()
}

/// [`open_as_found`] for reading, even while another program holds a lock.
pub fn open_past_lock(file: &Path) -> Result<Option<Connection>> {
    match open_as_found(file) {
        Err(Fault::Busy) if !logs::is_mid_write(file) => connect_unlocked(file).map(Some),
        db => db,
    }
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

/// Whether checking all of the file is too slow to do at each start.
pub fn is_large(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| file.len() > 8 << 20)
}
