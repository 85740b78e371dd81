use std::fs;

use super::*;
use crate::base::chance::Chance;

fn contents(folder: &TempDir) -> Vec<(PathBuf, Vec<u8>)> {
    let read = |path| fs::read(&path).map(|bytes| (path, bytes)).unwrap();
    files_in(folder.path()).into_iter().map(read).collect()
}

/// The file of a store with one record and one save.
fn healthy() -> Vec<u8> {
    let folder = folder();
    let run = Run::start(&folder);
    run.file(won(10));
    run.begin(&begun(1));
    run.quit();
    fs::read(file_in(folder.path())).unwrap()
}

fn holding(bytes: &[u8]) -> TempDir {
    let folder = folder();
    fs::write(file_in(folder.path()), bytes).unwrap();
    folder
}

fn aside(folder: &TempDir, number: u32) -> PathBuf {
    folder
        .path()
        .join(format!("facedown-damaged-{number}.sqlite"))
}

#[test]
fn without_a_folder_records_last_for_the_run() {
    let parent = folder();
    fs::write(parent.path().join("file"), "").unwrap();
    let folder = parent.path().join("file/facedown");
    let run = Run::start(&folder);
    assert!(run.file(won(10)).is_record);
    assert_eq!(run.file(won(20)).best, Some(10));
    assert_eq!(run.quit(), [Trouble::Unwritable { folder }]);
}

#[test]
fn a_damaged_file_is_set_aside_whole_and_never_overwritten() {
    let (folder, healthy) = (folder(), healthy());
    let foreign = self::folder();
    connect(&foreign)
        .execute_batch("CREATE TABLE other (x)")
        .unwrap();
    let damages = [
        b"x".to_vec(),
        b"not a database".repeat(500),
        healthy[..5_000].to_vec(),
        [&healthy[..4_096], &vec![0xa5; healthy.len() - 4_096]].concat(),
        fs::read(file_in(foreign.path())).unwrap(),
    ];
    for (number, damaged) in (1..).zip(&damages) {
        fs::write(file_in(folder.path()), damaged).unwrap();
        let run = Run::start(&folder);
        assert_eq!(run.resumed(), None);
        assert_eq!(run.file(won(20)).played, 1);
        let set_aside = aside(&folder, number);
        assert_eq!(run.quit(), [Trouble::Damaged { set_aside }]);
        assert_eq!(read_records(folder.path()).unwrap().len(), 1);
    }
    for (number, damaged) in (1..).zip(&damages) {
        assert!(fs::read(aside(&folder, number)).unwrap() == *damaged);
    }
}

#[test]
fn the_log_goes_with_a_damaged_file() {
    for damaged in ["", "garbage"] {
        let folder = holding(damaged.as_bytes());
        fs::write(folder.path().join("facedown.sqlite-wal"), "log").unwrap();
        assert_eq!(Run::start(&folder).quit().len(), 1);
        let log = aside(&folder, 1).with_extension("sqlite-wal");
        assert_eq!(fs::read(log).unwrap(), b"log");
    }
}

#[test]
fn games_in_progress_outlive_damage_that_shows_late() {
    let folder = folder();
    let (first, second) = (Run::start(&folder), Run::start(&folder));
    let journals = [first.begin(&begun(1)), second.begin(&begun(2))];
    first.execute("DROP TABLE pieces");
    for (journal, run) in journals.iter().zip([&first, &second]) {
        journal.append(&[(9, Input::Pause)]);
        run.store.flush().wait();
    }
    drop(journals);
    let set_aside = aside(&folder, 1);
    assert_eq!(first.quit(), [Trouble::Damaged { set_aside }]);
    assert_eq!(second.quit(), []);
    let run = Run::start(&folder);
    let resumed = [run.resume().unwrap(), run.resume().unwrap()];
    for at in [1, 2] {
        let inputs = [open(at, 0, 1), (9, Input::Pause)];
        assert!(resumed.iter().any(|(_, game)| game.inputs == inputs));
    }
}

#[test]
fn whatever_bytes_are_hit_play_goes_on() {
    let healthy = healthy();
    let used: Vec<_> = (0..healthy.len()).filter(|&at| healthy[at] != 0).collect();
    for seed in 0..40 {
        let (mut bytes, mut chance) = (healthy.clone(), Chance::new(seed));
        for _ in 0..=chance.below(4) {
            bytes[used[chance.below(used.len())]] = chance.bits() as u8;
        }
        let folder = holding(&bytes);
        let run = Run::start(&folder);
        run.resumed();
        run.records();
        assert!(run.file(won(0)).is_record, "seed {seed}");
    }
}

