//! The store as plain files: their names, the lock on them, and replacing them.
//!
//! On Unix, closing a file drops all the locks that SQLite holds on it in this process. So only
//! the store's thread opens the store, and never as a plain file during a transaction.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::fault::{Fault, Result};
use super::migrations::VERSION;

/// The rollback journal, which exists during a write.
pub const JOURNAL: &str = "-journal";
/// The write-ahead log of schema version 1.
pub const WAL: &str = "-wal";
const LOGS: [&str; 2] = [JOURNAL, WAL];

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

pub fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// The start of an SQLite file.
#[derive(PartialEq)]
pub struct SqliteHeader(pub [u8; 100]);

impl SqliteHeader {
    /// Judges the file before SQLite sees it, since SQLite takes a tiny file for a new one, deletes
    /// the log of an empty one, and puts files beside any other. `None` if there is no store.
    pub fn read(file: &Path) -> Result<Option<Self>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let mut bytes = Vec::new();
        match fs::metadata(file) {
            Ok(found) if !found.is_file() => return Err(Fault::Denied),
            Ok(_) => _ = File::open(file)?.take(100).read_to_end(&mut bytes)?,
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
            Err(error) => return Err(error.into()),
        }
        if bytes.is_empty() && !has_wal(file) {
            return Ok(None);
        }
        match Self::of(&bytes).ok_or(Fault::Foreign)? {
            header if header.version() > VERSION && header.is_ours() => Err(Fault::Newer),
            header => Ok(Some(header)),
        }
    }

    pub fn of(bytes: &[u8]) -> Option<Self> {
        let is_sqlite = bytes.starts_with(b"SQLite format 3\0");
        is_sqlite.then_some(Self(*bytes.first_chunk()?))
    }

    fn number(&self, offset: usize) -> usize {
        number_at(&self.0, offset).expect("a field of the header")
    }

    pub fn page_size(&self) -> usize {
        match u16::from_be_bytes([self.0[16], self.0[17]]) {
            1 => 1 << 16,
            size => size.into(),
        }
    }

    pub fn has_wal(&self) -> bool {
        self.0[19] == 2
    }

    pub fn commits(&self) -> usize {
        self.number(24)
    }

    pub fn pages(&self) -> usize {
        self.number(28)
    }

    pub fn first_free_page(&self) -> usize {
        self.number(32)
    }

    pub fn version(&self) -> usize {
        self.number(60)
    }

    fn is_ours(&self) -> bool {
        self.number(68) == super::migrations::APPLICATION as usize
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

/// A file under construction, which goes away unless it takes its target's place.
pub struct Draft {
    pub path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        let path = beside(target, &format!(".{}.partial", std::process::id()));
        let file = File::create(&path)?;
        let target = through_link(target);
        if let Ok(old) = fs::metadata(&target)
            && !old.permissions().readonly()
        {
            // Not every file system has permissions.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { path, target })
    }

    pub fn commit(self) -> io::Result<()> {
        let sync = |file| File::options().write(true).open(file)?.sync_all();
        sync(&self.path)?;
        match fs::rename(&self.path, &self.target) {
            // Windows moves nothing onto a file that another program has open.
            Err(_) if cfg!(windows) => {
                io::copy(
                    &mut File::open(&self.path)?,
                    &mut File::create(&self.target)?,
                )?;
                sync(&self.target)
            }
            moved => {
                // Not every system can sync a folder.
                let _ = File::open(self.target.with_file_name(".")).map(|folder| folder.sync_all());
                moved
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Puts `new` in the store's place, once the old file and its logs have a copy, whose name is
/// returned. At no moment is there no store.
pub fn replace(file: &Path, new: Draft, label: &str) -> io::Result<Option<PathBuf>> {
    let kept = unused_name(file, label);
    let mut copies = Vec::new();
    for suffix in [""].iter().chain(&LOGS) {
        if beside(file, suffix).exists() {
            let copy = Draft::of(&beside(&kept, suffix))?;
            let mut old = File::open(beside(file, suffix))?;
            io::copy(&mut old, &mut File::create(&copy.path)?)?;
            copies.push(copy);
        }
    }
    let kept = (!copies.is_empty()).then_some(kept);
    for copy in copies {
        copy.commit()?;
    }
    new.commit()?;
    // Should a log outlast this, it is a stray.
    for suffix in LOGS {
        let _ = fs::remove_file(beside(file, suffix));
    }
    remove_wal_index(file);
    Ok(kept)
}
