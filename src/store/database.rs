//! The file itself: opening it, judging it, and setting it aside.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior};

use super::migrations::{self, VERSION};

/// Why the file could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Denied,
    Damaged,
    Newer,
    Full,
    Busy,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            // Without a code, a value had the wrong type. `Unknown` is a missing table or column.
            None | Some(DatabaseCorrupt | NotADatabase | Unknown | ConstraintViolation) => {
                Self::Damaged
            }
            Some(DiskFull | SystemIoFailure | OutOfMemory | TooBig) => Self::Full,
            Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => Self::Busy,
            Some(_) => Self::Denied,
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Denied,
        }
    }
}

pub fn file_in(folder: &Path) -> PathBuf {
    folder.join("facedown.sqlite")
}

fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Changes when another file takes the store's name. Windows lets nobody move an open store.
pub fn identity(folder: &Path) -> Option<u64> {
    let metadata = fs::metadata(file_in(folder)).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    #[cfg(not(unix))]
    Some(metadata.is_file().into())
}

/// Keeps other processes from creating or moving the store until the result is dropped.
pub fn take_turn(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder.join("locks"))?;
    let file = File::create(folder.join("locks/store"))?;
    // A file system with no locks still serves one process well.
    let _ = file.lock();
    Ok(file)
}

/// Opens the store, making it if there is none.
pub fn open(folder: &Path) -> Result<Connection> {
    let file = file_in(folder);
    check_header(&file)?;
    let mut db = connect(
        &file,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
    )?;
    migrations::version(&db)?;
    if db.is_readonly(MAIN_DB)? {
        return Err(Fault::Denied);
    }
    db.pragma_update(None, "journal_mode", "WAL")?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    migrations::migrate(&mut db)?;
    Ok(db)
}

/// `None` if there is no store yet.
pub fn open_to_read(folder: &Path) -> Result<Option<Connection>> {
    let file = file_in(folder);
    if !check_header(&file)? {
        return Ok(None);
    }
    let db = connect(&file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if migrations::version(&db)? == VERSION {
        return Ok(Some(db));
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&db, &mut copy)?.step(-1)?;
    migrations::migrate(&mut copy)?;
    Ok(Some(copy))
}

pub fn open_in_memory() -> Result<Connection> {
    let mut db = Connection::open_in_memory()?;
    migrations::migrate(&mut db)?;
    Ok(db)
}

fn connect(file: &Path, flags: OpenFlags) -> Result<Connection> {
    let db = Connection::open_with_flags(file, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // Closing would otherwise write to a file that has turned out damaged or newer.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(db)
}

/// Judges the file before SQLite sees it, since SQLite takes a tiny file for a new one, deletes
/// the log of an empty one, and puts files beside any other. Says whether there is a store.
fn check_header(file: &Path) -> Result<bool> {
    let mut header = Vec::new();
    match File::open(file) {
        Ok(file) => drop(file.take(100).read_to_end(&mut header)?),
        Err(_) if file.try_exists().is_ok_and(|exists| !exists) => {}
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {}
        Err(error) => return Err(error.into()),
    }
    let has_log = || fs::metadata(beside(file, "-wal")).is_ok_and(|log| log.len() > 0);
    if header.is_empty() && !has_log() {
        return Ok(false);
    }
    if header.len() < 100 || !header.starts_with(b"SQLite format 3\0") {
        return Err(Fault::Damaged);
    }
    match u32::from_be_bytes([header[60], header[61], header[62], header[63]]) as usize {
        ..=VERSION => Ok(true),
        _ => Err(Fault::Newer),
    }
}

/// Moves the store and its log to a name that nothing has, and returns that name.
pub fn set_aside(folder: &Path) -> io::Result<PathBuf> {
    const PARTS: [&str; 4] = ["", "-wal", "-shm", "-journal"];
    let file = file_in(folder);
    let is_free = |name: &PathBuf| PARTS.iter().all(|part| !beside(name, part).exists());
    let new_name = (1..=u32::MAX)
        .map(|number| folder.join(format!("facedown-damaged-{number}.sqlite")))
        .find(is_free)
        .ok_or(io::ErrorKind::AlreadyExists)?;
    for part in PARTS {
        match fs::rename(beside(&file, part), beside(&new_name, part)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            other => other?,
        }
    }
    Ok(new_name)
}
