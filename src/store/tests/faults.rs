use super::*;

const SAVED_AGAIN: Notice = Notice::UnsavedGames(None);

fn unsaved(reason: Unsaved) -> Notice {
    Notice::UnsavedGames(Some(reason))
}

#[test]
fn without_a_folder_records_last_for_the_run() {
    let parent = folder();
    fs::write(parent.path().join("file"), "").unwrap();
    let folder = parent.path().join("file/facedown");
    let run = Run::start(&folder);
    assert!(run.file(won(10)).is_record);
    assert_eq!(run.file(won(20)).best, Some(10));
    assert_eq!(run.quit(), [unsaved(Unsaved::Unwritable { folder })]);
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
    assert_eq!(run.quit(), [unsaved(Unsaved::Newer { file })]);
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
    let before = contents(&folder);
    run.file(won(20));
    assert!(!run.store.flush().wait());
    let file = file_in(folder.path());
    assert_eq!(run.quit(), [unsaved(Unsaved::Newer { file })]);
    assert!(contents(&folder) == before);
}

#[test]
fn what_a_full_disk_refused_is_written_once_there_is_room() {
    let folder = folder();
    let run = Run::start(&folder);
    let mut game = begun(0);
    let autosave = run.begin(&game);
    run.limit("PRAGMA max_page_count = 1");
    for at in 1..=3 {
        let inputs = vec![(at, Input::Wait); 5_000];
        autosave.append(&inputs);
        game.inputs.extend(inputs);
        assert!(!run.store.flush().wait());
    }
    assert!(run.file(won(10)).is_record);
    assert_eq!(run.records(), []);
    run.limit("");
    drop(autosave);
    assert_eq!(run.quit(), [unsaved(Unsaved::Full), SAVED_AGAIN]);
    let run = Run::start(&folder);
    assert_eq!((run.resumed(), run.records().len()), (Some(game), 1));
}

#[test]
fn a_locked_file_still_answers_and_is_written_unasked_once_it_is_free() {
    for (sample, saves) in [(healthy(), 2), (VERSION_1.into(), 4)] {
        let folder = holding(&sample);
        let records = read_records(folder.path()).unwrap();
        let other = connect(&folder);
        other.execute_batch("BEGIN EXCLUSIVE").unwrap();
        let run = Run::start(&folder);
        assert!(run.resumed().is_some());
        assert_eq!(run.records(), records);
        let autosave = run.store.autosave::<Minesweeper>(&begun(2).setup);
        autosave.append(&begun(2).inputs);
        assert_eq!(run.notices.recv(), Ok(unsaved(Unsaved::Busy)));
        assert!(!run.store.flush().wait());
        drop(other);
        assert_eq!(run.notices.recv(), Ok(SAVED_AGAIN));
        let count = "SELECT count(*) FROM saves";
        assert_eq!(
            connect(&folder).query_row(count, [], |row| row.get(0)),
            Ok(saves)
        );
    }
}

#[test]
fn a_mistake_in_a_query_or_a_panic_is_no_damage_and_saving_goes_on() {
    let folder = holding(&healthy());
    let run = Run::start(&folder);
    for sql in [
        "SELECT nothing_such FROM games",
        "INSERT INTO games (id) VALUES (1)",
    ] {
        let change = move |worker: &mut StoreWorker| worker.change(|db| Ok(db.execute_batch(sql)?));
        assert!(!run.store.ask(change).wait());
    }
    run.store.send(|_| panic!("a job"));
    run.store.send(|worker| worker.read(|_| panic!("a query")));
    assert_eq!(run.file(won(20)).played, 2);
    assert!(matches!(
        run.quit()[..],
        [
            Notice::Bug(_),
            Notice::Bug(_),
            Notice::Bug(_),
            Notice::Bug(_)
        ]
    ));
    assert_eq!(files_in(folder.path()), [file_in(folder.path())]);
    assert_eq!(read_records(folder.path()).unwrap().len(), 2);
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
        for notices in [vec![Notice::UnreadableSave], vec![]] {
            let run = Run::start(&folder);
            assert_eq!((run.resumed(), run.records().len()), (None, 1));
            assert_eq!(run.quit(), notices);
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
