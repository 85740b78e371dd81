//! The store's thread: it runs jobs, writes what they changed, and recovers from faults.
//!
//! It keeps one connection, and opens it again when something else has changed the file. Between
//! two pieces of work it holds no lock.

mod snapshotting;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::database;
use super::fault::{Fault, Result};
use super::files::{FolderLock, Stamp, file_in};
use super::records::{GameId, Record};
use super::saves::OpenGame;
use super::scope::Scope;
use super::settings::SettingsFile;
use super::snapshots::{self, Snapshot};
use super::sqlite::{self, PATIENCE};
use super::{
    Notice, Player, PlayerId, Standing, Unsaved, logs, migrations, player, salvage, scratch,
};
use crate::base::game::Kind;

/// How long routine work waits for a lock.
const MOMENT: Duration = Duration::from_millis(20);
/// The pause before a failed write is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// A shorter lock is the everyday work of another process, and not worth telling.
const BRIEF_LOCK: Duration = Duration::from_secs(1);

pub type Job = Box<dyn FnOnce(&mut StoreWorker) + Send>;
type Change = Box<dyn Fn(&Connection) -> Result<()>>;

/// What [`StoreWorker::serve_next`] found.
enum Queue {
    Empty,
    Served,
}

pub struct StoreWorker {
    home: Option<PathBuf>,
    /// Takes the file's place for the rest of the run, if that cannot be used at all.
    memory: Option<Rc<Connection>>,
    /// With the file as the last piece of work left it.
    connection: Option<(Rc<Connection>, Option<Stamp>)>,
    pub settings: SettingsFile,
    pub is_snapshot_due: bool,
    /// The snapshots of this run's deletions, the latest last.
    pub deletions: Vec<Snapshot>,
    has_opened: bool,
    pub current_player: Player,
    /// Changes that are still to be written, the oldest first.
    changes: VecDeque<Change>,
    games: Vec<OpenGame>,
    failing_since: Option<Instant>,
    /// What the player has last been told.
    unsaved: Option<Unsaved>,
    told: Vec<Notice>,
    notify: Box<dyn Fn(Notice)>,
    /// Run on each connection, to stand in for a full disk.
    #[cfg(test)]
    pub pragmas: &'static str,
}

impl StoreWorker {
    pub fn new(home: Option<PathBuf>, notify: Box<dyn Fn(Notice)>) -> Self {
        Self {
            home,
            memory: None,
            connection: None,
            settings: SettingsFile::default(),
            is_snapshot_due: true,
            deletions: Vec::new(),
            has_opened: false,
            current_player: Player::default(),
            changes: VecDeque::new(),
            games: Vec::new(),
            failing_since: None,
            unsaved: None,
            told: Vec::new(),
            notify,
            #[cfg(test)]
            pragmas: "",
        }
    }

    /// Sleeps between jobs. Those that queue up behind a slow disk share one write.
    pub fn serve(mut self, jobs: &Receiver<Job>) {
        if self.home.is_none() {
            self.move_to_memory(Unsaved::Unwritable { folder: "~".into() });
        }
        self.run(|worker| drop(worker.attempt_within(MOMENT, |_, _| Ok(()))));
        if let Some(folder) = self.folder() {
            scratch::remove_leftovers(folder);
            scratch::remove_leftovers(&snapshots::folder_in(folder));
        }
        // A large store is checked only in part, and copied only once the first questions have
        // their answers.
        let mut is_check_due = self.file().is_some_and(|file| database::is_large(&file));
        if !is_check_due {
            self.run(|worker| worker.take_daily_snapshot(None));
        }
        loop {
            let is_failing = self.failing_since.is_some() || self.settings.is_failing();
            let is_waiting = is_check_due || self.is_snapshot_due || is_failing;
            match self.serve_next(jobs, if is_waiting { RETRY } else { Duration::MAX }) {
                ControlFlow::Break(()) => return,
                ControlFlow::Continue(Queue::Empty) if is_check_due => {
                    is_check_due = false;
                    self.run(|worker| worker.read(sqlite::check_games));
                }
                ControlFlow::Continue(Queue::Empty) if self.is_snapshot_due => {
                    self.is_snapshot_due = false;
                    self.run(|worker| worker.take_daily_snapshot(Some(jobs)));
                }
                ControlFlow::Continue(_) => {}
            }
        }
    }

