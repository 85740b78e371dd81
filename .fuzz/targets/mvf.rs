#![no_main]

use facedown::fuzzing::{Format, exercise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise(Some(Format::Mvf), bytes));
