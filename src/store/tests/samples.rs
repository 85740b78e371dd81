//! The frozen store of each version must open whole for ever. Never make a sample anew.

use super::*;
use crate::games::cards::rules::Cards;
use crate::games::pairs::rules::Pairs;

/// Plays every finished game of a kind to its recorded end, and gives the moves and time of the save.
fn check<G: Game>(run: &Run, finished: usize) -> (u32, Millis) {
    let played = |recording: &Recording<G>| recording.play_back().summary(recording.duration());
    let mut records = run.records();
    records.retain(|record| record.kind == G::KIND);
    assert_eq!(records.len(), finished);
    for record in records {
        let recording = run.store.recording(record.id).wait().expect("a recording");
        let summary = Summary {
            // Judging slips more finely would not change the game.
            slips: record.summary.slips,
            // Version 1 noted none of these.
            paused: false,
            no_flags: false,
            scores: Vec::new(),
            ..played(&recording)
        };
        assert_eq!(summary, record.summary);
    }
    let (_, save) = run.store.resume().wait().expect("a save");
    (played(&save).moves, played(&save).time)
}

#[test]
fn version_1_opens_whole() {
    let folder = holding(VERSION_1);
    let run = Run::start(&folder);
    let saves = [
        check::<Minesweeper>(&run, 7),
        check::<Pairs>(&run, 8),
        check::<Cards>(&run, 2),
    ];
    assert_eq!(saves, [(6, 2_730), (4, 14_820), (1, 1_520)]);
    assert_eq!(run.quit(), []);
}

#[test]
fn version_7_opens_whole() {
    let folder = holding(VERSION_7);
    let run = Run::start(&folder);
    let store = &run.store;
    store.play_as_named("Ana".parse().unwrap());
    let [mines, pairs] = run.records().try_into().expect("Ana's two games");
    let lost = store.recording::<Minesweeper>(mines.id).wait().unwrap();
    assert_eq!(lost.play_back().outcome(), Some(Outcome::Lost));
    let won = store.recording::<Pairs>(pairs.id).wait().unwrap();
    assert_eq!(won.play_back().summary(won.duration()), pairs.summary);
    let (_, save) = store.resume::<Minesweeper>().wait().expect("a save");
    assert_eq!(save.setup.board.category(), "9x9/10/no-guess/hard/strict");
    assert_eq!(store.attempts().wait()[0].theme, "hole");
    assert!(store.lost_games(Kind::Mines).wait()[0].is_due);
    let [deck] = store.decks().wait().unwrap().try_into().expect("one deck");
    assert_eq!(deck.path.unwrap(), Path::new("words.csv"));
    assert_eq!(deck.name, "words");
    assert!(
        pairs
            .summary
            .category
            .ends_with(&format!("/two/{}", deck.id))
    );
}

#[test]
fn version_10_opens_whole() {
    fn replays<G: Game>(store: &Store, record: &Record) {
        let recording = store.recording::<G>(record.id).wait().expect("a recording");
        let played = recording.play_back().summary(recording.duration());
        assert_eq!(played, record.summary);
    }
    let folder = holding(include_bytes!("../../../tests/samples/v10/facedown.sqlite"));
    let run = Run::start(&folder);
    let store = &run.store;
    assert_eq!(run.names(), ["", "Ana", "Ben"]);
    run.play_as("Ben");
    let [mines, pairs] = run.records().try_into().expect("Ben's two games");
    assert_eq!(mines.summary.category, "9x9/10/no-guess/obvious-moves");
    replays::<Minesweeper>(store, &mines);
    assert_eq!(pairs.summary.category, "2x2/deck/up/untimed/alone/sounds");
    replays::<Pairs>(store, &pairs);
    assert!(store.resume::<Minesweeper>().wait().is_some());
    assert!(store.resume::<Pairs>().wait().is_some());
    assert!(store.resume::<Cards>().wait().is_some());
    assert_eq!(store.exercises_done().wait(), ["first-click"]);
    assert!(store.attempts().wait()[0].picture.is_some());

    let rows = store.deck_pairs("sounds").wait().expect("the deck");
    let texts: Vec<_> = rows.iter().map(|row| row.texts.join("=")).collect();
    assert_eq!(texts, ["sun.png=Sonne", "bell=Glocke"]);
    let sound = include_bytes!("../../../tests/samples/sounds/tone.mp3");
    assert_eq!(store.deck_file("sounds", "tone.mp3").wait().unwrap(), sound);
    assert_eq!(store.deck_progress("sounds", None).wait().len(), 2);
    assert_eq!(run.quit(), []);
}

#[test]
fn version_1_takes_new_games() {
    let folder = holding(VERSION_1);
    let run = Run::start(&folder);
    let category = "9x9/10/opening".into();
    let standing = run.file(Summary {
        category,
        ..won(7_199)
    });
    assert_eq!(
        (standing.is_record, standing.won, standing.best_streak),
        (true, 4, 3)
    );
    assert_eq!(run.quit(), []);
}

#[test]
fn version_1_is_read_as_it_is_and_migrated_when_opened() {
    let folder = holding(VERSION_1);
    let before = read_records(folder.path()).unwrap();
    assert_eq!(before.len(), 17);
    assert_eq!(migrations::version(&connect(&folder)), Ok(1));
    assert_eq!(Run::start(&folder).records(), before);
    assert_eq!(
        migrations::version(&connect(&folder)),
        Ok(migrations::VERSION)
    );
}

#[test]
fn a_migration_that_fails_half_way_changes_nothing() {
    let folder = holding(VERSION_1);
    let mut db = connect(&folder);
    assert!(migrations::apply(&mut db, &["", "DELETE FROM games; nonsense"]).is_err());
    assert_eq!(migrations::version(&db), Ok(1));
    assert_eq!(read_records(folder.path()).unwrap().len(), 17);
}

#[test]
fn a_store_in_memory_has_the_whole_schema() {
    let store = Store::in_memory();
    store
        .autosave::<Minesweeper>(&begun(0).setup)
        .finish(&[], won(7));
    assert_eq!(store.standing(Kind::Mines, CATEGORY).wait().best, Some(7));
}

/// With no cache, SQLite writes to the file long before the commit, as it does in a large store.
#[test]
fn a_crash_during_a_migration_leaves_the_version_before() {
    let folder = holding(VERSION_1);
    let records = read_records(folder.path()).unwrap();
    let db = connect(&folder);
    db.pragma_update(None, "journal_mode", "DELETE").unwrap();
    db.execute_batch("PRAGMA cache_size = 0; BEGIN").unwrap();
    for statement in [
        "DELETE FROM games; CREATE TABLE later AS SELECT zeroblob(100000)",
        "PRAGMA user_version = 2; DROP TABLE pieces; INSERT INTO later SELECT * FROM later",
    ] {
        db.execute_batch(statement).unwrap();
        let crashed = after_crash(&folder);
        assert!(logs::is_mid_write(&file_in(crashed.path())));
        assert_eq!(read_records(after_crash(&crashed).path()).unwrap(), records);
        let run = Run::start(&crashed);
        assert!(run.records() == records && run.resumed().is_some());
        assert_eq!(run.quit(), []);
        assert_eq!(files_in(crashed.path()).len(), 1);
    }
}
