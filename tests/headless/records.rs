use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, command, facedown, finish};

const STORE: &[u8] = include_bytes!("../samples/v1/facedown.sqlite");
const RECORDS: &str = include_str!("../samples/v1/records.jsonl");

struct Home(TempDir);

impl Home {
    fn with(store: &[u8]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(home.file().parent().unwrap()).unwrap();
        fs::write(home.file(), store).unwrap();
        home
    }

    /// The sample, changed by another program.
    fn edited(sql: &str) -> Self {
        let home = Self::with(STORE);
        let db = rusqlite::Connection::open(home.file()).unwrap();
        db.execute_batch(sql).unwrap();
        home
    }

    fn file(&self) -> PathBuf {
        let folder = self.0.path().join("data").join("facedown");
        folder.join("facedown.sqlite")
    }

    fn records(&self, flags: &[&str]) -> Ran {
        let before = fs::read(self.file()).unwrap();
        let mut command = command(self.0.path());
        let ran = finish(command.env("TZ", "XXX-2").arg("records").args(flags));
        assert!(
            fs::read(self.file()).unwrap() == before,
            "the store has changed"
        );
        ran
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn rows(csv: &str) -> Vec<std::collections::HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn json_keeps_every_field_of_each_version() {
    keeps_every_field(STORE, RECORDS);
    keeps_every_field(
        include_bytes!("../samples/v7/facedown.sqlite"),
        include_str!("../samples/v7/records.jsonl"),
    );
    keeps_every_field(
        include_bytes!("../samples/v10/facedown.sqlite"),
        include_str!("../samples/v10/records.jsonl"),
    );
}

fn keeps_every_field(store: &[u8], records: &str) {
    let ran = Home::with(store).records(&["--json"]);
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    let printed = objects(&ran.stdout);
    let frozen = objects(records);
    assert_eq!(printed.len(), frozen.len());
    for (printed, frozen) in printed.iter().zip(&frozen) {
        for (field, value) in frozen.as_object().unwrap() {
            assert_eq!(printed.get(field), Some(value), "{field}");
        }
    }
}

#[test]
fn csv_says_what_json_says() {
    let home = Home::with(STORE);
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let row = |object: &Value| {
        let fields = object.as_object().unwrap().iter();
        fields
            .map(|(field, value)| (field.clone(), cell(value)))
            .collect()
    };
    let expected: Vec<_> = objects(&home.records(&["--json"]).stdout)
        .iter()
        .map(row)
        .collect();
    assert_eq!(rows(&home.records(&["--csv"]).stdout), expected);
}

#[test]
fn the_table_is_in_words_and_local_time() {
    let table = Home::edited("DELETE FROM games WHERE number NOT IN (1, 17)").records(&[]);
    let lines: Vec<_> = table.stdout.lines().collect();
    let cells = |line: &str| {
        let cells = line
            .split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>().join("|")
    };
    assert_eq!(cells(lines[0]), "Date|Game|Level|Result|Time");
    assert_eq!(
        cells(lines[1]),
        "2024-10-01 14:01|Minesweeper|Beginner, Opening start|Won|7.20 s"
    );
    assert!(
        cells(lines[2]).ends_with("|Abandoned (assisted)|1.52 s"),
        "{}",
        lines[2]
    );
    assert!(
        lines
            .iter()
            .all(|line| line.chars().count() == lines[0].len())
    );
}

#[test]
fn stored_text_is_neither_a_formula_nor_a_terminal_command() {
    let home = Home::edited("UPDATE games SET category = '=A1,\"x\"' || char(27) || '[2J'");
    assert_eq!(
        rows(&home.records(&["--csv"]).stdout)[0]["category"],
        "'=A1,\"x\"\x1b[2J"
    );
    assert!(home.records(&[]).stdout.contains("=A1,\"x\" [2J"));
}

#[test]
fn with_no_store_there_are_no_games_and_none_is_made() {
    let home = tempfile::tempdir().unwrap();
    for (flags, lines) in [(&["--json"][..], 0), (&["--csv"], 1), (&[], 1)] {
        let ran = finish(command(home.path()).arg("records").args(flags));
        assert_eq!((ran.code, ran.stdout.lines().count()), (Some(0), lines));
    }
    assert!(!home.path().join("data").exists());
}

#[test]
fn a_damaged_or_newer_store_is_named_and_left_alone() {
    for (home, cause) in [
        (Home::with(b"garbage"), "is damaged"),
        (Home::with(&STORE[..9_000]), "is damaged"),
        (
            Home::edited("PRAGMA user_version = 99"),
            "is from a newer version",
        ),
    ] {
        let ran = home.records(&["--json"]);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
        let message = format!("{} {cause}", home.file().display());
        assert!(ran.stderr.contains(&message), "{}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_every_format_quietly() {
    // More than the writers' buffers hold.
    let home = Home::edited("UPDATE games SET category = hex(zeroblob(2000))");
    for flags in [&["--json"][..], &["--csv"], &[]] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = command(home.0.path());
        let ran = finish(
            command
                .arg("records")
                .args(flags)
                .stdout(Stdio::from(writer)),
        );
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""), "{flags:?}");
    }
}

#[test]
fn two_formats_at_once_are_bad_usage() {
    assert_eq!(facedown(&["records", "--json", "--csv"]).code, Some(2));
}

#[test]
fn a_player_s_games_are_listed_alone_and_their_name_stays_text() {
    let home = Home::with(STORE);
    let run = |arguments: &[&str]| finish(command(home.0.path()).args(arguments));
    assert_eq!(
        run(&["import", "missing", "--player", "=Ana"]).code,
        Some(1)
    );
    let db = rusqlite::Connection::open(home.file()).unwrap();
    let give = "UPDATE games SET player = (SELECT max(id) FROM players) WHERE number = 1";
    db.execute(give, []).unwrap();

    let names = |flags: &[&str]| -> Vec<_> {
        let rows = rows(&home.records(flags).stdout);
        rows.iter().map(|row| row["player"].clone()).collect()
    };
    assert_eq!(names(&["--csv", "--player", "=ANA"]), ["'=Ana"]);
    assert_eq!(names(&["--csv"])[..2], ["'=Ana", ""]);
    assert!(home.records(&[]).stdout.contains("7.20 s  =Ana\n"));
    for (arguments, code, cause) in [
        (["records", "--player", "Ben"], 1, "No player is called"),
        (["records", "--player", " "], 2, "1 to 40 characters"),
        (["records", "--player", "a\nb"], 2, "one line"),
        (["generate", "--player", "Ben"], 2, "no use for --player"),
    ] {
        let ran = run(&arguments);
        assert_eq!(ran.code, Some(code));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
