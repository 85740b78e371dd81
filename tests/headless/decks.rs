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

#[test]
#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]
fn every_reference_list_prints_its_pairs() {
    let folder = samples("inputs").join("lists");
    let cases = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let cases: Vec<_> = cases.lines().skip(1).collect();
    assert!(cases.len() > 20);
    for case in cases {
        let (name, options) = case.split_once('\t').unwrap();
        let file = folder.join(name);
        let mut arguments = vec!["pairs", "--list", "--deck", file.to_str().unwrap()];
        arguments.extend(options.split_whitespace());
        let expected = fs::read_to_string(file.with_extension("expected")).unwrap();
        assert_eq!(facedown(&arguments).stdout, expected, "{name}");
    }
}

#[test]
fn a_listing_says_how_the_file_was_read_and_which_option_changes_that() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.txt");
    fs::write(
        &file,
        b"State---Seat\nValais---Sion\nVaud\nGen\x8fve---Genf\n",
    )
    .unwrap();
    let list = |options: &[&str]| {
        facedown(
            &[
                &["pairs", "--list", "--deck", file.to_str().unwrap()],
                options,
            ]
            .concat(),
        )
    };
    let options = "--separator --- --heading yes --columns 2,1 --encoding MacRoman";
    let ran = list(&options.split(' ').collect::<Vec<_>>());
    assert_eq!(ran.stdout, "Sion\tValais\nGenf\tGenève\n");
    assert_eq!(
        ran.stderr.lines().collect::<Vec<_>>(),
        [
            "Encoding: macintosh. Change with --encoding.",
            "Separator: “---”. Change with --separator.",
            "Heading: line 1. Change with --heading no.",
            "Columns: 2 and 1 of 2. Change with --columns.",
            "Left out, line 3: “Vaud” has no partner.",
        ]
    );
    for bad in [
        ["--columns", "1,1"],
        ["--columns", "0,1"],
        ["--encoding", "x"],
        ["--separator", ""],
    ] {
        assert_eq!(list(&bad).code, Some(2), "{bad:?}");
    }
}
