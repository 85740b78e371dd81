use super::*;
use crate::base::game::{Millis, Recording};
use crate::games::mines::rules::{Input, Minesweeper, Move};
use crate::games::mines::solver::{MoveKind, Pace, Pattern, TimedMove, timed_moves};
use crate::games::mines::trainer::tests::setup;

/// A click in the top row opens a 1-2-1 along the wall.
const WALL: &str = "#####  #####  #*#*#  ##*##";
const START: (Millis, Input) = (5000, open(0, 0));

const fn open(x: u8, y: u8) -> Input {
    Input::Act(Move::Open(Pos::new(x, y)))
}

fn flag(x: u8, y: u8) -> Input {
    Input::Act(Move::Mark(Pos::new(x, y)))
}

/// Each input comes with the time since the one before.
fn moves(picture: &str, inputs: &[(Millis, Input)]) -> Vec<TimedMove> {
    let mut recording = Recording::<Minesweeper>::new(setup(picture));
    for (wait, input) in inputs {
        let now = recording.duration() + wait;
        recording.inputs.push((now, input.clone()));
    }
    timed_moves(&recording, &Control::new()).unwrap()
}

fn kinds(picture: &str, inputs: &[(Millis, Input)]) -> Vec<(&'static str, Millis)> {
    let moves = moves(picture, inputs);
    moves.iter().map(|mv| (mv.kind.id(), mv.time)).collect()
}

#[test]
fn a_flag_takes_its_own_proof_and_makes_the_next_moves_single() {
    let chord = Input::Act(Move::Chord(Pos::new(1, 1)));
    let inputs = [START, (3000, flag(1, 2)), (200, chord), (300, flag(3, 2))];
    assert_eq!(
        kinds(WALL, &inputs),
        [("1-2-1", 3000), ("single", 200), ("single", 300)]
    );
}

#[test]
fn without_flags_a_mine_that_one_move_needed_is_known_to_the_next() {
    let wall = "##############
                ##############
                #*##*#*##*##*#
                **************";
    let alone = kinds(wall, &[START, (2500, open(5, 2))]);
    assert_ne!(alone[0].0, "single");
    let both = kinds(wall, &[START, (4000, open(8, 2)), (250, open(5, 2))]);
    assert_ne!(both[0].0, "single");
    assert_eq!(both[1], ("single", 250));
}

#[test]
fn what_nothing_proves_is_a_guess_whether_or_not_it_is_lucky() {
    assert_eq!(kinds(WALL, &[START, (900, open(0, 3))]), [("guess", 900)]);
    assert_eq!(kinds(WALL, &[START, (900, open(1, 2))]), [("guess", 900)]);
    assert_eq!(kinds(WALL, &[START, (900, flag(0, 2))]), [("guess", 900)]);
}

#[test]
fn a_wrong_flag_proves_nothing_for_the_chord_that_trusts_it() {
    let chord = Input::Act(Move::Chord(Pos::new(0, 1)));
    let inputs = [START, (1, flag(0, 2)), (2, chord)];
    assert_eq!(kinds(WALL, &inputs), [("guess", 1), ("guess", 2)]);
}

#[test]
fn an_input_that_changes_nothing_is_no_move_and_its_time_goes_to_the_next() {
    let inputs = [
        (700, flag(2, 3)),
        START,
        (100, open(0, 0)),
        (100, flag(0, 0)),
        (100, Input::Pause),
        (100, flag(1, 2)),
    ];
    assert_eq!(kinds(WALL, &inputs), [("1-2-1", 400)]);
}

#[test]
fn an_undo_forgets_what_the_move_showed() {
    let inputs = [START, (1, flag(1, 2)), (50, Input::Undo), (3, flag(3, 2))];
    assert_eq!(kinds(WALL, &inputs), [("1-2-1", 1), ("1-2-1", 3)]);
}

#[test]
fn time_is_lost_beyond_the_median_single_move_of_all_the_games() {
    let game = |pattern, first, second| {
        let inputs = [
            START,
            (pattern, flag(1, 2)),
            (first, open(0, 2)),
            (second, open(2, 2)),
        ];
        moves(WALL, &inputs)
    };
    let mut pace = Pace::default();
    pace.add(&game(3000, 200, 9000));
    pace.add(&game(100, 400, 300));
    let rows = pace.rows();
    let rows = rows
        .iter()
        .map(|it| (it.kind, it.moves, it.median, it.lost));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            (MoveKind::Single, 4, 350, Some(0)),
            (MoveKind::Pattern(Pattern::OneTwoOne), 2, 1550, Some(2650))
        ]
    );

    assert_eq!(pace.slowest(), None, "two moves are too few to tell");
    pace.add(&game(3700, 350, 350));
    let slowest = pace.slowest().unwrap();
    assert_eq!(slowest.text(), "1-2-1 costs you 2.0 s a game.");

    let mut alone = Pace::default();
    alone.add(&moves(WALL, &[START, (3000, flag(1, 2))]));
    assert_eq!(alone.rows()[0].lost, None);
}
