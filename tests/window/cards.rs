//! Card Table in the window.

use crate::harness::{App, Button, Rect, Test};
use crate::pairs::table::{Table, recorded};

pub const TESTS: &[Test] = tests![
    the_buttons_sit_below_the_entries_and_above_the_cards,
    a_size_can_be_chosen_without_typing_and_is_named_rows_first,
    a_clean_game_with_the_mouse_sets_a_record,
    the_keyboard_deals_and_finishes_a_game,
    each_wrong_size_has_its_own_dialog_and_leaves_the_table,
    a_single_row_of_twenty_is_all_in_view,
    the_left_press_flips_and_no_other,
    a_third_unmatched_card_is_allowed_but_sets_no_record,
    only_a_press_ends_the_game_and_the_table_never_locks,
    face_down_cards_give_nothing_away,
    the_daily_table_is_the_same_for_everyone,
];

fn deal(rows: &str, columns: &str) -> App {
    App::start(&["cards", "--rows", rows, "--columns", columns])
}

fn turn_over(app: &App) -> Table<'_> {
    let table = Table::read(app);
    app.click("Turn Over");
    table.wait_until_all_are("face down");
    table
}

fn the_buttons_sit_below_the_entries_and_above_the_cards() {
    let app = App::start(&["cards"]);
    let card = app.find("Row 1, column 1: *");
    assert_eq!(app.role(&card), "label");
    app.click("New Game");
    assert!(!app.has_dialog());
    assert_eq!(app.all("Row *, column *").len(), 4);
    assert!(app.has("Row 2, column 2: *"));
    let [rows_label, columns_label] = ["Rows", "Columns"].map(|name| part(&app, name, true));
    let [rows, columns] = ["Rows", "Columns"].map(|name| part(&app, name, false));
    // AT-SPI leaves a button's padding out, so the steps from one control to the next are compared.
    let [new_game, turn_over] = ["New Game", "Turn Over"].map(|name| app.locate(name));
    assert_eq!(new_game.width, turn_over.width);
    assert_eq!(turn_over.x - new_game.x, columns.x - rows.x);
    for (button, label, entry) in [
        (new_game, rows_label, rows),
        (turn_over, columns_label, columns),
    ] {
        let both = label.union(entry);
        assert!(button.y >= both.y + both.height);
        assert!(button.width > entry.width && (button.centre().0 - both.centre().0).abs() < 16);
    }
    let top = app.place(&card).y;
    assert!(
        [rows, columns, new_game, turn_over]
            .iter()
            .all(|it| it.y + it.height <= top)
    );
}

/// An entry and its label have the same name.
fn part(app: &App, name: &str, is_label: bool) -> Rect {
    let mut named = app.all(name).into_iter();
    app.place(
        &named
            .find(|it| (app.role(it) == "label") == is_label)
            .unwrap(),
    )
}

fn a_size_can_be_chosen_without_typing_and_is_named_rows_first() {
    let app = App::start(&["cards"]);
    app.find("Row 2, column 2: *");
    for name in ["Rows", "Columns"] {
        let entry = part(&app, name, false);
        app.click_at(Button::Left, (entry.x + entry.width - 12, entry.centre().1));
    }
    app.click("New Game");
    app.find("Row 3, column 4: *");
    app.find("3 × 4, 6 pairs");
}

fn a_clean_game_with_the_mouse_sets_a_record() {
    let app = App::start(&["cards"]);
    app.fill("Rows", " 4 ");
    app.fill("Columns", "5");
    app.click("New Game");
    app.find("Row 4, column 5: *");
    let table = turn_over(&app);
    assert_eq!(table.pairs().len(), 10);
    table.click(&table.pairs()[9]);
    app.wait_until("two cards to be marked", || {
        app.all("Row *: * of *, matched*").len() == 2
    });
    table.click(&table.miss());
    app.key("c");
    let said = app.hear("9 pairs left, ");
    assert!(
        said.contains(&format!("{} is up at row 1, column 1", table.faces[0])),
        "{said}"
    );
    table.click(&table.miss());
    table.click(table.pairs()[..9].as_flattened());

    let dialog = app.dialog("The game is over");
    for words in ["second", "11 moves", "new record", "Stars: 3 of 3"] {
        assert!(dialog.text.contains(words), "{words} in {dialog:?}");
    }
    assert_eq!(app.counter("Record"), app.counter("Time"));
    app.click("Play Again");
    app.find("Moves: 0");
    assert_ne!(Table::read(&app).faces, table.faces);
}

