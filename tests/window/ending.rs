//! The short ending: its dialog, and what can be done around it and after it.

use crate::field::{Field, YARD, YARD_OPENED, cell, desktop_with};
use crate::harness::{App, Button, Test};
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![
    a_loss_offers_why_undo_and_play_again,
    a_win_offers_watch_the_board_and_play_again,
    why_closes_the_dialog_and_explains,
    the_buttons_behind_the_dialog_work_and_the_board_does_not,
    start_game_works_behind_the_dialog,
    afterwards_space_enter_and_a_middle_click_start_again,
    without_a_dialog_hurried_presses_start_nothing_and_no_button_moves,
];

/// The names of the end dialog's buttons.
fn buttons(app: &App) -> Vec<String> {
    let again = app.find("Play Again");
    let mut widgets = app.widgets();
    widgets.retain(|it| it.shares_window_with(&again) && app.role(it).contains("button"));
    widgets.into_iter().map(|it| it.name).collect()
}

fn lost() -> Field {
    let field = Field::yard();
    field.open((3, 2));
    field.dialog("You lost");
    field
}

fn a_loss_offers_why_undo_and_play_again() {
    let field = lost();
    assert_eq!(buttons(&field), ["Why?", "Undo", "Play Again"]);
    let dialog = field.dialog("It ended after * s and 2 clicks.");
    assert!(!dialog.text.contains("3BV"), "{dialog:?}");
    field.find("3BV: *");
    field.click("Undo");
    field.no_dialog();
    field.expect(YARD_OPENED);
    assert!(!field.has("You lost") && field.has("Hint"));
}

fn a_win_offers_watch_the_board_and_play_again() {
    let field = Field::yard();
    field.clear(YARD, &[]);
    field.dialog("You won");
    assert_eq!(buttons(&field), ["Watch", "See the Board", "Play Again"]);
    field.find("Fewest: *");
    field.click("Watch");
    field.no_dialog();
    field.find("Play On from Here");
    field.click("Back");
    field.find("You won!");
    assert!(!field.has_dialog() && !field.has("Why?"));
}

fn why_closes_the_dialog_and_explains() {
    let field = lost();
    assert!(!field.has("*certainly*"));
    field.click("Why?");
    field.no_dialog();
    field.find("*certainly*");
    field.find("Row *, clue");
}

fn the_buttons_behind_the_dialog_work_and_the_board_does_not() {
    let field = lost();
    let seen = field.seen();
    for button in [Button::Left, Button::Middle] {
        field.click_with(button, &cell((6, 4), "*"));
        field.rest();
    }
    assert_eq!(field.seen(), seen);
    field.dialog("You lost");
    field.click("New Game");
    field.no_dialog();
    field.find("Cells left: 81");
}

fn start_game_works_behind_the_dialog() {
    let settings = "untimed = true\npairs-options = 2x2/animals/3/normal/alone";
    let app = desktop_with(settings).launch(&["pairs"]);
    app.click("Start Game");
    let table = Table::read(&app);
    app.key("space");
    table.wait_until_all_are("face down");
    table.click_all_pairs();
    app.key("space");
    app.dialog("all the pairs");
    assert_eq!(buttons(&app), ["Next Size", "See the Board", "Play Again"]);
    app.click("Start Game");
    app.no_dialog();
    app.find("Moves: 0");
}

fn afterwards_space_enter_and_a_middle_click_start_again() {
    let presses: [fn(&Field); 3] = [
        |field| field.key("space"),
        |field| field.key("Return"),
        |field| field.click_with(Button::Middle, &cell((6, 4), "*")),
    ];
    for press in presses {
        let field = lost();
        field.dismiss("You lost");
        press(&field);
        field.expect(&"#########\n".repeat(9));
    }
}

fn without_a_dialog_hurried_presses_start_nothing_and_no_button_moves() {
    let field = Field::yard_on(&desktop_with(
        "result-in-frame = true\nmines-details = true",
    ));
    field.resize(800, 500);
    let new_game = field.locate("New Game");
    let _stopped = field.stop_clock();
    field.open((3, 2));
    field.find("Wasted clicks: *");
    field.key("Right space Down Return");
    field.key("w");
    field.find("*certainly*");
    assert!(!field.has_dialog());
    assert_eq!(field.locate("New Game"), new_game);
    field.rest();
    field.key("space");
    field.find("Cells left: 81");
}
