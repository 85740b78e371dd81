//! `pairs --deck`, as far as it goes without a window.

use std::fs;

use crate::support::{facedown, samples};

#[test]
fn a_bad_deck_is_refused_before_any_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.csv");
    for (text, cause) in [
        (
            "sun\nmoon\n",
            "words.csv, line 1: There is only one column.",
        ),
        (
            "a,b\nc,d\ne,f\n",
            "words.csv, line 3: Too few pairs: the deck ends here with 3 pairs, and the board needs 8.",
        ),
    ] {
        fs::write(&file, text).unwrap();
        let ran = facedown(&["pairs", "--size", "4x4", "--deck", file.to_str().unwrap()]);
        assert_eq!(ran.code, Some(1));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn a_spreadsheet_and_an_anki_export_have_six_pairs_each() {
    for (name, third) in [
        ("spreadsheet.csv", "one; two\teins; zwei"),
        ("flashcards.txt", "<b>\ttag"),
    ] {
        let file = samples("inputs").join("decks").join(name);
        let ran = facedown(&["pairs", "--list", "--deck", file.to_str().unwrap()]);
        let pairs: Vec<_> = ran.stdout.lines().collect();
        assert_eq!((pairs.len(), pairs[2]), (6, third));
    }
}
