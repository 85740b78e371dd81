//! `inspect` and `convert`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Ran, command, facedown, finish, samples};

const ID: &str = "9x9:4,4,mb071b49fbd1cb6a0d5868";

fn run_in(folder: &Path, arguments: &[&str]) -> Ran {
    finish(command(folder).current_dir(folder).args(arguments))
}

fn objects(ran: &Ran) -> Vec<Value> {
    ran.stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[track_caller]
fn assert_refused(ran: &Ran, code: i32, words: &str) {
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(code), ""));
    assert!(ran.stderr.contains(words), "{}", ran.stderr);
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn real_replays_give_their_rows_also_as_rawvf() {
    check_replays(&samples("replays"));
    check_replays(&samples("mvf"));
}

fn check_replays(folder: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let original = folder.join(row[0]);
        let original = original.to_str().unwrap();
        run_in(
            scratch.path(),
            &["convert", original, &format!("{}.rawvf", row[0])],
        );
        let ran = run_in(
            scratch.path(),
            &["inspect", "--json", original, &format!("{}.rawvf", row[0])],
        );
        assert_eq!(
            (ran.code, objects(&ran).len()),
            (Some(0), 2),
            "{}",
            ran.stderr
        );
        for facts in objects(&ran) {
            for (&name, &expected) in rows[0].iter().zip(row) {
                let found = facts[name].to_string();
                assert!(
                    found.trim_matches('"') == expected || ["file", "source"].contains(&name),
                    "{name} should be {expected}: {facts}"
                );
            }
        }
    }
}

#[test]
fn an_id_has_the_figures_of_its_board() {
    let ran = facedown(&["inspect", "--json", ID]);
    let expected = json!({
        "file": ID, "kind": "layout", "width": 9, "height": 9, "mines": 10,
        "3bv": 14, "openings": 2, "islands": 5, "first": [4, 4],
        "grade": "easy", "stalls": {"pair": 0, "chain": 0, "total": 0},
    });
    assert_eq!(objects(&ran), [expected]);
    assert!(
        facedown(&["inspect", ID])
            .stdout
            .contains("\n3bv       14\n")
    );
}

#[test]
fn a_list_of_boards_gives_a_result_for_each() {
    let folder = tempfile::tempdir().unwrap();
    let list = facedown(&["generate", "--count", "3"]).stdout;
    fs::write(folder.path().join("list"), list).unwrap();
    for command in ["inspect", "clicks", "analyse"] {
        let ran = run_in(folder.path(), &[command, "--json", "list"]);
        assert_eq!((ran.code, objects(&ran).len()), (Some(0), 3));
    }
    assert_refused(
        &run_in(folder.path(), &["convert", "list", "-"]),
        1,
        "3 boards",
    );
}

#[test]
fn a_link_is_read_and_printed() {
    let link = facedown(&["convert", "--link", ID, "-"]).stdout;
    assert!(link.starts_with("https://llamasweeper.com/"), "{link}");
    let id = facedown(&["convert", link.trim(), "-"]).stdout;
    assert_eq!(id.trim(), ID.replace("4,4,", ""));
    assert_refused(
        &facedown(&["convert", "--link", ID, "a.mbf"]),
        2,
        "only printed",
    );
}

