//! Fingers, through the stand-in `harness/touch.c`, and panning with the middle button.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use crate::course::risks;
use crate::field::{Field, YARD, cell, desktop_with, id};
use crate::harness::{App, Button, Colour, Desktop, Point, Test, build_library};
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![
    minesweeper_is_won_twice_running,
    animal_pairs_is_won_twice_running,
    card_table_is_sized_and_won_twice_running,
    taps_count_after_a_dialog_has_taken_a_release,
    a_quick_tap_after_the_button_that_began_the_game_counts,
    a_drag_pans_a_memory_board_and_turns_nothing,
    a_drag_pans_minesweeper_and_a_pinch_zooms,
    the_long_press_takes_the_chosen_time,
    a_ring_closes_around_the_finger_until_the_long_press_flags,
    the_middle_button_pans_a_large_board_and_then_does_not_chord,
];

const FINGER: Button = Button::Left;
const SECOND_FINGER: Button = Button::Right;

fn on_touch_screen(desktop: &Rc<Desktop>, arguments: &[&str]) -> App {
    static STAND_IN: LazyLock<PathBuf> = LazyLock::new(|| build_library("touch"));
    let mut command = desktop.facedown(arguments);
    let clock = command.get_envs().find(|(name, _)| *name == "LD_PRELOAD");
    let mut libraries = clock
        .and_then(|(_, value)| value)
        .unwrap_or_default()
        .to_owned();
    libraries.push(":");
    libraries.push(&*STAND_IN);
    command.env("LD_PRELOAD", libraries);
    App::run(desktop, command)
}

fn drag(app: &App, button: Button, from: Point, right: i32) {
    app.point_at(from);
    app.press(button);
    for step in 1..=4 {
        app.point_at((from.0 + right * step / 4, from.1));
        app.settle();
    }
    app.release(button);
    app.settle();
}

/// The finger stays down for 120 ms, in which a dialog can open.
fn tap(app: &App, pattern: &str) {
    app.point_at(app.locate(pattern).centre());
    app.press(FINGER);
    app.advance(Duration::from_millis(120));
    app.settle();
    app.release(FINGER);
}

/// Of a table with two columns.
fn tap_all_pairs(app: &App, table: &Table) {
    for place in table.pairs().as_flattened() {
        tap(app, &cell((*place as i32 % 2, *place as i32 / 2), "*"));
    }
}

fn play_again(app: &App, ending: &str) {
    app.dialog(ending);
    tap(app, "Play Again");
    app.no_dialog();
    app.rest();
}

fn minesweeper_is_won_twice_running() {
    let arguments = ["mines", "--size", "5x5", "--mines", "3"];
    // On a busy machine a tap could last as long as the usual long press.
    let desktop = desktop_with("long-press-ms = 600000");
    desktop.seed_deals(1);
    let field = Field(on_touch_screen(&desktop, &arguments));
    for _ in 0..2 {
        let mut left = 25;
        field.find("Cells left: 25");
        let mut safe = (2, 2);
        loop {
            tap(&field, &cell(safe, "covered"));
            field.wait_until("the cell to open", || field.counter("Cells left") < left);
            left = field.counter("Cells left");
            if left <= 3 {
                break;
            }
            let found = risks(&field).into_iter().find(|it| it.1 == 0.0);
            safe = found.expect("the board needs no guess").0;
        }
        play_again(&field, "You won!");
    }
}

fn animal_pairs_is_won_twice_running() {
    let app = on_touch_screen(&desktop_with("untimed = true"), &["pairs", "--size", "2x2"]);
    tap(&app, "Start Game");
    for _ in 0..2 {
        let table = Table::read(&app);
        app.rest();
        tap(&app, &cell((0, 0), "*"));
        table.wait_until_all_are("face down");
        app.rest();
        tap_all_pairs(&app, &table);
        play_again(&app, "You found all the pairs");
    }
}

fn card_table_is_sized_and_won_twice_running() {
    let app = on_touch_screen(&Desktop::new(), &["cards", "--rows", "1", "--columns", "2"]);
    let entries = app.all("Rows");
    let rows = app.place(entries.last().expect("the entry for the rows"));
    let plus = (rows.x + rows.width - 12, rows.centre().1);
    app.click_at(FINGER, plus);
    tap(&app, "New Game");
    app.find("Row 2, column 2: *");
    for _ in 0..2 {
        let table = Table::read(&app);
        app.rest();
        tap(&app, "Turn Over");
        table.wait_until_all_are("face down");
        app.rest();
        tap_all_pairs(&app, &table);
        play_again(&app, "The game is over");
    }
}

fn taps_count_after_a_dialog_has_taken_a_release() {
    let app = on_touch_screen(&Desktop::new(), &["cards", "--rows", "1", "--columns", "2"]);
    let table = Table::read(&app);
    app.click("Turn Over");
    table.wait_until_all_are("face down");
    table.click(&[0]);
    app.point_at(app.locate("Row 1, column 2: *").centre());
    app.press(FINGER);
    app.dialog("The game is over");
    app.key("F1");
    app.release(FINGER);
    app.key("Escape F2");
    app.find("Moves: 0");
    app.no_dialog();
    app.rest();
    app.click("Row 1, column 1: *");
    app.find("Row 1, column 1: face down");
}

