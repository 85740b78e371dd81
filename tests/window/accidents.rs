//! Accidental presses, at the speed at which hands make them.

use std::time::Duration;

use crate::field::{Field, YARD, YARD_OPENED, desktop_with};
use crate::harness::{App, Button, State, Test};
use crate::pairs::table::{Table, recorded};

pub const TESTS: &[Test] = tests![
    the_end_dialog_waits_for_the_hands_to_pause,
    only_the_cursor_repeats_and_a_double_click_undoes_nothing_on_the_table,
    the_preview_survives_a_double_click_a_held_key_and_the_rules,
    a_trembling_hand_presses_a_cell_once,
    undo_brings_back_a_game_that_was_replaced,
    undo_brings_back_a_memory_game,
    what_was_set_comes_back,
    the_clock_stops_under_a_dialog,
    a_deal_that_ends_out_of_sight_starts_no_clock,
];

const HELD: Duration = Duration::from_millis(1300);

fn hold(app: &App, key: &str) {
    app.settle();
    app.desktop.display.repeat_held_keys();
    app.desktop.display.holding(key, || app.let_pass(HELD));
    app.sync();
}

fn outcomes(app: &App) -> Vec<(String, bool)> {
    let of = |game: serde_json::Value| {
        (
            game["outcome"].as_str().unwrap().into(),
            game["assisted"] == true,
        )
    };
    recorded(app).into_iter().map(of).collect()
}

fn the_end_dialog_waits_for_the_hands_to_pause() {
    let field = Field::yard();
    let display = &field.desktop.display;
    let _stopped = field.stop_clock();
    display.click(Button::Left, field.centre((3, 2)));
    let mut presses_left = 12;
    while presses_left > 0 {
        field.advance(Duration::from_millis(100));
        let dialog = field
            .windows()
            .get(1)
            .and_then(|&window| display.place(window));
        match (dialog, presses_left % 3) {
            (Some(it), 0) => display.click(
                Button::Left,
                (it.x + it.width * 3 / 4, it.y + it.height - 36),
            ),
            (_, 1) => display.holding("Return", || ()),
            _ => display.holding("space", || ()),
        }
        presses_left -= i32::from(dialog.is_some());
    }
    field.dialog("lost");
    field.key("space");
    field.find("Cells left: 81");
}

fn only_the_cursor_repeats_and_a_double_click_undoes_nothing_on_the_table() {
    let app = App::start(&["cards", "--rows", "1", "--columns", "4"]);
    let table = Table::read(&app);
    app.double_click(Button::Left, app.locate("Turn Over").centre());
    table.wait_until_all_are("face down");
    app.key("ctrl+Home");
    hold(&app, "Right");
    app.focused("Row 1, column 4: *");
    app.key("Home");
    app.forget_heard();
    hold(&app, "space");
    assert_eq!(table.shows()[0], table.faces[0]);
    assert!(!app.heard().iter().any(|words| words.contains("face down")));

    let [[_, b], [c, last]] = table.pairs()[..] else {
        panic!("two pairs")
    };
    table.click(&[b, c]);
    let last = app.locate(&format!("Row 1, column {}: *", last + 1));
    app.double_click(Button::Left, last.centre());
    assert!(app.dialog("The game is over").text.contains("new record"));
    let time = app.find("Time: *.*").name;
    app.find(&time.replace("Time", "Record"));
}

fn the_preview_survives_a_double_click_a_held_key_and_the_rules() {
    let settings = "untimed = true\npairs-options = 2x2/animals/3/normal/alone";
    let app = desktop_with(settings).launch(&["pairs"]);
    app.double_click(Button::Left, app.locate("Start Game").centre());
    let table = Table::read(&app);
    app.key("space");
    table.wait_until_all_are("face down");
    let places = table.pairs().concat();
    table.click(&places[..3]);
    table.press(places[3], "Shift_L");
    hold(&app, "Return");
    app.dialog("all the pairs");
    hold(&app, "Return");
    app.no_dialog();
    app.find("*then press Space*");

    let app = desktop_with("pairs-options = 2x2/animals/4/normal/alone").launch(&["pairs"]);
    let _stopped = app.stop_clock();
    app.key("F2 F1");
    app.dialog("Rules of");
    app.advance(Duration::from_secs(4));
    app.key("Escape");
    app.find("Remember the tiles!");
}

