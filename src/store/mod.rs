//! Saves and records, in one SQLite file that a background thread looks after.

mod autosave;
mod backup;
mod database;
mod days;
mod decks;
mod deletion;
pub mod export;
mod fault;
mod files;
mod folders;
mod history;
mod identity;
mod import;
mod latest;
mod logs;
mod migrations;
mod names;
mod notice;
mod pending;
mod player;
mod records;
mod remembered;
mod restore;
mod roster;
mod salvage;
mod saves;
mod scope;
mod scores;
mod scratch;
pub mod settings;
mod snapshots;
mod sqlite;
mod standing;
mod tables;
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
pub use backup::{BackedUp, BackupError, back_up};
pub use decks::{
    DeckCounts, DeckProgress, PairProgress, StoredDeck, StoredFile, StoredPair, read_deck_content,
    read_decks,
};
pub use fault::Fault;
pub use files::file_in;
pub use folders::{config_folder, data_folder};
pub use history::read_records;
pub use import::PackedGame;
pub use latest::read_latest;
pub use names::PlayerName;
pub use notice::{Notice, Unsaved};
pub use pending::Pending;
pub use player::{Colour, Player, PlayerId};
pub use records::{GameId, Record};
pub use remembered::{KNOWN_PLAYERS, PLAYER, remembered_player};
pub use restore::{Restored, restore};
pub use roster::read_players;
pub use scope::Scope;
pub use snapshots::{ListedSnapshot, Reason, Snapshot};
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

    pub fn open_in(folder: Option<PathBuf>, notify: impl Fn(Notice) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new()
            .name("store".into())
            .spawn(move || StoreWorker::new(folder, Box::new(notify)).serve(&jobs))
            .expect("a thread for the store");
        Self(sender)
    }

    /// Ready when all that came before is on the disk, or has failed to get there, and says which.
    #[cfg(test)]
    pub fn flush(&self) -> Pending<bool> {
        self.ask(StoreWorker::flush)
    }

    /// Writes the games and the settings, and says why any of them are not on the disk.
    pub fn flush_all(&self) -> Pending<Vec<Notice>> {
        self.ask(|worker| {
            worker.flush();
            worker.write_settings();
            worker.troubles()
        })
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
            let player = worker.current_player.clone();
            worker.keep(move |db| change(db, player.find_or_add(db)?));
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
