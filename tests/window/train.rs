//! The puzzle trainer.

use crate::course::risks;
use crate::field::{Field, desktop_with};
use crate::harness::{Button, Test};

pub const TESTS: &[Test] = tests![
    answers_move_a_rating_that_outlives_the_program,
    three_mistakes_end_a_run_and_leave_its_record,
    a_lost_game_is_counted_and_comes_back_until_it_is_solved,
];

const TASK: &str = "Open a cell that is certainly safe.";

/// Clicks twice, as a hasty player does.
fn open(field: &Field, wanted: fn(f64) -> bool) {
    field.find(TASK);
    field.rest();
    let found = risks(field).into_iter().find(|it| wanted(it.1));
    field.double_click(Button::Left, field.centre(found.expect("such a cell").0));
}

fn answers_move_a_rating_that_outlives_the_program() {
    let app = Field(desktop_with("train-mode = hole").launch(&["train"]));
    app.find("Rating: 1000");
    app.find("Your rating is provisional *");
    open(&app, |risk| risk == 0.0);
    app.find("Right!");
    app.find("Theme: Hole. Your rating rises by *");
    app.find("Row *: *, safe");
    app.find("Row *: *, group A with *");

    app.click("Next Puzzle");
    open(&app, |risk| 0.0 < risk && risk < 1.0);
    app.hear("That is a guess");
    app.find("Wrong.");
    app.find("Theme: Hole. Your rating falls by *");
    app.find("Row *: covered, your move, which could be a mine");
    app.key("e");
    app.find("*Pattern: *Hole*");

    app.key("F2");
    app.find(TASK);
    app.key("h h");
    app.focused("Row *: covered, safe");
    app.key("space");
    app.find("Right, but with help.");
    app.find("* falls by *");
    let rating = app.find("Rating: *").name;
    app.click("Lesson");
    app.find("The 1 above the gap *");

    let app = app.0.kill().launch(&["train"]);
    app.find(&rating);
    app.click("Progress");
    app.find("Rating: From * The best was *");
    app.click("Hole: 1 of 3, Practise");
    app.gone("Weakest themes");
    app.find(TASK);
}

fn three_mistakes_end_a_run_and_leave_its_record() {
    let app = Field(desktop_with("train-mode = run").launch(&["train"]));
    let _stopped = app.stop_clock();
    app.find("Seconds left: 180");
    app.click("Start Run");
    open(&app, |risk| risk == 0.0);
    app.find("Solved: 1");
    app.find(TASK);
    app.wait_until_idle();
    app.key("h");
    app.wait_until_idle();
    assert!(!app.has("Hint: *"));
    for mistakes in 1..=3 {
        app.find(&format!("Mistakes: {}/3", mistakes - 1));
        open(&app, |risk| risk > 0.0);
        app.find(&format!("Mistakes: {mistakes}/3"));
        if mistakes < 3 {
            app.key("F2");
        }
    }
    app.find("The run is over: you solved 1 puzzle. That is a new record!");
    app.find("Record: 1");
    app.find("That * (1/*)");
}

fn a_lost_game_is_counted_and_comes_back_until_it_is_solved() {
    let field = Field::of("..... \n ..... \n *..*. \n ....*");
    field.open((0, 0));
    field.open((0, 2));
    field.dismiss("You lost");
    field.key("ctrl+t");
    field.find("Missed: 1-1: 1, Lesson");
    field.activate("Positions to solve: 1, Practise");
    field.find("To solve: 1");
    open(&field, |risk| risk > 0.0);
    field.find("Wrong.*");
    field.key("F2");
    open(&field, |risk| risk == 0.0);
    field.find("To solve: 0");
    field.key("F2");
    field.find("Nothing is left to solve.*");

    field.click("Play");
    field.key("ctrl+r");
    field.shows((0, 0), "covered");
    field.rest();
    field.open((0, 0));
    field.open((0, 2));
    field.dismiss("You lost");
    field.click("Puzzles");
    field.find("To solve: 1");
}
