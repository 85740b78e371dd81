use super::files::{MINE, RAWVF, TEXTS};
use super::*;
use crate::base::grid::{BadSize, Pos};
use crate::games::mines::formats::id_of;

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut files = Vec::from(
        [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\n \n{}\u{1a}", text.replace('\n', " \t\u{a0}\n\n")),
            text.trim_end().into(),
            text.to_uppercase(),
            text.to_lowercase(),
            marked.clone(),
        ]
        .map(String::into_bytes),
    );
    files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    files
}

#[test]
fn text_reads_alike_however_it_was_saved() {
    let content = |bytes: &[u8]| format!("{:?}", loaded(bytes)).to_lowercase();
    for (_, text) in TEXTS {
        for bytes in as_people_save(text) {
            assert_eq!(content(&bytes), content(text.as_bytes()), "{bytes:?}");
        }
    }
}

#[test]
fn a_position_has_numbers_flags_and_a_total() {
    let (clues, flags) = loaded("4x2x5\nF1O?\n8HIM").position();
    let numbers: Vec<_> = clues
        .size()
        .positions()
        .map(|at| clues.number(at))
        .collect();
    assert_eq!(
        numbers,
        [None, Some(1), None, None, Some(8), None, None, None]
    );
    assert_eq!(flags, [(0, 0), (2, 0), (3, 0), (3, 1)].map(Pos::from));
    assert_eq!(clues.total_mines(), 5);
}

#[test]
fn a_bad_position_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("4x2\nHHHH", 1, Cause::Unexpected("4x2".into())),
        (
            "\n256x2x1\n",
            2,
            Cause::Size(BadSize {
                columns: 256,
                rows: 2,
            }),
        ),
        (
            "2x2x1\r\nHH\r\n\r\nH",
            4,
            Cause::Length {
                found: 1,
                expected: 2,
            },
        ),
        ("2x2x1\nHH\nH9", 3, Cause::Unexpected("9".into())),
        ("2x2x1\nHH\n", 3, Cause::EndsEarly),
        ("2x1x1\nHH\nHH", 3, Cause::Unexpected("HH".into())),
    ] {
        assert_eq!(
            fault(Format::Mine, text),
            (Place::Line(line), cause),
            "{text}"
        );
    }
}

#[test]
fn only_proven_flags_are_written() {
    let written = |text| String::from_utf8(Format::Mine.write(&loaded(text)).unwrap()).unwrap();
    assert_eq!(written(MINE), MINE);
    assert_eq!(written("4x2x2\nF11F\n11FH"), MINE);
    assert_eq!(written("3x2x2\nFFF\n121"), "3x2x2\nFHF\n121\n");
    assert_eq!(written(RAWVF), "3x2x1\nF10\n110\n");
    assert_eq!(written("3x2:2,1,u80"), "3x2x1\nH10\nH10\n");
}

#[test]
fn a_position_is_a_layout_only_if_every_mine_is_flagged() {
    assert_eq!(
        id_of(&loaded("3x2x1\n?1H\nHHH")).unwrap(),
        id_of(&loaded("3x2:u80")).unwrap()
    );
    for text in ["3x2x2\nF1H\nHHH", "3x2x1\nF2H\nHHH"] {
        assert!(matches!(
            Format::Mbf.write(&loaded(text)),
            Err(Problem::MinesUnknown)
        ));
    }
}

#[test]
fn rawvf_is_played_by_its_pixels() {
    let won = (Some(Outcome::Won), Some(1250), [1, 1, 1]);
    assert_eq!(result(RAWVF), won);
    assert_eq!(
        result(RAWVF.replace("Events:\n", "").replace(" 1 1 (", " 3 2 (")),
        won
    );
    assert_eq!(result(RAWVF.replace("1.250", "1,25")), won);
    assert_eq!(
        result(
            RAWVF
                .replace("Marks: Off", "SquareSize: 30")
                .replace("(24", "(59")
        ),
        won
    );
    assert_eq!(result(RAWVF.replace("1.250", "1.0059")).1, Some(1005));
}

#[test]
fn rawvf_is_read_as_other_programs_write_it() {
    let won = (Some(Outcome::Won), Some(1250), [1, 1, 1]);
    assert_eq!(result(RAWVF.replace("Mines: 1\n", "")), won);
    assert_eq!(result(RAWVF.replace("1.000 sc", "0.497 sc")), won);
    assert_eq!(result(RAWVF.replace("-0.250 rr", "-0.253 rr")), won);
    let plain_click = RAWVF.replace(" sc ", " lc ");
    assert_eq!(result(&plain_click).0, None);
    assert_eq!(
        result(plain_click.replace("Marks: Off", "SuperClick: On")),
        won
    );
}

#[test]
fn rawvf_question_marks_follow_the_header_and_the_toggle() {
    let thrice = RAWVF.replace("flag 1 1", &"-0.250 rr (8 8)\n-0.250 rc (8 8)\n".repeat(2));
    let toggled = |text: &str| text.replace("Events:", "Events:\n-1 mt");
    let with_marks = thrice.replace("Marks: Off", "QuestionMarks: on");
    assert_eq!(result(&thrice).0, Some(Outcome::Won));
    assert_eq!(result(toggled(&thrice)).0, None);
    assert_eq!(result(&with_marks).0, None);
    assert_eq!(result(toggled(&with_marks)).0, Some(Outcome::Won));
}

#[test]
fn a_rawvf_name_may_be_in_a_local_code_page() {
    let (before, after) = RAWVF.split_once("Ada").unwrap();
    let bytes = [before.as_bytes(), b"J\xfcrgen: <b>", after.as_bytes()].concat();
    assert_eq!(player(bytes).as_deref(), Some("Jürgen: <b>"));
}

#[test]
fn bad_rawvf_is_refused_at_its_line() {
    let unexpected = |text: &str| Cause::Unexpected(text.into());
    for (from, to, line, cause) in [
        ("Width: 3", "Width: three", 3, unexpected("Width: three")),
        (
            "Width: 3",
            "Width: 99999",
            7,
            Cause::Size(BadSize {
                columns: 99999,
                rows: 2,
            }),
        ),
        ("Height: 2", "", 7, Cause::Missing("Height:")),
        ("Board:", "", 21, Cause::Missing("Board:")),
        (
            "Mines: 1",
            "Mines: 2",
            7,
            Cause::MineTotal {
                found: 1,
                stated: 2,
            },
        ),
        (
            "Marks: Off",
            "SquareSize: 0",
            6,
            unexpected("SquareSize: 0"),
        ),
        (
            "Marks: Off",
            "Level: Marathon",
            6,
            Cause::Rules("Level: Marathon".into()),
        ),
        (
            "*00\n",
            "*000\n",
            8,
            Cause::Length {
                found: 4,
                expected: 3,
            },
        ),
        ("Events:", "*00", 10, unexpected("*00")),
        ("1.000 sc", "-0.501 sc", 18, Cause::Time),
        ("1.250", "4294967295", 19, Cause::Time),
        ("1.000 sc", "1.000 zz", 18, unexpected("1.000 zz (24 8)")),
    ] {
        assert_eq!(
            fault(Format::Rawvf, RAWVF.replace(from, to)),
            (Place::Line(line), cause)
        );
    }
}

#[test]
fn a_rawvf_event_that_was_cut_off_is_noticed() {
    let start = RAWVF.find("1.250").unwrap();
    let last = "1.250 lr (24 8)";
    for length in 1..last.len() {
        assert_eq!(
            fault(Format::Rawvf, &RAWVF[..start + length]).0,
            Place::Line(19)
        );
    }
}
