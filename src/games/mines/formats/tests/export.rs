//! Whatever the window records must come back from RAWVF as the same game.

use super::*;
use crate::base::game::{Game, Recording};
use crate::base::grid::{Point, Pos, Size};
use crate::games::mines::formats::exercise::rewritten;
use crate::games::mines::rules::MouseEvent::*;
use crate::games::mines::rules::{
    BoardSpec, Input, Layout, Minesweeper, MouseEvent, Move, Setup, Start,
};

fn replay(recording: &Recording<Minesweeper>) -> Loaded {
    Loaded::Replay {
        played: None,
        recording: recording.clone(),
        player: None,
    }
}

fn exported(recording: &Recording<Minesweeper>) -> FinalState {
    FinalState::of(
        &rewritten(Format::Rawvf, &replay(recording))
            .replay()
            .unwrap()
            .0,
    )
}

fn random_input(game: &Minesweeper, chance: &mut Chance) -> Input {
    let size = game.size();
    let mut at = size.pos(chance.below(size.cells()));
    // Most games should last.
    while game
        .field()
        .layout()
        .is_some_and(|layout| layout.is_mine(at))
        && chance.below(3) > 0
    {
        at = size.pos(chance.below(size.cells()));
    }
    let point = if chance.below(12) == 0 {
        Point(-5, 3)
    } else {
        Point::centre_of(at)
    };
    let mut one_of = |events: &[MouseEvent]| events[chance.below(events.len())];
    let common = one_of(&[LeftDown, LeftUp, LeftDown, LeftUp, RightDown, RightUp]);
    let rare = one_of(&[
        MouseEvent::Move,
        ShiftLeftDown,
        MiddleDown,
        MiddleUp,
        BothDown,
    ]);
    match chance.below(40) {
        0 | 1 => Input::Act(Move::Open(at)),
        2 => Input::Act(Move::Mark(at)),
        3 => Input::Act(Move::Chord(at)),
        4 => [Input::Cancel, Input::Pause, Input::Wait, Input::Help][chance.below(4)].clone(),
        5 => Input::QuestionMarks(chance.below(2) == 0),
        6 => Input::ClickChords(chance.below(4) > 0),
        7..=9 => Input::Undo,
        10 | 11 => Input::Redo,
        12..=16 => Input::Mouse(rare, point),
        _ => Input::Mouse(common, point),
    }
}

fn random_game(seed: u64) -> Recording<Minesweeper> {
    let chance = &mut Chance::new(seed);
    let board = BoardSpec::new(4, 3, 1 + chance.below(3) as u64, Start::Safe).unwrap();
    let mut recording = Recording::new(Setup {
        question_marks: chance.below(2) == 0,
        click_chords: chance.below(2) == 0,
        ..Setup::dealt(board, seed)
    });
    let mut game = Minesweeper::new(&recording.setup);
    let undoes = chance.below(2) == 0;
    for _ in 0..chance.below(200) {
        let now = recording.duration() + chance.below(50) as Millis;
        let input = random_input(&game, chance);
        let lay = game
            .needs_layout_for(&input)
            .map(|first| Input::Lay(Layout::random(board, first, chance).into(), board.start));
        for input in lay
            .into_iter()
            .chain([input])
            .filter(|input| undoes || *input != Input::Undo)
        {
            game.play(now, &input);
            recording.inputs.push((now, input));
        }
    }
    recording
}

#[test]
fn random_games_come_back_the_same() {
    let mut outcomes = Vec::new();
    for seed in 0..1000 {
        let recording = random_game(seed);
        let game = recording.play_back();
        if game.field().layout().is_none() {
            assert!(matches!(
                Format::Rawvf.write(&replay(&recording)),
                Err(Problem::MinesUnknown)
            ));
            continue;
        }
        let mut expected = FinalState::of(&recording);
        let copy = exported(&recording);
        // With every opening undone, or all but the deciding one, no click can start the clock.
        if recording
            .inputs
            .iter()
            .any(|(_, input)| *input == Input::Undo)
            && opens_at_most_once(&recording)
        {
            expected.time = copy.time;
        }
        assert_eq!(copy, expected, "seed {seed}");
        outcomes.push(copy.outcome);
    }
    for outcome in [None, Some(Outcome::Won), Some(Outcome::Lost)] {
        assert!(
            outcomes.iter().filter(|&&seen| seen == outcome).count() > 100,
            "{outcome:?}"
        );
    }
}