fn a_quick_tap_after_the_button_that_began_the_game_counts() {
    let app = on_touch_screen(&Desktop::new(), &["cards", "--rows", "1", "--columns", "2"]);
    let table = Table::read(&app);
    let _stopped = app.stop_clock();
    app.click("Turn Over");
    table.wait_until_all_are("face down");
    table.click(&[0, 1]);
    app.advance_until("the end", || app.has("Play Again"));
    app.dialog("The game is over");
    let card = app.place_now(&app.find("Row 1, column 1: *"));
    app.click("Play Again");
    app.no_dialog();
    app.advance(Duration::from_millis(250));
    let card = card.unwrap_or_else(|| app.locate("Row 1, column 1: *"));
    app.click_at(FINGER, card.centre());
    app.find("Row 1, column 1: face down");
}

fn a_drag_pans_a_memory_board_and_turns_nothing() {
    let desktop = desktop_with("cards-cell-size = 300");
    let app = on_touch_screen(&desktop, &["cards", "--rows", "1", "--columns", "4"]);
    let before = app.locate("Row 1, column 2: *");
    drag(&app, FINGER, before.centre(), -120);
    assert_eq!(app.locate("Row 1, column 2: *").x, before.x - 120);
    assert!(!app.has("Row *: face down"));
    app.click("Row 1, column 2: *");
    app.find("Row 1, column 2: face down");
}

fn a_drag_pans_minesweeper_and_a_pinch_zooms() {
    let desktop = desktop_with("mines-cell-size = 160\nlong-press-flags = false");
    let field = Field(on_touch_screen(&desktop, &["mines", "--board", &id(YARD)]));
    let before = field.area((2, 1));
    drag(&field, FINGER, before.centre(), -100);
    assert_eq!(field.area((2, 1)).x, before.x - 100);

    let (x, y) = field.centre((1, 1));
    field.point_at((x, y));
    field.press(FINGER);
    // The stand-in moves the first finger until the second is down.
    field.desktop.display.press(SECOND_FINGER);
    for span in [40, 60, 90] {
        field.point_at((x + span, y));
        field.settle();
    }
    field.release(SECOND_FINGER);
    field.release(FINGER);
    assert!(field.area((1, 1)).width > before.width);
    field.find("Cells left: 35");
    field.open((1, 1));
    field.gone("Cells left: 35");
}

fn the_long_press_takes_the_chosen_time() {
    let desktop = desktop_with("long-press-ms = 200");
    let field = Field(on_touch_screen(&desktop, &["mines", "--board", &id(YARD)]));
    field.point((3, 2));
    field.press(FINGER);
    field.advance(Duration::from_millis(200));
    assert!(field.has(&cell((3, 2), "flag")));
    field.release(FINGER);
    field.shows((3, 2), "flag");
}

fn a_ring_closes_around_the_finger_until_the_long_press_flags() {
    const ACCENT: Colour = [0x27, 0x67, 0xcf];
    // So long that only the test moves it on noticeably.
    let desktop = desktop_with("long-press-ms = 1000000");
    let field = Field(on_touch_screen(&desktop, &["mines", "--board", &id(YARD)]));
    let [left, right] = [(2, 2), (4, 2)].map(|at| field.area(at));
    let has_ring = |area| desktop.display.capture(area).pixels.contains(&ACCENT);
    let wait_for_ring = |sides| {
        field.wait_until(&format!("the ring to be {sides:?}"), || {
            [has_ring(left), has_ring(right)] == sides
        });
    };
    let hold = |seconds| {
        field.advance(Duration::from_secs(seconds));
        field.settle();
    };
    field.point((3, 2));
    field.press(FINGER);
    hold(1);
    wait_for_ring([false, false]);
    hold(450);
    wait_for_ring([false, true]);
    hold(450);
    wait_for_ring([true, true]);
    hold(100);
    field.shows((3, 2), "flag");
    wait_for_ring([false, false]);
    field.release(FINGER);

    field.point((3, 3));
    field.press(FINGER);
    hold(1);
    hold(900);
    field.wait_until("a second ring", || has_ring(field.area((4, 3))));
    field.release(FINGER);
    field.shows((3, 3), "2");
    field.wait_until("it to go", || !has_ring(field.area((3, 2))));
}

fn the_middle_button_pans_a_large_board_and_then_does_not_chord() {
    let layout = ". . . . . . . .\n. . * . . . . .\n. . . . . . . .";
    let field = Field::on(&desktop_with("mines-cell-size = 160"), layout);
    field.open((1, 1));
    field.mark((2, 1));
    field.find("Cells left: 23");
    let before = field.area((1, 1));
    drag(&field, Button::Middle, before.centre(), -60);
    assert_eq!(field.area((1, 1)).x, before.x - 60);
    field.find("Cells left: 23");
    field.click_at(Button::Middle, field.centre((1, 1)));
    field.gone("Cells left: 23");
}
