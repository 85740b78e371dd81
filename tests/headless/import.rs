//! `import`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Ran, command, finish, samples};

fn replay(header: &str, seconds: u32) -> String {
    format!(
        "{header}\nWidth: 3\nHeight: 1\nBoard:\n0*0\n\
        0 lc (8 8)\n0 lr (8 8)\n{seconds} lc (40 8)\n{seconds} lr (40 8)\n"
    )
}

fn run(home: &Path, arguments: &[&str]) -> Ran {
    finish(command(home).current_dir(home).args(arguments))
}

/// One field of every game in the records.
fn column(home: &Path, field: &str) -> Value {
    let lines = run(home, &["records", "--json"]).stdout;
    let value = |line| serde_json::from_str::<Value>(line).unwrap()[field].take();
    lines.lines().map(value).collect()
}

#[test]
fn a_folder_is_imported_once_and_its_bad_files_are_named() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let folder = home.join("archive");
    fs::create_dir_all(folder.join("more")).unwrap();
    for (name, text) in [
        ("a.rawvf", replay("Timestamp: 2009-05-01T10:00:00Z", 5)),
        ("b.avf", "broken".into()),
        ("copy.txt", replay("Player: Ada", 5)),
        ("notes.txt", "Dear diary".into()),
        (".hidden.avf", "broken".into()),
        ("more/easy.rawvf", replay("StartRule: no-guess", 2)),
        ("more/known.rawvf", replay("Mode: UPK", 1)),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(&folder, folder.join("loop")).unwrap();

    for counts in [
        "3. Already in the records: 1",
        "0. Already in the records: 4",
    ] {
        let ran = run(home, &["import", "archive"]);
        let expected = format!("Games imported: {counts}. Bad files: 1.\n");
        assert_eq!((ran.code, ran.stdout), (Some(1), expected));
        let complaints: Vec<&str> = ran.stderr.lines().collect();
        assert_eq!(complaints.len(), 2, "{complaints:?}");
        assert!(complaints[0].contains("b.avf: Cannot read this as AVF"));
        assert!(complaints[1].contains("notes.txt is not a replay"));
    }
    // The oldest first. All but the first are dated by their files, which were written in turn.
    assert_eq!(column(home, "time_ms"), json!([5000, 2000, 1000]));
    assert_eq!(
        column(home, "origin"),
        json!(["imported", "imported", "given"])
    );
    assert_eq!(column(home, "assisted"), json!([false, false, true]));
    assert_eq!(column(home, "category")[1], "3x1/1/no-guess");
    assert_eq!(column(home, "ended")[0], "2009-05-01T10:00:00Z");
    assert_eq!(column(home, "no_flags")[0], true);
}

#[test]
fn what_holds_no_game_is_an_error() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("board.txt"), "2x1:u4").unwrap();
    let ran = run(home.path(), &["import", "board.txt", "gone"]);
    assert_eq!(ran.code, Some(1));
    assert!(ran.stderr.contains("board.txt: This file holds no moves"));
    assert!(ran.stderr.contains("gone: The file cannot be read"));
}

#[test]
fn games_that_cannot_be_kept_are_not_called_imported() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.rawvf"), replay("", 1)).unwrap();
    fs::write(home.path().join("data"), "in the way").unwrap();
    let ran = run(home.path(), &["import", "a.rawvf"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
    assert!(ran.stderr.contains("The import has stopped"));
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn real_replays_are_known_again_in_another_format() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let folder = samples("mvf");
    let ran = run(home, &["import", folder.to_str().unwrap()]);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let original = folder.join("2007.mvf");
    run(home, &["convert", original.to_str().unwrap(), "copy.rawvf"]);
    assert!(
        run(home, &["import", "copy.rawvf"])
            .stdout
            .contains("records: 1.")
    );
    assert_eq!(column(home, "outcome"), json!(vec!["won"; 4]));
}

#[test]
fn records_are_listed_oldest_first_whenever_they_were_imported() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    for (seconds, year) in [(1, 2011), (2, 2009), (3, 2010)] {
        let header = format!("Timestamp: {year}-05-01T10:00:00Z");
        fs::write(home.join("a.rawvf"), replay(&header, seconds)).unwrap();
        run(home, &["import", "a.rawvf"]);
    }
    assert_eq!(column(home, "time_ms"), json!([2000, 3000, 1000]));
}
