//! `facedown import` on an archive of Arbiter's replays, on all cores and by the wall clock.

use std::fs;
use std::process::Command;
use std::time::Instant;

use facedown::Layout;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::boards::EXPERT;
use crate::clock::{largest_child_megabytes, time_process};
use crate::row::Row;

/// A game of about a minute and 50 kB, as real ones are: an unsteady hand clicks every safe cell.
fn avf(layout: &Layout, hand: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = vec![52, 0, 0, 0, 0, 5];
    bytes.extend(layout.mines().flat_map(|at| [at.y + 1, at.x + 1]));
    bytes.extend(b"\x7f9[2|1.2.2025.17:33:58:9980|1.17:34:08:1185B2T9.99]");
    let mut hundredths = 100;
    // Games of the very same time, clicks and 3BV are played back to tell them apart.
    let mut hesitation = Some(hand.random_range(0..3000));
    for at in layout.size().positions().filter(|&at| !layout.is_mine(at)) {
        for code in [1; 14].into_iter().chain([3, 5]) {
            let mut pixel = |cell| (u16::from(cell) * 16 + hand.random_range(0..16)).to_be_bytes();
            let x = pixel(at.x);
            let y = pixel(at.y);
            let second = (hundredths / 100) as u8;
            bytes.extend([
                code,
                x[0],
                second,
                x[1],
                (hundredths % 100) as u8,
                y[0],
                0,
                y[1],
            ]);
            hundredths += 1;
        }
        hundredths += hesitation.take().unwrap_or(0);
    }
    [&bytes[..], &[0; 8], b"cs="].concat()
}

/// The seconds that it took, those of CPU time, and the most memory that any run has needed.
fn import(games: u64) -> (f64, f64, i64) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let archive = home.path().join("archive");
    let hand = &mut ChaCha8Rng::seed_from_u64(1);
    fs::create_dir(&archive).expect("a folder");
    for seed in 0..games {
        let file = archive.join(format!("{seed}.avf"));
        fs::write(file, avf(&EXPERT.deal(seed), hand)).expect("a written replay");
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_facedown"));
    command
        .env("XDG_DATA_HOME", home.path())
        .env("LANGUAGE", "en");
    let began = Instant::now();
    let (cpu, output) = time_process(command.arg("import").arg(archive));
    assert!(output.contains(&format!("imported: {games}.")), "{output}");
    (
        began.elapsed().as_secs_f64(),
        cpu / 1000.0,
        largest_child_megabytes(),
    )
}

/// It must run before the rows whose processes need more memory.
pub fn archive() -> Row {
    let (_, _, few) = import(1000);
    let (wall, cpu, many) = import(10_000);
    Row {
        result: format!(
            "10,000 Expert replays in {wall:.1} s ({cpu:.1} s of CPU) and {many} MB; 1,000 in {few} MB"
        ),
        target: "under 60 s, in at most half as much memory again".into(),
        met: wall < 60.0 && 2 * many <= 3 * few,
    }
}
