//! The mouse table of Minesweeper, with real buttons.

use crate::field::{At, Field, YARD, YARD_OPENED, cell, cells_marked, desktop_with};
use crate::harness::Button::{Left, Middle, Right};
use crate::harness::{Button, Picture, Point, Rect, Test};

pub const TESTS: &[Test] = tests![
    a_flag_comes_on_the_press_and_an_opening_on_the_release,
    the_cell_at_the_release_opens_and_off_the_board_none_does,
    every_way_to_chord_works,
    a_chord_needs_exactly_as_many_flags,
    the_one_and_a_half_click_flags_and_chords,
    holding_one_button_and_clicking_the_other_chords_again,
    the_pressed_look_follows_the_pointer,
    no_cell_stays_pressed_after_fast_chords,
    any_order_of_buttons_is_harmless_off_the_board,
    a_pause_or_a_new_game_lets_go_of_the_button,
    a_left_click_on_a_number_chords_unless_that_is_turned_off,
    question_marks_are_a_preference,
    a_long_press_flags,
    flag_mode_swaps_open_and_flag,
];

/// The 1 that the flag of [`flagged_yard`] satisfies.
const NUMBER: At = (2, 2);
const MINE: At = (3, 2);

const CHORDED: &str = "
    0 0 1 # # # #
    0 0 2 2 # # #
    0 0 1 F # # #
    1 1 2 2 # # #
    # # # # # # #";

/// Only the table applies: neither a slow test nor a plain click can flag or chord.
const TABLE_ONLY: &str = "long-press-flags = false\nclick-chords = false";

fn yard() -> Field {
    Field::yard_on(&desktop_with(TABLE_ONLY))
}

fn flagged_yard() -> Field {
    let field = yard();
    field.mark(MINE);
    field
}

fn off_the_board(field: &Field) -> Point {
    field.locate("Cells left: *").centre()
}

/// Plays events such as `L R r l`: a capital is a press.
fn buttons(field: &Field, events: &str) {
    let display = &field.desktop.display;
    for event in events.split(' ') {
        let button = match event {
            "L" | "l" => Left,
            "M" | "m" => Middle,
            _ => Right,
        };
        if event == event.to_uppercase() {
            display.press(button);
        } else {
            display.release(button);
        }
    }
    field.sync();
}

/// How the cells look at rest.
struct Unpressed(Vec<(At, Rect, Picture)>);

impl Unpressed {
    fn of(field: &Field) -> Self {
        field.point_at(off_the_board(field));
        let look = |(at, _)| {
            let area = field.area(at);
            (at, area, field.desktop.display.capture(area))
        };
        Self(field.cells().into_iter().map(look).collect())
    }

    #[track_caller]
    fn expect_pressed(&self, field: &Field, cells: &[At]) {
        field.settle();
        field.wait_until(&format!("just {cells:?} to look pressed"), || {
            let changed = self.0.iter().filter(|(_, area, before)| {
                field
                    .desktop
                    .display
                    .capture(*area)
                    .differs_clearly_from(before)
            });
            changed.map(|(at, ..)| at).eq(cells)
        });
    }
}

fn a_flag_comes_on_the_press_and_an_opening_on_the_release() {
    let field = yard();
    field.point(MINE);
    field.press(Right);
    field.shows(MINE, "flag");
    field.release(Right);
    field.shows(MINE, "flag");
    field.point((3, 1));
    field.press(Left);
    field.shows((3, 1), "covered");
    field.release(Left);
    field.shows((3, 1), "2");
}

fn the_cell_at_the_release_opens_and_off_the_board_none_does() {
    let field = yard();
    field.point(MINE);
    field.press(Left);
    field.point_at(off_the_board(&field));
    field.release(Left);
    field.point(MINE);
    field.press(Left);
    field.point_at((0, 0));
    field.release(Left);
    field.expect(YARD_OPENED);

    field.point(MINE);
    field.press(Left);
    field.point((3, 3));
    field.release(Left);
    field.shows((3, 3), "2");
    field.shows(MINE, "covered");
}

fn every_way_to_chord_works() {
    let field = flagged_yard();
    let before = field.seen();
    let check = |way: &str, chord: &dyn Fn()| {
        field.point(NUMBER);
        chord();
        assert!(field.has(&cell((3, 1), "2")), "{way} did not chord");
        field.expect(CHORDED);
        field.key("ctrl+z");
        field.expect(&before);
    };
    for way in ["L R l r", "L R r l", "R L l r", "R L r l", "M m"] {
        check(way, &|| buttons(&field, way));
    }
    check("Shift", &|| {
        field
            .desktop
            .display
            .holding("shift", || buttons(&field, "L l"));
    });
}

fn a_chord_needs_exactly_as_many_flags() {
    let field = yard();
    field.point(NUMBER);
    buttons(&field, "L R l r M m");
    field.expect(YARD_OPENED);
    field.mark(MINE);
    field.mark((3, 3));
    field.point(NUMBER);
    buttons(&field, "L R l r M m");
    field.shows((3, 1), "covered");
}

