//! Boards among other words, as they come out of chats, mail and spreadsheets.

use super::files::{ID, LINK, MBF, MINE};
use super::*;
use crate::base::grid::Size;
use crate::games::mines::formats::{id_of, link_of, parse_id, parse_pasted, read_all};
use crate::games::mines::rules::{Difficulty, Layout};

#[track_caller]
fn assert_same(text: &str, clean: impl AsRef<[u8]>) {
    let expected = format!("{:?}", loaded(clean));
    for found in [read(text.as_bytes(), None).ok(), parse_pasted(text).ok()] {
        assert_eq!(
            found.map(|it| format!("{it:?}")).as_ref(),
            Some(&expected),
            "{text}"
        );
    }
}

fn in_messages(board: &str) -> [String; 6] {
    [
        format!("My best, at 12:30 on 9x9: easy!\n\n{board}"),
        format!("{board}\n\nWhat now? 42"),
        format!("```text\n{board}```\n"),
        format!("Ada wrote:\n> {}", board.trim().replace('\n', "\n> ")),
        format!("From https://minesweeper.online/game/1\n{board}"),
        board.chars().flat_map(|it| [it, '\u{200b}']).collect(),
    ]
}

#[test]
fn a_board_is_found_in_a_message() {
    for board in [ID, LINK, MINE, "03 02 00 02 00 00 02 01"] {
        for message in in_messages(board) {
            assert_same(&message, board);
        }
    }
}

#[test]
fn a_code_is_found_in_a_sentence() {
    for code in [ID, LINK] {
        let (start, end) = code.split_at(14);
        for text in [
            format!("Try {code}."),
            format!("“{code}”, she said"),
            format!("[this board](https://example.org/mines.html#{code})"),
            format!("Wrapped: {start}\n> {end}.\nBye"),
        ] {
            assert_same(&text, code);
            assert_eq!(
                id_of(&parse_id(&text).unwrap()).ok(),
                id_of(&loaded(code)).ok()
            );
        }
    }
    assert_same(
        &format!(
            "ID: {}!",
            ID.replace(':', ": ").replace(',', ", ").replace('x', "×")
        ),
        ID,
    );
}

#[test]
fn a_board_may_come_from_a_spreadsheet() {
    for gap in ["\t", ";", "\",\""] {
        assert_same(&format!("\"{}\"", ID.replace(',', gap)), ID);
    }
    for gap in ["\t", " ", ",", ";", " | "] {
        let text = format!("4x2x2{gap}{gap}\n{}", "F.1.1.H\n1.1.H.H.".replace('.', gap));
        assert_same(&text, MINE);
    }
}

#[test]
fn mbf_may_be_written_in_hex() {
    for text in [
        "MBF: 03 02 00 02\n00 00 02 01",
        "0x03, 0x02, 0x00, 0x02, 0x00, 0x00, 0x02, 0x01",
    ] {
        assert_same(text, MBF);
    }
    assert_eq!(
        fault(Format::MbfHex, "03 02 00 02 00 00").1,
        Cause::EndsEarly
    );
}

#[test]
fn a_list_gives_every_board_or_names_the_bad_one() {
    let count = |text: String| read_all(text.as_bytes(), None).unwrap().len();
    assert_eq!(count(format!("{ID}\n\n{LINK}\n1. {ID}, 2. {ID}")), 4);
    assert_eq!(count(format!("{MINE}and then\n{MINE}")), 2);
    assert!(matches!(
        read(MINE.repeat(2).as_bytes(), None),
        Err(Problem::Several(2))
    ));
    let found = 20;
    let expected = 21;
    assert_eq!(
        fault(
            Format::GameId,
            format!("{ID}\n{}\n{ID}", &ID[..ID.len() - 1])
        ),
        (Place::Line(2), Cause::Length { found, expected })
    );
}

#[test]
fn a_link_gives_its_board_and_any_board_a_link() {
    let (layout, _) = loaded(LINK).layout().unwrap();
    assert_eq!(
        (layout.mine_count(), Difficulty::of(&layout).bbbv),
        (10, 16)
    );
    assert_same(
        "https://example.org/?m=080212G040002K00G&amp;tab=1&amp;b=0909#top",
        LINK,
    );
    let mut chance = Chance::new(2);
    for (columns, rows) in [(1, 1), (9, 9), (16, 16), (30, 16), (9, 10), (255, 7)] {
        let layout = Layout::from_fn(Size::of(columns, rows), |_| chance.below(3) == 0);
        let board = Loaded::Layout {
            layout,
            first: None,
        };
        assert_eq!(loaded(link_of(&board).unwrap()).layout(), board.layout());
    }
}

#[test]
fn the_sides_in_a_link_need_not_be_padded() {
    for (columns, rows) in [(8, 10), (10, 8), (5, 100), (100, 5), (12, 100), (100, 12)] {
        let size = Size::of(columns, rows);
        let mines = "g".repeat(size.cells() / 5);
        let (layout, _) = loaded(format!("b={columns}{rows}&m={mines}"))
            .layout()
            .unwrap();
        assert_eq!(
            layout,
            Layout::from_fn(size, |at| size.index(at).is_multiple_of(5))
        );
    }
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    let found = 1;
    let expected = 17;
    for (text, cause) in [
        ("https://minesweeper.online/game/123456", Cause::OnlyNumber),
        ("b=7&m=0", Cause::Unexpected("b=7".into())),
        ("b=11&m=z", Cause::Unexpected("z".into())),
        ("b=1&m=0", Cause::Length { found, expected }),
    ] {
        assert_eq!(fault(Format::GameId, text).1, cause);
    }
}
