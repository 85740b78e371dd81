//! The solver's commands.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Ran, command, facedown, finish, samples};

fn run(line: &str) -> Ran {
    facedown(&line.split(' ').collect::<Vec<_>>())
}

fn objects(ran: &Ran) -> Vec<Value> {
    let lines = ran.stdout.lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Runs a command line in a folder that holds `files`.
fn run_on(files: &[(&str, &str)], line: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(home.path().join(name), text).unwrap();
    }
    finish(
        command(home.path())
            .current_dir(home.path())
            .args(line.split(' ')),
    )
}

fn files_in(folder: &Path, keep: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let kept: Vec<_> = paths
        .filter(|it| keep(it.file_name().unwrap().to_str().unwrap()))
        .collect();
    assert!(!kept.is_empty());
    kept
}

fn ask(question: &str, files: &[PathBuf]) -> Ran {
    let home = tempfile::tempdir().unwrap();
    finish(command(home.path()).args([question, "--json"]).args(files))
}

/// The artificial webs are too slow for a debug build.
fn reference_positions(folder: &Path) -> Vec<PathBuf> {
    let is_slow = |name: &str| cfg!(debug_assertions) && name.starts_with("web");
    let answers = files_in(folder, |name| name.ends_with(".expected") && !is_slow(name));
    answers.iter().map(|it| it.with_extension("mine")).collect()
}

