//! Start-up and the records window with 100,000 games stored, beside the same with 20. Both are
//! timed from outside, to the pixels on the screen, and take turns. All the games are in the level
//! that the window opens at, which is the worst case. Then what the day's snapshot adds to a start
//! and a press, and how judging losses grows with their number.
//!
//! `cargo bench --bench records -- PART` runs one part: moves, records, snapshot or losses.

#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "it is the tests' harness"
)]
#[path = "../tests/window/harness/mod.rs"]
mod harness;

use std::rc::Rc;
use std::time::{Duration, Instant};

use harness::{App, Button, Desktop, Picture, Rect};

const GAMES: [u32; 2] = [20, 100_000];
const LOSSES: [u32; 2] = [12_500, 50_000];
const STORE: &str = "data/facedown/facedown.sqlite";
const ROUNDS: usize = 11;
const SAMPLE: &[u8] = include_bytes!("../tests/samples/v1/facedown.sqlite");

/// Three years of games, two thirds of them won, each with a copy of a real recording.
const FILL: &str = "
    CREATE TEMP TABLE model AS SELECT transcript FROM recordings WHERE number = 1;
    DELETE FROM games; DELETE FROM recordings; DELETE FROM saves; DELETE FROM pieces;
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < COUNT)
    INSERT INTO games (number, id, kind, category, ended_at, origin, day, outcome, assisted,
        time_ms, moves, bbbv, solved_bbbv, slips)
    SELECT n, n * 2654435761 % 4294967291, 'mines', '9x9/10/no-guess',
        1600000000000 + n * 94608000000 / COUNT, 'dealt', NULL, iif(n % 3, 'won', 'lost'),
        n % 17 = 0, 5000 + n * 7919 % 40000, 20 + n % 30, 10 + n % 20, 10 + n % 20, NULL
        FROM numbers;
    INSERT INTO recordings SELECT number, transcript FROM games, model";

/// A line down the screen that crosses the board, and later both charts.
const PROBE: Rect = Rect {
    x: 700,
    y: 260,
    width: 2,
    height: 400,
};

fn desktop_with(games: u32) -> Rc<Desktop> {
    let desktop = Desktop::with_screen(1280, 800);
    let file = desktop.write(STORE, SAMPLE);
    let db = rusqlite::Connection::open(file).expect("the sample opens");
    db.execute_batch(&FILL.replace("COUNT", &games.to_string()))
        .expect("the store is filled");
    desktop
}

fn milliseconds_until(desktop: &Desktop, start: Instant, holds: impl Fn(&Picture) -> bool) -> f64 {
    while !holds(&desktop.display.capture(PROBE)) {
        assert!(start.elapsed().as_secs() < 60, "the picture never came");
        std::thread::sleep(Duration::from_millis(1));
    }
    start.elapsed().as_secs_f64() * 1000.0
}

/// The lower chart's line is the only green in either window.
fn has_chart(picture: &Picture) -> bool {
    let is_green = |[red, green, blue]: [i32; 3]| green > red + 60 && green > blue + 25;
    picture
        .pixels
        .iter()
        .any(|pixel| is_green(pixel.map(i32::from)))
}

/// To the board, from the key to the charts, and from the key to the history.
fn measure(desktop: &Rc<Desktop>) -> [f64; 3] {
    let colours = |picture: &Picture| picture.colours().len();
    milliseconds_until(desktop, Instant::now(), |picture| colours(picture) == 1);
    // The records would reopen on the history, where the last round left them.
    desktop.write("config/facedown/settings.conf", "");
    let start = Instant::now();
    let app = App::spawn(desktop, desktop.facedown(&[]));
    let first_frame = milliseconds_until(desktop, start, |picture| colours(picture) > 3);
    let [overview, history] = [("ctrl+t", true), ("ctrl+Next", false)].map(|(keys, chart)| {
        app.settle();
        app.let_pass(Duration::from_millis(500));
        assert_ne!(has_chart(&desktop.display.capture(PROBE)), chart);
        let start = Instant::now();
        desktop.display.holding(keys, || ());
        milliseconds_until(desktop, start, |picture| has_chart(picture) == chart)
    });
    app.kill();
    [first_frame, overview, history]
}

/// One move's write in each of SQLite's two journal modes, taking turns. The log is used at its
/// fastest, and is not synced. The journal is used as the store uses it.
fn compare_journals() {
    const MOVES: usize = 301;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder on the disk");
    let modes = ["WAL", "DELETE"];
    let open = |mode| rusqlite::Connection::open(folder.path().join(mode)).expect("a store");
    let connections = modes.map(|mode| {
        std::fs::write(folder.path().join(mode), SAMPLE).expect("a copy of the sample");
        let db = open(mode);
        let sync = if mode == "WAL" { "NORMAL" } else { "FULL" };
        let pragmas = format!("PRAGMA journal_mode = {mode}; PRAGMA synchronous = {sync}");
        db.execute_batch(&pragmas).expect("the mode is set");
        db
    });
    let mut times = modes.map(|_| Vec::new());
    for number in 0..MOVES {
        let write = format!(
            "BEGIN IMMEDIATE; REPLACE INTO saves VALUES (1, 'mines', {number}, 0);
            INSERT INTO pieces VALUES (1, {number}, hex(randomblob(100))); COMMIT"
        );
        for (db, times) in connections.iter().zip(&mut times) {
            let start = Instant::now();
            db.execute_batch(&write).expect("the move is written");
            times.push(start.elapsed());
        }
    }
    for (mode, mut times) in modes.into_iter().zip(times) {
        times.sort();
        let [median, worst] = [times[MOVES / 2], times[MOVES - 1]];
        println!("Saving a move, journal mode {mode}: median {median:.2?}, worst {worst:.2?}");
    }
}

