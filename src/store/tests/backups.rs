use super::*;

fn back_up(folder: &Path, backup: &Path) -> Result<BackedUp, BackupError> {
    super::back_up(folder, &SettingsFile::default(), backup)
}

fn restore(folder: &Path, backup: &Path) -> Result<Restored, BackupError> {
    super::restore(folder, &mut SettingsFile::default(), backup)
}

#[test]
fn a_restore_keeps_what_it_replaces_and_the_game_being_played() {
    let elsewhere = folder();
    let folder = folder();
    let backup = elsewhere.path().join("100% mine #1.sqlite");
    let run = Run::start(&folder);
    run.file(won(10));
    run.execute("CREATE TABLE later AS SELECT 7");
    let mut game = begun(1);
    let autosave = run.begin(&game);
    assert_eq!(back_up(folder.path(), &backup).unwrap().games, 1);
    assert_eq!(files_in(elsewhere.path()), std::slice::from_ref(&backup));
    let backed_up = run.records();

    run.file(won(20));
    run.execute("DROP TABLE later");
    for (number, games_before) in [(1, 2), (2, 1)] {
        game.inputs.push((number, Input::Wait));
        autosave.append(&[(number, Input::Wait)]);
        assert!(run.store.flush().wait());
        // As another process would.
        let restored = restore(folder.path(), &backup).unwrap();
        let replaced = folder
            .path()
            .join(format!("facedown-replaced-{number}.sqlite"));
        let kept = holding(&fs::read(&replaced).unwrap());
        assert_eq!(read_records(kept.path()).unwrap().len(), games_before);
        assert_eq!((restored.games, restored.replaced), (1, Some(replaced)));
        assert_eq!(run.records(), backed_up);
    }
    run.execute("SELECT * FROM later WHERE 0");
    drop(autosave);
    assert_eq!(run.quit(), []);
    assert_eq!(Run::start(&folder).resumed(), Some(game));
}

#[test]
fn a_restore_replaces_a_damaged_store_but_no_newer_one() {
    let backup = holding(VERSION_1);
    let backup = file_in(backup.path());
    let damaged = holding(b"x");
    let newer = holding(&healthy());
    let restored = restore(damaged.path(), &backup).unwrap();
    assert_eq!(fs::read(restored.replaced.unwrap()).unwrap(), b"x");
    assert_eq!(read_records(damaged.path()).unwrap().len(), 17);

    connect(&newer)
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let before = contents(&newer);
    let refused = restore(newer.path(), &backup);
    assert!(matches!(refused, Err(BackupError::Store(_, Fault::Newer))));
    assert!(contents(&newer) == before);
}

#[test]
fn a_damaged_store_does_not_take_a_good_backups_place() {
    let mut damaged = healthy();
    let elsewhere = holding(VERSION_1);
    damaged[4096..8192].fill(0);
    let before = contents(&elsewhere);
    let refused = back_up(holding(&damaged).path(), &file_in(elsewhere.path()));
    assert!(matches!(
        refused,
        Err(BackupError::Store(_, Fault::Damaged))
    ));
    assert!(contents(&elsewhere) == before);
}

#[test]
fn a_file_that_holds_more_than_the_backup_is_kept_beside_it() {
    let elsewhere = folder();
    let backup = elsewhere.path().join("good.sqlite");
    let empty = folder();
    for (number, old) in (1..).zip([VERSION_1, &healthy(), b"a letter"]) {
        fs::write(&backup, old).unwrap();
        let done = back_up(empty.path(), &backup).unwrap();
        let kept = elsewhere.path().join(format!("good-{number}.sqlite"));
        assert!(fs::read(&kept).unwrap() == old);
        assert!(done.to_string().contains(kept.to_str().unwrap()));
    }
    // A store that has only grown replaces its own backup, and leaves nothing else.
    let run = Run::start(&empty);
    for _ in 0..2 {
        let autosave = run.begin(&begun(1));
        assert_eq!(back_up(empty.path(), &backup).unwrap().replaced, None);
        autosave.finish(&[], won(1)).wait();
    }
    assert_eq!(files_in(elsewhere.path()).len(), 4);
    assert_eq!(files_in(empty.path()), [file_in(empty.path())]);
}

#[test]
fn a_backup_holds_what_has_not_reached_the_disk() {
    let elsewhere = folder();
    let backup = file_in(elsewhere.path());
    let locked = holding(&healthy());
    let other = connect(&locked);
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let in_the_way = holding(b"");
    let unwritable = file_in(in_the_way.path()).join("facedown");
    for (folder, games) in [(unwritable.as_path(), 1), (locked.path(), 2)] {
        let run = Run::start(folder);
        run.play_as("Ana");
        run.file(won(20));
        run.store.add_run(jiff::Timestamp::now(), 3);
        let _playing = run.begin(&begun(5));
        let done = run.store.back_up(backup.clone()).wait().unwrap().unwrap();
        assert_eq!(done.games, games);
        let copy = holding(&fs::read(&backup).unwrap());
        let later = Run::start(&copy);
        later.play_as("Ana");
        assert_eq!(
            (later.records().len(), later.resumed()),
            (1, Some(begun(5)))
        );
        assert_eq!(later.store.best_run().wait(), Some(3));
    }
}

