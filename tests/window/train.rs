//! The puzzle trainer.

use std::collections::HashMap;

use facedown::solver::{Clues, Control, analyse};
use facedown::{Pos, Size};

use crate::field::{Field, desktop_with, read_cell};
use crate::harness::{App, Button, Test, Widget};

pub const TESTS: &[Test] = tests![
    answers_move_a_rating_that_outlives_the_program,
    three_mistakes_end_a_run_and_leave_its_record,
    a_lost_game_is_counted_and_comes_back_until_it_is_solved,
];

const TASK: &str = "Open a cell that is certainly safe.";

/// The trainer's own, since the game behind it has cells and counters too.
fn widgets(app: &App, pattern: &str) -> Vec<Widget> {
    let anchor = app.find("Progress");
    let mut found = app.all(pattern);
    found.retain(|it| it.shares_window_with(&anchor));
    found
}

/// The covered cells, each with its chance of a mine as worked out from what is shown.
fn risks(app: &App) -> Vec<(Widget, f64)> {
    app.find(TASK);
    app.wait_until_idle();
    app.rest();
    let cell = |widget: Widget| {
        let ((x, y), sign) = read_cell(&widget)?;
        Some((Pos::new(x as u8, y as u8), (sign, widget)))
    };
    let cells: HashMap<_, _> = widgets(app, "Row *").into_iter().filter_map(cell).collect();
    let side = |of: fn(&Pos) -> u8| u64::from(cells.keys().map(of).max().unwrap()) + 1;
    let left = widgets(app, "Mines left: *").remove(0).name;
    let left: u16 = left.rsplit(' ').next().unwrap().parse().unwrap();
    let flags = cells.values().filter(|it| it.0 == 'F').count() as u16;
    let size = Size::new(side(|at| at.x), side(|at| at.y)).unwrap();
    let number = |at| cells[&at].0.to_digit(10).map(|it| it as u8);
    let analysis = analyse(&Clues::from_fn(size, left + flags, number), &Control::new()).unwrap();
    let covered = cells.into_iter().filter(|(_, it)| it.0 == '#');
    covered
        .map(|(at, it)| (it.1, analysis.risk(at).unwrap()))
        .collect()
}

/// Clicks twice, as a hasty player does.
fn open(app: &App, wanted: fn(f64) -> bool) {
    let (cell, _) = risks(app)
        .into_iter()
        .find(|it| wanted(it.1))
        .expect("such a cell");
    let place = app.place(&cell).centre();
    app.double_click(Button::Left, place);
}

fn answers_move_a_rating_that_outlives_the_program() {
    let app = desktop_with("train-mode = hole").launch(&["train"]);
    app.find("Rating: 1000?");
    open(&app, |risk| risk == 0.0);
    app.find("Right! Theme: Hole. Your rating rises by *");

    app.click("Next Puzzle");
    // In some puzzles every cell is decided. Skipping one costs nothing.
    let is_guess = |risk| 0.0 < risk && risk < 1.0;
    while !risks(&app).iter().any(|it| is_guess(it.1)) {
        app.key("F2");
    }
    open(&app, is_guess);
    app.hear("That is a guess");
    app.find("Wrong. Theme: Hole. Your rating falls by *");
    app.find("Row *: covered, supposed to be a mine");
    app.key("e");
    app.find("*Pattern: *Hole*");

    app.key("F2");
    app.find(TASK);
    app.key("h");
    app.focused("Row *: covered, safe");
    app.key("space");
    app.find("Right, but with help. * falls by *");
    app.click("Lesson");
    app.find("The 1 above the gap *");
    let rating = app.find("Rating: *").name;

    let app = app.kill().launch(&["train"]);
    app.find(&rating);
    app.click("Progress");
    app.find("Rating: From * The best was *");
    app.click("Hole: 1 of 3, Practise");
    app.gone("Weakest themes");
    app.find(TASK);
}

fn three_mistakes_end_a_run_and_leave_its_record() {
    let app = desktop_with("train-mode = run").launch(&["train"]);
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
}
