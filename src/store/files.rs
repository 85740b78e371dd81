//! The store as plain files: their names, and the lock on them.
//!
//! On Unix, closing a file drops all the locks that SQLite holds on it in this process. So only
//! the store's thread opens the store, and never as a plain file during a transaction.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::fault::{Fault, Result};

/// The rollback journal, which exists during a write.
pub const JOURNAL: &str = "-journal";
/// The write-ahead log of schema version 1.
pub const WAL: &str = "-wal";
pub const LOGS: [&str; 2] = [JOURNAL, WAL];

pub fn file_in(folder: &Path) -> PathBuf {
    folder.join("facedown.sqlite")
}

fn through_link(file: &Path) -> PathBuf {
    let target = file.is_symlink().then(|| fs::canonicalize(file).ok());
    target.flatten().unwrap_or_else(|| file.into())
}

/// Where SQLite puts a companion of the file.
pub fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = through_link(file).into_os_string();
    name.push(suffix);
    name.into()
}

pub fn has_wal(file: &Path) -> bool {
    fs::metadata(beside(file, WAL)).is_ok_and(|log| log.len() > 0)
}

pub fn remove_wal_index(file: &Path) {
    let _ = fs::remove_file(beside(file, "-shm"));
}

/// `facedown-LABEL-N.sqlite` beside the store, with the first number that nothing has.
pub fn unused_name(file: &Path, label: &str) -> PathBuf {
    let is_unused =
        |name: &PathBuf| !name.exists() && LOGS.iter().all(|log| !beside(name, log).exists());
    (1u64..)
        .map(|number| file.with_file_name(format!("facedown-{label}-{number}.sqlite")))
        .find(is_unused)
        .expect("an endless supply of names")
}

/// What shows that a file has been changed or replaced.
#[derive(PartialEq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let found = fs::metadata(file).ok()?;
        Some(Self {
            length: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&found),
        })
    }
}

/// Keeps processes from using the store while one of them replaces it.
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    pub fn to_use(folder: &Path, patience: Duration) -> Result<Self> {
        Self::take(folder, patience, File::try_lock_shared)
    }

    pub fn to_replace(folder: &Path, patience: Duration) -> Result<Self> {
        Self::take(folder, patience, File::try_lock)
    }

    fn take(
        folder: &Path,
        patience: Duration,
        try_lock: fn(&File) -> std::result::Result<(), TryLockError>,
    ) -> Result<Self> {
        fs::create_dir_all(folder.join("locks"))?;
        let mut options = File::options();
        options.read(true).write(true).create(true);
        let file = options.open(folder.join("locks/store"))?;
        let start = Instant::now();
        // A file system with no locks still serves one process well.
        while let Err(TryLockError::WouldBlock) = try_lock(&file) {
            if start.elapsed() >= patience {
                return Err(Fault::Busy);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(Self { _file: file })
    }
}
