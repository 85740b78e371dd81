//! The usual game.

use std::time::Duration;

use super::*;

/// Longer than two picks stay up at the normal pace, and shorter than a lone one does.
const JUDGED: Duration = Duration::from_secs(1);

pub fn one_click_starts_a_game_that_the_mouse_can_finish() {
    let app = App::start(&["pairs"]);
    let _stopped = app.stop_clock();
    app.click("Row 1, column 1: face down");
    assert_eq!(app.all("Row *: face down").len(), 16);
    let table = start(&app);
    assert_eq!(table.pairs().len(), 8);
    assert!(!app.has("Start Game"));

    let pairs = table.pairs();
    table.click(&table.miss());
    app.advance(JUDGED);
    app.hear("No match");
    table.click(&pairs[0]);
    app.advance(JUDGED);
    app.hear("A match! 7 pairs left");
    assert_eq!(app.all("Row *: matched").len(), 2);
    assert!(table.has_not_moved());
    table.click(pairs[1..].as_flattened());
    app.advance(JUDGED);

    let dialog = app.dialog("You found all the pairs");
    let seconds = format!("It took {} second", app.counter("Time"));
    for words in [&seconds, "9 moves", "new record", "Stars: 3 of 3"] {
        assert!(dialog.text.contains(words), "{words} in {dialog:?}");
    }
    app.click("Play Again");
    assert_ne!(Table::read(&app).faces, table.faces);
    assert_eq!(app.counter("Moves"), 0);
}

pub fn untimed_a_game_can_be_played_by_ear() {
    let app = App::start(&["pairs", "--size", "3x2"]);
    app.key("ctrl+comma");
    app.click("Untimed*");
    app.key("Escape");
    app.no_dialog();
    app.focused("Start Game");
    app.key("space");
    app.hear("then press Space");
    let table = Table::read(&app);
    app.key("Right Down");
    app.focused(&format!("Row 2, column 2: {}", table.faces[4]));
    app.advance(Duration::from_millis(3300));
    assert_eq!(table.shows(), table.faces);
    app.key("Return");
    app.hear("Find the pairs");

    let [first, second] = table.miss();
    table.press(first, "space");
    table.press(second, "Return");
    app.hear("No match");
    app.advance(Duration::from_millis(800));
    assert_eq!(table.shows()[second], table.faces[second]);
    app.key("c");
    app.hear("Moves: 1");
    for place in table.pairs().into_iter().rev().flatten() {
        table.press(place, "space");
    }
    assert!(
        app.dialog("You found all the pairs")
            .text
            .contains("4 moves")
    );
    app.key("Escape");
    app.no_dialog();
    table.wait_until_all_are("matched");
    app.key("Tab");
    app.focused("Start Game");
}

pub fn a_lone_pick_turns_back_and_a_tile_never_matches_itself() {
    let app = App::start(&["pairs", "--size", "2x2"]);
    let table = start(&app);
    let _stopped = app.stop_clock();
    table.click(&[0, 0, 0]);
    app.advance(JUDGED);
    assert_eq!(table.shows()[0], table.faces[0]);
    app.advance(Duration::from_secs(2));
    app.hear("turned back");
    table.wait_until_all_are("face down");
    assert_eq!(app.counter("Moves"), 0);
}

pub fn quick_clicks_never_leave_three_tiles_up() {
    let app = untimed_desktop("4x4/animals/3/normal/alone").launch(&["pairs", "--seed", "1"]);
    let table = start(&app);
    table.click(&[0, 1, 2, 3, 4]);
    let up: Vec<_> = table
        .shows()
        .into_iter()
        .filter(|it| it != "face down")
        .collect();
    assert_eq!(up, ["Penguin"]);
    table.click(&[9]);
    table.click_all_pairs();
    assert!(app.dialog("10 moves").text.contains("sets no record"));
}

pub fn a_timer_of_the_last_game_leaves_the_next_alone() {
    // At this pace two picks are judged after 3 s, and a lone one stays up for 12 s.
    let app = desktop_with("pairs-options = 2x2/animals/0/slowest/alone").launch(&["pairs"]);
    let _stopped = app.stop_clock();
    app.key("F2 space Right space F2 space");
    app.advance(Duration::from_millis(3500));
    assert_eq!(app.all("Row *: face down").len(), 3);
    assert_eq!(app.counter("Moves"), 0);
}

pub fn face_down_tiles_give_nothing_away() {
    let app = App::start(&["pairs", "--seed", "1"]);
    let _stopped = app.stop_clock();
    let table = start(&app);
    table.assert_gives_nothing_away();
    table.click(&table.miss());
    app.advance(JUDGED);
    app.hear("No match");
    table.assert_gives_nothing_away();
}

pub fn a_game_can_be_restarted_or_left_during_the_preview() {
    let app = desktop_with("pairs-options = 4x4/animals/200/normal/alone").launch(&["pairs"]);
    app.click("Start Game");
    let first = Table::read(&app);
    first.click(first.pairs().as_flattened());
    assert_eq!(
        (first.shows(), app.counter("Moves")),
        (first.faces.clone(), 0)
    );
    app.key("F2");
    let second = Table::read(&app).faces;
    assert_ne!(second, first.faces);

    app.key("ctrl+3 ctrl+2");
    app.find("Resume");
    assert!(!app.has("Row *"));
    app.click("Resume");
    assert_eq!(Table::read(&app).faces, second);
}

pub fn a_slower_game_never_replaces_the_record() {
    let app = untimed_desktop("2x2/animals/3/normal/alone").launch(&["pairs"]);
    app.find("Record: none");
    start(&app).click_all_pairs();
    app.dialog("new record");
    let record = app.counter("Record");

    app.key("F2");
    app.no_dialog();
    let table = learn(&app);
    app.advance_until("a slower time", || app.counter("Time") > record);
    table.click_all_pairs();
    assert!(!app.dialog("the record is").text.contains("new record"));
    app.key("Escape");
    app.no_dialog();
    let desktop = app.close();
    desktop.launch(&[]).find(&format!("Record: {record}.*"));
    desktop
        .launch(&["pairs", "--size", "3x2"])
        .find("Record: none");
}

pub fn the_rules_give_the_numbers_of_the_game_in_hand() {
    let app = desktop_with("pairs-options = 6x4/food/12/slow/alone").launch(&["pairs"]);
    app.menu(&["Help", "Rules"]);
    let rules = app.dialog("all 12 pairs");
    for words in ["for 12 s", "after 6 s", "after 1.5 s"] {
        assert!(rules.text.contains(words), "{words} in {rules:?}");
    }
    assert!(rules.is_modal);
}
