//! The fewest clicks, through `facedown clicks`. The peer is the older, greedy estimate.

use facedown::{Layout, Pos, Size};
use rand::SeedableRng;
use rand::seq::index::sample;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::boards::{Board, EXPERT};
use crate::clock::{largest_child_megabytes, mean, quantile, time, time_process};
use crate::row::{Row, facedown};

fn random(Board(columns, rows, mines): Board, seed: u64) -> Layout {
    let size = Size::new(columns.into(), rows.into()).expect("a valid size");
    let mut mined = vec![false; size.positions().count()];
    for cell in sample(
        &mut ChaCha8Rng::seed_from_u64(seed),
        mined.len(),
        mines.into(),
    ) {
        mined[cell] = true;
    }
    let mut mined = mined.into_iter();
    Layout::from_fn(size, |_| mined.next() == Some(true))
}

/// The time of a whole process, the clicks, and whether they are exact.
fn clicks(layout: &Layout) -> (f64, f64, bool) {
    let cells: Vec<Pos> = layout.size().positions().collect();
    let digit = |cells: &[Pos]| {
        let bits = cells
            .iter()
            .zip([8, 4, 2, 1])
            .filter(|(at, _)| layout.is_mine(**at));
        char::from_digit(bits.map(|(_, bit)| bit).sum(), 16)
    };
    let digits: String = cells.chunks(4).filter_map(digit).collect();
    let id = format!("{}:u{digits}", layout.size());
    let (time, output) = time_process(facedown().args(["clicks", "--json", &id]));
    let line: Value = serde_json::from_str(&output).expect("a JSON line");
    let fewest = line["fewest"].as_f64().expect("a count");
    (time, fewest, line["exact"] == true)
}

fn greedy(layout: &Layout) -> (f64, usize) {
    let cell = |x, y| match Pos::new(x, y) {
        at if layout.is_mine(at) => -1,
        at => crate::boards::number(layout, at).into(),
    };
    let row = |y| (0..layout.size().columns()).map(|x| cell(x, y)).collect();
    let board: Vec<Vec<i32>> = (0..layout.size().rows()).map(row).collect();
    time(|| ms_toollib::cal_zini(&board))
}

pub fn expert() -> Row {
    const BOARDS: u64 = 1000;
    let mut times = vec![];
    let mut starts = vec![];
    let mut peer = vec![];
    let mut excess = vec![];
    let mut exact = 0;
    for layout in (0..BOARDS).map(|seed| random(EXPERT, seed)) {
        let (time, fewest, is_exact) = clicks(&layout);
        let (peer_time, estimate) = greedy(&layout);
        times.push(time);
        starts.push(clicks(&random(Board(1, 1, 0), 0)).0);
        peer.push(peer_time);
        excess.push(estimate as f64 - fewest);
        exact += u64::from(is_exact);
    }
    let start = mean(&starts);
    let ours = mean(&times) - start;
    let p99 = quantile(&times, 0.99) - start;
    Row {
        result: format!(
            "{exact} of {BOARDS} exact; mean {ours:.2} ms, p99 {p99:.1}, after {start:.2} ms to start; \
             ms_toollib's greedy ZiNi {:.2} ms and {:.1} clicks more",
            mean(&peer),
            mean(&excess)
        ),
        target: "all exact, in a mean under 5 ms".into(),
        met: exact == BOARDS && ours < 5.0,
    }
}

/// Random boards of every density, and lattices, which have the most ties.
pub fn largest() -> Row {
    let mut layouts = Vec::new();
    for side in [30, 50, 100, 255] {
        let size = Size::new(side.into(), side.into()).expect("a valid size");
        for percent in [5, 12, 20, 30, 50] {
            let mines = u32::from(side).pow(2) * percent / 100;
            layouts.push(random(Board(side, side, mines as u16), 1));
        }
        for gap in 2..=4 {
            layouts.push(Layout::from_fn(size, |at| {
                at.x % gap == 1 && at.y % gap == 1
            }));
        }
    }
    let times: Vec<f64> = layouts.iter().map(|layout| clicks(layout).0).collect();
    let worst = quantile(&times, 1.0);
    let peak = largest_child_megabytes();
    Row {
        result: format!(
            "{} boards up to 255x255; at worst {worst:.0} ms and {peak} MB",
            times.len()
        ),
        target: "an answer or a bound within 3000 ms and 500 MB".into(),
        met: worst <= 3000.0 && peak <= 500,
    }
}
