mod binary;
mod export;
mod files;
mod ids;
mod pasted;
mod text;

use strum::IntoEnumIterator;

use super::exercise::{FinalState, exercise};
use super::{Cause, Format, Loaded, ParseError, Place, Problem, read};
use crate::base::chance::Chance;
use crate::base::game::{Millis, Outcome};
use crate::games::mines::rules::Clicks;

fn loaded(bytes: impl AsRef<[u8]>) -> Loaded {
    read(bytes.as_ref(), None).unwrap()
}

fn fault(format: Format, bytes: impl AsRef<[u8]>) -> (Place, Cause) {
    match read(bytes.as_ref(), Some(format)) {
        Err(Problem::Damaged(blamed, ParseError { place, cause })) if blamed == format => {
            (place, cause)
        }
        other => panic!("{format:?} was not blamed: {other:?}"),
    }
}

/// The outcome, the time, and the left, right and chord clicks of a replay.
fn result(bytes: impl AsRef<[u8]>) -> (Option<Outcome>, Option<Millis>, [u32; 3]) {
    let ending = FinalState::of(&loaded(bytes).replay().unwrap().0);
    let Clicks { left, right, chord } = ending.clicks;
    (ending.outcome, ending.time, [left, right, chord])
}

fn player(bytes: impl AsRef<[u8]>) -> Option<String> {
    loaded(bytes).replay()?.1.map(String::from)
}

#[test]
fn every_sample_is_known_by_its_content_under_any_name() {
    for (format, bytes) in files::all() {
        let expected = format!("{:?}", format.read(&bytes).unwrap());
        for named in Format::iter() {
            assert_eq!(
                format!("{:?}", read(&bytes, Some(named)).unwrap()),
                expected
            );
        }
    }
}

#[test]
fn foreign_files_are_not_blamed_on_a_format() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0";
    for bytes in [
        &b""[..],
        b"\n\n",
        b"Dear diary: no mines today.",
        b"12:30 lunch",
        png,
        &[0; 64],
    ] {
        assert!(
            matches!(read(bytes, None), Err(Problem::Foreign)),
            "{bytes:?}"
        );
    }
}

#[test]
fn no_mutation_breaks_a_parser() {
    let mut chance = Chance::new(5);
    for (format, sample) in files::all() {
        for round in 0..600 {
            let mut bytes = sample.clone();
            for _ in 0..=chance.below(3) {
                let at = chance.below(bytes.len());
                match chance.below(5) {
                    0 => bytes[at] = chance.bits() as u8,
                    1 => bytes[at] = [0, 1, 255, b'9', b'-', b'\n'][chance.below(6)],
                    2 => bytes[at] = sample[chance.below(sample.len())],
                    3 => bytes.insert(at, bytes[at]),
                    _ => _ = bytes.remove(at),
                }
            }
            exercise((round % 4 > 0).then_some(format), &bytes);
        }
    }
}
