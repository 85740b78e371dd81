//! Each measurement, and its target.

use std::process::Command;

use facedown::solver::{Clues, Control, analyse};
use facedown::{Pos, Size};

use crate::boards::{self, Board, EXPERT};
use crate::clock::{mean, peak_megabytes, quantile, time, time_process};
use crate::compare::{Comparison, MARGIN};
use crate::row::{Row, facedown};
use crate::{clicks, coach, import};

type Measure = Box<dyn Fn() -> Row>;

pub fn all() -> Vec<(String, Measure)> {
    let mut rows: Vec<(String, Measure)> = Vec::new();
    // How many boards to deal, and how many times faster than Tatham that should be.
    for (board, count, faster) in [
        (Board(9, 9, 10), 2000, 1.0),
        (Board(16, 16, 40), 1000, 1.0),
        (EXPERT, 1000, 50.0),
        (Board(30, 16, 130), 200, 1.0),
        (Board(30, 16, 170), 60, 1.0),
        (Board(50, 50, 500), 60, 1.0),
        (Board(100, 100, 2000), 20, 1.0),
        (Board(100, 100, 2500), 15, 0.5),
    ] {
        let name = format!("generate-{}x{}/{}", board.0, board.1, board.2);
        rows.push((name, Box::new(move || generation(board, count, faster))));
    }
    let others: [(&str, Measure); _] = [
        ("generate-255x255/10000", Box::new(largest)),
        ("bias", Box::new(bias)),
        ("probabilities", Box::new(probabilities)),
        ("pace", Box::new(coach::pace)),
        ("import", Box::new(import::archive)),
        ("clicks-expert", Box::new(clicks::expert)),
        ("clicks-largest", Box::new(clicks::largest)),
        ("too-complex", Box::new(too_complex)),
        ("hint", Box::new(hints)),
        ("guess", Box::new(guesses)),
        ("grades", Box::new(coach::grades)),
        ("review", Box::new(coach::review)),
        ("puzzles", Box::new(puzzles)),
        (
            "autoplay-safe",
            Box::new(|| autoplay("expert", "safe", 41.25)),
        ),
        (
            "autoplay-opening",
            Box::new(|| autoplay("expert", "opening", 54.5)),
        ),
        (
            "autoplay-intermediate",
            Box::new(|| autoplay("intermediate", "safe", 78.23)),
        ),
        (
            "autoplay-beginner",
            Box::new(|| autoplay("beginner", "safe", 91.69)),
        ),
        ("compare-look-ahead", Box::new(look_ahead)),
    ];
    rows.extend(others.map(|(name, measure)| (name.to_owned(), measure)));
    rows
}

fn deal_times(board: Board, count: u64) -> Vec<f64> {
    (0..count).map(|seed| time(|| board.deal(seed)).0).collect()
}

/// Means, because Tatham's program can only be timed from outside. Its start-up is taken off.
fn generation(board: Board, count: u64, faster: f64) -> Row {
    let path = std::env::var("PATH").unwrap_or_default() + ":/usr/games";
    let tatham = |count: u64, board: Board| {
        let id = format!("{}x{}n{}#1", board.0, board.1, board.2);
        let mut command = Command::new("sgt-mines");
        time_process(
            command
                .env("PATH", &path)
                .args(["--generate", &count.to_string(), &id]),
        )
        .0
    };
    let peer = (tatham(count, board) - tatham(1, Board(4, 4, 1))) / count as f64;
    let times = deal_times(board, count);
    let ours = mean(&times);
    let median = quantile(&times, 0.5);
    Row {
        result: format!(
            "mean {ours:.3} ms (median {median:.3}), Tatham {peer:.3} ms: {:.1} times as fast",
            peer / ours
        ),
        target: format!("{faster} times as fast"),
        met: peer / ours >= faster,
    }
}

fn largest() -> Row {
    let times = deal_times(Board(255, 255, 10_000), 20);
    let worst = quantile(&times, 1.0);
    Row {
        result: format!("mean {:.1} ms, worst of 20 {worst:.1} ms", mean(&times)),
        target: "under 2000 ms".into(),
        met: worst < 2000.0,
    }
}

fn bias() -> Row {
    let values: Vec<f64> = (0..20_000)
        .map(|seed| boards::bbbv(&EXPERT.deal(seed)))
        .collect();
    Row {
        result: format!("mean 3BV {:.2} over 20,000 Expert boards", mean(&values)),
        target: "171.2 ± 0.8".into(),
        met: (mean(&values) - 171.2).abs() <= 0.8,
    }
}

