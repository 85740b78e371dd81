//! `pace`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{command, facedown, finish, samples};

/// A 1-2-1 that takes three seconds, and two single moves.
const GAME: &str = "Width: 5\nHeight: 4\nMines: 3\nBoard:\n00000\n00000\n0*0*0\n00*00\nEvents:
0.000 lc (8 8)\n0.000 lr (8 8)
3.000 rc (24 40)\n3.050 rr (24 40)
3.150 lc (8 40)\n3.200 lr (8 40)
3.500 lc (40 40)\n3.600 lr (40 40)\n";

fn rows(text: &str) -> Vec<Value> {
    let row = |line| serde_json::from_str(line).unwrap();
    text.lines().map(row).collect()
}

fn expected() -> [Value; 2] {
    [
        json!({"kind": "single", "moves": 2, "median_ms": 300, "lost_ms": 0}),
        json!({"kind": "1-2-1", "moves": 1, "median_ms": 3000, "lost_ms": 2700}),
    ]
}

#[test]
fn a_file_that_is_no_replay_is_named_and_the_rest_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.rawvf", GAME),
        ("b.mine", "2x2x1\nHH\nH1\n"),
        ("c.txt", "Hello"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let arguments = ["pace", "--json", "b.mine", "c.txt", "a.rawvf", "gone.avf"];
    let ran = finish(command(folder.path()).current_dir(&folder).args(arguments));
    assert_eq!((ran.code, rows(&ran.stdout)), (Some(1), expected().into()));
    for name in ["b.mine", "c.txt", "gone.avf"] {
        assert!(ran.stderr.contains(name), "{}", ran.stderr);
    }
}

#[test]
fn without_files_it_reads_the_players_own_games_imported_ones_included() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.rawvf"), GAME).unwrap();
    let run = |line: &str| {
        finish(
            command(home.path())
                .current_dir(&home)
                .args(line.split(' ')),
        )
    };
    assert_eq!(run("pace").stdout, "No games yet\n");
    assert_eq!(run("import a.rawvf --player Ana").code, Some(0));
    assert_eq!(rows(&run("pace --player Ana --json").stdout), expected());
    assert_eq!(
        run("pace --player Ana").stdout,
        "Single numbers: 2 moves, median 0.30 s\n1-2-1: 1 move, median 3.00 s, 2.7 s lost\n"
    );
    assert_eq!(run("pace --json").stdout, "");
    assert_eq!(run("pace --player Ben").code, Some(1));
    assert_eq!(run("pace a.rawvf --player Ana").code, Some(2));
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn most_of_an_experts_moves_are_single_and_quicker_than_the_rest() {
    let file = samples("replays").join("expert-a.avf");
    let rows = rows(&facedown(&["pace", "--json", file.to_str().unwrap()]).stdout);
    let sum = |rows: &[Value], key: &str| -> u64 {
        rows.iter().map(|row| row[key].as_u64().unwrap()).sum()
    };
    let (single, others) = rows.split_at(1);
    assert_eq!(single[0]["kind"], "single");
    assert!(sum(single, "moves") > 2 * sum(others, "moves"), "{rows:?}");
    assert!(sum(others, "lost_ms") > 0, "{rows:?}");
}
