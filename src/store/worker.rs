//! The store's thread: it runs jobs, writes what they changed, and recovers from faults.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::database::{self, Fault, Result};
use super::migrations;
use super::records::{GameId, Record};
use super::saves::OpenGame;
use super::{Standing, Trouble};
use crate::base::game::Kind;

/// Moves reach the system at once, which is enough to survive a crash. Waiting for the disk as
/// well, against a power cut, would hold up the moves behind, so it is done only this often.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub type Job = Box<dyn FnOnce(&mut StoreWorker) + Send>;

pub struct StoreWorker {
    /// `None` once the records live in memory.
    folder: Option<PathBuf>,
    db: Option<Connection>,
    /// Of the file that was last opened.
    identity: Option<u64>,
    games: Vec<OpenGame>,
    synced: Instant,
    on_trouble: Box<dyn Fn(Trouble)>,
    reported: HashSet<Discriminant<Trouble>>,
}

impl StoreWorker {
    pub fn new(folder: Option<PathBuf>, on_trouble: Box<dyn Fn(Trouble)>) -> Self {
        Self {
            folder,
            db: None,
            identity: None,
            games: Vec::new(),
            synced: Instant::now(),
            on_trouble,
            reported: HashSet::new(),
        }
    }

    /// Sleeps between jobs. Those that queue up behind a slow disk share one write.
    pub fn serve(mut self, jobs: &Receiver<Job>) {
        if self.folder.is_none() {
            self.report(Trouble::Unwritable { folder: "~".into() });
        }
        self.attempt(|_, _| Ok(()));
        while let Ok(first) = jobs.recv() {
            first(&mut self);
            jobs.try_iter().for_each(|job| job(&mut self));
            self.write();
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn adopt(&mut self, game: OpenGame) {
        self.games.push(game);
    }

    pub fn game(&mut self, id: GameId) -> Option<&mut OpenGame> {
        self.games.iter_mut().find(|game| game.id == id)
    }

    pub fn report(&mut self, trouble: Trouble) {
        if self.reported.insert(discriminant(&trouble)) {
            (self.on_trouble)(trouble);
        }
    }

    /// Answers a query after all earlier changes. A store that cannot answer counts as empty.
    pub fn read<T: Default>(&mut self, query: impl Fn(&Connection) -> Result<T>) -> T {
        self.write();
        self.attempt(|db, _| query(db)).unwrap_or_default()
    }

    /// Makes a change in one transaction, after all earlier ones. Says whether it was made.
    pub fn change(&mut self, change: impl Fn(&Connection) -> Result<()>) -> bool {
        self.write();
        self.transact(true, |db, _| change(db))
    }

    /// Counts the games that wait for room on the disk too.
    pub fn standing(&mut self, kind: Kind, category: &str, finished: Option<GameId>) -> Standing {
        self.write();
        // Asked anew at each try: if the reading finds damage, a written game is unwritten again.
        let unwritten = |worker: &Self| -> Vec<Record> {
            (worker.games.iter())
                .filter_map(OpenGame::unwritten_record)
                .filter(|record| record.kind == kind && record.summary.category == category)
                .cloned()
                .collect()
        };
        self.attempt(|db, worker| Standing::read(db, kind, category, &unwritten(worker), finished))
            .unwrap_or_default()
            .after(&unwritten(self), finished)
    }

    /// Also empties the log into the file, so that the file alone is a whole backup.
    pub fn flush(&mut self) {
        self.write();
        if let Some(db) = &self.db {
            // Should this fail, the log still holds everything.
            let _ = db.pragma_update(None, "wal_checkpoint", "TRUNCATE");
        }
    }

    /// Writes every change in one transaction. After a failure, all of them are still to do.
    fn write(&mut self) {
        if !self.games.iter().all(OpenGame::is_written) {
            let has_ending = |game: &OpenGame| game.unwritten_record().is_some();
            let sync = self.synced.elapsed() >= SYNC_INTERVAL || self.games.iter().any(has_ending);
            let is_written = self.transact(sync, |db, worker| {
                let folder = worker.folder.as_deref();
                (worker.games.iter_mut()).try_for_each(|game| game.write(db, folder))
            });
            if is_written {
                self.games.iter_mut().for_each(OpenGame::mark_written);
            }
        }
        self.games
            .retain(|game| !(game.is_released && game.is_written()));
    }

    fn transact(
        &mut self,
        sync: bool,
        work: impl Fn(&Connection, &mut Self) -> Result<()>,
    ) -> bool {
        let done = self.attempt(|db, worker| {
            db.pragma_update(None, "synchronous", if sync { "FULL" } else { "NORMAL" })?;
            let transaction = db.transaction()?;
            // A later version may have upgraded the file since it was opened.
            migrations::version(&transaction)?;
            work(&transaction, worker)?;
            Ok(transaction.commit()?)
        });
        if sync {
            self.synced = Instant::now();
        }
        done.is_some()
    }

    /// Does some work, and does it again if a fault leads to another store.
    pub fn attempt<T>(
        &mut self,
        work: impl Fn(&mut Connection, &mut Self) -> Result<T>,
    ) -> Option<T> {
        // At worst: the old file, a fresh one, and memory.
        for _ in 0..3 {
            let result = self.connection().and_then(|mut db| {
                let result = work(&mut db, self);
                self.db = Some(db);
                result
            });
            match result {
                Ok(answer) => return Some(answer),
                Err(fault) if self.recover(fault) => {}
                Err(_) => break,
            }
        }
        None
    }

    /// Takes the connection out, opening one if there is none or its file has lost its name.
    fn connection(&mut self) -> Result<Connection> {
        let Some(folder) = &self.folder else {
            return self.db.take().map_or_else(database::open_in_memory, Ok);
        };
        if let Some(db) = self.db.take()
            && database::identity(folder) == self.identity
        {
            return Ok(db);
        }
        self.games.iter_mut().for_each(OpenGame::start_afresh);
        let _turn = database::take_turn(folder)?;
        let db = database::open(folder);
        self.identity = database::identity(folder);
        db
    }

    /// Tells the player, and says whether trying again at once can help.
    fn recover(&mut self, fault: Fault) -> bool {
        let Some(folder) = self.folder.clone() else {
            return false;
        };
        match fault {
            Fault::Full => self.report(Trouble::Full),
            Fault::Busy => self.report(Trouble::Busy),
            Fault::Newer => self.move_to_memory(Trouble::Newer {
                file: database::file_in(&folder),
            }),
            Fault::Damaged if self.set_aside(&folder).is_ok() => {}
            Fault::Damaged | Fault::Denied => self.move_to_memory(Trouble::Unwritable { folder }),
        }
        !matches!(fault, Fault::Full | Fault::Busy)
    }

    fn set_aside(&mut self, folder: &Path) -> Result<()> {
        let _turn = database::take_turn(folder)?;
        // Another process may have got there first, and its fresh store must stay.
        let is_ours = database::identity(folder) == self.identity;
        self.db = None;
        if is_ours {
            let set_aside = database::set_aside(folder)?;
            self.report(Trouble::Damaged { set_aside });
        }
        Ok(())
    }

    fn move_to_memory(&mut self, trouble: Trouble) {
        (self.folder, self.db) = (None, None);
        self.games.iter_mut().for_each(OpenGame::start_afresh);
        self.report(trouble);
    }
}
