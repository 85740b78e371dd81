//! The one file is the store, whatever a crash has left beside it.

use super::*;

/// A store that dies after `sql`.
fn crashed(store: &[u8], sql: &str) -> TempDir {
    let folder = holding(store);
    let db = connect(&folder);
    db.execute_batch(sql).unwrap();
    let left = after_crash(&folder);
    assert!(files_in(left.path()).len() > 1, "{sql}");
    left
}

fn check_opens_with(folder: &TempDir, records: &[Record]) {
    assert_eq!(read_records(folder.path()).unwrap(), records);
    let run = Run::start(folder);
    assert!(run.records() == records && run.resumed().is_some());
    assert_eq!(run.quit(), []);
}

const HALF_A_WRITE: &str = "PRAGMA cache_size = 0; BEGIN; DELETE FROM games;
    INSERT INTO recordings (transcript) VALUES (zeroblob(100000))";

#[test]
fn a_copy_put_back_after_a_crash_opens_whole() {
    let healthy = healthy();
    let blank = Vec::new();
    let first_write = "PRAGMA cache_size = 0; BEGIN; CREATE TABLE new AS SELECT zeroblob(100000)";
    let first_run = format!(
        "PRAGMA journal_mode = WAL; {} PRAGMA application_id = {}; PRAGMA user_version = 1",
        include_str!("../migrations/games.sql"),
        migrations::APPLICATION,
    );
    for (store, sql, backups) in [
        (&healthy, HALF_A_WRITE, vec![VERSION_1]),
        (&blank, first_write, vec![VERSION_1, &healthy]),
        (&blank, &first_run, vec![VERSION_1, &healthy]),
    ] {
        for backup in backups {
            let folder = crashed(store, sql);
            fs::write(file_in(folder.path()), backup).unwrap();
            check_opens_with(&folder, &read_records(holding(backup).path()).unwrap());
            assert_eq!(files_in(folder.path()).len(), 2, "the log is kept: {sql}");
        }
    }
}

#[test]
fn a_journal_tells_its_file_from_another_of_the_same_size() {
    let store = healthy();
    let other = holding(&healthy());
    check_opens_with(
        &crashed(&store, HALF_A_WRITE),
        &read_records(holding(&store).path()).unwrap(),
    );

    let run = Run::start(&other);
    for time in 1..=3 {
        run.file(won(time));
    }
    let records = run.records();
    let folder = crashed(&store, HALF_A_WRITE);
    fs::copy(file_in(other.path()), file_in(folder.path())).unwrap();
    check_opens_with(&folder, &records);
}

#[test]
fn the_first_releases_own_log_is_played() {
    let mut records = read_records(holding(VERSION_1).path()).unwrap();
    records.remove(0);
    records[0].summary.time = 5;
    let sql = "DELETE FROM games WHERE number = 1; UPDATE games SET time_ms = 5 WHERE number = 2";
    let folder = crashed(VERSION_1, sql);
    check_opens_with(&folder, &records);
    assert_eq!(files_in(folder.path()), [file_in(folder.path())]);
}

#[test]
fn reading_puts_nothing_beside_the_file() {
    for store in [VERSION_1, &healthy()] {
        let folder = holding(store);
        let before = contents(&folder);
        assert!(!read_records(folder.path()).unwrap().is_empty());
        assert!(contents(&folder) == before);
    }
}
