//! Copying the store and the settings to a file of the player's.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::fault::{self, Fault};
use super::migrations::VERSION;
use super::scratch::Scratch;
use super::settings::SettingsFile;
use super::tables::Table;
use super::{Pending, Store, database, files, sqlite};
use crate::base::io::copy_atomically;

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
pub struct BackedUp {
    pub games: u32,
    /// Where the earlier file of that name is now, if it held something that the backup lacks.
    pub replaced: Option<PathBuf>,
    pub settings_failure: Option<String>,
}

/// Writes a checked copy of a folder's store.
pub fn back_up(
    folder: &Path,
    settings: &SettingsFile,
    backup: &Path,
) -> Result<BackedUp, BackupError> {
    write(folder, settings.text(), backup, |_| Ok(()))
}

impl Store {
    /// The backup also holds whatever has not reached the disk. `None` for a user with no home.
    pub fn back_up(&self, backup: PathBuf) -> Pending<Option<Result<BackedUp, BackupError>>> {
        self.ask(move |worker| {
            worker.flush();
            let folder = worker.home()?.to_owned();
            let settings = worker.settings.text();
            Some(write(&folder, settings, &backup, |copy| {
                worker.add_unwritten(copy)
            }))
        })
    }
}

fn write(
    folder: &Path,
    settings: io::Result<String>,
    backup: &Path,
    mut complete: impl FnMut(&Connection) -> fault::Result<()>,
) -> Result<BackedUp, BackupError> {
    let store = files::file_in(folder);
    refuse_unfit(&store, backup)?;
    let system = |error| BackupError::System(backup.into(), error);
    let of_store = |fault| BackupError::Store(store.clone(), fault);
    if fs::metadata(backup).is_ok_and(|old| old.permissions().readonly()) {
        return Err(system(io::ErrorKind::PermissionDenied.into()));
    }
    let mut build = |scratch: fault::Result<Scratch>| {
        let source = database::open_past_lock(&store)?;
        let copy =
            scratch?.filled_from(&source.map_or_else(|| sqlite::open_in_memory(VERSION), Ok)?)?;
        complete(&copy.db)?;
        copy.db.execute("DELETE FROM settings", [])?;
        if let Some(text) = settings.as_ref().ok().filter(|text| !text.is_empty()) {
            copy.db.execute("INSERT INTO settings VALUES (?)", [text])?;
        }
        Ok(copy)
    };
    let copy = match build(Scratch::in_folder(folder)) {
        // A backup is needed most when the store's own disk takes no more.
        Err(Fault::Full | Fault::Denied) => build(Scratch::in_memory()),
        copy => copy,
    }
    .map_err(of_store)?;
    let games = sqlite::count_games(&copy.db).map_err(of_store)?;

    let is_there = fs::metadata(backup).is_ok_and(|old| old.len() > 0);
    let replaced = if is_there && !is_covered_by(backup, &copy.db).unwrap_or(false) {
        Some(set_aside(backup, &store).map_err(system)?)
    } else {
        None
    };
    copy.write_to(backup).map_err(system)?;
    Ok(BackedUp {
        games,
        replaced,
        settings_failure: settings.err().map(|cause| cause.to_string()),
    })
}

pub(super) fn refuse_unfit(store: &Path, backup: &Path) -> Result<(), BackupError> {
    if fs::metadata(backup).is_ok_and(|found| !found.is_file()) {
        return Err(BackupError::NoPlainFile(backup.into()));
    }
    match (fs::canonicalize(store), fs::canonicalize(backup)) {
        (Ok(store), Ok(same)) if store == same => Err(BackupError::IsTheStore(backup.into())),
        _ => Ok(()),
    }
}

/// Whether `new` has every game of an older backup, and no fewer puzzles, decks and the like.
fn is_covered_by(old: &Path, new: &Connection) -> fault::Result<bool> {
    let old = database::open_copy(old)?;
    let ids = |db: &Connection, tables: &[&str]| -> fault::Result<HashSet<i64>> {
        let mut ids = HashSet::new();
        for table in tables {
            let mut query = db.prepare(&format!("SELECT id FROM {table}"))?;
            for id in query.query_map([], |row| row.get::<_, i64>(0))? {
                ids.insert(id?);
            }
        }
        Ok(ids)
    };
    if !ids(&old, &["games"])?.is_subset(&ids(new, &["games"])?)
        || !ids(&old, &["saves"])?.is_subset(&ids(new, &["games", "saves"])?)
    {
        return Ok(false);
    }
    for table in Table::all(&old)? {
        let count = format!("SELECT count(*) FROM {}", table.sql_name());
        let count = |db: &Connection| db.query_row(&count, [], |row| row.get::<_, i64>(0));
        // The numbered tables hold what players have done or made.
        if table.has_column("number") && count(&old)? > count(new)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Copies a file to `NAME-N.EXTENSION` beside it, or else to the store's folder.
fn set_aside(file: &Path, store: &Path) -> io::Result<PathBuf> {
    let numbered = |number: u64| {
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        file.with_file_name(name)
            .with_added_extension(file.extension().unwrap_or_default())
    };
    let copy_to = |name: PathBuf| copy_atomically(&name, File::open(file)?).map(|()| name);
    let beside = (1..).map(numbered).find(|name| !name.exists());
    match beside.filter(|_| !is_in_portal(file)).map(copy_to) {
        Some(Ok(name)) => Ok(name),
        _ => copy_to(files::unused_name(store, "backup")),
    }
}

/// The document portal shows the chosen file alone, and discards any that is written beside it.
fn is_in_portal(file: &Path) -> bool {
    let runtime = std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
    file.starts_with("/run/flatpak/doc")
        || runtime.is_some_and(|it| file.starts_with(it.join("doc")))
}
