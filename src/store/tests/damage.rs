use super::*;
use crate::base::chance::Chance;
use crate::store;

const PAGE: usize = 4096;

fn aside(folder: &TempDir, number: u32) -> PathBuf {
    folder
        .path()
        .join(format!("facedown-damaged-{number}.sqlite"))
}

fn salvaged(folder: &TempDir, number: u32, kept: u32) -> Notice {
    let original = aside(folder, number);
    Notice::Salvaged(salvage::Salvaged { kept, original })
}

fn zeroed(bytes: &[u8], page: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[(page - 1) * PAGE..][..PAGE].fill(0);
    bytes
}

/// The first release's sample, grown to 1,000 games. More have been deleted.
fn thousand_games() -> TempDir {
    let folder = holding(VERSION_1);
    let grow = "PRAGMA secure_delete = off;
        WITH RECURSIVE numbers (n) AS (SELECT 18 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1200)
        INSERT INTO games SELECT n, n * 2654435761, 'mines', '9x9/10/no-guess', 1600000000000 + n,
            'dealt', NULL, 'won', 0, 5000 + n, 20, 10, 10, NULL FROM numbers;
        INSERT INTO recordings SELECT number, randomblob(30) FROM games WHERE number > 17;
        DELETE FROM games WHERE number > 1000; DELETE FROM recordings WHERE number > 1000";
    connect(&folder).execute_batch(grow).unwrap();
    folder
}

/// The same in today's schema, with that day's snapshot.
fn started() -> TempDir {
    let folder = thousand_games();
    assert_eq!(Run::start(&folder).quit(), []);
    folder
}

/// Damages a folder's store, and has it salvaged.
fn salvage(folder: &TempDir, damaged: &[u8]) -> Vec<Notice> {
    let _ = fs::remove_file(aside(folder, 1));
    fs::write(file_in(folder.path()), damaged).unwrap();
    Run::start(folder).quit()
}

#[test]
fn with_a_snapshot_no_zeroed_page_costs_a_finished_game() {
    let folder = started();
    let bytes = fs::read(file_in(folder.path())).unwrap();
    let rows = || {
        let mut rows = all_rows(&folder);
        rows.retain(|row| !row.starts_with("saves") && !row.starts_with("pieces"));
        rows
    };
    let before = rows();
    let mut salvages = 0;
    for page in (1..=12).chain((13..=bytes.len() / PAGE).step_by(7)) {
        // A free page holds nothing.
        let notices = salvage(&folder, &zeroed(&bytes, page));
        assert!(
            notices.iter().all(|it| *it == salvaged(&folder, 1, 1_000)),
            "{page}: {notices:?}"
        );
        assert!(rows() == before, "{page}");
        salvages += notices.len();
    }
    assert!(salvages > 15, "{salvages}");
}

#[test]
fn without_one_a_zeroed_page_costs_only_the_recordings_on_it() {
    let whole = thousand_games();
    let bytes = fs::read(file_in(whole.path())).unwrap();
    let records = read_records(whole.path()).unwrap();
    let count = "SELECT count(*) FROM recordings";
    let root = "SELECT rootpage FROM sqlite_master WHERE name = 'recordings'";
    let root: usize = connect(&whole)
        .query_row(root, [], |row| row.get(0))
        .unwrap();
    for page in (2..=bytes.len() / PAGE).filter(|page| *page < 9 || page % 4 == 0) {
        let damaged = zeroed(&bytes, page);
        let folder = holding(&damaged);
        if !Run::start(&folder).quit().is_empty() {
            assert!(fs::read(aside(&folder, 1)).unwrap() == damaged, "{page}");
        }
        assert!(read_records(folder.path()).unwrap() == records, "{page}");
        let kept: usize = connect(&folder)
            .query_row(count, [], |row| row.get(0))
            .unwrap();
        // A page holds about 110 of these.
        assert!(page == root || kept > 880, "{page}: {kept}");
    }
}

#[test]
fn rows_between_two_bad_pages_are_found() {
    let folder = folder();
    let run = Run::start(&folder);
    // Each fills a page. Their numbers are close at first, and then far apart.
    run.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 40)
        INSERT INTO recordings SELECT iif(n < 20, n, n * 1000000007),
            CAST(printf('<%02d>%.3000c', n, 'x') AS BLOB) FROM numbers",
    );
    run.quit();
    let mut bytes = fs::read(file_in(folder.path())).unwrap();
    for mark in ["<05>", "<07>", "<19>", "<25>", "<28>"] {
        let at = bytes
            .windows(5)
            .position(|it| it == format!("{mark}x").as_bytes());
        bytes = zeroed(&bytes, at.unwrap() / PAGE + 1);
    }
    assert_eq!(salvage(&folder, &bytes), [salvaged(&folder, 1, 0)]);
    assert_eq!(
        all_rows(&folder)
            .iter()
            .filter(|row| row.starts_with("recordings"))
            .count(),
        35
    );
}