#[test]
fn a_newer_store_is_untouched_to_the_byte() {
    let folder = holding(&healthy());
    connect(&folder)
        .pragma_update(None, "user_version", migrations::VERSION + 1)
        .unwrap();
    let before = contents(&folder);
    let run = Run::start(&folder);
    assert_eq!(run.resumed(), None);
    assert_eq!(run.file(won(20)).best, Some(20));
    let file = file_in(folder.path());
    assert_eq!(run.quit(), [Trouble::Newer { file }]);
    assert_eq!(read_records(folder.path()), Err(Fault::Newer));
    assert!(contents(&folder) == before);
}

#[test]
fn a_store_upgraded_during_a_run_is_written_no_more() {
    let folder = holding(&healthy());
    let run = Run::start(&folder);
    run.store.flush().wait();
    let newer = connect(&folder);
    newer
        .pragma_update(None, "user_version", migrations::VERSION + 1)
        .unwrap();
    let file_and_log = || contents(&folder).into_iter().step_by(2).collect::<Vec<_>>();
    let before = file_and_log();
    // The second run finds the new version only in the log.
    for run in [run, Run::start(&folder)] {
        run.file(won(20));
        assert!(matches!(run.quit()[..], [Trouble::Newer { .. }]));
    }
    assert!(file_and_log() == before);
}

#[test]
fn what_a_full_disk_refused_is_written_once_there_is_room() {
    let folder = folder();
    let run = Run::start(&folder);
    let mut game = begun(0);
    let journal = run.begin(&game);
    run.execute("PRAGMA max_page_count = 1");
    for at in 1..=3 {
        let inputs = vec![(at, Input::Wait); 1_000];
        journal.append(&inputs);
        game.inputs.extend(inputs);
        run.store.flush().wait();
    }
    assert!(run.file(won(10)).is_record);
    assert_eq!(run.records(), []);
    run.execute("PRAGMA max_page_count = 100000");
    drop(journal);
    assert_eq!(run.quit(), [Trouble::Full]);
    let run = Run::start(&folder);
    assert_eq!((run.resumed(), run.records().len()), (Some(game), 1));
}

#[test]
fn what_a_locked_file_refused_is_written_once_it_is_free() {
    let folder = folder();
    let run = Run::start(&folder);
    run.execute("PRAGMA busy_timeout = 0");
    let other = connect(&folder);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    run.begin(&begun(1));
    other.execute_batch("COMMIT").unwrap();
    assert_eq!(run.quit(), [Trouble::Busy]);
    assert_eq!(Run::start(&folder).resumed(), Some(begun(1)));
}

#[test]
fn an_unreadable_save_is_reported_once_and_kept() {
    for damage in [
        "UPDATE pieces SET text = replace(text, 'open', 'frob')",
        "UPDATE pieces SET start = 3",
        "DELETE FROM pieces",
    ] {
        let folder = holding(&healthy());
        connect(&folder).execute_batch(damage).unwrap();
        for troubles in [vec![Trouble::UnreadableSave], vec![]] {
            let run = Run::start(&folder);
            assert_eq!((run.resumed(), run.records().len()), (None, 1));
            assert_eq!(run.quit(), troubles);
        }
        let count = "SELECT count(*) FROM saves";
        assert_eq!(
            connect(&folder).query_row(count, [], |row| row.get(0)),
            Ok(1)
        );
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    for spoilt in ["outcome = 'spoilt'", "time_ms = -1", "assisted = x'00'"] {
        let folder = holding(&healthy());
        let spoil = format!("UPDATE games SET {spoilt}");
        connect(&folder).execute(&spoil, []).unwrap();
        let run = Run::start(&folder);
        assert_eq!(run.file(won(20)).best, Some(20));
        assert_eq!(run.store.history(Kind::Mines, CATEGORY).wait().len(), 1);
        assert_eq!(run.resumed(), Some(begun(1)));
        assert_eq!(run.quit(), []);
        assert_eq!(read_records(folder.path()).unwrap().len(), 1);
    }
}