fn a_trembling_hand_presses_a_cell_once() {
    let field = Field::yard_on(&desktop_with("ignore-repeats-ms = 60000"));
    field.double_click(Button::Right, field.centre((0, 4)));
    field.key("Right f f");
    field.open((2, 4));
    field.expect(&YARD_OPENED.replace("# # # # # # #", "F F 1 # # # #"));
}

fn undo_brings_back_a_game_that_was_replaced() {
    let field = Field::dealt("--level intermediate");
    field.open((8, 8));
    field.shows((8, 8), "empty");
    let begun = field.seen();
    field.key("F2 alt+1");
    field.find("Cells left: 81");
    hold(&field, "ctrl+z");
    field.expect(&begun);
    assert!(!field.has("assisted") && outcomes(&field).is_empty());

    field.key("F2");
    field.find("Cells left: 256");
    field.open((8, 8));
    field.wait_until("the game to be abandoned", || {
        outcomes(&field) == [("abandoned".into(), false)]
    });
    field.key("h");
    field.find("assisted");
}

fn undo_brings_back_a_memory_game() {
    let app = desktop_with("untimed = true").launch(&["cards", "--rows", "2", "--columns", "4"]);
    for (begin, switch) in [("t", "ctrl+2 F2"), ("space", "ctrl+1")] {
        let table = Table::read(&app);
        app.key(begin);
        table.wait_until_all_are("face down");
        table.click(&table.miss());
        app.find("Moves: 1");
        app.key("F2");
        app.find("Moves: 0");
        app.key("ctrl+z");
        app.find("Moves: 1");
        app.key(switch);
    }
    assert_eq!(outcomes(&app), []);
}

fn what_was_set_comes_back() {
    let field = Field(App::start(&[]));
    field.key("alt+5");
    field.dialog("Custom Board");
    field.fill("Columns", "11");
    field.key("Return");
    field.no_dialog();
    field.key("ctrl+minus");
    let width = field.area((0, 0)).width;
    field.key("alt+3");
    field.open((5, 4));
    field.shows((5, 4), "empty");
    assert_eq!(field.area((5, 4)).width, width);
    field.key("o s");
    field.find("assisted");

    let field = Field(field.0.close().launch(&[]));
    field.double_click(Button::Left, field.locate("Resume").centre());
    field.find("Row *, *% chance of a mine");
    field.focused("Row 5, column 6: *");
    assert_eq!(
        (field.area((5, 4)).width, field.counter("Mines left")),
        (width, 40)
    );
    let swap = field.find("Swap Open and Flag");
    assert!(field.is(&swap, State::Pressed) || field.is(&swap, State::Checked));
    field.key("alt+5");
    field.dialog("Custom Board");
    field.key("Return");
    field.find("Cells left: 99");
}

fn the_clock_stops_under_a_dialog() {
    let field = Field::yard();
    for keys in ["F1", "ctrl+comma", "alt+5"] {
        field.key(keys);
        field.glimpse_dialog("");
        let time = field.counter("Time");
        field.advance(HELD);
        assert_eq!(field.counter("Time"), time, "{keys}");
        assert!(!field.has("Row *"));
        field.key("Escape");
        field.expect(YARD_OPENED);
    }
    field.clear(YARD, &[]);
    field.dialog("won");
}

fn a_deal_that_ends_out_of_sight_starts_no_clock() {
    let field = Field::dealt("--size 60x60 --mines 700 --start no-guess --seed 1");
    field.key("Right Right Down Down");
    // The keys come together, so the switch is handled before any answer from the dealer.
    field.desktop.display.strike_together(&["space", "ctrl+3"]);
    field.find("Turn Over");
    field.wait_until_idle();
    field.advance(2 * HELD);
    field.key("ctrl+1");
    field.find("Resume");
    assert_eq!(field.counter("Time"), 0);
}
