//! Tests of the real window, driven by real pointer and key events and read as a screen reader
//! reads it. Each test brings its own display.
//!
//! `cargo test --test window -- --look` drives the window by hand: see [`look`].

#[macro_use]
mod harness;

mod cards;
mod clock;
mod field;
mod keyboard;
mod look;
mod looks;
mod mines;
mod mouse;
mod pairs;
mod records;
mod saves;
mod sizes;

use std::process::ExitCode;

const SUITES: &[&[harness::Test]] = &[cards::TESTS, clock::TESTS, keyboard::TESTS, looks::TESTS, mines::TESTS, mouse::TESTS, pairs::TESTS, records::TESTS, saves::TESTS, sizes::TESTS];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments.as_slice() {
        ["--look", rest @ ..] => look::run(rest),
        _ => return harness::run(SUITES),
    }
    ExitCode::SUCCESS
}