#[test]
fn a_replay_has_the_figures_of_its_play() {
    let folder = tempfile::tempdir().unwrap();
    let replay = "Width: 5\nHeight: 1\nBoard:\n0*0*0\n0 lc (8 8)\n0 lr (8 8)\n\
        1 lc (8 8)\n1 lr (8 8)\n1 lc (40 8)\n1 lr (40 8)\n2 lc (56 8)\n2 lr (56 8)";
    fs::write(folder.path().join("lost"), replay).unwrap();
    let facts = &objects(&run_in(folder.path(), &["inspect", "--json", "lost"]))[0];
    let expected = json!({
        "wasted": 1, "solved_3bv": 2, "3bv_per_s": 1.0, "efficiency": 0.5, "correctness": 0.75,
        "throughput": 2.0 / 3.0, "estimated_ms": 3000, "rqp": 2.0, "stnb": null, "path": 48.0,
        "no_flags": true,
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&facts[name], value, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let name = "a\u{1b}[2J\u{9b}\u{202e}\rb";
    for content in [ID, "2x1x2\n1H", "no board"] {
        fs::write(folder.path().join(name), content).unwrap();
        for command in ["inspect", "analyse", "hint", "clicks", "review"] {
            let ran = run_in(folder.path(), &[command, name]);
            let printed = ran.stdout + &ran.stderr;
            assert!(printed.contains("a[2Jb"), "{command}: {printed:?}");
        }
    }
}

#[test]
fn a_board_survives_a_tour_of_the_formats() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |from, to| {
        let ran = run_in(folder.path(), &["convert", from, to]);
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        ran.stdout
    };
    for step in [ID, "a.txt", "a.RAWVF", "a.mbf", "a.abf", "a.mine"].windows(2) {
        convert(step[0], step[1]);
    }
    assert_eq!(convert("a.RAWVF", "-"), format!("{ID}\n"));
    assert_eq!(
        convert("a.abf", "-"),
        format!("{}\n", ID.replace("4,4,", ""))
    );
    let position = fs::read_to_string(folder.path().join("a.mine")).unwrap();
    assert_eq!(position, format!("9x9x10\n{}", "HHHHHHHHH\n".repeat(9)));
}

#[test]
fn a_batch_goes_on_after_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cut.rmv"), b"*rmv\0\x01\0").unwrap();
    let ran = run_in(
        folder.path(),
        &["inspect", "--json", "cut.rmv", "gone.avf", "9x9:m0", ID],
    );
    assert_eq!((ran.code, objects(&ran).len()), (Some(1), 1));
    let complaints: Vec<&str> = ran.stderr.lines().collect();
    assert_eq!(
        complaints[0],
        "facedown: cut.rmv: Cannot read this as RMV, at byte 7. It ends too early."
    );
    assert!(complaints[1].contains("gone.avf: The file cannot be read"));
    assert!(complaints[2].ends_with("at character 6. The length there is 1 and should be 21."));
}

#[test]
fn a_failed_conversion_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let convert = |from, to| run_in(folder.path(), &["convert", from, to]);
    fs::write(path("seen.mine"), "2x2x1\nHH\nH1\n").unwrap();
    fs::write(path("old.mbf"), "old").unwrap();
    fs::create_dir(path("folder.mbf")).unwrap();

    assert_refused(&convert("seen.mine", "old.mbf"), 1, "where every mine is");
    assert_refused(&convert("seen.mine", "-"), 1, "where every mine is");
    assert_refused(&convert(ID, "folder.mbf"), 1, "not a file");
    assert_refused(&convert(ID, "nowhere/new.mbf"), 1, "cannot be written");
    for name in ["new.avf", "new"] {
        assert_refused(&convert(ID, name), 2, ".rawvf .mbf .abf .mine .txt");
    }
    assert_eq!(fs::read(path("old.mbf")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn what_is_empty_too_large_or_no_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("huge.rawvf")).unwrap();
    assert_refused(
        &run_in(folder.path(), &["inspect", "huge.rawvf"]),
        1,
        "empty",
    );
    file.set_len((32 << 20) + 1).unwrap();
    assert_refused(
        &run_in(folder.path(), &["inspect", "huge.rawvf"]),
        1,
        "32 MB",
    );
    assert_refused(&run_in(folder.path(), &["inspect", "."]), 1, "not a file");
    assert_refused(&facedown(&["inspect", "256x9:m0"]), 1, "from 1 to 255");
}

#[cfg(unix)]
#[test]
fn pipes_are_read_but_never_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(folder.path()).env("LANGUAGE", "en");
        finish(shell.args(["-c", script, env!("CARGO_BIN_EXE_facedown"), ID]))
    };
    assert_eq!(
        shell(r#"echo "$1" | "$0" convert /dev/stdin -"#)
            .stdout
            .trim(),
        ID
    );
    assert_refused(
        &shell(r#"cat /dev/zero | "$0" inspect /dev/stdin"#),
        1,
        "32 MB",
    );
    assert_refused(
        &shell(r#"mkfifo silent && "$0" inspect silent"#),
        1,
        "timed out",
    );
    assert_refused(&facedown(&["inspect", "/dev/zero"]), 1, "not a file");
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real");
    let link = folder.path().join("link.txt");
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    run_in(folder.path(), &["convert", ID, "link.txt"]);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(real).unwrap(), format!("{ID}\n"));
}
