//! Saves and records, in one SQLite file that a background thread looks after.

mod autosave;
mod backup;
mod database;
mod days;
mod decks;
pub mod export;
mod fault;
mod files;
mod folders;
mod history;
mod import;
mod latest;
mod logs;
mod migrations;
mod notice;
mod pages;
mod pending;
mod player;
mod records;
mod roster;
mod salvage;
mod saves;
pub mod settings;
mod sqlite;
mod standing;
#[cfg(test)]
mod tests;
pub mod text;
mod training;
mod transcript;
mod worker;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;

use rusqlite::Connection;

pub use autosave::{Autosave, Resumed};
pub use backup::{BackupError, Restored, back_up, restore};
pub use decks::read_decks;
pub use fault::Fault;
pub use files::file_in;
pub use folders::{config_folder, data_folder};
pub use history::read_records;
pub use import::PackedGame;
pub use latest::read_latest;
pub use notice::{Notice, Unsaved};
pub use pending::Pending;
pub use player::{Colour, Player, PlayerId, PlayerName};
pub use records::{GameId, Record};
pub use roster::read_players;
pub use standing::Standing;
pub use training::{Attempt, LostGame};

use crate::base::game::{Game, Kind, Recording};
use worker::{Job, StoreWorker};

/// A handle to the thread that owns the file. No call blocks, and calls take effect in order.
#[derive(Clone)]
pub struct Store(Sender<Job>);

impl Store {
    /// `notify` is called on the store's thread.
    pub fn open(notify: impl Fn(Notice) + Send + 'static) -> Self {
        Self::open_in(data_folder(), notify)
    }

    /// A store that touches no file.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        Self::open_in(None, |_| {})
    }

    fn open_in(folder: Option<PathBuf>, notify: impl Fn(Notice) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new()
            .name("store".into())
            .spawn(move || StoreWorker::new(folder, Box::new(notify)).serve(&jobs))
            .expect("a thread for the store");
        Self(sender)
    }

    /// Ready when all that came before is on the disk, or has failed to get there, and says which.
    pub fn flush(&self) -> Pending<bool> {
        self.ask(StoreWorker::flush)
    }

    pub fn standing(&self, kind: Kind, category: &str) -> Pending<Standing> {
        let category = category.to_owned();
        self.ask(move |worker| worker.standing(kind, &category, None))
    }

    /// A finished game's recording, unless it is gone or cannot be read.
    pub fn recording<G: Game>(&self, id: GameId) -> Pending<Option<Recording<G>>> {
        self.ask(move |worker| transcript::read(&worker.read(|db| records::transcript(db, id))?))
    }

    /// Makes a change for the current player, as soon as the disk allows.
    fn keep(&self, change: impl Fn(&Connection, PlayerId) -> fault::Result<()> + Send + 'static) {
        self.send(move |worker| {
            let player = worker.player();
            worker.keep(move |db| change(db, player));
        });
    }

    fn send(&self, job: impl FnOnce(&mut StoreWorker) + Send + 'static) {
        // The thread outlives every handle.
        let _ = self.0.send(Box::new(job));
    }

    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut StoreWorker) -> T + Send + 'static,
    ) -> Pending<T> {
        let (answer, pending) = Pending::new();
        self.send(move |worker| drop(answer.try_send(question(worker))));
        pending
    }
}
