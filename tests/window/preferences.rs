//! The preferences window, and settings that last.

use crate::field::{Field, YARD, desktop_with};
use crate::harness::{App, State, Test};

pub const TESTS: &[Test] = tests![
    a_preference_acts_at_once_and_lasts,
    the_window_keeps_its_size_and_can_be_locked,
    the_result_can_stand_in_the_left_frame,
    a_best_time_is_kept_for_its_level,
    a_bad_setting_is_named_and_the_game_plays,
];

fn toggle(app: &App, preference: &str) {
    app.key("ctrl+comma");
    app.dialog("Preferences");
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
    app.key("ctrl+comma");
    for (preference, on) in [
        ("Question marks", true),
        ("A left click on a number chords", true),
        ("Lock the window size", false),
    ] {
        assert_eq!(
            app.is(&app.find(preference), State::Checked),
            on,
            "{preference}"
        );
    }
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