fn the_one_and_a_half_click_flags_and_chords() {
    let field = yard();
    field.point(MINE);
    field.press(Right);
    field.point(NUMBER);
    buttons(&field, "L r");
    field.expect(CHORDED);
    // The button that is left does nothing, even over a mine.
    field.point((5, 2));
    field.release(Left);
    field.expect(CHORDED);
}

fn holding_one_button_and_clicking_the_other_chords_again() {
    for (first, again, last) in [("L R r", "R r", "l"), ("R L l", "L l", "r")] {
        let field = flagged_yard();
        field.mark((0, 4));
        field.point(NUMBER);
        buttons(&field, first);
        field.shows((3, 1), "2");
        field.point((0, 3));
        buttons(&field, again);
        field.shows((1, 4), "1");
        buttons(&field, last);
    }
}

fn the_pressed_look_follows_the_pointer() {
    let field = flagged_yard();
    let rest = Unpressed::of(&field);
    field.point((5, 0));
    field.press(Left);
    rest.expect_pressed(&field, &[(5, 0)]);
    field.point((6, 0));
    rest.expect_pressed(&field, &[(6, 0)]);
    field.press(Right);
    rest.expect_pressed(&field, &[(5, 0), (6, 0), (5, 1), (6, 1)]);
    field.point(NUMBER);
    rest.expect_pressed(&field, &[(3, 1), (3, 3)]);
    field.point_at(off_the_board(&field));
    rest.expect_pressed(&field, &[]);
    buttons(&field, "l r");

    field.point((6, 4));
    field.press(Middle);
    rest.expect_pressed(&field, &[(5, 3), (6, 3), (5, 4), (6, 4)]);
    field.release(Middle);
    field.point(NUMBER);
    rest.expect_pressed(&field, &[]);
}

fn no_cell_stays_pressed_after_fast_chords() {
    let field = yard();
    let rest = Unpressed::of(&field);
    let places = [(2, 0), (2, 1), (2, 3), (0, 3)].map(|at| field.centre(at));
    let orders: [[Button; 4]; 3] = [
        [Left, Right, Left, Right],
        [Right, Left, Left, Right],
        [Middle, Left, Middle, Left],
    ];
    let display = &field.desktop.display;
    for (place, order) in places.iter().cycle().zip(orders.iter().cycle()).take(60) {
        display.move_pointer(*place);
        order[..2].iter().for_each(|&button| display.press(button));
        order[2..]
            .iter()
            .for_each(|&button| display.release(button));
    }
    rest.expect_pressed(&field, &[]);
    field.expect(YARD_OPENED);
}

fn any_order_of_buttons_is_harmless_off_the_board() {
    let field = flagged_yard();
    let board = field.centre((0, 0));
    let frame = off_the_board(&field);
    for (first, rest) in [("L", "R l r"), ("R", "L r l"), ("M", "L R m r l")] {
        for (from, to) in [(board, frame), (frame, board), (frame, frame)] {
            field.point_at(from);
            buttons(&field, first);
            field.point_at(to);
            buttons(&field, rest);
        }
    }
    field.point(NUMBER);
    buttons(&field, "L R l r");
    field.expect(CHORDED);
}

fn a_pause_or_a_new_game_lets_go_of_the_button() {
    let field = yard();
    field.point(MINE);
    field.press(Left);
    field.key("p p");
    field.settle();
    field.release(Left);
    field.expect(YARD_OPENED);

    field.press(Left);
    field.key("F2");
    field.settle();
    field.release(Left);
    assert_eq!(cells_marked(&field.seen(), '#').len(), field.cells().len());
    field.mark((1, 1));
    field.shows((1, 1), "flag");
}

fn a_left_click_on_a_number_chords_unless_that_is_turned_off() {
    let field = Field::yard();
    field.mark(MINE);
    field.open(NUMBER);
    field.expect(CHORDED);

    let field = flagged_yard();
    field.open(NUMBER);
    field.shows((3, 1), "covered");
}

fn question_marks_are_a_preference() {
    let field = Field::yard_on(&desktop_with("question-marks = true"));
    for what in ["flag", "question mark", "covered", "flag", "question mark"] {
        field.mark((3, 1));
        field.shows((3, 1), what);
    }
    field.find("Mines left: 5");
    field.open((3, 1));
    field.shows((3, 1), "2");
}

fn a_long_press_flags() {
    let field = Field::yard_on(&desktop_with("long-press-flags = true"));
    for what in ["flag", "covered"] {
        field.point(MINE);
        field.press(Left);
        field.shows(MINE, what);
        field.release(Left);
        field.shows(MINE, what);
    }
}

fn flag_mode_swaps_open_and_flag() {
    let field = Field::of(YARD);
    field.key("s");
    field.open(MINE);
    field.shows(MINE, "flag");
    field.mark((0, 0));
    field.shows((0, 0), "empty");
    field.key("s");
    field.open((3, 1));
    field.shows((3, 1), "2");
}