#[test]
fn a_backup_holds_the_game_that_a_full_disk_refused() {
    let elsewhere = folder();
    let folder = holding(&healthy());
    let run = Run::start(&folder);
    run.limit("PRAGMA max_page_count = 1");
    let noise = (0..5_000).map(|at| (at * at, Input::Wait));
    run.begin(&begun(0))
        .finish(&noise.collect::<Vec<_>>(), won(20));
    assert!(!run.store.flush().wait());
    let done = run.store.back_up(file_in(elsewhere.path())).wait();
    assert_eq!((done.unwrap().unwrap().games, run.records().len()), (2, 1));
}

#[test]
fn a_file_on_which_no_lock_can_be_had_is_restored_and_replaced() {
    let elsewhere = holding(&healthy());
    let other = connect(&elsewhere);
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let folder = folder();
    let backup = file_in(elsewhere.path());
    assert_eq!(restore(folder.path(), &backup).unwrap().games, 1);
    // Windows replaces no open file.
    if cfg!(unix) {
        assert_eq!(back_up(folder.path(), &backup).unwrap().replaced, None);
    }
}

#[test]
fn a_restore_joins_the_player_to_their_namesake_and_keeps_their_paused_game() {
    let elsewhere = holding(VERSION_7);
    let folder = folder();
    let run = Run::start(&folder);
    run.play_as("ANA");
    let _paused = run.begin(&begun(9));
    // As another process would, and then the window is killed.
    restore(folder.path(), &file_in(elsewhere.path())).unwrap();
    let crashed = after_crash(&folder);
    let later = Run::start(&crashed);
    later.play_as("Ana");
    assert_eq!(later.resumed(), Some(begun(9)));
    run.file(won(1));
    assert_eq!(run.names(), ["", "Ana"]);
    assert_eq!(run.records().len(), 3);
}

#[test]
fn a_restore_winds_no_game_back() {
    let elsewhere = folder();
    let backup = file_in(elsewhere.path());
    let folder = folder();
    let run = Run::start(&folder);
    let [lost, further] = [1, 2].map(|at| run.begin(&begun(at)));
    back_up(folder.path(), &backup).unwrap();
    lost.finish(&[open(5, 0, 0)], ended(Outcome::Lost));
    further.append(&[(7, Input::Pause)]);
    drop([lost, further]);
    run.quit();
    for _ in 0..2 {
        assert_eq!(restore(folder.path(), &backup).unwrap().games, 0);
        let run = Run::start(&folder);
        let (held, game) = run.resume().unwrap();
        assert_eq!((game.inputs.len(), run.resumed()), (2, None));
        drop(held);
        run.quit();
    }
}

#[test]
fn a_restore_brings_the_settings_and_opens_for_someone_who_has_games() {
    let elsewhere = folder();
    let backup = elsewhere.path().join("backup");
    let old = holding(VERSION_7);
    connect(&old)
        .execute_batch("DELETE FROM games WHERE player = 1")
        .unwrap();
    fs::write(old.path().join("settings.conf"), "muted = true\n").unwrap();
    super::back_up(
        old.path(),
        &SettingsFile::in_folder(Some(old.path())),
        &backup,
    )
    .unwrap();

    let new = folder();
    let file = new.path().join("settings.conf");
    fs::write(&file, "game = cards\n").unwrap();
    let mut settings = SettingsFile::in_folder(Some(new.path()));
    super::restore(new.path(), &mut settings, &backup).unwrap();
    let read = |file| fs::read_to_string(file).unwrap();
    assert_eq!(read(file), "version = 1\nmuted = true\nplayer = Ana\n");
    assert_eq!(
        read(new.path().join("facedown-replaced-1.conf")),
        "game = cards\n"
    );
    assert!(!all_rows(&new).iter().any(|row| row.starts_with("settings")));
}

#[test]
fn what_a_killed_process_left_half_done_goes_and_what_is_in_use_stays() {
    let folder = holding(&healthy());
    let _in_use = scratch::Scratch::in_folder(folder.path()).unwrap();
    let before = files_in(folder.path());
    fs::write(folder.path().join("facedown.sqlite.77.partial"), "half").unwrap();
    assert_eq!(Run::start(&folder).quit(), []);
    assert_eq!((before.len(), files_in(folder.path())), (2, before));
}