/// Each position's time is the median of several runs, for both solvers.
fn probabilities() -> Row {
    let played = || {
        let levels = [Board(9, 9, 10), Board(16, 16, 40), EXPERT].into_iter();
        let games = levels.flat_map(|board| (0..5).flat_map(move |seed| board.positions(seed)));
        games.step_by(10).collect()
    };
    let (positions, source) =
        boards::samples().map_or_else(|| (played(), "played"), |it| (it, "reference"));
    let typical = |work: &dyn Fn()| quantile(&[(); 9].map(|()| time(work).0), 0.5);
    let mut ours = Vec::new();
    let mut peer = Vec::new();
    let control = Control::new();
    for clues in &positions {
        let board = for_peer(clues);
        let mines = f64::from(clues.total_mines());
        ours.push(typical(&|| {
            drop(analyse(clues, &control).expect("an analysis"))
        }));
        peer.push(typical(&|| {
            ms_toollib::cal_probability_onboard(&board, mines).expect("the peer's analysis");
        }));
    }
    let [median, p99] = [0.5, 0.99].map(|share| (quantile(&ours, share), quantile(&peer, share)));
    let show = |(ours, peer): (f64, f64)| {
        format!(
            "{ours:.4} ms, ms_toollib {peer:.3} ms: {:.0} times as fast",
            peer / ours
        )
    };
    let count = positions.len();
    Row {
        result: format!(
            "{count} {source} positions; median {}; p99 {}",
            show(median),
            show(p99)
        ),
        target: "20 times as fast at both".into(),
        met: [median, p99].iter().all(|(ours, peer)| peer / ours >= 20.0),
    }
}

fn for_peer(clues: &Clues) -> Vec<Vec<i32>> {
    const COVERED: i32 = 10;
    let cell = |x, y| clues.number(Pos::new(x, y)).map_or(COVERED, i32::from);
    let row = |y| (0..clues.size().columns()).map(|x| cell(x, y)).collect();
    (0..clues.size().rows()).map(row).collect()
}

/// A lattice of isolated numbers, whose frontier is as wide as the board.
fn too_complex() -> Row {
    let number = |at: Pos| (at.x % 2 == 1 && at.y % 2 == 1).then_some(2 + at.x / 2 % 2);
    let clues = Clues::from_fn(Size::new(51, 51).expect("a valid size"), 650, number);
    let (time, result) = time(|| analyse(&clues, &Control::new()).map(drop));
    let peak = peak_megabytes();
    Row {
        result: format!("{result:?} after {time:.0} ms and {peak} MB"),
        target: "an answer within 5000 ms and 500 MB".into(),
        met: time <= 5000.0 && peak <= 500,
    }
}

fn hints() -> Row {
    time_hints((0..15).flat_map(|seed| EXPERT.positions(seed)), 16.0)
}

fn guesses() -> Row {
    time_hints((0..250).flat_map(|seed| EXPERT.forced_guesses(seed)), 100.0)
}

/// A process for each hint, start-up included. Every known mine is flagged, which leaves the
/// coach only the harder things to say.
fn time_hints(positions: impl Iterator<Item = Clues>, most_at_p99: f64) -> Row {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("position.mine");
    let times: Vec<f64> = positions
        .map(|clues| {
            let analysis = analyse(&clues, &Control::new()).expect("an analysis");
            let flags: Vec<Pos> = analysis.mines().collect();
            std::fs::write(&file, boards::written(&clues, &flags)).expect("a written position");
            time_process(facedown().arg("hint").arg(&file)).0
        })
        .collect();
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile(&times, share));
    let count = times.len();
    Row {
        result: format!(
            "{count} Expert positions; median {median:.1} ms, p99 {p99:.1}, worst {worst:.1}"
        ),
        target: format!("p99 within {most_at_p99} ms"),
        met: p99 <= most_at_p99,
    }
}

/// On all themes, and on the rarest alone.
fn puzzles() -> Row {
    let seconds = |more: &[&str]| {
        let options = ["puzzles", "--count", "300", "--seed", "1", "--json"];
        let (time, output) = time_process(facedown().args(options).args(more));
        assert_eq!(output.lines().count(), 300);
        time / 1000.0
    };
    let mixed = seconds(&[]);
    let rarest = seconds(&["--theme", "2-2-2-corner"]);
    Row {
        result: format!("300 in {mixed:.2} s; 300 of the 2-2-2 corner in {rarest:.1} s"),
        target: "under 3 s, and under 10 s".into(),
        met: mixed < 3.0 && rarest < 10.0,
    }
}

/// So few games can only show that the target lies within the margin, or below it.
fn autoplay(level: &str, start: &str, target: f64) -> Row {
    const GAMES: f64 = 50_000.0;
    let options =
        format!("autoplay --json --level {level} --seed 1 --games {GAMES} --start {start}");
    let (time, output) = time_process(facedown().args(options.split(' ')));
    let score: serde_json::Value = serde_json::from_str(&output).expect("a JSON score");
    let won = 100.0 * score["won"].as_f64().expect("a count of wins") / GAMES;
    let margin = MARGIN * (won * (100.0 - won) / GAMES).sqrt();
    let each = time / GAMES;
    Row {
        result: format!("{won:.2}% ± {margin:.2} of {GAMES} games, {each:.2} ms a game"),
        target: format!("not below {target}% by more than the margin, in 5 ms a game"),
        met: won + margin >= target && each <= 5.0,
    }
}

fn look_ahead() -> Row {
    let (report, is_better) = Comparison::quick().run();
    Row {
        result: report.replace('\n', &format!("\n{:23}", "")),
        target: "looking ahead wins by more than the margin".into(),
        met: is_better,
    }
}
