//! The copies that the store takes of itself. A file's name says when and why it was taken.

mod pruning;

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rusqlite::{Connection, OptionalExtension};

use super::fault::{Fault, Result};
use super::records::GameId;
use super::scope::Scope;
use super::scratch::Scratch;
use super::{Notice, Pending, Player, PlayerId, Store, database, player, sqlite};

const TIME_FORMAT: &str = "%Y-%m-%dT%H%M%SZ";
/// The latest snapshot that was found damaged is kept under this name.
const DAMAGED: &str = "damaged.sqlite";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Daily,
    Restore,
    Deletion(Scope),
    /// A deletion that has been taken back.
    Undone,
}

impl Reason {
    fn id(self) -> String {
        match self {
            Self::Daily => "daily".into(),
            Self::Restore => "restore".into(),
            Self::Undone => "undone".into(),
            Self::Deletion(Scope::Game(id)) => format!("game-{}", id.0),
            Self::Deletion(Scope::Records(id)) => format!("records-{}", id.0),
            Self::Deletion(Scope::Player(id)) => format!("player-{}", id.0),
            Self::Deletion(Scope::Deck(number)) => format!("deck-{number}"),
        }
    }

    fn from_id(text: &str) -> Option<Self> {
        let (word, id) = text.split_once('-').unwrap_or((text, ""));
        Some(match (word, id.parse()) {
            ("daily", _) => Self::Daily,
            ("restore", _) => Self::Restore,
            ("undone", _) => Self::Undone,
            ("game", Ok(id)) => Self::Deletion(Scope::Game(GameId(id))),
            ("records", Ok(id)) => Self::Deletion(Scope::Records(PlayerId(id))),
            ("player", Ok(id)) => Self::Deletion(Scope::Player(PlayerId(id))),
            ("deck", Ok(number)) => Self::Deletion(Scope::Deck(number)),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub file: PathBuf,
    /// It gives the order, since the clock can be set back.
    number: u32,
    pub taken: Timestamp,
    pub reason: Reason,
}

impl Snapshot {
    fn new(snapshots: &Path, number: u32, taken: Timestamp, reason: Reason) -> Self {
        let time = taken.strftime(TIME_FORMAT);
        Self {
            file: snapshots.join(format!("{number:04}_{time}_{}.sqlite", reason.id())),
            number,
            taken,
            reason,
        }
    }

    fn from_file(file: PathBuf) -> Option<Self> {
        let mut parts = file
            .file_name()?
            .to_str()?
            .strip_suffix(".sqlite")?
            .split('_');
        let number = parts.next()?.parse().ok()?;
        let time = DateTime::strptime(TIME_FORMAT, parts.next()?).ok()?;
        Some(Self {
            number,
            taken: TimeZone::UTC.to_timestamp(time).ok()?,
            reason: Reason::from_id(parts.next()?)?,
            file,
        })
    }

    pub(super) fn mark_undone(&self) {
        let folder = self.file.with_file_name("");
        let undone = Self::new(&folder, self.number, self.taken, Reason::Undone);
        // Should this fail, undoing it again changes nothing.
        let _ = fs::rename(&self.file, undone.file);
    }

    /// Takes a damaged snapshot off the list, so that it is reported once.
    pub(super) fn check_fault(&self, fault: &Fault, report: &mut dyn FnMut(Notice)) {
        if matches!(fault, Fault::Damaged | Fault::Foreign) && self.file.exists() {
            let _ = fs::rename(&self.file, self.file.with_file_name(DAMAGED));
            report(Notice::DamagedSnapshot(self.taken));
        }
    }
}

pub fn folder_in(folder: &Path) -> PathBuf {
    folder.join("snapshots")
}

/// The newest first.
pub fn list(folder: &Path) -> Vec<Snapshot> {
    let entries = fs::read_dir(folder_in(folder)).into_iter().flatten();
    let mut all: Vec<_> = entries
        .filter_map(|entry| Snapshot::from_file(entry.ok()?.path()))
        .collect();
    all.sort_by_key(|snapshot| Reverse(snapshot.number));
    all
}

pub fn take(db: &Connection, folder: &Path, reason: Reason) -> Result<Snapshot> {
    let mut copy = Scratch::in_folder(&folder_in(folder))?;
    sqlite::copy_pages(db, &mut copy.db)?;
    keep(copy, folder, reason)
}

/// Older snapshots go only once the new one is checked and on the disk.
pub fn keep(copy: Scratch, folder: &Path, reason: Reason) -> Result<Snapshot> {
    sqlite::check(&copy.db)?;
    let latest = list(folder).first().map_or(0, |latest| latest.number);
    let number = latest.saturating_add(1);
    let now = Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default();
    let snapshot = Snapshot::new(&folder_in(folder), number, now, reason);
    copy.keep_as(&snapshot.file)?;
    let size = |it: &Snapshot| fs::metadata(&it.file).map_or(0, |file| file.len());
    for surplus in pruning::surplus(&list(folder), &TimeZone::system(), size) {
        let _ = fs::remove_file(&surplus.file);
    }
    Ok(snapshot)
}

/// A checked copy in today's schema.
pub fn load(folder: &Path, snapshot: &Snapshot, report: &mut dyn FnMut(Notice)) -> Result<Scratch> {
    Scratch::load(folder, &snapshot.file).inspect_err(|fault| snapshot.check_fault(fault, report))
}

/// A snapshot, with what a list says of it.
#[derive(Clone, Debug)]
pub struct ListedSnapshot {
    pub snapshot: Snapshot,
    pub games: u32,
    /// Whose games the deletion took.
    pub owner: Option<Player>,
    /// The name of the deck that it took.
    pub deck: Option<String>,
}

impl ListedSnapshot {
    fn read(snapshot: &Snapshot) -> Result<Self> {
        let db = database::open_copy(&snapshot.file)?;
        let owner = match snapshot.reason {
            Reason::Deletion(scope) => player::matching(&db, &scope.owner())?.pop(),
            _ => None,
        };
        let deck = match snapshot.reason {
            Reason::Deletion(Scope::Deck(number)) => {
                let name = "SELECT name FROM decks WHERE number = ?";
                db.query_row(name, [number], |row| row.get(0)).optional()?
            }
            _ => None,
        };
        Ok(Self {
            deck,
            snapshot: snapshot.clone(),
            games: sqlite::count_games(&db)?,
            owner,
        })
    }
}

impl Store {
    /// The newest first.
    pub fn snapshots(&self) -> Pending<Vec<ListedSnapshot>> {
        self.ask(|worker| {
            let mut listed = Vec::new();
            for snapshot in worker.home().map(list).unwrap_or_default() {
                match ListedSnapshot::read(&snapshot) {
                    Ok(entry) => listed.push(entry),
                    Err(fault) => snapshot.check_fault(&fault, &mut |it| worker.report(it)),
                }
            }
            listed
        })
    }
}