#[test]
fn a_salvage_keeps_what_was_played_and_deleted_since_the_snapshot() {
    let folder = started();
    let run = Run::start(&folder);
    assert!(run.store.delete(run.records()[500].id).wait());
    run.file(won(10));
    run.quit();
    let before = all_rows(&folder);
    let bytes = fs::read(file_in(folder.path())).unwrap();
    let root = "SELECT rootpage FROM sqlite_master WHERE name = 'games'";
    let root = connect(&folder)
        .query_row(root, [], |row| row.get(0))
        .unwrap();
    assert_eq!(
        salvage(&folder, &zeroed(&bytes, root)),
        [salvaged(&folder, 1, 1_000)]
    );
    assert!(all_rows(&folder) == before);
}

#[test]
fn a_store_whose_pages_reserve_bytes_keeps_its_long_recordings() {
    let folder = holding(&healthy());
    let db = connect(&folder);
    let mut reserved: std::ffi::c_int = 12;
    // SAFETY: the handle is open, and this control takes a pointer to one integer.
    unsafe {
        let control = rusqlite::ffi::SQLITE_FCNTL_RESERVE_BYTES;
        let argument = (&raw mut reserved).cast();
        rusqlite::ffi::sqlite3_file_control(db.handle(), c"main".as_ptr(), control, argument);
    }
    db.execute_batch("UPDATE recordings SET transcript = randomblob(20000); VACUUM")
        .unwrap();
    let root = "SELECT rootpage FROM sqlite_master WHERE name = 'times'";
    let root = db.query_row(root, [], |row| row.get(0)).unwrap();
    drop(db);
    let bytes = fs::read(file_in(folder.path())).unwrap();
    assert_eq!(bytes[20], 12);
    let before = all_rows(&folder);
    assert_eq!(
        salvage(&folder, &zeroed(&bytes, root)),
        [salvaged(&folder, 1, 1)]
    );
    assert!(all_rows(&folder) == before);
}

#[test]
fn a_damaged_snapshot_is_told_once_and_an_older_one_fills_the_gap() {
    let folder = started();
    let newest = store::snapshots::take(&connect(&folder), folder.path(), Reason::Daily).unwrap();
    fs::write(&newest.file, zeroed(&fs::read(&newest.file).unwrap(), 4)).unwrap();
    let damaged = Notice::DamagedSnapshot(newest.taken);
    assert_eq!(
        salvage(&folder, b"x"),
        [damaged, salvaged(&folder, 1, 1_000)]
    );
    assert_eq!(salvage(&folder, b"x"), [salvaged(&folder, 1, 1_000)]);
}

#[test]
fn the_loss_of_header_and_schema_costs_nothing() {
    for sample in [VERSION_1, &healthy()] {
        let records = read_records(holding(sample).path()).unwrap();
        let folder = holding(&zeroed(sample, 1));
        let run = Run::start(&folder);
        assert_eq!(run.records(), records);
        assert!(
            run.store
                .ask(move |worker| worker.read(|db| {
                    let ids = records
                        .iter()
                        .map(|record| records::transcript(db, record.id));
                    Ok(ids.flatten().flatten().count() == records.len())
                }))
                .wait()
        );
        assert!(run.resumed().is_some());
    }
}

#[test]
fn no_bytes_make_a_salvage_fail_or_hang() {
    for seed in 0..25 {
        let mut bytes = VERSION_1.to_vec();
        let mut chance = Chance::new(seed);
        for page in bytes.chunks_mut(PAGE).skip(seed as usize % 2) {
            let reach = [16, 128, PAGE][chance.below(3)];
            for _ in 0..reach / 16 {
                page[chance.below(reach)] = chance.bits() as u8;
            }
        }
        let folder = holding(&bytes);
        let notices = Run::start(&folder).quit();
        assert!(
            matches!(notices[..], [Notice::Salvaged(_)]),
            "{seed}: {notices:?}"
        );
    }
}

#[test]
fn a_damaged_file_is_set_aside_whole_and_never_overwritten() {
    let folder = folder();
    let healthy = healthy();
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
        assert_eq!(run.quit(), [salvaged(&folder, number, 0)]);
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
    let first = Run::start(&folder);
    let second = Run::start(&folder);
    let autosaves = [first.begin(&begun(1)), second.begin(&begun(2))];
    // It stays open, which on Windows pins the file to its name.
    let other = connect(&folder);
    other.execute_batch("DROP TABLE pieces").unwrap();
    for (autosave, run) in autosaves.iter().zip([&first, &second]) {
        autosave.append(&[(9, Input::Pause)]);
        run.store.flush().wait();
    }
    drop(autosaves);
    assert_eq!(first.quit(), [salvaged(&folder, 1, 0)]);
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
        let mut bytes = healthy.clone();
        let mut chance = Chance::new(seed);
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
