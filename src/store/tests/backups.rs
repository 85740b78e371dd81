use super::*;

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
    assert_eq!(back_up(folder.path(), &backup).unwrap(), 1);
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
