//! The clock, the pause, and switching between the games.

use std::time::Duration;

use crate::field::{Field, YARD, YARD_OPENED, cell};
use crate::harness::{Button, Test};

pub const TESTS: &[Test] = tests![
    the_clock_starts_with_the_first_opening_and_runs_by_itself,
    the_clock_stops_at_the_end,
    a_pause_hides_the_board_and_stops_the_clock,
    a_click_on_the_paused_board_resumes_and_opens_nothing,
    minimising_pauses,
    switching_games_keeps_each_as_it_stood,
];

const OVER_TWO_TICKS: Duration = Duration::from_millis(2200);

fn the_clock_starts_with_the_first_opening_and_runs_by_itself() {
    let field = Field::of(YARD);
    field.mark((0, 4));
    field.advance(OVER_TWO_TICKS);
    assert_eq!(field.counter("Time"), 0);
    let stopped = field.stop_clock();
    field.open((0, 0));
    field.expect(&YARD_OPENED.replace("# # # # # # #", "F # # # # # #"));
    field.advance(Duration::from_millis(61_999));
    field.find("Time: 61");
    field.let_pass(Duration::from_millis(50));
    assert_eq!(field.counter("Time"), 61);
    drop(stopped);
    field.wait_until("the clock to run on", || field.counter("Time") > 61);
}

fn the_clock_stops_at_the_end() {
    let field = Field::yard();
    field.open((3, 2));
    field.dismiss("lost");
    let time = field.counter("Time");
    field.advance(OVER_TWO_TICKS);
    assert_eq!(field.counter("Time"), time);
}

fn a_pause_hides_the_board_and_stops_the_clock() {
    let field = Field::yard();
    let number = field.area((2, 1));
    let picture = field.pixels((2, 1));
    field.click("Pause");
    field.focused("Resume");
    assert!(!field.has("Row *"), "a screen reader can read the board");
    field.wait_until("the number to be hidden", || {
        field
            .desktop
            .display
            .capture(number)
            .differs_clearly_from(&picture)
    });
    let time = field.counter("Time");
    field.key("f h ctrl+z");
    field.advance(OVER_TWO_TICKS);
    assert_eq!(field.counter("Time"), time);
    field.click("Resume");
    field.expect(YARD_OPENED);
    field.focused(&cell((0, 0), "*"));
    field.wait_until("the clock to go on", || field.counter("Time") > time);
    field.key("p");
    field.find("Resume");
    field.key("p");
    field.expect(YARD_OPENED);
}

fn a_click_on_the_paused_board_resumes_and_opens_nothing() {
    let field = Field::yard();
    let mine = field.centre((0, 4));
    field.key("p");
    field.locate("Resume");
    field.click_at(Button::Left, mine);
    field.expect(YARD_OPENED);
}

fn minimising_pauses() {
    let field = Field::yard();
    field.minimise();
    field.find("Resume");
    field.restore();
    assert!(!field.has("Row *"));
    field.click("Resume");
    field.expect(YARD_OPENED);
}

fn switching_games_keeps_each_as_it_stood() {
    let field = Field::yard();
    field.click("Animal Pairs");
    field.find("Start Game");
    assert!(!field.has("Cells left: *") && !field.has("Hint"));
    field.click("Card Table");
    field.click("Turn Over");
    field.click(&cell((0, 0), "face down"));
    let card = field.find(&cell((0, 0), "* of *")).name;
    let card = card.split(", ").take(2).collect::<Vec<_>>().join(", ");

    field.click("Minesweeper");
    field.find("Cells left: 23");
    assert!(!field.has("Row *") && !field.has("Turn Over"));
    field.click("Resume");
    field.expect(YARD_OPENED);

    field.key("ctrl+3");
    field.click("Resume");
    field.find(&card);
    field.0.close().launch(&[]).find("Turn Over");
}
