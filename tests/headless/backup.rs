use std::fs;
use std::path::Path;

use crate::support::{Ran, command, finish};

const STORE: &[u8] = include_bytes!("../samples/v1/facedown.sqlite");

fn run(home: &Path, arguments: &[&str]) -> Ran {
    finish(command(home).current_dir(home).args(arguments))
}

#[test]
fn a_backup_carries_the_records_to_another_home() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [old, new] = homes.each_ref().map(|home| home.path());
    fs::write(old.join("first"), STORE).unwrap();
    assert_eq!(run(old, &["restore", "first"]).code, Some(0));
    assert_eq!(
        run(old, &["backup", "second"]).stdout,
        "Finished games backed up: 17.\n"
    );
    fs::rename(old.join("second"), new.join("second")).unwrap();
    assert_eq!(
        run(new, &["restore", "second"]).stdout,
        "Finished games restored: 17.\n"
    );
    let records = [old, new].map(|home| run(home, &["records", "--json"]).stdout);
    assert_eq!((records[0].lines().count(), &records[0]), (17, &records[1]));
}

#[test]
fn what_is_no_backup_changes_nothing_and_is_told_why() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let store = "data/facedown/facedown.sqlite";
    fs::create_dir_all(home.join("data/facedown")).unwrap();
    let newer = [&STORE[..63], &[99], &STORE[64..]].concat();
    for (name, bytes) in [
        (store, STORE),
        ("empty", b""),
        ("text", b"game,outcome\n"),
        ("cut", &STORE[..STORE.len() / 2]),
        ("newer", &newer),
    ] {
        fs::write(home.join(name), bytes).unwrap();
    }
    let other = rusqlite::Connection::open(home.join("other")).unwrap();
    other
        .execute_batch("CREATE TABLE games (x); PRAGMA user_version = 99")
        .unwrap();
    for (arguments, cause) in [
        (["restore", "empty"], "empty is not a Facedown backup"),
        (["restore", "text"], "text is not a Facedown backup"),
        (["restore", "other"], "other is not a Facedown backup"),
        (["restore", "cut"], "cut is damaged"),
        (["restore", "newer"], "newer is from a newer version"),
        (["restore", "missing"], "missing: "),
        (["restore", "data"], "data is a folder"),
        (["restore", store], "itself"),
        (["backup", store], "itself"),
        (["backup", "data"], "data is a folder"),
        (["backup", "missing/file"], "missing/file: "),
    ] {
        let ran = run(home, &arguments);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""), "{cause}");
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
        assert!(fs::read(home.join(store)).unwrap() == STORE, "{cause}");
        assert_eq!(fs::read_dir(home.join("data/facedown")).unwrap().count(), 1);
    }
}

#[test]
fn backup_typed_for_restore_loses_nothing() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("good.sqlite"), STORE).unwrap();
    let ran = run(home, &["backup", "good.sqlite"]);
    assert!(
        ran.stdout.contains("kept as good-1.sqlite"),
        "{}",
        ran.stdout
    );
    assert!(fs::read(home.join("good-1.sqlite")).unwrap() == STORE);
}
