use std::time::Duration;

use super::*;
use crate::store::snapshots::list;

fn listed(run: &Run) -> Vec<(Reason, u32)> {
    let listed = run.store.snapshots().wait();
    listed
        .iter()
        .map(|it| (it.snapshot.reason, it.games))
        .collect()
}

#[test]
fn the_first_start_of_a_day_takes_one_unless_there_is_nothing() {
    let folder = folder();
    for expected in [vec![], vec![(Reason::Daily, 1)], vec![(Reason::Daily, 1)]] {
        let run = Run::start(&folder);
        run.file(won(10));
        assert_eq!(listed(&run), expected);
        assert_eq!(run.quit(), []);
    }
    let file = &list(folder.path())[0].file;
    fs::rename(
        file,
        file.with_file_name("0001_2020-01-02T030405Z_daily.sqlite"),
    )
    .unwrap();
    assert_eq!(
        listed(&Run::start(&folder)),
        [(Reason::Daily, 3), (Reason::Daily, 1)]
    );
}

#[test]
fn going_back_to_a_snapshot_can_itself_be_undone() {
    let folder = holding(&healthy());
    let run = Run::start(&folder);
    run.file(won(20));
    for (reason, games) in [(Reason::Daily, 1), (Reason::Restore, 2)] {
        let snapshot = list(folder.path())
            .into_iter()
            .find(|it| it.reason == reason);
        let restored = run.store.restore_snapshot(snapshot.unwrap()).wait();
        assert_eq!(restored.unwrap().unwrap().games, games);
        assert_eq!(run.records().len(), games as usize);
    }
    assert_eq!(run.quit(), []);
}

#[test]
fn one_that_cannot_be_read_is_told_once_and_the_others_are_listed() {
    let folder = holding(&healthy());
    let run = Run::start(&folder);
    assert!(run.store.delete_all().wait());
    let newest = list(folder.path()).swap_remove(0);
    fs::write(&newest.file, "torn").unwrap();
    for _ in 0..2 {
        assert_eq!(listed(&run), [(Reason::Daily, 1)]);
    }
    assert_eq!(run.quit(), [Notice::DamagedSnapshot(newest.taken)]);
    assert_eq!(listed(&Run::start(&folder)), [(Reason::Daily, 1)]);
}

#[test]
fn a_large_store_is_copied_between_jobs_with_what_they_write() {
    let folder = holding(&healthy());
    let grow = "INSERT INTO recordings VALUES (-1, zeroblob(9 << 20))";
    connect(&folder).execute_batch(grow).unwrap();
    let run = Run::start(&folder);
    assert_eq!(listed(&run), []);
    run.store
        .ask(|worker| {
            let (sender, jobs) = mpsc::channel::<Job>();
            let change = |db: &Connection| Ok(db.execute_batch("UPDATE games SET time_ms = 7")?);
            sender
                .send(Box::new(move |worker| worker.keep(change)))
                .unwrap();
            worker.take_daily_snapshot(Some(&jobs));
        })
        .wait();
    let copy = holding(&fs::read(&list(folder.path())[0].file).unwrap());
    assert_eq!(read_records(copy.path()).unwrap()[0].summary.time, 7);
    assert_eq!(run.quit(), []);

    // Left alone, it takes one by itself.
    let run = Run::start(&copy);
    for _ in 0..6_000 {
        if list(copy.path()).is_empty() {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    assert_eq!(listed(&run), [(Reason::Daily, 1)]);
}