    /// Runs the jobs that are there or come within `wait`. It breaks once every handle is gone.
    fn serve_next(&mut self, jobs: &Receiver<Job>, wait: Duration) -> ControlFlow<(), Queue> {
        let first = match jobs.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return ControlFlow::Break(()),
            first => first.ok(),
        };
        let queue = first.as_ref().map_or(Queue::Empty, |_| Queue::Served);
        for job in first.into_iter().chain(jobs.try_iter()) {
            self.run(job);
        }
        self.write_settings();
        self.write(MOMENT);
        ControlFlow::Continue(queue)
    }

    /// Says whether the settings are on the disk.
    pub fn write_settings(&mut self) -> bool {
        if let Some(notice) = self.settings.write() {
            (self.notify)(notice);
        }
        !self.settings.is_failing()
    }

    /// Why the games or the settings are not on the disk.
    pub fn troubles(&self) -> Vec<Notice> {
        let games = self
            .unsaved
            .clone()
            .map(|it| Notice::UnsavedGames(Some(it)));
        games.into_iter().chain(self.settings.trouble()).collect()
    }

    pub fn disconnect(&mut self) {
        self.connection = None;
    }

    pub fn forget_filed_games(&mut self) {
        self.games.iter_mut().for_each(OpenGame::forget_filed);
    }

    /// Adds to a copy of the file whatever has not reached the file itself.
    pub fn add_unwritten(&mut self, copy: &Connection) -> Result<()> {
        let transaction = copy.unchecked_transaction()?;
        if let Some(memory) = &self.memory {
            for player in player::all(memory)? {
                Scope::Player(player.id).copy(memory, copy)?;
            }
            let mut decks = memory.prepare("SELECT number FROM decks ORDER BY number")?;
            for number in decks.query_map([], |row| row.get(0))? {
                Scope::Deck(number?).copy(memory, copy)?;
            }
        }
        if !self.games.iter().all(OpenGame::is_written) {
            self.write_open_games(copy)?;
        }
        for change in &self.changes {
            change(copy)?;
        }
        Ok(transaction.commit()?)
    }

    /// A job that panics costs only its own answer.
    fn run(&mut self, job: impl FnOnce(&mut Self)) {
        if let Err(cause) = catch_panic(|| job(self)) {
            self.report(Notice::Bug(cause));
        }
    }

    /// The folder of the file, even if that is not in use.
    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// `None` once the records live in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.home().filter(|_| self.memory.is_none())
    }

    fn file(&self) -> Option<PathBuf> {
        self.folder().map(file_in)
    }

    /// Whose games, records and saves the jobs from now on are about.
    pub fn player(&self) -> PlayerId {
        self.current_player.id
    }

    pub fn adopt(&mut self, game: OpenGame) {
        self.games.push(game);
    }

    pub fn game(&mut self, id: GameId) -> Option<&mut OpenGame> {
        self.games.iter_mut().find(|game| game.id == id)
    }

    /// Tells the player, unless they have heard it in this run.
    pub fn report(&mut self, notice: Notice) {
        if !self.told.contains(&notice) {
            self.told.push(notice.clone());
            (self.notify)(notice);
        }
    }

    fn set_unsaved(&mut self, unsaved: Option<Unsaved>) {
        if self.unsaved != unsaved {
            self.unsaved.clone_from(&unsaved);
            (self.notify)(Notice::UnsavedGames(unsaved));
        }
    }

    /// Answers a query after all earlier changes. A store that cannot answer counts as empty.
    pub fn read<T: Default>(&mut self, query: impl Fn(&Connection) -> Result<T>) -> T {
        self.write(MOMENT);
        self.query(|db, _| query(db)).unwrap_or_default()
    }

    /// The same for a query about the current player.
    pub fn read_own<T: Default>(
        &mut self,
        query: impl Fn(&Connection, PlayerId) -> Result<T>,
    ) -> T {
        self.write(MOMENT);
        self.query(|db, worker| query(db, worker.player()))
            .unwrap_or_default()
    }

    /// Makes a change in one transaction, as soon as the disk allows.
    pub fn keep(&mut self, change: impl Fn(&Connection) -> Result<()> + 'static) {
        self.changes.push_back(Box::new(change));
    }

    /// Makes a change in one transaction, now or never, and says which.
    pub fn change(&mut self, change: impl Fn(&Connection) -> Result<()>) -> bool {
        self.write(PATIENCE);
        self.transact(PATIENCE, |db, _| change(db)).is_ok()
    }

    /// Counts the games that are still to be written too.
    pub fn standing(&mut self, kind: Kind, category: &str, finished: Option<GameId>) -> Standing {
        self.write(MOMENT);
        // Asked anew at each try: if the reading finds damage, a written game is unwritten again.
        let unwritten = |worker: &Self| -> Vec<Record> {
            worker
                .games
                .iter()
                .filter_map(OpenGame::unwritten_record)
                .filter(|record| {
                    record.player == worker.player()
                        && record.kind == kind
                        && record.summary.category == category
                })
                .cloned()
                .collect()
        };
        self.query(|db, worker| {
            Standing::read(
                db,
                worker.player(),
                kind,
                category,
                &unwritten(worker),
                finished,
            )
        })
        .unwrap_or_default()
        .after(&unwritten(self), finished)
    }

    /// Says whether everything is on the disk.
    pub fn flush(&mut self) -> bool {
        self.compare_saves();
        self.write(PATIENCE);
        self.unsaved.is_none()
    }

    fn compare_saves(&mut self) {
        // Should this fail, the saves stand as they were written.
        let _ = self.attempt_within(MOMENT, |db, worker| {
            worker
                .games
                .iter_mut()
                .try_for_each(|game| game.compare_with_save(db))
        });
    }

    /// What fails is still to do, and the player is told why.
    fn write(&mut self, patience: Duration) {
        match self
            .write_games(patience)
            .and_then(|()| self.write_changes(patience))
        {
            Ok(()) => {
                self.failing_since = None;
                if self.memory.is_none() {
                    self.set_unsaved(None);
                }
            }
            Err(fault) => {
                let since = self.failing_since.get_or_insert_with(Instant::now);
                if fault != Fault::Busy || since.elapsed() + patience >= BRIEF_LOCK {
                    self.set_unsaved(Some(self.reason(fault)));
                }
            }
        }
    }

    fn write_games(&mut self, patience: Duration) -> Result<()> {
        if self.games.iter().any(OpenGame::is_leaving_a_save) {
            self.compare_saves();
        }
        if !self.games.iter().all(OpenGame::is_written) {
            self.transact(patience, |db, worker| worker.write_open_games(db))?;
        }
        self.games.retain_mut(|game| {
            game.mark_written();
            !game.is_released
        });
        Ok(())
    }

    fn write_open_games(&mut self, db: &Connection) -> Result<()> {
        let folder = self.folder().map(Path::to_owned);
        // A backup that was restored meanwhile may not know the player.
        self.current_player.find_or_add(db)?;
        self.games
            .iter_mut()
            .try_for_each(|game| game.write(db, folder.as_deref()))
    }

    /// After a restore or another process's work, the player may have another name or ID.
    fn follow_player(&mut self, db: &Connection) -> Result<()> {
        if let Some(found) = self.current_player.find_among(&player::all(db)?) {
            for game in &mut self.games {
                if game.player == self.current_player.id {
                    game.player = found.id;
                }
            }
            self.current_player = found.clone();
        }
        Ok(())
    }

    fn write_changes(&mut self, patience: Duration) -> Result<()> {
        while !self.changes.is_empty() {
            match self.transact(patience, |db, worker| worker.changes[0](db)) {
                // A mistake has been reported, and would only happen again.
                Ok(()) | Err(Fault::Bug(_)) => drop(self.changes.pop_front()),
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    fn reason(&self, fault: Fault) -> Unsaved {
        let folder = self.home.clone().unwrap_or_default();
        match fault {
            Fault::Denied => Unsaved::Unwritable { folder },
            Fault::Newer => Unsaved::Newer {
                file: file_in(&folder),
            },
            Fault::Full | Fault::Damaged | Fault::Foreign => Unsaved::Full,
            Fault::Busy => Unsaved::Busy,
            Fault::Bug(cause) => Unsaved::Bug(cause),
        }
    }

    fn transact(
        &mut self,
        patience: Duration,
        work: impl Fn(&Connection, &mut Self) -> Result<()>,
    ) -> Result<()> {
        self.attempt_within(patience, |db, worker| {
            let transaction = db.unchecked_transaction()?;
            // A later version may have upgraded the file since it was opened.
            migrations::version(&transaction)?;
            work(&transaction, worker)?;
            Ok(transaction.commit()?)
        })
    }

    /// Reads past a lock, and from a file that cannot be written, unless it is half written.
    fn query<T>(&mut self, query: impl Fn(&Connection, &Self) -> Result<T>) -> Result<T> {
        let answer = self.attempt_within(MOMENT, |db, worker| query(db, worker));
        match (answer, self.file()) {
            (Err(Fault::Busy), Some(file)) if logs::is_mid_write(&file) => {
                self.attempt_within(PATIENCE, |db, worker| query(db, worker))
            }
            (Err(Fault::Busy | Fault::Full | Fault::Denied), Some(file))
                if !logs::is_mid_write(&file) =>
            {
                let db = sqlite::connect_unlocked(&file)?;
                let db = database::up_to_date(db)?;
                self.follow_player(&db)?;
                query(&db, self)
            }
            (answer, _) => answer,
        }
    }

    /// Does some work outside a transaction, and does it again if a fault leads to another store.
    fn attempt_within<T>(
        &mut self,
        patience: Duration,
        work: impl Fn(&Connection, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_known_locked = self.unsaved == Some(Unsaved::Busy);
        let patience = if is_known_locked {
            Duration::ZERO
        } else {
            patience
        };
        let mut result = self.connect_for(patience, &work);
        // At worst a salvaged store follows, and then one in memory.
        for _ in 0..2 {
            let Err(fault) = result else { break };
            self.recover(fault)?;
            result = self.connect_for(patience, &work);
        }
        result
    }

    fn connect_for<T>(
        &mut self,
        patience: Duration,
        work: &impl Fn(&Connection, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let guarded = |db: &Connection, worker: &mut Self| {
            worker.follow_player(db)?;
            catch_panic(|| work(db, worker)).map_err(Fault::Bug)?
        };
        if let Some(db) = self.memory.clone() {
            return guarded(&db, self);
        }
        let folder = self.home().ok_or(Fault::Denied)?;
        let _lock = FolderLock::to_use(folder, patience)?;
        let file = file_in(folder);
        let unchanged = self.connection.take();
        let db = match unchanged.filter(|(_, stamp)| *stamp == Stamp::of(&file)) {
            Some((db, _)) => db,
            None => {
                let inspect = !self.has_opened && !database::is_large(&file);
                Rc::new(database::open(&file, patience, inspect)?)
            }
        };
        self.has_opened = true;
        db.busy_timeout(patience)?;
        #[cfg(test)]
        db.execute_batch(self.pragmas)?;
        // A connection that has failed is not used again.
        let answer = guarded(&db, self)?;
        self.connection = Some((db, Stamp::of(&file)));
        Ok(answer)
    }

    /// Succeeds if trying again at once can help.
    fn recover(&mut self, fault: Fault) -> Result<()> {
        self.disconnect();
        let Some(folder) = self.folder().map(Path::to_owned) else {
            return Err(fault);
        };
        match &fault {
            Fault::Newer => self.move_to_memory(self.reason(fault)),
            Fault::Denied if !self.has_opened => self.move_to_memory(self.reason(fault)),
            Fault::Denied | Fault::Full | Fault::Busy => return Err(fault),
            Fault::Bug(cause) if self.told.contains(&Notice::Bug(cause.clone())) => {
                return Err(fault);
            }
            Fault::Damaged | Fault::Foreign | Fault::Bug(_) => {
                match salvage::repair(&folder, &mut |notice| self.report(notice)) {
                    Ok(Some(salvaged)) => {
                        self.start_afresh();
                        self.report(Notice::Salvaged(salvaged));
                    }
                    Ok(None) => {
                        if let Fault::Bug(cause) = fault {
                            self.report(Notice::Bug(cause));
                        }
                    }
                    Err(passing @ (Fault::Full | Fault::Busy)) => return Err(passing),
                    Err(lasting) => self.move_to_memory(self.reason(lasting)),
                }
            }
        }
        Ok(())
    }

    fn move_to_memory(&mut self, reason: Unsaved) {
        self.memory = sqlite::open_in_memory(migrations::VERSION)
            .ok()
            .map(Rc::new);
        self.start_afresh();
        self.set_unsaved(Some(reason));
    }

    fn start_afresh(&mut self) {
        for game in &mut self.games {
            game.start_afresh();
        }
    }
}

fn catch_panic<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        text.unwrap_or("panic").into()
    })
}
