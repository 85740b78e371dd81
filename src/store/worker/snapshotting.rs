//! Taking snapshots on the store's thread.

use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::{Job, MOMENT, StoreWorker};
use crate::store::fault::{Fault, Result};
use crate::store::scratch::Scratch;
use crate::store::snapshots::{self, Reason, Snapshot};
use crate::store::sqlite::PATIENCE;
use crate::store::tables::Table;
use crate::store::{Notice, Unsaved};

/// A job waits for at most this many pages, about a millisecond's worth.
const PAGES_PER_STEP: i32 = 256;

impl StoreWorker {
    /// A failure is reported.
    pub fn take_snapshot(&mut self, reason: Reason) -> Option<Snapshot> {
        let taken = self.snapshot_within(PATIENCE, reason);
        taken.map_err(|fault| self.snapshot_failed(fault)).ok()
    }

    /// The day's snapshot, if it is due. With `jobs`, it is taken in steps between them. It stays
    /// due while another process is in the way.
    pub fn take_daily_snapshot(&mut self, jobs: Option<&Receiver<Job>>) {
        let Some(folder) = self.folder().filter(|it| is_due(it)).map(Path::to_owned) else {
            self.is_snapshot_due = false;
            return;
        };
        let taken = match (self.attempt_within(MOMENT, |db, _| is_blank(db)), jobs) {
            (Ok(false), Some(jobs)) => self.snapshot_in_steps(&folder, jobs),
            (Ok(false), None) => self.snapshot_within(MOMENT, Reason::Daily).map(drop),
            (Err(Fault::Busy), _) => Err(Fault::Busy),
            // Trouble with the store itself is reported by the next write.
            (Ok(true) | Err(_), _) => Ok(()),
        };
        self.is_snapshot_due = taken == Err(Fault::Busy);
        if let Err(fault) = taken {
            self.snapshot_failed(fault);
        }
    }

    fn snapshot_within(&mut self, patience: Duration, reason: Reason) -> Result<Snapshot> {
        self.attempt_within(patience, |db, worker| {
            snapshots::take(db, worker.folder().ok_or(Fault::Denied)?, reason)
        })
    }

    /// SQLite passes this connection's own writes on to the copy.
    fn snapshot_in_steps(&mut self, folder: &Path, jobs: &Receiver<Job>) -> Result<()> {
        let db = self.connection().ok_or(Fault::Busy)?;
        let mut copy = Scratch::in_folder(&snapshots::folder_in(folder))?;
        let backup = Backup::new(&db, &mut copy.db)?;
        loop {
            match backup.step(PAGES_PER_STEP)? {
                StepResult::Done => break,
                StepResult::More if self.serve_next(jobs, Duration::ZERO).is_continue() => {}
                _ => return Err(Fault::Busy),
            }
            if !self.connection().is_some_and(|now| Rc::ptr_eq(&now, &db)) {
                return Err(Fault::Busy);
            }
        }
        drop(backup);
        drop(db);
        thread::scope(|scope| {
            let keeping = scope.spawn(|| snapshots::keep(copy, folder, Reason::Daily));
            while !keeping.is_finished() && self.serve_next(jobs, MOMENT).is_continue() {}
            let panicked = |_| Err(Fault::Bug("a snapshot panicked".into()));
            keeping.join().unwrap_or_else(panicked).map(drop)
        })
    }

    fn connection(&self) -> Option<Rc<Connection>> {
        self.connection.as_ref().map(|(db, _)| db.clone())
    }

    fn snapshot_failed(&mut self, fault: Fault) {
        let cause = match fault {
            Fault::Busy | Fault::Newer => return,
            // The check of the copy has found damage in the store.
            Fault::Damaged | Fault::Foreign => return drop(self.recover(fault)),
            Fault::Denied => Unsaved::Unwritable {
                folder: self.home().map(snapshots::folder_in).unwrap_or_default(),
            },
            Fault::Full => Unsaved::Full,
            Fault::Bug(cause) => Unsaved::Bug(cause),
        };
        self.report(Notice::NoSnapshot(cause));
    }
}

/// After a restore, the latest snapshot is of another store, and could fill no gap in this one.
fn is_due(folder: &Path) -> bool {
    let zone = TimeZone::system();
    let today = zone.to_datetime(Timestamp::now()).date();
    !snapshots::list(folder)
        .iter()
        .take_while(|it| it.reason != Reason::Restore)
        .any(|it| it.reason == Reason::Daily && zone.to_datetime(it.taken).date() == today)
}

/// Snapshots of nothing would only push out those of a store that was lost.
fn is_blank(db: &Connection) -> Result<bool> {
    for table in Table::all(db)? {
        if table.has_column("number") && !table.is_empty(db)? {
            return Ok(false);
        }
    }
    Ok(true)
}
