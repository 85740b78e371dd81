#![no_main]

use facedown::fuzzing::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise(None, bytes));