fn the_keyboard_deals_and_finishes_a_game() {
    let app = App::start(&["cards"]);
    app.focused("Row 1, column 1: *");
    app.key("shift+Tab shift+Tab shift+Tab 3 Return");
    app.find("Row 2, column 3: *");
    let table = Table::read(&app);
    app.key("t");
    app.hear("Find the pairs");
    for _ in ["up", "down"] {
        table
            .miss()
            .into_iter()
            .for_each(|place| table.press(place, "space"));
    }
    app.hear("No match");
    for (found, pair) in table.pairs().into_iter().enumerate() {
        pair.into_iter()
            .for_each(|place| table.press(place, "Return"));
        app.hear(["2 pairs left", "1 pair left", "The game is over"][found]);
    }
    app.dialog("4 moves");
    app.key("F2");
    app.no_dialog();
    app.find("Moves: 0");
}

fn each_wrong_size_has_its_own_dialog_and_leaves_the_table() {
    let app = deal("2", "3");
    let table = turn_over(&app);
    table.click(&[0]);
    let before = table.shows();
    for (rows, columns, cause) in [
        ("two", "2", "Rows must be a whole number of at least 1"),
        ("2", "0", "Columns must be a whole number of at least 1"),
        ("3", "3", "9 is an odd number of cards"),
        ("2", "11", "at most 20"),
    ] {
        app.fill("Rows", rows);
        app.fill("Columns", columns);
        app.key("Return");
        assert!(app.dialog(cause).is_modal);
        app.key("Escape");
        app.no_dialog();
        assert_eq!(table.shows(), before);
    }
}

fn a_single_row_of_twenty_is_all_in_view() {
    let app = deal("1", "20");
    app.resize(800, 500);
    assert_eq!(Table::read(&app).pairs().len(), 10);
}

fn the_left_press_flips_and_no_other() {
    let app = deal("1", "4");
    app.click_with(Button::Right, "Row 1, column 1: *");
    assert!(!app.has("Row *: face down"));
    app.press(Button::Left);
    assert!(app.has("Row 1, column 1: face down"));
    app.release(Button::Left);
    assert!(app.has("Row 1, column 1: face down"));
    app.activate("Row 1, column 2: *");
    app.find("Row 1, column 2: face down");
}

fn a_third_unmatched_card_is_allowed_but_sets_no_record() {
    let app = deal("2", "3");
    let table = turn_over(&app);
    let (firsts, seconds): (Vec<_>, Vec<_>) = table.pairs().iter().map(|&[a, b]| (a, b)).unzip();
    table.click(&firsts);
    app.hear("not clean");
    table.click(&seconds);
    let text = app.dialog("The game is over").text;
    assert!(
        text.contains("not clean sets no record") && !text.contains("Stars"),
        "{text}"
    );
    assert!(app.has("Record: none"));
}

fn only_a_press_ends_the_game_and_the_table_never_locks() {
    let app = deal("2", "2");
    let table = Table::read(&app);
    table.click(&[0, 0]);
    turn_over(&app);
    app.rest();
    app.click("Turn Over");
    assert_eq!(table.shows(), table.faces);
    assert!(!app.has_dialog() && !app.has("Row *, matched*"));
    table.click(&[1, 1]);
    app.dialog("The game is over");
    app.key("Escape");
    app.no_dialog();
    table.click(&[2]);
    assert_eq!(table.shows()[2], "face down");
    app.rest();
    table.click(&[2]);
    assert_eq!(table.shows(), table.faces);
    assert!(!app.has_dialog());
    assert_eq!(recorded(&app).len(), 1);
}

fn face_down_cards_give_nothing_away() {
    let app = deal("3", "4");
    let table = turn_over(&app);
    table.click(&[table.miss(), table.miss()].concat());
    table.assert_gives_nothing_away();
    assert!(table.has_not_moved());
}

fn the_daily_table_is_the_same_for_everyone() {
    let apps = [deal("2", "2"), deal("4", "5")];
    let [table, other] = apps.each_ref().map(|app| {
        app.key("ctrl+d");
        app.find("Today");
        app.wait_until_idle();
        turn_over(app)
    });
    assert_eq!(table.faces, other.faces);
    assert!(!apps[0].has("Rows"), "the day's table has one size");
    table.click_all_pairs();
    apps[0].dialog("6 moves");
    apps[0].find("Today, Streak: 1 day");
}
