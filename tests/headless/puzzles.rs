use std::collections::HashSet;

use rusqlite::Connection;
use serde_json::Value;

use crate::support::{command, facedown, finish};

fn lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

#[test]
fn a_puzzle_is_a_mine_file_whose_safe_cells_are_those_printed() {
    let ran = facedown(&["puzzles", "--count", "6", "--seed", "1", "--json"]);
    let folder = tempfile::tempdir().unwrap();
    let puzzles = lines(&ran.stdout);
    assert_eq!((ran.code, puzzles.len()), (Some(0), 6));
    for puzzle in puzzles {
        let file = folder.path().join("puzzle.mine");
        std::fs::write(&file, puzzle["position"].as_str().unwrap()).unwrap();
        let ask = |what| lines(&facedown(&[what, "--json", file.to_str().unwrap()]).stdout);
        assert_eq!(ask("analyse")[0]["safe"], puzzle["safe"]);
        assert_eq!(
            ask("hint")[0]["uses_total"],
            puzzle["theme"] == "mine-count"
        );
        assert!((600..3000).contains(&puzzle["rating"].as_u64().unwrap()));
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads_and_none_twice() {
    let home = tempfile::tempdir().unwrap();
    let [one, three] = ["1", "3"].map(|threads| {
        let arguments = "puzzles --theme Mine-Count --count 150 --seed 7 --json".split(' ');
        finish(
            command(home.path())
                .env("RAYON_NUM_THREADS", threads)
                .args(arguments),
        )
        .stdout
    });
    assert_eq!(one, three);
    assert_eq!(one.lines().collect::<HashSet<_>>().len(), 150);
    assert!(lines(&one).iter().all(|it| it["theme"] == "mine-count"));
}

#[test]
fn an_unknown_theme_is_refused_with_the_list() {
    let ran = facedown(&["puzzles", "--theme", "fork"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(2), ""));
    for word in ["fork", "1-2-2-1", "2-2-2-corner", "mine-count"] {
        assert!(ran.stderr.contains(word), "{}", ran.stderr);
    }
}

#[test]
fn a_backup_holds_the_answers_that_the_rating_comes_from() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [old, new] = homes.each_ref().map(|home| home.path());
    let store =
        |home: &std::path::Path| Connection::open(home.join("data/facedown/facedown.sqlite"));
    let run = |home, verb, file: &str| finish(command(home).arg(verb).arg(old.join(file))).code;
    std::fs::write(
        old.join("first"),
        include_bytes!("../samples/v1/facedown.sqlite"),
    )
    .unwrap();
    assert_eq!(run(old, "restore", "first"), Some(0));
    let answers = "INSERT INTO attempts VALUES (1, 1, 0, 5, 'hole', 1150, 1, 1, NULL);
        INSERT INTO runs VALUES (1, 1, 0, 12)";
    store(old).unwrap().execute_batch(answers).unwrap();
    assert_eq!(run(old, "backup", "second"), Some(0));
    assert_eq!(run(new, "restore", "second"), Some(0));
    let query = "SELECT rating, runs.solved FROM attempts, runs";
    let row = store(new)
        .unwrap()
        .query_row(query, [], |row| row.try_into());
    assert_eq!(row, Ok((1150, 12)));
}
