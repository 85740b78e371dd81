use super::files::{self, AVF_EVENTS, EVF_EVENTS, MBF, avf, evf, rmv};
use super::*;
use crate::base::game::Game;
use crate::base::grid::{BadSize, Point, Pos, Size};
use crate::games::mines::rules::{Input, MouseEvent};

fn with(mut bytes: Vec<u8>, at: usize, byte: u8) -> Vec<u8> {
    bytes[at] = byte;
    bytes
}

#[test]
fn every_version_tells_the_same_game() {
    for (format, bytes) in files::binary_replays() {
        let name = if format == Format::Avf {
            "王伟"
        } else {
            "Ada"
        };
        assert_eq!(
            result(&bytes),
            (Some(Outcome::Won), Some(1250), [1, 1, 1]),
            "{bytes:?}"
        );
        assert_eq!(player(&bytes).as_deref(), Some(name));
    }
}

#[test]
fn a_cut_is_reported_where_the_file_ends() {
    for (format, bytes) in files::binary_replays()
        .into_iter()
        .chain([(Format::Mbf, MBF.into())])
    {
        // What follows Arbiter's checksum mark is only a name.
        let needed = bytes
            .windows(3)
            .position(|w| w == b"cs=")
            .map_or(bytes.len(), |at| at + 3);
        for length in 0..needed {
            assert_eq!(
                fault(format, &bytes[..length]),
                (Place::Byte(length), Cause::EndsEarly)
            );
        }
    }
}

#[test]
fn mbf_lists_columns_before_rows() {
    let (layout, first) = loaded(MBF).layout().unwrap();
    assert_eq!((layout.size(), first), (Size::of(3, 2), None));
    assert_eq!(
        layout.mines().collect::<Vec<_>>(),
        [Pos::new(0, 0), Pos::new(2, 1)]
    );
    assert_eq!(Format::Mbf.write(&loaded(MBF)).unwrap(), MBF);
}

#[test]
fn mbf_refuses_what_is_no_board() {
    let check =
        |bytes: &[u8], at, cause| assert_eq!(fault(Format::Mbf, bytes), (Place::Byte(at), cause));
    check(
        &[0, 2, 0, 0],
        0,
        Cause::Size(BadSize {
            columns: 0,
            rows: 2,
        }),
    );
    check(
        &[3, 2, 0, 1, 1, 2],
        4,
        Cause::OffBoard {
            x: 1,
            y: 2,
            size: Size::of(3, 2),
        },
    );
    check(&[3, 2, 0, 2, 1, 1, 1, 1], 6, Cause::Twice(Pos::new(1, 1)));
    check(
        &[3, 2, 0, 0, 9],
        4,
        Cause::Length {
            found: 5,
            expected: 4,
        },
    );
}

#[test]
fn a_damaged_mbf_that_looks_like_evf_is_blamed_on_mbf() {
    let cut = [2, 9, 1, 2, 0, 1, 8, 0, 0];
    assert!(Format::Evf.recognises(&cut));
    assert_eq!(fault(Format::Mbf, cut).0, Place::Byte(6));
}

#[test]
fn avf_has_question_marks_and_shift_chords() {
    let marks = |byte| {
        loaded(avf(byte, AVF_EVENTS))
            .replay()
            .unwrap()
            .0
            .setup
            .question_marks
    };
    assert_eq!([marks(17), marks(127)], [true, false]);
    let events = [
        (9, 0, 8),
        (17, 0, 8),
        (3, 0, 24),
        (5, 0, 24),
        (11, 9, 24),
        (5, 30_001, 24),
    ];
    assert_eq!(
        result(avf(127, &events)),
        (Some(Outcome::Won), Some(300_010), [1, 1, 1])
    );
}

#[test]
fn avf_from_before_skins_has_a_name_too() {
    let mut bytes = avf(127, AVF_EVENTS);
    let checksum = bytes.windows(3).position(|w| w == b"cs=").unwrap() + 3;
    bytes.splice(checksum + 16.., *b"\rAda\rArbiter");
    assert_eq!(player(bytes).as_deref(), Some("Ada"));
}

#[test]
fn a_clock_may_stumble_but_not_run_back() {
    let stumble = [(3, 0, 24), (5, 50, 24), (3, 90, 8), (5, 89, 8)];
    assert_eq!(
        result(avf(127, &stumble)),
        (Some(Outcome::Lost), Some(400), [2, 0, 0])
    );
    assert_eq!(
        fault(
            Format::Avf,
            avf(127, &[(3, 0, 24), (5, 500, 24), (1, 9, 24)])
        )
        .1,
        Cause::Time
    );
}