fn expected_for(file: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(file.with_extension("expected")).unwrap();
    let fields = |line: &str| line.split_whitespace().map(str::to_owned).collect();
    text.lines().map(fields).collect()
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn reference_positions_get_their_probabilities() {
    let folder = samples("positions");
    let files = reference_positions(&folder);
    let answers = objects(&ask("analyse", &files));
    assert_eq!(answers.len(), files.len());
    for (file, answer) in files.iter().zip(answers) {
        let mut safe = Vec::new();
        let mut mines = Vec::new();
        for (y, row) in expected_for(file).iter().enumerate() {
            for (x, expected) in row.iter().enumerate() {
                let risk = answer["probabilities"][y][x].as_f64();
                let error = risk
                    .zip(expected.parse().ok())
                    .map(|(a, b): (f64, f64)| (a - b).abs());
                assert_eq!(risk.is_none(), expected == "-");
                assert!(error < Some(1e-9), "{file:?} at {x},{y}");
                safe.extend((expected == "0").then_some([x, y]));
                mines.extend((expected == "1").then_some([x, y]));
            }
        }
        assert_eq!(
            (&answer["safe"], &answer["mines"]),
            (&json!(safe), &json!(mines)),
            "{file:?}"
        );
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn hints_agree_with_the_reference_probabilities() {
    let folder = samples("positions");
    let files = reference_positions(&folder);
    let answers = objects(&ask("hint", &files));
    assert_eq!(answers.len(), files.len());
    for (file, answer) in files.iter().zip(answers) {
        let expected = expected_for(file);
        let [x, y] = [0, 1].map(|axis| answer["cell"][axis].as_u64().unwrap() as usize);
        match answer["verdict"].as_str().unwrap() {
            "safe" => assert_eq!(expected[y][x], "0", "{file:?}"),
            "mine" => assert_eq!(expected[y][x], "1", "{file:?}"),
            _ => assert!(!expected.concat().contains(&"0".to_owned()), "{file:?}"),
        }
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn impossible_reference_positions_are_reported() {
    let folder = samples("positions");
    let files = files_in(&folder, |name| name.starts_with("impossible"));
    for question in ["analyse", "hint"] {
        let ran = ask(question, &files);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
        assert_eq!(
            ran.stderr.matches("position is impossible").count(),
            files.len()
        );
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn a_lost_reference_replay_ends_with_a_risky_move() {
    let folder = samples("replays");
    let files = files_in(&folder, |name| {
        ![".md", ".tsv", ".txt"].iter().any(|it| name.ends_with(it))
    });
    let mut losses = 0;
    for (file, facts) in files.iter().zip(objects(&ask("inspect", &files))) {
        let ran = ask("review", std::slice::from_ref(file));
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        let moves = objects(&ran);
        for risky in &moves {
            assert!(risky["risk"].as_f64() >= risky["least_risk"].as_f64());
            assert_eq!(risky["forced"], risky["least_risk"] != 0.0);
            assert_eq!(risky["forced"], risky["guess_cell"].is_array());
            assert_eq!(risky["forced"], risky["reason"].is_string());
        }
        let fatal = moves.last().filter(|last| last["lost"] == true);
        assert_eq!(fatal.is_some(), facts["outcome"] == "lost", "{file:?}");
        assert!(fatal.is_none_or(|fatal| fatal["time_ms"] == facts["time_ms"]));
        losses += usize::from(fatal.is_some());
    }
    assert!(losses > 0);
}

const ENDING: (&str, &str) = ("ending.mine", "4x2x1\n01HH\n01HH\n");

#[test]
fn a_batch_goes_on_after_bad_positions() {
    let files = [
        ("clash.mine", "2x2x2\nHH\n12\n"),
        ("short.mine", "2x2x1\nHH\n"),
        ENDING,
    ];
    let ran = run_on(
        &files,
        "analyse --json clash.mine short.mine none.mine ending.mine",
    );
    let row = json!([null, null, 0.5, 0.0]);
    let answer = json!({"file": "ending.mine", "probabilities": [row, row], "safe": [[3, 0], [3, 1]], "mines": []});
    assert_eq!((ran.code, objects(&ran)), (Some(1), vec![answer]));
    let complaints: Vec<&str> = ran.stderr.lines().collect();
    assert!(complaints[0].contains("clash.mine") && complaints[0].contains("0,1; 1,1"));
    assert!(complaints[1].contains("short.mine") && complaints[2].contains("none.mine"));
}

#[test]
fn answers_can_be_read_without_json() {
    assert!(
        run_on(&[ENDING], "analyse ending.mine")
            .stdout
            .contains("\n   -   -  50   0\n")
    );
    let hint = run_on(&[ENDING], "hint ending.mine").stdout;
    assert!(
        hint.starts_with("ending.mine: safe 3,0\n  The mine total decides"),
        "{hint}"
    );
}

#[test]
fn a_hint_in_json_cites_its_proof_in_english() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(ENDING.0);
    fs::write(&file, ENDING.1).unwrap();
    let ran = finish(
        command(home.path())
            .env("LANGUAGE", "de")
            .args(["hint", "--json"])
            .arg(file),
    );
    let hint = &objects(&ran)[0];
    let fields = ["verdict", "cell", "numbers", "uses_total"].map(|name| &hint[name]);
    assert_eq!(json!(fields), json!(["safe", [3, 0], [[1, 0]], true]));
    assert!(hint["text"].as_str().unwrap().starts_with("The mine total"));
}

#[test]
fn a_guess_in_json_has_its_reason_and_any_chance_of_winning() {
    let files = [
        ("toss.mine", "2x2x1\n11\nHH"),
        ("open.mine", "9x3x6\n1HHHHHHHH\nHHHHHHHHH\nHHHHHHHHH"),
    ];
    let hints = objects(&run_on(&files, "hint --json toss.mine open.mine"));
    let facts = |hint: &Value| json!([hint["verdict"], hint["reason"], hint["win_chance"]]);
    assert_eq!(facts(&hints[0]), json!(["guess", "toss", 0.5]));
    assert_eq!(facts(&hints[1]), json!(["guess", "leads-on", null]));
}

#[test]
fn autoplay_lists_the_same_games_that_it_counts() {
    let line = "autoplay --level beginner --start safe --games 40 --seed 5 --without look-ahead";
    let games = objects(&run(&format!("{line} --each")));
    let won = games.iter().filter(|game| game["won"] == true).count();
    assert_eq!(games.len(), 40);
    assert_eq!(objects(&run(&format!("{line} --json")))[0]["won"], won);
}

#[test]
fn only_a_replay_can_be_reviewed() {
    let ran = run_on(&[ENDING], "review ending.mine");
    assert_eq!(ran.code, Some(1));
    assert!(ran.stderr.contains("ending.mine") && ran.stderr.contains("replay"));
}

#[test]
fn a_seed_gives_the_same_output_on_any_number_of_threads() {
    for (line, lines) in [
        ("generate --level intermediate --count 40 --seed 5", 40),
        ("autoplay --start safe --games 60 --seed 5 --json", 1),
    ] {
        let [one, five] = ["1", "5"].map(|threads| {
            let home = tempfile::tempdir().unwrap();
            finish(
                command(home.path())
                    .env("RAYON_NUM_THREADS", threads)
                    .args(line.split(' ')),
            )
        });
        assert_eq!((one.code, one.stderr.as_str()), (Some(0), ""));
        assert_eq!(one.stdout, five.stdout);
        assert_eq!(
            one.stdout
                .lines()
                .collect::<std::collections::HashSet<_>>()
                .len(),
            lines
        );
    }
}

#[test]
fn generate_names_the_first_cell() {
    assert!(run("generate").stdout.starts_with("9x9:4,4,m"));
    assert!(
        run("generate --level expert --first 29,0")
            .stdout
            .starts_with("30x16:29,0,m")
    );
    for first in ["9,0", "-1,2", "300,300"] {
        let ran = run(&format!("generate --first {first}"));
        assert!(
            ran.code == Some(2) && ran.stderr.contains("0,0 to 8,8"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_board_that_needs_a_guess_is_never_passed_off() {
    for verb in ["generate", "autoplay"] {
        let ran = run(&format!("{verb} --size 2x2 --mines 1"));
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
        assert!(ran.stderr.contains("without guessing"));
    }
}

#[test]
fn autoplay_wins_every_no_guess_game() {
    let score = &objects(&run("autoplay --level expert --games 20 --json"))[0];
    assert_eq!((&score["games"], &score["won"]), (&json!(20), &json!(20)));
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn reference_boards_get_their_stalls_and_grades() {
    let table = fs::read_to_string(samples("boards").join("grades.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect();
    let ids: Vec<PathBuf> = rows.iter().map(|row| row[0].into()).collect();
    let answers = objects(&ask("inspect", &ids));
    assert_eq!(answers.len(), rows.len());
    for (row, answer) in rows.iter().zip(answers) {
        let stalls = ["pair", "chain", "total"].map(|kind| answer["stalls"][kind].to_string());
        assert_eq!(stalls, row[1..4], "{}", row[0]);
        assert_eq!(answer["grade"], row[4], "{}", row[0]);
    }
}

#[test]
fn a_board_has_the_grade_that_was_asked_for() {
    for grade in ["easy", "medium", "hard"] {
        let id = run(&format!("generate --grade {grade} --seed 2")).stdout;
        let facts = objects(&run(&format!("inspect --json {}", id.trim())));
        assert_eq!(facts[0]["grade"], grade);
    }
}

#[test]
fn an_impossible_grade_is_refused_with_the_remedy() {
    let ran = run("generate --size 3x3 --mines 1 --first 0,0 --grade evil");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
    assert!(ran.stderr.contains("Easy, Medium."), "{}", ran.stderr);
    let ran = run("generate --start safe --grade easy");
    assert!(ran.code == Some(2) && ran.stderr.contains("no-guess"));
}