/// To the board, and from a press to its flag, with the day's snapshot due or already taken.
fn start_and_press(desktop: &Rc<Desktop>, is_due: bool) -> [f64; 2] {
    let snapshots = desktop.home().join("data/facedown/snapshots");
    let has_file = |ending: &str| {
        let mut files = std::fs::read_dir(&snapshots)
            .into_iter()
            .flatten()
            .flatten();
        files.any(|file| file.file_name().to_string_lossy().ends_with(ending))
    };
    if is_due {
        let _ = std::fs::remove_dir_all(&snapshots);
    }
    let colours = |picture: &Picture| picture.colours().len();
    milliseconds_until(desktop, Instant::now(), |picture| colours(picture) == 1);
    let start = Instant::now();
    let app = App::spawn(desktop, desktop.facedown(&["mines", "--level", "beginner"]));
    let first_frame = milliseconds_until(desktop, start, |picture| colours(picture) > 3);
    let cell = app.locate("Row 5, column 5: *");
    app.point_at(cell.centre());
    app.let_pass(Duration::from_millis(300));
    let before = desktop.display.capture(cell).pixels;
    // The press comes while the copy is being made, or at about that time.
    while !has_file(".partial") && (start.elapsed().as_secs_f32() < 1.5 || !has_file(".sqlite")) {
        assert!(start.elapsed().as_secs() < 60, "the snapshot never came");
        std::thread::sleep(Duration::from_millis(1));
    }
    if is_due && !has_file(".partial") {
        println!("One press came too late for the snapshot.");
    }
    let start = Instant::now();
    desktop.display.click(Button::Right, cell.centre());
    while desktop.display.capture(cell).pixels == before {
        assert!(start.elapsed().as_secs() < 60, "the flag never came");
    }
    let press = start.elapsed().as_secs_f64() * 1000.0;
    app.wait_until("the snapshot", || has_file(".sqlite"));
    app.kill();
    [first_frame, press]
}

fn time_snapshot() {
    let desktop = desktop_with(GAMES[1]);
    // The first start converts the store.
    desktop.launch(&[]).close();
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| [true, false].map(|is_due| start_and_press(&desktop, is_due)))
        .collect();
    for (step, name) in ["Start to first frame", "Press to flag"].iter().enumerate() {
        for (case, snapshot) in ["due", "taken"].iter().enumerate() {
            let times = rounds.iter().map(|round| round[case][step]).collect();
            println!("{name:<22}snapshot {snapshot:<6}{}", spread(times));
        }
    }
}

/// From opening Records until each loss has its cause. The time per loss should not grow.
fn time_losses() {
    let sample = "SELECT transcript FROM games JOIN recordings USING (number)
        WHERE kind = 'mines' AND outcome = 'lost'";
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("sample"), SAMPLE).expect("a copy of the sample");
    let source =
        rusqlite::Connection::open(folder.path().join("sample")).expect("the sample opens");
    let loss: Vec<u8> = source
        .query_row(sample, [], |row| row.get(0))
        .expect("a lost game");
    for losses in LOSSES {
        let desktop = desktop_with(losses);
        let open = || rusqlite::Connection::open(desktop.home().join(STORE)).expect("the store");
        open()
            .execute("UPDATE games SET outcome = 'lost'", [])
            .expect("all are lost");
        open()
            .execute("UPDATE recordings SET transcript = ?", [&loss])
            .expect("in the same way");
        let app = desktop.launch(&[]);
        app.wait_until_idle();
        let start = Instant::now();
        app.key("ctrl+t");
        let judged = || open().query_row("SELECT count(*) FROM losses", [], |row| row.get(0));
        while judged() != Ok(losses) {
            assert!(
                start.elapsed().as_secs() < 1_000,
                "the losses were never judged"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
        let time = start.elapsed();
        println!(
            "Judging {losses:>6} losses: {time:.1?}, {:.0?} each",
            time / losses
        );
        app.kill();
    }
}

/// The median, the least and the most.
fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let [median, least, most] = [times.len() / 2, 0, times.len() - 1].map(|place| times[place]);
    format!("{median:>6.0} ({least:.0} to {most:.0})")
}

fn time_records() {
    let desktops = GAMES.map(desktop_with);
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| desktops.each_ref().map(measure))
        .collect();
    for (step, name) in ["Start to first frame", "Records", "History"]
        .iter()
        .enumerate()
    {
        for (store, games) in GAMES.iter().enumerate() {
            let times = rounds.iter().map(|round| round[store][step]).collect();
            println!("{name:<22}{games:>7} games {}", spread(times));
        }
    }
}

fn main() {
    let parts: [(&str, fn()); 4] = [
        ("moves", compare_journals),
        ("records", time_records),
        ("snapshot", time_snapshot),
        ("losses", time_losses),
    ];
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    println!("Where there is a range: median (least to most) of {ROUNDS} runs, in ms");
    for (name, part) in parts {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            part();
        }
    }
}
