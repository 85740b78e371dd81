//! Choosing a board: custom sizes and no-guess boards.

use crate::field::{Field, YARD_OPENED};
use crate::harness::{App, Test};

pub const TESTS: &[Test] = tests![
    a_custom_board_is_dealt,
    an_impossible_board_is_refused_with_the_range_and_the_game_is_untouched,
    a_long_search_shows_progress_and_can_be_cancelled,
    a_failed_search_says_so_and_offers_an_ordinary_board,
];

fn ask_for(app: &App, sides_and_mines: [&str; 3]) {
    for (entry, text) in ["Columns", "Rows", "Mines"].iter().zip(sides_and_mines) {
        app.fill(entry, text);
    }
    app.key("Return");
}

fn a_custom_board_is_dealt() {
    let field = Field(App::start(&[]));
    field.click("Level: *");
    field.choose("Custom…");
    field.dialog("Custom Board");
    ask_for(&field, ["5", " 3 ", "2"]);
    field.no_dialog();
    field.expect(&"#####\n".repeat(3));
    field.find("Mines left: 2");
}

fn an_impossible_board_is_refused_with_the_range_and_the_game_is_untouched() {
    let field = Field::yard();
    field.key("alt+5");
    field.dialog("Custom Board");
    for (asked, range) in [
        (["256", "9", "10"], "2 to 255"),
        (["9", "1", "1"], "2 to 255"),
        (["<b>", "9", "10"], "2 to 255*<b>"),
        (["9", "9", "81"], "1 to 80"),
        (["9", "9", ""], "1 to 80"),
    ] {
        ask_for(&field, asked);
        assert!(field.dialog(range).is_modal);
        field.key("Return");
        field.gone("This board is impossible");
    }
    field.click("Cancel");
    field.no_dialog();
    field.expect(YARD_OPENED);
}

fn a_long_search_shows_progress_and_can_be_cancelled() {
    // This search fails after a second or two. If it ends before it is seen, it is made again.
    let field = Field::dealt("--size 255x255 --mines 45000 --start no-guess --seed 1");
    field.wait_until("a search that shows its progress", || {
        field.open((4, 4));
        let shown = field.dialog("guess").text;
        field.wait_until("Escape to close the dialog", || {
            field.key("Escape");
            field.settle();
            !field.has_dialog()
        });
        shown.contains("Finding a board") && shown.contains("Cancel")
    });
    field.wait_until_idle();
    assert!(!field.has_dialog(), "a cancelled search gave an answer");
    field.find("Cells left: 65025");
    field.find("Time: 0");
    field.key("alt+1");
    field.open((4, 4));
    field.shows((4, 4), "empty");
}

fn a_failed_search_says_so_and_offers_an_ordinary_board() {
    // Every cell of a 2x2 board touches all the others, so one mine is always a guess.
    let field = Field::dealt("--size 2x2 --mines 1 --start no-guess");
    field.open((0, 0));
    field.dismiss("No board without guessing");
    field.expect("##\n##");
    field.open((0, 0));
    field.dialog("may need a guess");
    field.click("Play an Ordinary Board");
    field.expect("1#\n##");
}
