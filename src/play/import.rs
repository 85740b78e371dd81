//! Adding files and folders of replays to the records, a batch at a time.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

use crate::base::game::{Game, Kind, Recording};
use crate::base::io::shown;
use crate::games::mines::formats::{self, Error, Loaded, Problem};
use crate::games::mines::rules::{Clicks, Minesweeper};
use crate::i18n::tr;
use crate::store::{GameId, PackedGame, Player, PlayerId, Record, Store};

/// The games that are held in memory at once, and that share a write to the disk.
const BATCH: usize = 128;

#[derive(Default)]
pub struct Import {
    /// The games are theirs, whoever plays meanwhile.
    player: Player,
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
    pub fn new(paths: &[PathBuf], player: Player) -> Self {
        let mut import = Self {
            player,
            ..Self::default()
        };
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
        let added = store.import(self.player.clone(), games).wait().ok_or_else(|| {
            tr!("The import has stopped, because the file of games and records cannot be written.")
        })?;
        self.done += batch.len();
        self.added += added;
        self.known += count - added;
        self.bad += complaints.iter().filter(|it| it.is_error).count();
        Ok(complaints)
    }

    pub fn text(&self) -> String {
        let counts = tr!(
            "Games imported: {added}. Already in the records: {known}. Bad files: {bad}.",
            added = self.added,
            known = self.known,
            bad = self.bad
        );
        if self.is_finished() {
            return counts;
        }
        let stopped = tr!(
            "The import was stopped after {part} of {whole} files. Import them again for the rest.",
            part = self.done,
            whole = self.files.len()
        );
        format!("{stopped}\n{counts}")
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
    let board = board_id(&game).ok_or(in_file(Problem::NoMoves))?;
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
    let is_same = move |other: &Recording<Minesweeper>| {
        board_id(&other.play_back()).is_some_and(|other| other == board)
    };
    Ok(PackedGame::new(record, &recording, is_same))
}

/// The mines and the first cell, of a game in which one was opened.
fn board_id(game: &Minesweeper) -> Option<String> {
    let layout = game
        .field()
        .layout()
        .filter(|_| game.elapsed(0).is_some())?;
    Some(formats::game_id(layout, game.first_cell()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::game::Origin;
    use crate::base::grid::{Pos, Size};
    use crate::games::mines::rules::{Grade, Input, Layout, Move, Setup, Start};

    /// A paused win on a graded, strict board.
    fn win() -> Recording<Minesweeper> {
        let layout = Layout::from_fn(Size::of(4, 2), |cell| cell == Pos::new(0, 0));
        let mut setup = Setup::given(layout);
        setup.origin = Origin::Dealt;
        setup.board.start = Start::NoGuess;
        setup.board.grade = Some(Grade::Hard);
        setup.board.strict = true;
        let open = |x, y| Input::Act(Move::Open(Pos::new(x, y)));
        let inputs = vec![(9, open(0, 1)), (50, Input::Pause), (909, open(3, 0))];
        Recording { setup, inputs }
    }

    fn import(store: &Store, paths: &[PathBuf]) -> Import {
        let mut import = Import::new(paths, Player::default());
        import.step(store).unwrap();
        import
    }

    #[test]
    fn an_exported_game_is_known_again_and_keeps_its_level_on_another_machine() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("win.rawvf");
        let recording = win();
        let summary = recording.play_back().summary(recording.duration());
        let home = Store::open_in(Some(folder.path().join("home")), |_| {});
        let autosave = home.autosave::<Minesweeper>(&recording.setup);
        autosave.finish(&recording.inputs, summary.clone()).wait();
        let loaded = Loaded::Replay {
            recording,
            player: None,
            played: None,
        };
        formats::save(&file, &loaded).unwrap();
        let files = [file];
        assert_eq!(import(&home, &files).known, 1);

        let away = Store::open_in(Some(folder.path().join("away")), |_| {});
        assert_eq!(import(&away, &files).added, 1);
        let mut filed = away.all_records().wait().unwrap().remove(0).summary;
        filed.origin = summary.origin;
        assert!(filed == summary && filed.paused, "{filed:?}");
    }

    #[test]
    fn an_import_that_was_stopped_says_how_far_it_came() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_in(Some(folder.path().into()), |_| {});
        let files = vec![folder.path().join("gone"); BATCH + 2];
        assert!(
            import(&store, &files)
                .text()
                .contains("after 128 of 130 files")
        );
    }
}
