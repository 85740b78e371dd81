//! The preferences window, and settings that last.

use crate::field::{Field, YARD, cell, desktop_with};
use crate::harness::{App, Desktop, State, Test};

pub const TESTS: &[Test] = tests![
    a_preference_acts_at_once_and_lasts,
    every_page_fits_a_phone_without_scrolling,
    the_classic_mouse_and_the_aids_follow_each_other,
    the_cell_size_can_be_fixed_and_freed,
    the_window_keeps_its_size_and_can_be_locked,
    the_result_can_stand_in_the_left_frame,
    a_best_time_is_kept_for_its_level,
    a_bad_setting_is_named_and_the_game_plays,
];

/// Opens the window, unless it is open, and turns to the page that has a preference.
pub fn turn_to(app: &App, preference: &str) {
    if !app.has_dialog() {
        app.key("ctrl+comma");
        app.dialog("Preferences");
    }
    app.wait_until(preference, || {
        app.settle();
        let is_there = app.has(preference);
        if !is_there {
            app.key("ctrl+Next");
        }
        is_there
    });
}

pub fn toggle(app: &App, preference: &str) {
    turn_to(app, preference);
    app.click(preference);
    app.click("Close");
    app.no_dialog();
}

fn a_preference_acts_at_once_and_lasts() {
    let field = Field::yard();
    toggle(&field, "Question marks");
    field.mark((3, 1));
    field.mark((3, 1));
    field.shows((3, 1), "question mark");

    let app = field.0.kill().launch(&[]);
    for (preference, on) in [
        ("Question marks", true),
        ("A left click on a number chords", true),
        ("Lock the window size", false),
    ] {
        turn_to(&app, preference);
        assert_eq!(
            app.is(&app.find(preference), State::Checked),
            on,
            "{preference}"
        );
    }
}

fn every_page_fits_a_phone_without_scrolling() {
    let app = Desktop::with_screen(360, 640).launch(&[]);
    for last in [
        "Cards with a large index",
        "Numbers count down *",
        "Ignore repeated presses *",
    ] {
        turn_to(&app, last);
        let row = app.locate(last);
        let close = app.locate("Close");
        assert!(row.y + row.height <= close.y, "{last}");
        assert!(
            app.desktop.display.screen().contains(row.union(close)),
            "{last}"
        );
    }
    turn_to(&app, "Question marks");
    assert!(
        app.find("Question marks")
            .description
            .contains("right click")
    );
}

fn the_classic_mouse_and_the_aids_follow_each_other() {
    let app = App::start(&[]);
    let names = [
        "Classic mouse*",
        "A left click on a number chords",
        "A long press flags",
    ];
    turn_to(&app, names[0]);
    for (clicked, ticks) in [
        (0, [true, false, false]),
        (2, [false, false, true]),
        (2, [true, false, false]),
        (0, [false, true, true]),
    ] {
        app.click(names[clicked]);
        app.wait_until(&format!("the ticks {ticks:?}"), || {
            names.map(|name| app.is(&app.find(name), State::Checked)) == ticks
        });
    }
}

fn the_cell_size_can_be_fixed_and_freed() {
    // A begun game would hide its board behind the preferences.
    let field = Field::of(YARD);
    let left = |at| field.extents_in_window(&field.find(&cell(at, "*"))).x;
    let step = || left((1, 0)) - left((0, 0));
    let free = step();
    turn_to(&field, "Fixed cell size*");
    field.click("Fixed cell size*");
    field.wait_until("the usual size", || step() == 24);
    field.fill("Cell size", "31");
    field.key("Tab");
    field.wait_until("the typed size", || step() == 31);
    field.click("Fixed cell size*");
    field.wait_until("the size to be free", || step() == free);
}

fn the_window_keeps_its_size_and_can_be_locked() {
    let size = |app: &App| (app.window_place().width, app.window_place().height);
    let app = App::start(&[]);
    app.resize(1100, 700);
    app.wait_until("the new size", || size(&app) == (1100, 700));
    toggle(&app, "Lock the window size");
    app.resize(900, 600);
    assert_eq!(size(&app), (1100, 700));

    let app = app.close().launch(&[]);
    app.key("alt+4 ctrl+2 ctrl+3");
    app.resize(900, 600);
    assert_eq!(size(&app), (1100, 700));
    toggle(&app, "Lock the window size");
    app.resize(900, 600);
    app.wait_until("the lock to be off", || size(&app) == (900, 600));
}

fn the_result_can_stand_in_the_left_frame() {
    let layout = ". . . *\n. . . .\n. . * .";
    let field = Field::on(&desktop_with("result-in-frame = true"), layout);
    field.mark((3, 0));
    field.clear(layout, &[]);
    field.hear("won");
    for figure in ["3BV: 3", "Clicks: 4", "Efficiency: 75%", "3BV/s: *"] {
        field.find(figure);
    }
    assert!(!field.has_dialog());
    field.key("F2");
    field.gone("3BV: *");
}

fn a_best_time_is_kept_for_its_level() {
    let field = Field::dealt("--size 2x2 --mines 3 --start safe");
    field.open((0, 0));
    field.dismiss("new record");
    field.find("Record: 0.*");
    let app = field.0.close().launch(&[]);
    app.find("Record: 0.*");
    app.key("alt+1");
    app.find("Record: none");
}

fn a_bad_setting_is_named_and_the_game_plays() {
    let field = Field::on(&desktop_with("lock-size = perhaps"), YARD);
    field.dismiss("lock-size*perhaps");
    field.open((0, 0));
    field.find("Cells left: 23");
}
