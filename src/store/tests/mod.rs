mod backups;
mod damage;
mod deletions;
mod faults;
mod players;
mod samples;
mod saving;
mod snapshots;
mod standings;
mod strays;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use rusqlite::Connection;
use tempfile::TempDir;

use super::settings::SettingsFile;
use super::*;
use crate::base::game::{Millis, Origin, Outcome, Summary};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Input, Layout, Minesweeper, Move, Setup};

/// A recording that can be compared.
#[derive(Debug, PartialEq)]
struct Mines {
    setup: Setup,
    inputs: Vec<(Millis, Input)>,
}

impl From<Recording<Minesweeper>> for Mines {
    fn from(Recording { setup, inputs }: Recording<Minesweeper>) -> Self {
        Self { setup, inputs }
    }
}

const CATEGORY: &str = "4x2/1/safe";

/// A store, as one run of the application has it.
struct Run {
    store: Store,
    notices: Receiver<Notice>,
}

impl Run {
    fn start(folder: impl AsRef<Path>) -> Self {
        let (sender, notices) = mpsc::channel();
        let folder = Some(folder.as_ref().into());
        let store = Store::open_in(folder, move |notice| drop(sender.send(notice)));
        Self { store, notices }
    }

    /// Waits for the thread to end, so every autosave must have been dropped.
    fn quit(self) -> Vec<Notice> {
        self.store.flush();
        drop(self.store);
        self.notices.iter().collect()
    }

    fn begin(&self, recording: &Mines) -> Autosave<Minesweeper> {
        let autosave = self.store.autosave(&recording.setup);
        autosave.append(&recording.inputs);
        self.store.flush().wait();
        autosave
    }

    fn resume(&self) -> Option<(Autosave<Minesweeper>, Mines)> {
        let (autosave, recording) = self.store.resume().wait()?;
        Some((autosave, recording.into()))
    }

    fn recording(&self, id: GameId) -> Option<Mines> {
        self.store.recording(id).wait().map(Mines::from)
    }

    fn resumed(&self) -> Option<Mines> {
        self.resume().map(|(_, recording)| recording)
    }

    fn file(&self, summary: Summary) -> Standing {
        let autosave = self.store.autosave::<Minesweeper>(&begun(0).setup);
        autosave.finish(&[], summary).wait()
    }

    fn play_as(&self, name: &str) -> Player {
        self.store.play_as_named(name.parse().unwrap());
        self.store.current_player().wait()
    }

    fn names(&self) -> Vec<String> {
        let players = self.store.players().wait();
        players.into_iter().map(|player| player.name).collect()
    }

    fn records(&self) -> Vec<Record> {
        self.store.all_records().wait().expect("a readable store")
    }

    /// Stands in for a full disk, or with "" for an emptied one.
    fn limit(&self, pragmas: &'static str) {
        self.store.send(move |worker| {
            worker.disconnect();
            worker.pragmas = pragmas;
        });
    }

    fn execute(&self, sql: &'static str) {
        let work = move |worker: &mut StoreWorker| worker.change(|db| Ok(db.execute_batch(sql)?));
        assert!(self.store.ask(work).wait(), "{sql}");
    }
}

fn folder() -> TempDir {
    tempfile::tempdir().expect("a temporary folder")
}

fn holding(bytes: &[u8]) -> TempDir {
    let folder = folder();
    fs::write(file_in(folder.path()), bytes).unwrap();
    folder
}

const VERSION_1: &[u8] = include_bytes!("../../../tests/samples/v1/facedown.sqlite");

const VERSION_7: &[u8] = include_bytes!("../../../tests/samples/v7/facedown.sqlite");

/// The file of a store with one record and one save.
fn healthy() -> Vec<u8> {
    let folder = folder();
    let run = Run::start(&folder);
    run.file(won(10));
    run.begin(&begun(1));
    run.quit();
    fs::read(file_in(folder.path())).unwrap()
}

fn contents(folder: &TempDir) -> Vec<(PathBuf, Vec<u8>)> {
    let read = |path| fs::read(&path).map(|bytes| (path, bytes)).unwrap();
    files_in(folder.path()).into_iter().map(read).collect()
}

/// What a crash would leave of a folder.
fn after_crash(folder: &TempDir) -> TempDir {
    let copy = self::folder();
    for (path, bytes) in contents(folder) {
        fs::write(copy.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    copy
}

/// The store as another program sees it.
fn connect(folder: &TempDir) -> Connection {
    Connection::open(file_in(folder.path())).unwrap()
}

/// Every row of every table, as text. The numbers of puzzles and the like may change.
fn all_rows(folder: &TempDir) -> Vec<String> {
    let db = connect(folder);
    let mut all = Vec::new();
    for mut table in tables::Table::all(&db).unwrap() {
        let is_game = ["games", "recordings"].contains(&table.name.as_str());
        table.columns.retain(|it| is_game || it.name != "number");
        let select = format!("SELECT {} FROM {}", table.column_list(), table.name);
        let mut query = db.prepare(&select).unwrap();
        let text = |row: &rusqlite::Row<'_>| Ok(format!("{} {row:?}", table.name));
        all.extend(query.query_map([], text).unwrap().map(Result::unwrap));
    }
    all.sort();
    all
}

fn open(at: Millis, x: u8, y: u8) -> (Millis, Input) {
    (at, Input::Act(Move::Open(Pos::new(x, y))))
}

/// A game with its mine in the top left corner and one number open. `at` tells games apart.
fn begun(at: Millis) -> Mines {
    let layout = Layout::from_fn(Size::of(4, 2), |cell| cell == Pos::new(0, 0));
    Mines {
        setup: Setup {
            origin: Origin::Dealt,
            ..Setup::given(layout)
        },
        inputs: vec![open(at, 0, 1)],
    }
}

fn summary_of(game: &Mines) -> Summary {
    let recording = Recording::<Minesweeper> {
        setup: game.setup.clone(),
        inputs: game.inputs.clone(),
    };
    recording.play_back().summary(recording.duration())
}

fn won(time: Millis) -> Summary {
    Summary {
        outcome: Outcome::Won,
        time,
        ..summary_of(&begun(0))
    }
}

fn ended(outcome: Outcome) -> Summary {
    Summary { outcome, ..won(1) }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    files
}
