use super::*;
use crate::base::grid::Point;

/// The number in the middle of the top row is open, and its mine is at the left.
fn ready(click_chords: bool) -> Minesweeper {
    let layout = layout("* . . * .\n. . . . .");
    Minesweeper::new(&Setup {
        opened: vec![at(1, 0)],
        click_chords,
        ..Setup::given(layout)
    })
}

/// Words such as `L1`: left down over column 1 of the top row. Capitals press and small letters
/// release (`L`, `R`, `M`); `S` is Shift with left, `B` both, `v` a move. Column `-` is off the board.
fn play(game: &mut Minesweeper, script: &str) {
    use MouseEvent::*;
    for word in script.split(' ') {
        let events = [
            LeftDown,
            LeftUp,
            RightDown,
            RightUp,
            MiddleDown,
            MiddleUp,
            ShiftLeftDown,
            BothDown,
            Move,
        ];
        let event = events["LlRrMmSBv".find(&word[..1]).unwrap()];
        let point = word[1..]
            .parse()
            .map_or(Point(-1, 0), |x| Point::centre_of(at(x, 0)));
        game.play(0, &Input::Mouse(event, point));
    }
}

/// Expects the top row, and the left, right and chord counts.
#[track_caller]
fn check(click_chords: bool, script: &str, top_row: &str, [left, right, chord]: [u32; 3]) {
    let mut game = ready(click_chords);
    play(&mut game, script);
    assert_eq!(
        (&seen(&game)[..5], game.figures(0).clicks),
        (top_row, Clicks { left, right, chord }),
        "{script}"
    );
}

#[test]
fn a_flag_comes_on_the_press_and_a_cell_opens_where_left_is_released() {
    check(false, "R0", "F1###", [0, 1, 0]);
    check(false, "L2", "#1###", [0, 0, 0]);
    check(false, "L0 v2 l2", "#11##", [1, 0, 0]);
    check(false, "L0 v- l-", "#1###", [1, 0, 0]);
}

#[test]
fn every_way_of_chording_chords_once() {
    for chord in [
        "L1 R1 l1 r1",
        "L1 R1 r1 l1",
        "R1 L1 l1 r1",
        "R1 L1 r1 l1",
        "M1 m1",
        "S1 l1",
        "S1 R1 r1 l1",
        "B1 l1 r1",
    ] {
        check(false, &format!("R0 r0 {chord}"), "F11##", [0, 1, 1]);
    }
}

#[test]
fn the_one_and_a_half_click_is_one_right_and_one_chord() {
    check(false, "R0 v1 L1 l1 r1", "F11##", [0, 1, 1]);
}

#[test]
fn holding_one_button_and_clicking_the_other_chords_again() {
    check(false, "L1 R1 r1 R1 r1 l1", "#1###", [0, 0, 2]);
    check(false, "R1 L1 l1 L1 l1 r1", "#1###", [0, 0, 2]);
}

#[test]
fn only_a_right_press_that_was_counted_and_marked_nothing_is_taken_back() {
    check(false, "R1 r1", "#1###", [0, 1, 0]);
    check(false, "R1 r1 L1 R1 l1 r1", "#1###", [0, 1, 1]);
    check(false, "R- r-", "#1###", [0, 1, 0]);
    check(false, "R- L1 l1 r1", "#1###", [0, 0, 1]);
    check(false, "R- L- l- r-", "#1###", [0, 0, 0]);
    check(false, "R4 r4 L- R- r1 l1", "#1##F", [0, 1, 1]);
}

#[test]
fn a_release_without_its_press_does_nothing() {
    check(false, "R0 r0 l2 r2 m1", "F1###", [0, 1, 0]);
}

#[test]
fn a_left_click_chords_only_if_asked_to_and_only_on_a_satisfied_number() {
    check(false, "R0 r0 L1 l1", "F1###", [1, 1, 0]);
    check(true, "R0 r0 L1 l1", "F11##", [0, 1, 1]);
    check(true, "L1 l1", "#1###", [1, 0, 0]);
}

#[test]
fn a_pause_or_a_lost_grab_lets_go_with_no_action() {
    for interruption in [Input::Pause, Input::Cancel] {
        let mut game = ready(false);
        play(&mut game, "L2 M2");
        game.play(0, &interruption);
        play(&mut game, "l2 m1");
        assert_eq!(
            (&seen(&game)[..5], game.figures(0).clicks.total()),
            ("#1###", 0)
        );
    }
}

#[test]
fn the_pressed_look_follows_the_pointer_over_covered_cells_without_a_flag() {
    for (script, expected) in [
        ("L2", "..x......."),
        ("L2 v4", "....x....."),
        ("L2 v-", ".........."),
        ("R0", ".........."),
        ("R0 v1 L1", "..x..xxx.."),
        ("M3", "..xxx..xxx"),
        ("S1", "x.x..xxx.."),
        ("L1 R1 r1", ".........."),
    ] {
        let mut game = ready(false);
        play(&mut game, script);
        let pressed: String = game
            .size()
            .positions()
            .map(|at| if game.is_pressed(at) { 'x' } else { '.' })
            .collect();
        assert_eq!(pressed, expected, "{script}");
    }
}
