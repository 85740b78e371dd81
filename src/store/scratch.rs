//! A private copy of a store, in which backups, snapshots and salvages are put together.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, MAIN_DB};
use tempfile::NamedTempFile;

use super::fault::{Fault, Result};
use super::files::{LOGS, beside, remove_wal_index, unused_name};
use super::{database, migrations, sqlite};
use crate::base::io::copy_atomically;

const SUFFIX: &str = ".partial";

/// Dropping it deletes it.
pub struct Scratch {
    // Declared first, since Windows deletes no file that SQLite has open.
    pub db: Connection,
    file: Option<NamedTempFile>,
}

impl Scratch {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        remove_leftovers(folder);
        let file = tempfile::Builder::new()
            .suffix(SUFFIX)
            .tempfile_in(folder)?;
        // The lock shows that the file is in use. On Windows it would shut SQLite out.
        if cfg!(unix) {
            let _ = file.as_file().try_lock();
        }
        let db = sqlite::connect_without_locks(file.path(), "rw")?;
        db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        Ok(Self {
            db,
            file: Some(file),
        })
    }

    pub fn in_memory() -> Result<Self> {
        Ok(Self {
            db: Connection::open_in_memory()?,
            file: None,
        })
    }

    /// Takes a checked copy of a store of any version, and migrates it.
    pub fn filled_from(mut self, source: &Connection) -> Result<Self> {
        sqlite::copy_pages(source, &mut self.db)?;
        sqlite::check(&self.db)?;
        // A copy of version 1 has switched to a write-ahead log.
        self.db.pragma_update(None, "journal_mode", "MEMORY")?;
        migrations::migrate(&mut self.db)?;
        Ok(self)
    }

    /// The same for a backup or a snapshot.
    pub fn load(folder: &Path, file: &Path) -> Result<Self> {
        let source = database::open_copy(file)?;
        Self::in_folder(folder)?.filled_from(&source)
    }

    fn bytes(&self) -> io::Result<Box<dyn Read + '_>> {
        match &self.file {
            Some(file) => {
                let mut file = file.as_file();
                file.rewind()?;
                Ok(Box::new(file))
            }
            None => {
                let bytes = self.db.serialize(MAIN_DB).map_err(io::Error::other)?;
                Ok(Box::new(Cursor::new(bytes.to_vec())))
            }
        }
    }

    /// SQLite does not touch the target, so that may be on any file system.
    pub fn write_to(&self, target: &Path) -> io::Result<()> {
        copy_atomically(target, self.bytes()?)
    }

    /// Puts it in the store's place, once the old file and its logs have a copy, whose name is
    /// returned. At no moment is there no store.
    pub fn replace_store(&self, file: &Path, label: &str) -> io::Result<Option<PathBuf>> {
        let name = unused_name(file, label);
        let mut kept = None;
        for suffix in [""].iter().chain(&LOGS) {
            if beside(file, suffix).exists() {
                copy_atomically(&beside(&name, suffix), File::open(beside(file, suffix))?)?;
                kept = Some(name.clone());
            }
        }
        match self.write_to(file) {
            // Windows moves nothing onto a file that another process has open.
            Err(error) if cfg!(windows) && error.kind() != io::ErrorKind::StorageFull => {
                let mut target = File::create(file)?;
                io::copy(&mut self.bytes()?, &mut target)?;
                target.sync_all()?;
            }
            written => written?,
        }
        // Should a log outlast this, it is a stray.
        for suffix in LOGS {
            let _ = fs::remove_file(beside(file, suffix));
        }
        remove_wal_index(file);
        Ok(kept)
    }

    /// Gives the file a lasting name in its own folder.
    pub fn keep_as(self, name: &Path) -> Result<()> {
        drop(self.db);
        let file = self.file.ok_or(Fault::Denied)?;
        file.as_file().sync_all()?;
        file.persist(name).map_err(io::Error::from)?;
        Ok(())
    }
}

/// Deletes the scratch files of processes that were killed.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        // Windows itself refuses to delete one that is in use.
        if entry.file_name().to_string_lossy().ends_with(SUFFIX)
            && (cfg!(windows) || File::open(&path).is_ok_and(|file| file.try_lock().is_ok()))
        {
            let _ = fs::remove_file(path);
        }
    }
}
