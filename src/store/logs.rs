//! The logs that a crash leaves beside the store. SQLite plays them over whatever file has the
//! store's name, so those of another file must be out of the way when a copy has been put back.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rusqlite::Connection;

use super::fault::{Fault, Result};
use super::files::{JOURNAL, WAL, beside, has_wal, remove_wal_index, unused_name};
use super::migrations;
use super::sqlite;

/// A journal gets this mark just before the file is first written to.
const JOURNAL_MARK: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];

/// The start of an SQLite file, which is all that ties it to a log.
#[derive(PartialEq)]
struct SqliteHeader([u8; 100]);

impl SqliteHeader {
    fn read(file: &Path) -> Option<Self> {
        let mut bytes = [0; 100];
        File::open(file).ok()?.read_exact(&mut bytes).ok()?;
        Self::of(&bytes)
    }

    fn of(bytes: &[u8]) -> Option<Self> {
        let is_sqlite = bytes.starts_with(b"SQLite format 3\0");
        is_sqlite.then_some(Self(*bytes.first_chunk()?))
    }

    fn expects_wal(&self) -> bool {
        self.0[19] == 2
    }

    fn commits(&self) -> usize {
        number_at(&self.0, 24).expect("a field of the header")
    }

    fn pages(&self) -> usize {
        number_at(&self.0, 28).expect("a field of the header")
    }
}

fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// Whether SQLite would play a write-ahead log over the file, or start one.
pub fn expects_wal(file: &Path) -> bool {
    SqliteHeader::read(file).is_some_and(|header| header.expects_wal())
}

/// Whether the file may hold half a transaction.
pub fn is_mid_write(file: &Path) -> bool {
    let mut mark = [0; 8];
    let read = File::open(beside(file, JOURNAL)).and_then(|mut log| log.read_exact(&mut mark));
    read.is_ok() && mark == JOURNAL_MARK
}

/// The suffixes of the logs that were written for another file.
pub fn strays(file: &Path) -> Vec<&'static str> {
    let verdicts = [
        (
            JOURNAL,
            is_mid_write(file) && is_journal_stray(file) == Some(true),
        ),
        (WAL, has_wal(file) && is_wal_stray(file) == Some(true)),
    ];
    let strays = verdicts.into_iter().filter(|(_, is_stray)| *is_stray);
    strays.map(|(suffix, _)| suffix).collect()
}

pub fn set_strays_aside(file: &Path) -> io::Result<()> {
    for suffix in strays(file) {
        let name = beside(&unused_name(file, "stray"), suffix);
        match fs::rename(beside(file, suffix), name) {
            // Another process was quicker.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            moved => moved?,
        }
        remove_wal_index(file);
    }
    Ok(())
}

/// A journal holds its file's old header, and that file is at most one commit further on.
fn is_journal_stray(file: &Path) -> Option<bool> {
    let now = SqliteHeader::read(file)?;
    let journal = fs::read(beside(file, JOURNAL)).ok()?;
    // Otherwise somebody is at work on the file, and the journal is theirs.
    if !journal.starts_with(&JOURNAL_MARK) || SqliteHeader::read(file)? != now {
        return None;
    }
    let pages_before = number_at(&journal, 16)?;
    Some(match old_header(&journal) {
        Some(old) => now != old && now.commits() != old.commits() + 1,
        None if pages_before == 0 => now.commits() > 1,
        None => now.pages() != pages_before,
    })
}

/// A journal is a run of segments: a sector with a count, then that many numbered pages.
fn old_header(journal: &[u8]) -> Option<SqliteHeader> {
    let sector = number_at(journal, 20)?.max(1);
    let page_size = number_at(journal, 24)?;
    let mut at = 0;
    loop {
        // The last segment may not have its mark and count yet.
        let is_closed = journal.get(at..)?.starts_with(&JOURNAL_MARK);
        let count = if is_closed {
            number_at(journal, at + 8)?
        } else {
            usize::MAX
        };
        at += sector;
        for _ in 0..count {
            if number_at(journal, at)? == 1 {
                return SqliteHeader::of(&journal[at + 4..]);
            }
            at += page_size + 8;
        }
        at = at.next_multiple_of(sector);
    }
}

/// Nothing ties a write-ahead log to its file, so it is judged by what it would do to it.
fn is_wal_stray(file: &Path) -> Option<bool> {
    if !SqliteHeader::read(file)?.expects_wal() {
        return Some(true);
    }
    let before = games(sqlite::connect_alone(file)).ok()?;
    let after = match games(sqlite::connect_unlocked(file)) {
        Ok(after) => after,
        Err(fault) => return Some(matches!(fault, Fault::Damaged | Fault::Foreign)),
    };
    let lost = before.difference(&after).count();
    let changed = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
    // The file's own log can take a game away too, if the player deleted it.
    Some(lost > 0 && (lost == before.len() || changed(file)? > changed(&beside(file, WAL))?))
}

fn games(db: Result<Connection>) -> Result<HashSet<i64>> {
    let db = db?;
    sqlite::check(&db)?;
    if migrations::version(&db)? == 0 {
        return Ok(HashSet::new());
    }
    let mut query = db.prepare("SELECT id FROM games")?;
    let ids = query.query_and_then([], |row| Ok(row.get(0)?))?;
    ids.collect()
}