#[test]
fn a_short_move_in_rmv_is_signed() {
    let replay = loaded(rmv(2));
    let moved = (
        10,
        Input::Mouse(MouseEvent::Move, Point::from_pixels(23, 2, 24)),
    );
    assert!(replay.replay().unwrap().0.inputs.contains(&moved));
}

#[test]
fn damage_is_named_with_its_place() {
    let unexpected = |text: &str| Cause::Unexpected(text.into());
    let sound = || evf(4, EVF_EVENTS);
    for (format, bytes, at, cause) in [
        (Format::Rmv, with(rmv(1), 5, 3), 4, Cause::Version(3)),
        (Format::Rmv, with(rmv(1), 0, b'R'), 0, unexpected("Rrmv")),
        (
            Format::Avf,
            with(avf(127, AVF_EVENTS), 5, 7),
            5,
            unexpected("7"),
        ),
        (
            Format::Avf,
            with(avf(127, AVF_EVENTS), 6, 255),
            6,
            Cause::Size(BadSize {
                columns: 256,
                rows: 2,
            }),
        ),
        (
            Format::Avf,
            avf(127, &[(3, 0, 0), (2, 0, 0)]),
            82,
            unexpected("2"),
        ),
        (Format::Evf, with(sound(), 0, 5), 0, Cause::Version(5)),
        (Format::Evf, with(sound(), 7, 0), 7, unexpected("0")),
        (
            Format::Evf,
            with(sound(), 9, 12),
            8,
            Cause::Rules("Mode: 12".into()),
        ),
        (
            Format::Evf,
            with(sound(), 6, 2),
            66,
            Cause::MineTotal {
                found: 1,
                stated: 2,
            },
        ),
        (Format::Evf, evf(4, &[(100, 0, 0)]), 76, unexpected("100")),
    ] {
        assert_eq!(fault(format, bytes), (Place::Byte(at), cause));
    }
}

#[test]
fn the_oldest_mvf_has_three_trailers_and_no_count() {
    let name = format!("{:100}", "Ada");
    for (name, checksum) in [
        (&*name, &[0; 22][..]),
        (&name, b"0123456789"),
        ("", b"0123456789"),
    ] {
        let bytes = files::old_mvf(name, checksum);
        assert_eq!(
            result(&bytes),
            (Some(Outcome::Won), Some(300_000), [2, 0, 0])
        );
        assert_eq!(player(&bytes).unwrap_or_default(), name.trim());
        for length in 0..bytes.len() {
            assert_eq!(fault(Format::Mvf, &bytes[..length]).1, Cause::EndsEarly);
        }
    }
}

#[test]
fn a_replay_says_whether_it_was_fair_and_when_it_was_played() {
    let story = |bytes: &[u8]| match loaded(bytes) {
        Loaded::Replay {
            recording, played, ..
        } => {
            let zone = jiff::tz::TimeZone::system();
            let date = played.map(|it| zone.to_datetime(it).strftime("%F %T").to_string());
            (
                recording.play_back().is_assisted(),
                date.unwrap_or_default(),
            )
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(
        story(&avf(127, AVF_EVENTS)),
        (false, "2025-02-01 17:33:58".into())
    );
    assert_eq!(
        story(&files::mvf(7, 1)),
        (false, "2007-12-01 20:50:27".into())
    );
    assert!(story(&files::mvf(7, 3)).0);
    assert_eq!(
        story(&with(evf(4, EVF_EVENTS), 9, 1)),
        (true, String::new())
    );
    let headed = |line: &str| story(format!("{line}\n{}", files::RAWVF).as_bytes());
    assert_eq!(
        headed("Timestamp: 2021-10-16 16:06:24"),
        (false, "2021-10-16 16:06:24".into())
    );
    assert_eq!(
        headed("Timestamp: 1634400384"),
        headed("Timestamp: 2021-10-16T16:06:24Z")
    );
    assert_eq!(
        headed("Timestamp: 01/02/2021\nMode: UPK"),
        (true, String::new())
    );
}

#[test]
fn each_of_llama_sweepers_modes_is_filed_where_it_belongs() {
    for (mode, start, is_assisted) in [
        ("Classic", "safe", false),
        ("Classic NG", "no-guess", false),
        ("Cheat (hinted)", "safe", true),
        ("Upk", "safe", true),
        ("Eff Boards", "safe", true),
    ] {
        let Loaded::Replay { recording, .. } = loaded(format!("Mode: {mode}\n{}", files::RAWVF))
        else {
            panic!("{mode} is no replay");
        };
        let game = recording.play_back();
        assert_eq!(
            (game.board().start.id(), game.is_assisted()),
            (start, is_assisted),
            "{mode}"
        );
    }
}
