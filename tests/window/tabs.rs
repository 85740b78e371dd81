//! The activities: each has a tab, uses the main window's frames, and waits as it was left.

use crate::field::{Field, YARD_OPENED};
use crate::harness::{App, State, Test};

pub const TESTS: &[Test] = tests![
    each_game_shows_its_tabs,
    no_tab_opens_a_window_and_the_game_waits,
    a_game_opens_at_the_tab_at_which_it_was_left,
    the_level_button_explains_its_choices_and_deals,
    a_tab_or_a_new_game_ends_a_replay,
    a_tab_that_loads_after_it_was_left_takes_no_focus,
];

fn is_in_front(app: &App, tab: &str) -> bool {
    let tab = app.find(tab);
    app.is(&tab, State::Pressed) || app.is(&tab, State::Checked)
}

fn each_game_shows_its_tabs() {
    let app = App::start(&[]);
    for (game, has_lessons) in [
        ("Animal Pairs", false),
        ("Minesweeper", true),
        ("Card Table", false),
    ] {
        app.click(game);
        app.wait_until(game, || app.has("Learn") == has_lessons);
        assert_eq!(app.has("Puzzles"), has_lessons);
        assert!(is_in_front(&app, "Play") && !is_in_front(&app, "Daily"));
    }
    app.key("ctrl+l ctrl+u");
    assert!(is_in_front(&app, "Play") && app.has("Turn Over"));
}

fn no_tab_opens_a_window_and_the_game_waits() {
    let field = Field::yard();
    for tab in ["Learn", "Puzzles", "Daily"] {
        field.click(tab);
        field.wait_until(tab, || is_in_front(&field, tab));
        assert!(!field.has_dialog() && !field.has("Level: *") && !field.has("Resume"));
    }
    field.click("Play");
    field.focused("Resume");
    field.key("space");
    field.expect(YARD_OPENED);
}

fn a_game_opens_at_the_tab_at_which_it_was_left() {
    let app = App::start(&[]);
    app.key("ctrl+u ctrl+2 ctrl+1");
    assert!(is_in_front(&app, "Puzzles"));
    let app = app.close().launch(&[]);
    assert!(is_in_front(&app, "Puzzles"));
    let app = app.close().launch(&["mines", "--level", "expert"]);
    app.find("Cells left: 480");
    assert!(is_in_front(&app, "Play"));
}

fn the_level_button_explains_its_choices_and_deals() {
    let app = App::start(&[]);
    app.click("Level: Beginner");
    for (choice, line) in [
        ("Expert", "30 × 16, 99 mines"),
        ("No guessing", "Logic alone"),
        ("Hard", "chain"),
        ("Strict", "A guess loses"),
    ] {
        let mut named = app.wait_for(choice, || Some(app.all(choice)).filter(|it| !it.is_empty()));
        named.retain(|it| it.description.contains(line));
        assert_eq!(named.len(), 1, "{choice}");
    }
    app.choose("Intermediate");
    app.find("Cells left: 256");
    app.gone("Expert");
    app.focused("Row *");

    app.click("Level: Intermediate");
    app.choose("Hard");
    app.find("Level: Intermediate, No guessing, Hard");
}

fn a_tab_or_a_new_game_ends_a_replay() {
    let field = Field::yard();
    field.open((3, 2));
    field.dismiss("lost");
    for (keys, shown) in [("ctrl+p", "You lost"), ("F2", "Cells left: 81")] {
        field.key("ctrl+e");
        field.find("Play On from Here");
        assert!(!field.has_dialog() && !field.has("New Game"));
        field.key(keys);
        field.find(shown);
        assert!(!field.has("Play On from Here"));
    }
}

fn a_tab_that_loads_after_it_was_left_takes_no_focus() {
    let field = Field(App::start(&[]));
    // The keys come together, so each tab is left before its game is ready.
    let keys = ["ctrl+u", "ctrl+l", "ctrl+d", "ctrl+p"];
    field.desktop.display.strike_together(&keys);
    field.wait_until_idle();
    field.focused("Row 1, column 1: covered");
    field.key("space");
    field.shows((0, 0), "empty");
}
