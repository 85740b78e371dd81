use std::collections::HashSet;

use rusqlite::MAIN_DB;
use rusqlite::types::Value;

use super::*;
use crate::base::chance::Chance;
use crate::store::pages::Pages;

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

fn rows(db: &Connection, table: &str) -> HashSet<String> {
    let mut query = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
    let width = query.column_count();
    let text = |row: &rusqlite::Row<'_>| {
        let values = (0..width).map(|at| row.get_unwrap::<_, Value>(at));
        Ok(format!("{:?}", values.collect::<Vec<_>>()))
    };
    query
        .query_map([], text)
        .unwrap()
        .map(Result::unwrap)
        .collect()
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

/// The root and the last page of each tree, with the number of rows on them.
fn pages_of_each_kind(db: &Connection, bytes: &[u8]) -> Vec<(String, usize, usize)> {
    let trees = "SELECT name, rootpage FROM sqlite_master WHERE rootpage > 0";
    let mut trees = db.prepare(trees).unwrap();
    let mut chosen = Vec::new();
    for tree in trees
        .query_map([], |row| <(String, usize)>::try_from(row))
        .unwrap()
    {
        let (name, root) = tree.unwrap();
        let last = Pages::new(bytes)
            .tree(root)
            .pages
            .into_iter()
            .max()
            .unwrap();
        for page in HashSet::from([root, last]) {
            let head = &bytes[(page - 1) * PAGE..];
            let is_branch = head[0] == 5;
            let cells = usize::from(u16::from_be_bytes([head[3], head[4]]));
            chosen.push((name.clone(), page, if is_branch { 0 } else { cells }));
        }
    }
    chosen
}

#[test]
fn a_zeroed_page_costs_only_the_rows_on_it() {
    let whole = thousand_games();
    let bytes = fs::read(file_in(whole.path())).unwrap();
    let db = connect(&whole);
    let records = read_records(whole.path()).unwrap();
    for (tree, page, cells) in pages_of_each_kind(&db, &bytes) {
        let lost = |table| if tree == table { cells } else { 0 };
        let damaged = zeroed(&bytes, page);
        let folder = holding(&damaged);
        let kept = 1_000 - lost("games");
        let notices = Run::start(&folder).quit();
        assert_eq!(notices, [salvaged(&folder, 1, kept as u32)], "{tree}");
        assert!(fs::read(aside(&folder, 1)).unwrap() == damaged, "{tree}");
        let mut left = records.iter();
        let found = read_records(folder.path()).unwrap();
        assert!(found.iter().all(|record| left.any(|old| old == record)));
        for table in ["recordings", "pieces"] {
            let before = rows(&db, table);
            let after = rows(&connect(&folder), table);
            assert!(after.is_subset(&before), "{tree}: {table}");
            assert_eq!(after.len(), before.len() - lost(table), "{tree}: {table}");
        }
    }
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
fn tables_that_salvage_has_never_heard_of_are_kept_value_for_value() {
    const SCHEMA: &str = "CREATE TABLE plain (name TEXT PRIMARY KEY, share REAL, size INTEGER);
        CREATE TABLE keyed (note BLOB, place INTEGER, PRIMARY KEY (place)) WITHOUT ROWID;";
    const ADDED: &str = "ALTER TABLE plain ADD COLUMN later INTEGER NOT NULL DEFAULT 7;";
    const FILL: &str = "
        CREATE TEMP TABLE numbers AS WITH RECURSIVE numbers (n) AS
            (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 125) SELECT n FROM numbers;
        INSERT INTO plain SELECT 'é' || n, n / 4.0, (1 << n / 2) * (n % 2 * 2 - 1) FROM numbers;
        INSERT INTO keyed SELECT randomblob(n * 79), n FROM numbers;";
    let old = Connection::open_in_memory().unwrap();
    old.execute_batch(&[SCHEMA, FILL, ADDED].concat()).unwrap();
    let bytes = old.serialize(MAIN_DB).unwrap().to_vec();
    for bytes in [zeroed(&bytes, 1), bytes] {
        let mut new = Connection::open_in_memory().unwrap();
        new.execute_batch(&[SCHEMA, ADDED].concat()).unwrap();
        salvage::copy_rows(&Pages::new(&bytes), &mut new).unwrap();
        for table in ["plain", "keyed"] {
            assert!(rows(&new, table) == rows(&old, table), "{table}");
        }
    }
}

#[test]
fn no_bytes_make_the_page_reader_panic_or_hang() {
    for seed in 0..300 {
        let mut bytes = VERSION_1.to_vec();
        let mut chance = Chance::new(seed);
        for page in bytes.chunks_mut(PAGE) {
            let reach = [16, 128, PAGE][chance.below(3)];
            for _ in 0..reach / 16 {
                page[chance.below(reach)] = chance.bits() as u8;
            }
        }
        let pages = Pages::new(&bytes);
        for number in pages.in_use() {
            assert!(pages.tree(number).pages.len() <= bytes.len() / 512);
            pages.rows(number);
        }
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
