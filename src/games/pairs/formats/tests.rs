use std::collections::HashMap;

use encoding_rs::WINDOWS_1252;
use tempfile::TempDir;

use super::*;
use crate::base::game::{Game, Origin};
use crate::base::grid::Size;
use crate::games::matching::assert_even;
use crate::games::pairs::rules::{Input, Pairs, Set, Setup, Side};

fn load_in(folder: &TempDir, bytes: impl AsRef<[u8]>) -> Result<Deck, Error> {
    let path = folder.path().join("words.csv");
    fs::write(&path, bytes).unwrap();
    Deck::load(&path)
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Deck, Error> {
    load_in(&TempDir::new().unwrap(), bytes)
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, pairs: &str) -> LeftOut {
    let deck = load(bytes).unwrap();
    let read = deck
        .pairs
        .iter()
        .map(|[a, b]| format!("{}={}", a.text, b.text));
    assert_eq!(read.collect::<Vec<_>>().join("|"), pairs);
    deck.left_out
}

#[track_caller]
fn check_refusal(loaded: Result<Deck, Error>, words: &str) {
    let message = loaded.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn numbered(count: usize) -> String {
    (0..count).map(|n| format!("f{n},b{n}\n")).collect()
}

fn options(columns: u8, rows: u8) -> Options {
    Options {
        size: Size::of(columns, rows),
        set: Set::Deck,
        preview: 0,
        ..Options::USUAL
    }
}

fn fronts(
    deck: &Deck,
    mut options: Options,
    missed: &HashMap<[String; 2], u32>,
    seed: u64,
) -> Vec<String> {
    let hand = deck.draw(&mut options, missed, seed).unwrap().hand.unwrap();
    let front = |[front, _]: [Side; 2]| match front {
        Side::Text(text) => text,
        Side::Photo(_) => panic!("a picture"),
    };
    hand.pairs.into_iter().map(front).collect()
}

#[test]
fn a_deck_reads_the_same_however_a_spreadsheet_saved_it() {
    for (rows, pairs) in [
        (
            "foot|Fuß\n\n\"yes, no; \"\"so\"\"\"| schön \n|\n",
            "foot=Fuß|yes, no; \"so\"=schön",
        ),
        ("3 × 5|15\n8 ÷ 2|4", "3 × 5=15|8 ÷ 2=4"),
        ("to|à\nwhere|où", "to=à|where=où"),
    ] {
        for (separator, ending) in [(",", "\n"), (";", "\r\n"), ("\t", "\r")] {
            let text = rows.replace('|', separator).replace('\n', ending);
            let marked = format!("\u{feff}{text}");
            check(&text, pairs);
            check(&marked, pairs);
            check(WINDOWS_1252.encode(&text).0, pairs);
            check(
                marked
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect::<Vec<_>>(),
                pairs,
            );
        }
    }
    check("1,5;3/2\n0,5;1/2", "1,5=3/2|0,5=1/2");
    check("#separator:tab;\na;b\nc;d", "a=b|c=d");
    check("#separator:tab\na;b\nc;d", "a=b|c=d");
    check("sep=|\na,b|c\nd,e|f", "a,b=c|d,e=f");
    check(
        "\"two\nlines\",<i>x</i> &amp;\n=A1,@b",
        "two lines=<i>x</i> &amp;|=A1=@b",
    );
}

#[test]
fn titles_headings_and_idle_columns_are_not_pairs() {
    let pairs = "sun=Sonne|moon=Mond";
    for (top, headings) in [
        ("", &[][..]),
        ("Word,Translation\n", &[1]),
        ("ENGLISH (UK),Swahili\n", &[1]),
        ("Column 1,Column 2\n", &[1]),
        ("Week 3,\n\nFront,Back\n", &[1, 3]),
        ("# what, how\n", &[]),
    ] {
        assert_eq!(
            check(format!("{top}sun,Sonne\nmoon,Mond"), pairs).headings,
            headings
        );
    }
    check(",sun,,Sonne,\n,moon,,Mond,", pairs);
    check("#,Word,Meaning\n1,sun,Sonne\n2,moon,Mond", pairs);
    assert!(check("en,de,fr\nsun,Sonne,soleil\nmoon,Mond,\n,,fin", pairs).has_more_columns);
    check("Times,Makes\n2x3,6\n2x4,8", "2x3=6|2x4=8");
}

#[test]
fn a_first_pair_that_looks_like_a_heading_is_kept() {
    check("word,Wort\nsun,Sonne", "word=Wort|sun=Sonne");
    check("of,de\nsun,sol", "of=de|sun=sol");
    check(
        "Spain,Spanish\nFrance,French",
        "Spain=Spanish|France=French",
    );
    check("one,1\ntwo,2\nthree,3", "one=1|two=2|three=3");
    check("#,hash\n&,and", "#=hash|&=and");
}

#[test]
fn ankis_export_gives_its_first_two_fields_as_plain_text() {
    let header = "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n";
    let notes = "x1\tD\t<b>R&amp;D</b>&nbsp;[sound:a.mp3]\t\"<div class=\"\"a\"\">1 < 2</div>caf&eacute;<br/>!\"\ttag\n\
        x2\tD\t[sound:b.mp3]\tonly heard\t\n\
        x3\tD\tFront\tBack\t\n";
    let left_out = check(format!("{header}{notes}"), "R&D=1 < 2 café !|Front=Back");
    assert_eq!(
        left_out,
        LeftOut {
            blank_notes: 1,
            ..LeftOut::default()
        }
    );
    check(
        "#separator:Pipe\n#html:false\n<i>|a, b\n&lt;|c",
        "<i>=a, b|&lt;=c",
    );
}

#[test]
fn a_bad_deck_is_refused_with_the_cause_and_the_line() {
    for (text, words) in [
        ("\ncat\ndog\n", "line 2: There is only one column"),
        ("cat,\ndog,\n", "line 1: There is only one column"),
        (
            "#separator:tab\ncat\ndog\n",
            "line 2: There is only one column",
        ),
        (
            "a,b\r\n\r\n\"c\r\nd\",e\r\n\r\nf\r\n",
            "line 6: “f” has no partner",
        ),
        ("a,b\nc,d\ne,f,g\n", "line 3: “g” is in a third column"),
        ("a,b\nc,\"d\ne,f\n", "line 2: A quotation mark"),
        (
            "Front,Back\na,b\n",
            "line 2: Too few pairs: the deck ends here with 1 pair, and the board needs 2.",
        ),
        ("a,b\nB,c\n", "share a text"),
        ("", "0 pairs"),
        ("PK\x03\x04\0\0", "not a text file"),
        (
            &format!("a,b\nc,{}", "d".repeat(501)),
            "line 2: A tile holds at most 500",
        ),
        (
            &"a\n".repeat(MOST_ROWS + 1),
            "line 200001: A deck can have at most 200000 rows",
        ),
    ] {
        check_refusal(load(text), words);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MOST_BYTES + 1).unwrap();
    check_refusal(Deck::load(file.path()), "at most 32 MB");
    check_refusal(Deck::load(file.path().parent().unwrap()), "must be a file");
}

#[test]
fn a_picture_must_be_in_the_decks_folder() {
    let folder = TempDir::new().unwrap();
    let elsewhere = TempDir::new().unwrap();
    let secret = elsewhere.path().join("secret.png");
    fs::create_dir(folder.path().join("more")).unwrap();
    for path in [
        &folder.path().join("100%.PNG"),
        &folder.path().join("more").join("b.jpg"),
        &secret,
    ] {
        fs::write(path, "picture").unwrap();
    }
    for text in [
        "Beast,Looks\na,100%.PNG\nb,.\\more\\b.jpg",
        "#html:true\na\t<img alt=x src='100%.PNG'>\nb\t<img src=more/b.jpg />",
    ] {
        let material = load_in(&folder, text)
            .unwrap()
            .draw(&mut options(2, 2), &HashMap::new(), 0);
        let mut files = material.unwrap().photos.unwrap().files().to_vec();
        files.sort();
        assert_eq!(files, ["100%25.PNG", "more/b.jpg"]);
    }
    let mut outside = vec![
        secret.to_str().unwrap(),
        "../a.png",
        "more\\..\\..\\a.png",
        "C:a.png",
        "file:///a.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.path().join("link.png")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("out")).unwrap();
        outside.extend(["link.png", "out/secret.png"]);
    }
    for name in outside.drain(..) {
        check_refusal(
            load_in(&folder, format!("a,b\nc,{name}")),
            "is outside the deck’s folder",
        );
    }
    check_refusal(
        load_in(&folder, "a,b\nc,d.png"),
        "line 2: The picture “d.png” is not in",
    );
}

#[test]
fn no_tile_is_dealt_that_has_two_partners() {
    let deck =
        load("2x3,6\n1x6,6\nbank,Ufer\nshore,Ufer\nbank,Geldhaus\nup,auf\nAUF,on\nsun,Sonne")
            .unwrap();
    for seed in 0..50 {
        let fronts = fronts(&deck, options(8, 8), &HashMap::new(), seed);
        for rivals in [["2x3", "1x6"], ["bank", "shore"], ["up", "AUF"]] {
            assert_eq!(
                fronts
                    .iter()
                    .filter(|front| rivals.contains(&front.as_str()))
                    .count(),
                1
            );
        }
    }
}

#[test]
fn a_small_deck_gets_the_board_that_it_fills_and_a_large_one_is_drawn_from_evenly() {
    let mut small = options(4, 4);
    let material = load(numbered(6))
        .unwrap()
        .draw(&mut small, &HashMap::new(), 0)
        .unwrap();
    assert_eq!(small.size, Size::of(4, 3));
    assert!(Setup::deal(small, material, 0, Origin::Dealt).is_some());
    let deck = load(numbered(20)).unwrap();
    assert_even(
        (0..1000).flat_map(|seed| fronts(&deck, options(2, 2), &HashMap::new(), seed)),
        20,
    );
}

#[test]
fn the_pairs_missed_most_come_back_in_the_next_deal() {
    let deck = load(numbered(500)).unwrap();
    let mut options = options(4, 2);
    let material = deck.draw(&mut options, &HashMap::new(), 1).unwrap();
    let mut game = Pairs::new(&Setup::deal(options, material, 1, Origin::Dealt).unwrap());
    game.play(0, &Input::Start);
    for place in [0, 1] {
        game.play(0, &Input::Pick(options.size.pos(place)));
    }
    let (name, mut missed) = missed_in(&game).unwrap();
    assert_eq!((name.as_str(), missed.len()), ("words", 4));
    missed.retain(|_, weight| *weight > 0);
    assert_eq!(missed.len(), 2);
    for seed in 2..10 {
        let fronts = fronts(&deck, options, &missed, seed);
        assert!(missed.keys().all(|[front, _]| fronts.contains(front)));
    }
}
