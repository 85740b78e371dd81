//! Graded boards, the review of a huge game, and the pace of many.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Instant;

use facedown::solver::{Clues, Control, analyse};
use facedown::{Layout, Pos};

use crate::boards::{Board, EXPERT, around, number, spread};
use crate::clock::{largest_child_megabytes, mean, quantile, time_process};
use crate::row::{Row, facedown};

/// A process for each board, start-up included.
pub fn grades() -> Row {
    let mut result = "mean and worst of 40 in ms".to_owned();
    let mut met = true;
    for level in ["beginner", "intermediate", "expert"] {
        let _ = write!(result, "\n{level:>35}:");
        for grade in ["easy", "medium", "hard", "evil"] {
            let deal = |seed| {
                let options = format!("generate --level {level} --grade {grade} --seed {seed}");
                time_process(facedown().args(options.split(' '))).0
            };
            let times: Vec<f64> = (0..40).map(deal).collect();
            let mean = mean(&times);
            let worst = quantile(&times, 1.0);
            met &= worst <= 1000.0 && (level != "expert" || mean <= 20.0);
            let _ = write!(result, " {grade} {mean:.1}, {worst:.0};");
        }
    }
    Row {
        result,
        target: "a mean of 20 ms on Expert, and 1000 ms at worst".into(),
        met,
    }
}

pub fn review() -> Row {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("won.rawvf");
    let [small, large] = [Board(70, 70, 750), Board(255, 255, 10_000)].map(|board| {
        let layout = board.deal(1);
        let clicks = winning_clicks(&layout, board.centre());
        std::fs::write(&file, replay(&layout, &clicks)).expect("a written replay");
        let (time, risks) = time_process(facedown().args(["review", "--json"]).arg(&file));
        assert_eq!(risks, "", "every move was proven");
        (time, clicks.len())
    });
    Row {
        result: format!(
            "255x255, {} moves: {:.0} ms; 70x70, {} moves: {:.0} ms",
            large.1, large.0, small.1, small.0
        ),
        target: "under 2000 ms".into(),
        met: large.0 < 2000.0,
    }
}

/// Games without flags, in which every mine has to be worked out. It must run before the rows
/// whose processes need more memory.
pub fn pace() -> Row {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |seed: u64| {
        let layout = EXPERT.deal(seed);
        let file = folder.path().join(format!("{seed}.rawvf"));
        let text = replay(&layout, &winning_clicks(&layout, EXPERT.centre()));
        std::fs::write(&file, text).expect("a written replay");
        file
    };
    let files: Vec<PathBuf> = (0..1000).map(write).collect();
    let run = |files: &[PathBuf]| {
        let (time, rows) = time_process(facedown().args(["pace", "--json"]).args(files));
        assert!(rows.contains("single"), "{rows}");
        time
    };
    let alone: Vec<f64> = files.chunks(1).take(100).map(run).collect();
    let worst = quantile(&alone, 1.0);
    run(&files[..100]);
    let few = largest_child_megabytes();
    let began = Instant::now();
    run(&files);
    let wall = began.elapsed().as_secs_f64();
    let many = largest_child_megabytes();
    Row {
        result: format!(
            "one Expert game: mean {:.1} ms, worst of 100 {worst:.0} ms; 1,000 in {wall:.1} s and {many} MB; 100 in {few} MB",
            mean(&alone)
        ),
        target: "under 50 ms, and under 30 s in at most half as much memory again".into(),
        met: worst < 50.0 && wall < 30.0 && 2 * many <= 3 * few,
    }
}

/// Each move builds on the one before where it can, as a player's does.
fn winning_clicks(layout: &Layout, first: Pos) -> Vec<Pos> {
    let size = layout.size();
    let mut open = HashSet::new();
    let mut mines = HashSet::new();
    let mut safe = vec![first];
    let mut clicks = Vec::new();
    while let Some(at) = safe.pop() {
        if !open.contains(&at) {
            clicks.push(at);
            spread(layout, at, &mut open);
            for clue in around(size, at).filter(|it| open.contains(it)) {
                let covered = || around(size, clue).filter(|it| !open.contains(it));
                let shown = usize::from(number(layout, clue));
                if covered().count() == shown {
                    mines.extend(covered());
                }
                if covered().filter(|it| mines.contains(it)).count() == shown {
                    safe.extend(covered().filter(|it| !mines.contains(it)));
                }
            }
        }
        if safe.is_empty() {
            let seen = |at| open.contains(&at).then(|| number(layout, at));
            let clues = Clues::from_fn(size, layout.mines().count() as u16, seen);
            let analysis = analyse(&clues, &Control::new()).expect("a real position");
            mines.extend(analysis.mines());
            safe.extend(analysis.safe());
        }
    }
    clicks
}

fn replay(layout: &Layout, clicks: &[Pos]) -> String {
    let size = layout.size();
    let mines = layout.mines().count();
    let width = size.columns();
    let height = size.rows();
    let mut text = format!("Width: {width}\nHeight: {height}\nMines: {mines}\nBoard:");
    for at in size.positions() {
        text.extend((at.x == 0).then_some('\n'));
        text.push(if layout.is_mine(at) { '*' } else { '0' });
    }
    text += "\nEvents:\n";
    for (tenths, at) in (0..).zip(clicks) {
        let [x, y] = [at.x, at.y].map(|it| 16 * u32::from(it) + 8);
        let time = f64::from(tenths) / 10.0;
        let _ = writeln!(text, "{time:.3} lc ({x} {y})\n{time:.3} lr ({x} {y})");
    }
    text
}
