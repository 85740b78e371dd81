//! Adding files and folders of replays to the records, a batch at a time.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

use crate::base::game::{Game, Kind};
use crate::base::io::shown;
use crate::games::mines::formats::{self, Error, Loaded, Problem};
use crate::games::mines::rules::Clicks;
use crate::i18n::tr;
use crate::store::{GameId, PackedGame, PlayerId, Record, Store};

/// The games that are held in memory at once, and that share a write to the disk.
const BATCH: usize = 128;

#[derive(Default)]
pub struct Import {
    files: Vec<File>,
    done: usize,
    added: usize,
    /// Games that the records held already.
    known: usize,
    pub bad: usize,
}

struct File {
    path: PathBuf,
    /// It was asked for, or is named as a replay. A folder may hold other files too.
    must_be_replay: bool,
}

/// Why a file added nothing, with its name.
pub struct Complaint {
    pub text: String,
    pub is_error: bool,
}

impl Import {
    /// Searches the folders, leaving out hidden entries and links to other folders.
    pub fn new(paths: &[PathBuf]) -> Self {
        let mut import = Self::default();
        let mut waiting: Vec<_> = paths.iter().rev().map(|it| (it.clone(), true)).collect();
        while let Some((path, is_asked)) = waiting.pop() {
            let is_folder = path.is_dir();
            match is_folder.then(|| entries(&path)) {
                Some(Ok(entries)) => {
                    waiting.extend(entries.into_iter().rev().map(|it| (it, false)))
                }
                // A folder that cannot be listed is reported when its turn comes.
                _ => import.files.push(File {
                    must_be_replay: is_asked || is_folder || formats::is_named_as_replay(&path),
                    path,
                }),
            }
        }
        import
    }

    /// The files that are done, and all.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.files.len())
    }

    pub fn is_finished(&self) -> bool {
        self.done == self.files.len()
    }

    /// Blocks for one batch. An error is the store's, and ends the import.
    pub fn step(&mut self, store: &Store) -> Result<Vec<Complaint>, String> {
        let batch = &self.files[self.done..self.files.len().min(self.done + BATCH)];
        let (games, complaints): (Vec<_>, Vec<Complaint>) = batch
            .par_iter()
            .map(File::read)
            .partition_map(|it| it.map_or_else(Right, Left));
        let count = games.len();
        let added = store.import(games).wait().ok_or_else(|| {
            tr!("The import has stopped, because the file of games and records cannot be written.")
        })?;
        self.done += batch.len();
        self.added += added;
        self.known += count - added;
        self.bad += complaints.iter().filter(|it| it.is_error).count();
        Ok(complaints)
    }

    pub fn text(&self) -> String {
        tr!(
            "Games imported: {added}. Already in the records: {known}. Bad files: {bad}.",
            added = self.added,
            known = self.known,
            bad = self.bad
        )
    }
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (entry.file_type()?.is_dir() || entry.path().is_file()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

impl File {
    fn read(&self) -> Result<PackedGame, Complaint> {
        pack(&self.path).map_err(|error| Complaint {
            is_error: self.must_be_replay,
            text: if self.must_be_replay {
                error.to_string()
            } else {
                tr!(
                    "{file} is not a replay, and was skipped.",
                    file = shown(&self.path)
                )
            },
        })
    }
}

fn pack(path: &Path) -> Result<PackedGame, Error> {
    let in_file = |problem: Problem| problem.in_file(path);
    if path.is_dir() {
        entries(path).map_err(|cause| in_file(Problem::Unreadable(cause)))?;
    }
    let Loaded::Replay {
        recording,
        played,
        player,
    } = formats::load(path)?
    else {
        return Err(in_file(Problem::NoMoves));
    };
    let game = recording.play_back();
    let end = recording.duration();
    let layout = game
        .field()
        .layout()
        .filter(|_| game.elapsed(end).is_some());
    let board = formats::game_id(layout.ok_or(in_file(Problem::NoMoves))?, game.first_cell());
    let summary = game.summary(end);
    // What stays the same under any name and in any format. It is stored, so it must not change.
    let Clicks { left, right, chord } = game.figures(end).clicks;
    let time = summary.time;
    let outcome = summary.outcome.id();
    let id = GameId::of(&format!("{board} {outcome} {time} {left} {right} {chord}"));
    let modified = || Timestamp::try_from(fs::metadata(path).ok()?.modified().ok()?).ok();
    let record = Record {
        id,
        player: PlayerId::FIRST,
        kind: Kind::Mines,
        ended: played.or_else(modified).unwrap_or_else(Timestamp::now),
        summary,
        recorded_by: player,
    };
    Ok(PackedGame::new(record, &recording))
}