/// Whether nothing is open, or nothing was before the deciding move.
fn opens_at_most_once(recording: &Recording<Minesweeper>) -> bool {
    let mut game = Minesweeper::new(&recording.setup);
    let mut untouched = true;
    for (now, input) in &recording.inputs {
        game.play(*now, input);
        if game.outcome().is_none() {
            untouched = game.field().is_untouched();
        }
    }
    untouched
}

/// A 3x2 board with its mine at 0,0.
fn small() -> Setup {
    Setup::given(Layout::from_fn(Size::of(3, 2), |at| at == Pos::new(0, 0)))
}

#[test]
fn keys_and_left_click_chords_become_plain_clicks() {
    let recording = Recording {
        setup: Setup {
            click_chords: true,
            ..small()
        },
        inputs: vec![
            (1000, Input::Act(Move::Mark(Pos::new(0, 0)))),
            (1050, Input::Act(Move::Open(Pos::new(1, 0)))),
            (2000, Input::Mouse(LeftDown, Point(20, 3))),
            (2100, Input::Mouse(LeftUp, Point(21, 3))),
        ],
    };
    let text = String::from_utf8(Format::Rawvf.write(&replay(&recording)).unwrap()).unwrap();
    let expected = "\
Level: Custom
Width: 3
Height: 2
Mines: 1
Marks: Off
Time: 1.050
BBBV: 2
Mode: UPK
Board:
*00
000
Events:
-0.050 rc 1 1 (8 8)
-0.050 rr 1 1 (8 8)
0.000 lc 2 1 (24 8)
0.000 lr 2 1 (24 8)
0.950 lc 2 1 (20 3)
1.050 rc 2 1 (21 3)
1.050 lr 2 1 (21 3)
1.050 rr 2 1 (21 3)
";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_game_from_a_position_keeps_its_board_and_time() {
    let recording = Recording {
        setup: Setup {
            opened: vec![Pos::new(1, 0)],
            flagged: vec![Pos::new(0, 0)],
            ..small()
        },
        inputs: vec![
            (700, Input::Act(Move::Open(Pos::new(0, 1)))),
            (900, Input::Act(Move::Chord(Pos::new(1, 0)))),
        ],
    };
    let clicks = Clicks {
        left: 2,
        right: 1,
        chord: 1,
    };
    assert_eq!(
        exported(&recording),
        FinalState {
            clicks,
            ..FinalState::of(&recording)
        }
    );
}

#[test]
fn a_zero_that_was_open_from_the_outset_does_not_spread() {
    for question_marks in [false, true] {
        let recording = Recording::new(Setup {
            opened: vec![Pos::new(2, 0)],
            question_marks,
            ..small()
        });
        assert_eq!(exported(&recording).faces, FinalState::of(&recording).faces);
    }
}

#[test]
fn a_layout_keeps_its_first_cell() {
    let layout = loaded(files::ID);
    assert_eq!(rewritten(Format::Rawvf, &layout).layout(), layout.layout());
}

#[test]
fn nothing_is_written_that_is_too_large_to_read() {
    let moved = (0, Input::Mouse(MouseEvent::Move, Point(0, 0)));
    let mut recording = Recording::new(small());
    recording.inputs = vec![moved; 2_000_000];
    let replay = Loaded::Replay {
        played: None,
        recording,
        player: None,
    };
    assert!(matches!(
        Format::Rawvf.write(&replay),
        Err(Problem::TooLarge)
    ));
}
