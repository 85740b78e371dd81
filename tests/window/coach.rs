//! Hints and odds.

use crate::field::{Field, YARD, YARD_OPENED, cell, id, read_cell};
use crate::harness::{App, Desktop, Test};

pub const TESTS: &[Test] = tests![
    a_hint_shows_where_to_look_then_why_and_then_opens_every_ticked_cell,
    hints_alone_win_a_no_guess_board_without_a_record,
    a_hint_says_when_the_total_decides,
    with_no_certain_move_the_hint_gives_the_risk,
    a_flag_is_called_wrong_only_when_that_is_proved,
    a_pause_hides_the_hint,
    the_odds_can_be_seen_and_heard_and_agree_with_the_hint,
    a_loss_tells_whether_a_safe_move_existed,
    a_long_proof_goes_step_by_step,
    three_presses_open_a_cell_whatever_the_proof,
    a_strict_game_refutes_a_lucky_guess,
    a_grade_is_chosen_and_kept_across_levels,
    a_lost_board_and_its_replay_show_the_odds,
];

/// A game from a `.mine` file.
fn position(text: &str) -> Field {
    let desktop = Desktop::new();
    let field = Field(desktop.launch(&["open", &desktop.write("position.mine", text)]));
    field.find("Row *: 1");
    field
}

/// Asks for a hint and for its reason, and reads all its steps, which end in `(1/3)` and so on.
fn hint(app: &App) -> String {
    app.key("h h");
    app.find("Hint, Play It");
    let mut text = app.find("Hint: *").name;
    let count = text
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once("(1/")?.1.parse().ok());
    for step in 2..=count.unwrap_or(1) {
        app.key("e");
        text += &app.find(&format!("Hint: * ({step}/*)")).name;
    }
    text
}

/// After a loss.
fn ask_why(field: &Field, answer: &str) {
    field.dismiss("You lost");
    field.click("Why?");
    field.find(answer);
}

fn a_hint_shows_where_to_look_then_why_and_then_opens_every_ticked_cell() {
    let field = Field::yard();
    let numbers = field
        .cells()
        .into_iter()
        .filter(|(_, sign)| "12".contains(*sign));
    let plain: Vec<_> = numbers.map(|(at, _)| (at, field.pixels(at))).collect();
    let button = field.locate("Hint");
    field.click("Hint");
    field.find("Hint: Look at the outlined number*");
    field.find("Row *, clue");
    assert!(!field.has("Row *: covered, *"), "a verdict is given away");
    field.click("Hint, Explain");
    assert_eq!(field.locate("Hint, Play It"), button);
    let sentence = field.find("Hint: *").name;
    assert!(!sentence.contains("column"), "{sentence}");
    field.hear("You can safely open row");
    field.expect(YARD_OPENED);

    let clues = field.all("Row *, clue");
    assert!(!clues.is_empty(), "no number is marked");
    for (at, before) in plain {
        let is_clue = field.has(&cell(at, "*, clue"));
        assert_eq!(
            field.pixels(at).differs_clearly_from(&before),
            is_clue,
            "{at:?}"
        );
    }
    field.focused("Row *: covered, safe");
    let ticked = field.all("Row *: covered, safe");
    field.click("Hint");
    for (at, _) in ticked.iter().filter_map(read_cell) {
        field.gone(&cell(at, "covered"));
    }
    field.gone("Hint: *");
    assert!(!field.seen().contains('X'));
}

fn hints_alone_win_a_no_guess_board_without_a_record() {
    let field = Field::dealt("--size 7x7 --mines 8 --start no-guess");
    while field.counter("Cells left") > 8 {
        let before = field.seen();
        if before.contains(|it: char| it.is_ascii_digit()) {
            let sentence = hint(&field);
            assert!(!sentence.contains("guess"), "{sentence}");
        } else {
            field.key("h");
        }
        field.key("h");
        field.wait_until("the move", || field.seen() != before);
    }
    field.dialog("assisted");
    field.find("Record: none");
}

fn a_hint_says_when_the_total_decides() {
    let sentence = hint(&position("5x1x1\nH1HHH"));
    assert!(sentence.contains("total"), "{sentence}");
}

