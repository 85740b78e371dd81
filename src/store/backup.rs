//! Copying the store to a file of the player's, and back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::Connection;

use super::database;
use super::fault::{self, Fault};
use super::files::{self, Draft, FolderLock};
use super::migrations::{self, VERSION};
use super::sqlite::{self, PATIENCE};
use super::{Pending, Store};

/// Why nothing was changed, and the file to blame.
#[derive(Debug)]
pub enum BackupError {
    Store(PathBuf, Fault),
    Backup(PathBuf, Fault),
    System(PathBuf, io::Error),
    NoPlainFile(PathBuf),
    IsTheStore(PathBuf),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Restored {
    pub games: u32,
    /// Where the earlier store is now, if there was one.
    pub replaced: Option<PathBuf>,
}

/// Writes a checked copy of a folder's store, and counts its games.
pub fn back_up(folder: &Path, backup: &Path) -> Result<u32, BackupError> {
    let store = files::file_in(folder);
    refuse_unfit(&store, backup)?;
    let system = |error| BackupError::System(backup.into(), error);
    let of_store = |fault| BackupError::Store(store.clone(), fault);
    if fs::metadata(backup).is_ok_and(|old| old.permissions().readonly()) {
        return Err(system(io::ErrorKind::PermissionDenied.into()));
    }
    let source = database::open_as_found(&store)
        .and_then(|db| db.map_or_else(|| sqlite::open_in_memory(VERSION), Ok))
        .map_err(of_store)?;
    let draft = Draft::of(backup).map_err(system)?;
    let games = copy(source, &draft).map_err(|fault| match fault {
        Fault::Full => BackupError::Backup(backup.into(), fault),
        _ => of_store(fault),
    })?;
    draft.commit().map_err(system)?;
    Ok(games)
}

/// Puts a backup in the place of a folder's store, which is kept under another name.
pub fn restore(folder: &Path, backup: &Path) -> Result<Restored, BackupError> {
    let store = files::file_in(folder);
    let of_backup = |fault| BackupError::Backup(backup.into(), fault);
    let of_store = |fault| BackupError::Store(store.clone(), fault);
    let system = |error| BackupError::System(store.clone(), error);
    refuse_unfit(&store, backup)?;
    fs::File::open(backup).map_err(|error| BackupError::System(backup.into(), error))?;
    let source = open_backup(backup).map_err(of_backup)?;

    fs::create_dir_all(folder).map_err(system)?;
    let draft = Draft::of(&store).map_err(system)?;
    let games = copy(source, &draft).map_err(of_store)?;
    let _lock = FolderLock::to_replace(folder, PATIENCE).map_err(of_store)?;
    // A newer store stays, and so does one that another program is using.
    let claim = |db: Option<Connection>| match db {
        Some(db) if !db.is_readonly(rusqlite::MAIN_DB)? => Ok(db.execute_batch("BEGIN EXCLUSIVE")?),
        _ => Ok(()),
    };
    match database::open_as_found(&store).and_then(claim) {
        Ok(()) | Err(Fault::Damaged | Fault::Foreign | Fault::Bug(_)) => {}
        Err(fault) => return Err(of_store(fault)),
    }
    let replaced = files::replace(&store, draft, "replaced").map_err(system)?;
    Ok(Restored { games, replaced })
}

fn refuse_unfit(store: &Path, backup: &Path) -> Result<(), BackupError> {
    if fs::metadata(backup).is_ok_and(|found| !found.is_file()) {
        return Err(BackupError::NoPlainFile(backup.into()));
    }
    match (fs::canonicalize(store), fs::canonicalize(backup)) {
        (Ok(store), Ok(same)) if store == same => Err(BackupError::IsTheStore(backup.into())),
        _ => Ok(()),
    }
}

fn open_backup(backup: &Path) -> fault::Result<Connection> {
    let db = database::open_as_found(backup)?.ok_or(Fault::Foreign)?;
    if migrations::version(&db)? == 0 {
        return Err(Fault::Foreign);
    }
    sqlite::check(&db)?;
    Ok(db)
}

/// The source is locked only while its pages are copied; the checking is done on the copy.
fn copy(source: Connection, draft: &Draft) -> fault::Result<u32> {
    let mut db = sqlite::connect(&draft.path, "mode=rw")?;
    // A copy of version 1 asks for a write-ahead log, which then needs no shared memory.
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    sqlite::copy_pages(&source, &mut db)?;
    drop(source);
    sqlite::check(&db)?;
    db.pragma_update(None, "journal_mode", "DELETE")?;
    migrations::migrate(&mut db)?;
    sqlite::count_games(&db)
}

impl Store {
    /// `None` for a user with no home.
    pub fn back_up(&self, backup: PathBuf) -> Pending<Option<Result<u32, BackupError>>> {
        self.ask(move |worker| {
            worker.flush();
            Some(back_up(worker.home()?, &backup))
        })
    }

    /// The games being played go on, and are saved in the restored store.
    pub fn restore(&self, backup: PathBuf) -> Pending<Option<Result<Restored, BackupError>>> {
        self.ask(move |worker| {
            worker.flush();
            let restored = restore(worker.home()?, &backup);
            worker.flush();
            Some(restored)
        })
    }
}
