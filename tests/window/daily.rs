//! The Daily tab, and the rule that a game whose layout could have been seen sets no record.

use std::rc::Rc;
use std::time::Duration;

use crate::field::{Field, YARD, cell, cells_marked, id, read_cell};
use crate::harness::{App, Desktop, Test};
use crate::pairs::table::{Table, recorded};

pub const TESTS: &[Test] = tests![
    the_board_is_the_same_for_everyone_and_starts_on_its_mark,
    a_game_that_ends_after_midnight_counts_for_its_own_day,
    a_past_day_is_practice_and_a_date_that_goes_back_costs_nothing,
    in_a_narrow_window_the_heading_opens_the_calendar,
    it_waits_beside_the_game_in_the_play_tab,
    a_copy_that_is_played_costs_the_daily_game_its_record,
    copying_a_board_in_mid_game_makes_it_assisted_at_once,
    a_pasted_board_abandons_nothing,
];

fn desktop_on(date: &str) -> Rc<Desktop> {
    let desktop = Desktop::new();
    desktop.clock.set_date(date);
    desktop
}

fn begin_daily(field: &Field) {
    field.key("ctrl+d");
    field.click("Row *, start here");
    field.wait_until("an opening", || field.counter("Cells left") < 256);
}

fn lose(field: &Field) {
    while !field.seen().contains('X') {
        field.activate(&cell(cells_marked(&field.seen(), '#')[0], "*"));
        field.settle();
    }
    field.dismiss("lost");
}

fn begin_cards(app: &App) -> Table<'_> {
    app.wait_until_idle();
    app.find("Row 3, column 4: * of *");
    let table = Table::read(app);
    app.key("t");
    table.wait_until_all_are("face down");
    table
}

fn win_cards(app: &App, table: &Table) -> String {
    table.click_all_pairs();
    let text = app.dialog("The game is over").text;
    app.key("Escape");
    app.no_dialog();
    text
}

fn the_board_is_the_same_for_everyone_and_starts_on_its_mark() {
    let begin = || {
        let field = Field(desktop_on("2030-05-17 12:00").launch(&[]));
        field.click("Daily");
        let (start, _) = read_cell(&field.find("Row *: covered, start here")).unwrap();
        let covered = field.seen();
        field.open((0, 0));
        field.hear("starts on the marked cell");
        field.expect(&covered);
        field.focused(&cell(start, "*"));
        field.key("space");
        field.shows(start, "empty");
        field
    };
    let field = begin();
    assert_eq!(field.seen(), begin().seen());
    field.click("Copy Result");
    field.find("Finish today's game first.");
    lose(&field);
    field.find("17 May: not won");
    field.click("Copy Result");
    field.find("The result is copied*");
    let line = "Facedown Minesweeper 2030-05-17: not won · streak of 0 days";
    assert_eq!(field.clipboard(), line);
}

fn a_game_that_ends_after_midnight_counts_for_its_own_day() {
    let app = desktop_on("2030-05-17 23:58").launch(&["cards"]);
    app.key("ctrl+d");
    let table = begin_cards(&app);
    app.advance(Duration::from_secs(180));
    assert!(win_cards(&app, &table).contains("new record"));
    app.find("17 May, Streak: 1 day");
    app.key("ctrl+shift+c");
    app.find("The result is copied*");
    let line = app.clipboard();
    assert!(
        line.starts_with("Facedown Card Table 2030-05-17: won in 18"),
        "{line}"
    );
    app.key("ctrl+d");
    app.find("Today, Streak: 1 day");
    app.find("18 May: not played");
}

fn a_past_day_is_practice_and_a_date_that_goes_back_costs_nothing() {
    let desktop = desktop_on("2030-05-16 12:00");
    let app = desktop.launch(&["cards"]);
    app.key("ctrl+d");
    let table = begin_cards(&app);
    let faces = table.faces.clone();
    win_cards(&app, &table);
    app.close();

    desktop.clock.set_date("2030-05-17 12:00");
    let app = desktop.launch(&[]);
    app.find("Today, Streak: 1 day");
    app.click("16 May: won in *");
    app.find("Practice: 16 May");
    let table = begin_cards(&app);
    assert_eq!(table.faces, faces);
    assert!(win_cards(&app, &table).contains("sets no record"));
    app.click("17 May: not played");
    app.find("Today");
    win_cards(&app, &begin_cards(&app));
    app.find("Today, Streak: 2 days");
    let origins: Vec<_> = recorded(&app)
        .iter()
        .map(|it| it["origin"].clone())
        .collect();
    assert_eq!(origins, ["daily", "given", "daily"]);
    app.close();

    desktop.clock.set_date("2030-05-16 12:00");
    desktop.launch(&[]).find("Practice: 16 May, Streak: 2 days");
}

fn in_a_narrow_window_the_heading_opens_the_calendar() {
    let app = desktop_on("2030-05-17 12:00").launch(&[]);
    app.key("ctrl+d");
    app.find("May 2030");
    app.resize(360, 640);
    app.gone("May 2030");
    app.click("Today, Streak: 0 days");
    app.wait_until("the keyboard to reach the days", || {
        app.key("Tab");
        app.focus().is_some_and(|it| it.is_named("17 May: *"))
    });
    app.key("Page_Up Left");
    app.focused("16 April: not played");
    app.key("space");
    app.find("Practice: 16 April");
    app.gone("April 2030");
}

fn it_waits_beside_the_game_in_the_play_tab() {
    let field = Field(desktop_on("2030-05-17 12:00").launch(&[]));
    begin_daily(&field);
    let daily = field.seen();
    field.key("alt+4");
    field.open((4, 4));
    field.shows((4, 4), "empty");
    let expert = field.seen();
    field.key("ctrl+d ctrl+z");
    field.find("Resume");

    let field = Field(field.0.close().launch(&[]));
    for (tab, seen) in [("Daily", daily), ("Play", expert)] {
        field.click(tab);
        field.click("Resume");
        field.expect(&seen);
        assert!(!field.has("assisted"));
    }
    assert!(recorded(&field).is_empty());
}

fn a_copy_that_is_played_costs_the_daily_game_its_record() {
    let field = Field(desktop_on("2030-05-17 12:00").launch(&[]));
    begin_daily(&field);
    let begun = field.seen();
    field.key("ctrl+r");
    field.find("Practice: 17 May");
    field.click("Row *, start here");
    field.expect(&begun);
    lose(&field);
    field.key("ctrl+d");
    field.click("Resume");
    field.expect(&begun);
    field.find("Today");
    field.find("assisted");
}

fn copying_a_board_in_mid_game_makes_it_assisted_at_once() {
    let field = Field(App::start(&[]));
    for keys in ["ctrl+c", "ctrl+shift+l"] {
        field.key("alt+3");
        field.open((4, 4));
        field.shows((4, 4), "empty");
        assert!(!field.has("assisted"));
        field.key(keys);
        field.find("assisted");
    }
    field.0.close().launch(&[]).find("assisted");
}

fn a_pasted_board_abandons_nothing() {
    let field = Field::dealt("--level intermediate");
    field.open((4, 4));
    field.shows((4, 4), "empty");
    let begun = field.seen();
    field.set_clipboard(&id(YARD).replace(':', ":0,0,"));
    field.key("ctrl+v");
    field.find("Cells left: 23");
    field.key("ctrl+z");
    field.expect(&begun);
    assert!(!field.has("assisted") && recorded(&field).is_empty());
}