fn with_no_certain_move_the_hint_gives_the_risk() {
    let sentence = hint(&position("3x1x1\nH1H"));
    assert!(
        sentence.contains("guess") && sentence.contains("50%"),
        "{sentence}"
    );
}

fn a_flag_is_called_wrong_only_when_that_is_proved() {
    let field = Field::yard();
    field.mark((6, 0));
    assert!(!hint(&field).contains("wrong"));
    field.mark((3, 1));
    field.gone("Hint: *");
    let text = hint(&field);
    assert!(text.contains("The outlined flag is wrong"), "{text}");
    field.hear("The flag at row 2, column 4 is wrong");
}

fn a_pause_hides_the_hint() {
    let field = Field::yard();
    hint(&field);
    field.key("p");
    field.gone("Hint: *");
}

fn the_odds_can_be_seen_and_heard_and_agree_with_the_hint() {
    let field = position("5x1x1\nH1HHH");
    let plain = field.pixels((2, 0));
    field.key("o");
    for (x, percent) in [(0, 50), (2, 50), (3, 0), (4, 0)] {
        field.shows((x, 0), &format!("covered, {percent}% *"));
    }
    assert!(field.pixels((2, 0)).differs_clearly_from(&plain));
    hint(&field);
    field.focused("Row *: covered, safe, 0% *");
    field.click("Show Odds");
    field.gone("Row *: covered, 50% *");
}

fn a_loss_tells_whether_a_safe_move_existed() {
    let field = Field::yard();
    field.open((5, 2));
    ask_why(&field, "*certainly safe*");
    field.key("e");
    field.find("Row *: covered, safe");

    let field = Field::of("* . .");
    field.open((0, 0));
    ask_why(&field, "*forced guess*");
    field.key("e");
    field.find("*The best guess is*the chance of winning is 67%.*");
}

/// No two numbers make any cell safe: a group must be passed through a third.
const CHAIN: &str = "5x4x7\nH12HH\nHH3HH\n2HHHH\n1HHHH";

fn a_long_proof_goes_step_by_step() {
    let field = position(CHAIN);
    field.key("h h");
    field.find("Hint: * group B. (1/2)");
    field.find("Row *: covered, group A with *");
    assert!(!field.hear("group B").contains("(group A with"));
    field.key("d");
    field.hear("(group A with");
    field.click("Next Step");
    field.find("Hint: * (2/2)");
    field.find("Row *: covered, safe");
    field.click("Previous Step");
    field.find("Hint: * (1/2)");
}

fn three_presses_open_a_cell_whatever_the_proof() {
    let field = position(CHAIN);
    let before = field.counter("Cells left");
    for _ in 0..3 {
        field.key("h");
    }
    field.wait_until("a cell to open", || field.counter("Cells left") < before);
    assert!(!field.seen().contains(['F', 'X']));
}

fn a_strict_game_refutes_a_lucky_guess() {
    let field = Field::dealt(&format!("--board {} --strict", id(YARD)));
    field.open((0, 0));
    field.expect(YARD_OPENED);
    field.open((3, 1));
    field.shows((3, 1), "2");
    field.open((6, 0));
    ask_why(&field, "*refutes it*");
    field.shows((6, 0), "exploded mine*");
    field.key("ctrl+z");
    field.shows((6, 0), "covered");
}

fn a_grade_is_chosen_and_kept_across_levels() {
    let field = Field::dealt("--grade easy");
    field.find("Level: Beginner, No guessing, Easy");
    field.key("shift+F8");
    field.key("alt+3");
    field.find("Level: Intermediate, No guessing, Hard");
    field.open((8, 8));
    field.shows((8, 8), "empty");
    field.key("alt+8");
    field.find("Level: Intermediate, Safe start");
}

fn a_lost_board_and_its_replay_show_the_odds() {
    let field = Field::yard();
    field.open((3, 2));
    ask_why(&field, "*certainly a mine*");
    field.key("o");
    field.shows((3, 2), "exploded mine*, 100% *");
    field.find("Cells that touch no number: *");
    field.key("o");
    field.gone("Cells that touch no number: *");
    field.key("ctrl+e");
    field.find("1 needless risk*");
    field.key("o");
    field.find("Row 2, column 4: covered, 0% *");
}
