use super::files::{ID, SAVE};
use super::*;
use crate::base::grid::{BadSize, Size};
use crate::games::mines::formats::{game_id, id_of, parse_id, tatham};
use crate::games::mines::rules::{Difficulty, Layout};

fn normal(text: &str) -> String {
    id_of(&parse_id(text).unwrap()).unwrap()
}

#[test]
fn masking_matches_tathams() {
    assert_eq!(normal("9x9:4,4,u004000007c00010022080"), ID);
    for (id, mines, bbbv) in [
        (ID, 10, 14),
        ("9x9:0,0,me0691ca8a278f3c371688", 35, 30),
        ("9x9:4,4,m00b7d48a3e0231c419200", 35, 22),
    ] {
        let (layout, _) = parse_id(id).unwrap().layout().unwrap();
        assert_eq!(
            (layout.mine_count(), Difficulty::of(&layout).bbbv),
            (mines, bbbv)
        );
    }
}

#[test]
fn an_id_is_read_however_it_was_copied() {
    let page = "https://example.org/puzzles/js/mines.html#";
    for text in [
        format!(" \u{feff}{ID}\r\n"),
        format!("\"{ID}\""),
        format!("<{page}{ID}>"),
        format!("mines.html#{}", ID.replace(':', "%3A").replace(',', "%2c")),
        ID.replace("fbd", "f\r\n  bd"),
        ID.to_uppercase(),
        ID.replace("9x9", "9"),
        ID.replace("9x9", "9X4Y4"),
        ID.replace("9x9", "9x9n99aX4Y4"),
        "9x9:4,4,004000007c00010022080".into(),
    ] {
        assert!(tatham::resembles_id(&text), "{text}");
        assert_eq!(normal(&text), ID);
    }
}

#[test]
fn every_shape_of_board_comes_back() {
    let mut chance = Chance::new(1);
    let small = (1..=9).flat_map(|columns| (1..=9).map(move |rows| Size::of(columns, rows)));
    for size in small.chain([Size::of(255, 255)]) {
        let layout = Layout::from_fn(size, |_| chance.below(3) == 0);
        for first in [None, Some(size.pos(chance.below(size.cells())))] {
            let loaded = parse_id(&game_id(&layout, first)).unwrap();
            assert_eq!(loaded.layout(), Some((layout.clone(), first)));
        }
    }
}

#[test]
fn a_bad_id_is_refused_at_its_fault() {
    let size = Size::of(2, 2);
    for (text, at, cause) in [
        ("", 1, Cause::EndsEarly),
        ("hello", 1, Cause::Unexpected("hello".into())),
        ("9x9n10#12345", 7, Cause::NoLayout),
        ("9x9:r10,u,0123abcd", 6, Cause::NoLayout),
        ("9x9", 4, Cause::NoLayout),
        (
            "32767x9:m0",
            1,
            Cause::Size(BadSize {
                columns: 32767,
                rows: 9,
            }),
        ),
        ("2x2:2,0,m0", 5, Cause::OffBoard { x: 2, y: 0, size }),
        ("2x2:1,m0", 7, Cause::Unexpected("m0".into())),
        (
            "2x2:m00",
            6,
            Cause::Length {
                found: 2,
                expected: 1,
            },
        ),
        ("2x4:m0é", 7, Cause::Unexpected("é".into())),
    ] {
        assert_eq!(
            tatham::parse(text).unwrap_err(),
            cause.at(Place::Character(at)),
            "{text}"
        );
    }
}

#[test]
fn a_saved_game_gives_the_board_in_play() {
    assert_eq!(id_of(&loaded(SAVE)).unwrap(), ID);
    let check = |from, to, line, cause| {
        assert_eq!(
            fault(Format::TathamSave, SAVE.replace(from, to)),
            (Place::Line(line), cause)
        );
    };
    check("5:Mines", "4:Solo", 3, Cause::Rules("Solo".into()));
    check(
        "26:4,4,mb071b49fbd1cb6a0d5868",
        "8:r10,u,00",
        6,
        Cause::NoLayout,
    );
    check(
        "5868",
        "",
        6,
        Cause::Length {
            found: 22,
            expected: 26,
        },
    );
}
