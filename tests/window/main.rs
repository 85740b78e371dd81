//! Tests of the real window, driven by real pointer and key events and read as a screen reader
//! reads it. Each test brings its own display.
//!
//! `cargo test --test window -- --look` drives the window by hand: see [`look`].

#[macro_use]
mod harness;

mod accidents;
mod backups;
mod by_eye;
mod cards;
mod child;
mod clock;
mod coach;
mod course;
mod daily;
mod dealing;
mod desktops;
mod ending;
mod field;
mod files;
mod installer;
mod keyboard;
mod launch;
mod look;
mod looks;
mod mines;
mod monkey;
mod motion;
mod mouse;
mod orca;
mod pace;
mod pairs;
mod players;
mod preferences;
mod records;
mod replays;
mod saves;
mod screenshots;
mod shortcuts;
mod sizes;
mod speed;
mod tabs;
mod touch;
mod train;
mod voice;

use std::process::ExitCode;

const SUITES: &[&[harness::Test]] = &[
    accidents::TESTS,
    backups::TESTS,
    by_eye::TESTS,
    cards::TESTS,
    child::TESTS,
    clock::TESTS,
    coach::TESTS,
    course::TESTS,
    daily::TESTS,
    dealing::TESTS,
    desktops::TESTS,
    ending::TESTS,
    files::TESTS,
    keyboard::TESTS,
    launch::TESTS,
    looks::TESTS,
    mines::TESTS,
    monkey::TESTS,
    motion::TESTS,
    mouse::TESTS,
    pace::TESTS,
    orca::TESTS,
    pairs::TESTS,
    players::TESTS,
    preferences::TESTS,
    records::TESTS,
    replays::TESTS,
    saves::TESTS,
    shortcuts::TESTS,
    sizes::TESTS,
    speed::TESTS,
    tabs::TESTS,
    touch::TESTS,
    train::TESTS,
    voice::TESTS,
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments.as_slice() {
        ["--look", rest @ ..] => look::run(rest),
        ["--installer", setup] => installer::run(setup),
        ["--screenshots", folder] => screenshots::save_all(folder.as_ref()),
        _ => return harness::run(SUITES),
    }
    ExitCode::SUCCESS
}
