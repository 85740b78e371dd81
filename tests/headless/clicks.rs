//! `clicks`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{facedown, samples};

#[test]
fn a_chord_is_used_where_it_pays() {
    // One mine in the middle: 3BV 8, but a flag and two chords save three clicks.
    let ran = facedown(&["clicks", "--json", "3x3:u080"]);
    let line: Value = serde_json::from_str(&ran.stdout).unwrap();
    let moves = line["moves"].as_array().unwrap();
    assert_eq!((&line["fewest"], &line["exact"]), (&json!(5), &json!(true)));
    assert_eq!((&line["file"], moves.len()), (&json!("3x3:u080"), 5));
    assert!(moves.contains(&json!({"kind": "flag", "cell": [1, 1]})));
    assert_eq!(
        facedown(&["clicks", "2x1:u4"]).stdout,
        "2x1:u4: The shortest way takes 1 click.\n  open 0,0\n"
    );
}

#[test]
fn a_position_has_no_shortest_way() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("seen.mine");
    fs::write(&file, "2x2x1\nHH\nH1\n").unwrap();
    let ran = facedown(&["clicks", file.to_str().unwrap(), "2x1:u4"]);
    assert_eq!((ran.code, ran.stdout.lines().count()), (Some(1), 2));
    assert!(
        ran.stderr
            .contains("seen.mine: The fewest clicks are known only")
    );
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn the_reference_boards_take_their_fewest_clicks() {
    let table = fs::read_to_string(samples("boards").join("fewest-clicks.tsv")).unwrap();
    let rows = table.lines().skip(1);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split('\t').collect()).collect();
    let mut arguments = vec!["clicks", "--json"];
    arguments.extend(rows.iter().map(|row| row[0]));
    let ran = facedown(&arguments);
    assert_eq!(
        (ran.code, ran.stdout.lines().count()),
        (Some(0), rows.len())
    );
    for (line, row) in ran.stdout.lines().zip(rows) {
        let line: Value = serde_json::from_str(line).unwrap();
        let found = (line["fewest"].to_string(), &line["exact"]);
        assert_eq!(found, (row[2].into(), &json!(true)), "{}", row[0]);
    }
}
