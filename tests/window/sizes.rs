//! Small screens, large boards, zoom and scrolling.

use crate::field::{Field, cell};
use crate::harness::{App, Button, Desktop, Rect, Test};
use crate::records::{SAMPLE, STORE};

pub const TESTS: &[Test] = tests![
    every_game_fits_a_small_screen,
    nothing_is_cut_off_in_a_narrow_window_in_any_language,
    every_other_window_can_be_as_narrow_in_any_language,
    any_board_fits_the_window_and_can_be_played,
    a_fixed_cell_size_holds_across_levels_and_in_full_screen,
    the_board_scales_with_the_window_and_keeps_square_cells,
    the_left_frame_keeps_its_width,
    every_tab_and_a_replay_fit_a_narrow_window_in_any_language,
    in_a_narrow_window_nothing_moves_when_text_comes_or_goes,
    in_a_large_window_the_text_grows,
    the_largest_board_scrolls_and_keeps_the_focus_in_view,
    the_wheel_scrolls_and_a_click_lands_on_the_cell_shown,
    keys_and_the_wheel_zoom,
    one_click_opens_all_of_the_largest_board,
];

const LANGUAGES: [&str; 6] = ["en", "de", "es", "fr", "zh_CN", "ar"];
const LARGEST: &str = "--size 255x255 --mines 9000 --start opening --seed 1";

/// Every named widget lies inside the window, and the window on the screen.
#[track_caller]
pub fn assert_fits(app: &App) {
    app.settle();
    let window = app.window_place();
    let screen = app.desktop.display.screen();
    for place in app
        .windows()
        .into_iter()
        .filter_map(|w| app.desktop.display.place(w))
    {
        let fits = place.width <= screen.width && place.height <= screen.height;
        assert!(fits, "a window is {place:?}");
    }
    if !app.has_dialog() {
        let (cells, others): (Vec<_>, Vec<_>) = app
            .widgets()
            .into_iter()
            .filter(|widget| !widget.name.is_empty())
            .partition(|widget| widget.is_named("Row *"));
        for widget in others.iter().chain(cells.first()).chain(cells.last()) {
            let place = app.place_now(widget).unwrap_or(window);
            assert!(window.contains(place), "{:?} is at {place:?}", widget.name);
        }
    }
}

fn every_game_fits_a_small_screen() {
    let desktop = Desktop::with_screen(1024, 600);
    for (command, last) in [
        ("mines --level expert", (29, 15)),
        ("pairs --size 8x8", (7, 7)),
        ("cards --rows 4 --columns 5", (4, 3)),
    ] {
        let app = desktop.launch(&command.split(' ').collect::<Vec<_>>());
        // The preview's advice must not go while it is being measured.
        let stopped = app.stop_clock();
        if app.has("Start Game") {
            app.key("F2");
        }
        app.find(&cell(last, "*"));
        assert_fits(&app);
        drop(stopped);
        for keys in ["F1", "ctrl+question", "ctrl+comma", "ctrl+t", "shift+F1"] {
            app.key(keys);
            app.dialog("");
            assert_fits(&app);
            app.key("Escape");
            app.no_dialog();
        }
        app.close();
    }
}

fn nothing_is_cut_off_in_a_narrow_window_in_any_language() {
    let desktop = Desktop::new();
    desktop.write("config/facedown/settings.conf", "cards-size = 5x4");
    for language in LANGUAGES {
        desktop.set_variable("LANGUAGE", language);
        let app = desktop.launch(&["mines", "--level", "beginner", "--player", "Maximiliane"]);
        for (keys, size, count) in [
            ("ctrl+1", (360, 640), 81),
            ("ctrl+2", (360, 640), 16),
            ("ctrl+3", (360, 640), 20),
            ("ctrl+1 ctrl+d", (360, 640), 256),
            ("alt+4", (800, 560), 480),
        ] {
            app.key(keys);
            app.resize(size.0, size.1);
            let window = app.window_place();
            assert_eq!(
                (window.width as u32, window.height as u32),
                size,
                "{language}"
            );
            let (cells, others): (Vec<_>, Vec<_>) = app
                .widgets()
                .into_iter()
                .filter(|widget| !widget.name.is_empty())
                .partition(|it| {
                    it.name
                        .split([':', '：'])
                        .next()
                        .is_some_and(has_two_numbers)
                });
            let cells: Vec<_> = cells
                .iter()
                .filter(|it| it.name.contains([':', '：']))
                .collect();
            assert_eq!(cells.len(), count, "{language} {keys}");
            let board = app.place(cells[0]).union(app.place(cells[count - 1]));
            assert!(
                window.contains(board) && app.place(cells[0]).width >= 20,
                "{language} {keys}"
            );
            for widget in others.iter().filter(|it| app.role(it).contains("button")) {
                let place = app.place_now(widget).unwrap_or(window);
                assert!(
                    window.contains(place),
                    "{language}: {:?} is at {place:?}",
                    widget.name
                );
            }
        }
        app.close();
    }
}

fn every_other_window_can_be_as_narrow_in_any_language() {
    let desktop = Desktop::new();
    let mut too_large = Vec::new();
    desktop.write(STORE, SAMPLE);
    for language in LANGUAGES {
        desktop.set_variable("LANGUAGE", language);
        let app = desktop.launch(&["mines"]);
        for keys in [
            "F1",
            "ctrl+question",
            "ctrl+comma",
            "ctrl+t",
            "ctrl+shift+u",
            "ctrl+shift+p",
            "alt+5",
            "ctrl+2 ctrl+i",
        ] {
            app.key(keys);
            app.dialog("");
            // The newest GTK's least size depends on the present shape, so it takes a drag.
            let mut place = app.resize(360, 600);
            if place.width > 360 {
                place = [480, 400, 360].map(|width| app.resize(width, 600))[2];
            }
            if place.width > 360 || place.height > 600 {
                too_large.push((language, keys, place.width, place.height));
            }
            app.key("Escape");
            app.no_dialog();
        }
        app.close();
    }
    assert_eq!(too_large, []);
}

/// As the name of a cell has, before its colon.
fn has_two_numbers(text: &str) -> bool {
    text.split(|sign: char| !sign.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count()
        == 2
}

fn any_board_fits_the_window_and_can_be_played() {
    let field = Field::dealt("--size 100x100 --mines 2000 --start opening --seed 1");
    field.key("ctrl+0");
    let first = in_view(&field, (0, 0));
    field.key("ctrl+End");
    let last = in_view(&field, (99, 99));
    assert_eq!(
        (last.x - first.x, last.y - first.y),
        (99 * first.width, 99 * first.width)
    );
    assert_eq!(field.cells().len(), 1);
    let (x, y) = first.centre();
    field.click_at(Button::Left, (x + 40 * first.width, y + 70 * first.width));
    field.focused(&cell((40, 70), "empty"));
    field.key("Home f");
    field.focused(&cell((0, 70), "flag"));
    field.key("alt+1");
    field.expect(&"#########\n".repeat(9));
}

fn a_fixed_cell_size_holds_across_levels_and_in_full_screen() {
    let field = Field::dealt("--level beginner");
    field.key("ctrl+comma");
    field.dialog("Preferences");
    field.click("Minesweeper");
    field.click("Fixed cell size, in pixels");
    field.fill("Cell size", "16");
    field.key("Tab Escape");
    field.no_dialog();
    for keys in ["alt+4", "alt+1", "F11"] {
        field.key(keys);
        assert_eq!(field.area((0, 0)).width, 16, "{keys}");
    }
    field.wait_until("full screen", || {
        field.window_place() == field.desktop.display.screen()
    });
}

fn the_board_scales_with_the_window_and_keeps_square_cells() {
    let field = Field::dealt("--level intermediate");
    let mut widths = Vec::new();
    for (width, height) in [(760, 560), (1300, 700), (1000, 850)] {
        field.resize(width, height);
        let last = field.area((15, 15));
        assert_eq!(last.width, last.height);
        assert_fits(&field);
        widths.push(last.width);
    }
    assert!(widths.is_sorted_by(|a, b| a < b), "{widths:?}");
    field.resize(300, 300);
    assert!(field.area((0, 0)).width >= 20);
}

fn the_left_frame_keeps_its_width() {
    let field = Field::dealt("--size 12x12 --mines 10 --start opening --seed 1");
    let before = field.area((0, 0));
    field.open((6, 6));
    field.wait_until("fewer digits", || field.counter("Cells left") < 100);
    field.key("h");
    field.find("Hint: *");
    assert_eq!(field.area((0, 0)).x, before.x);
}

fn every_tab_and_a_replay_fit_a_narrow_window_in_any_language() {
    let desktop = Desktop::new();
    let boards = ["Board", "Brett", "Tablero", "Plateau", "棋盘", "اللوحة"];
    for (language, board) in LANGUAGES.into_iter().zip(boards) {
        desktop.set_variable("LANGUAGE", language);
        let app = desktop.launch(&["mines", "--board", "3x1:0,0,u4"]);
        app.resize(360, 640);
        app.key("End Return");
        app.wait_until("the end dialog", || app.has_dialog());
        app.settle();
        let dialog = desktop.display.place(app.windows()[1]).unwrap();
        assert!(dialog.width <= 360, "{language}: {dialog:?}");
        for keys in [
            "ctrl+e",
            "ctrl+l",
            "ctrl+u",
            "ctrl+d",
            "ctrl+p",
            "ctrl+2 ctrl+d",
            "ctrl+p",
            "ctrl+3 ctrl+d",
            "ctrl+p",
        ] {
            app.key(keys);
            app.no_dialog();
            let window = app.window_place();
            assert_eq!(
                (window.width, window.height),
                (360, 640),
                "{language} {keys}"
            );
            // A replay's time line takes some of the board's share.
            let least = if keys == "ctrl+e" {
                640 / 2
            } else {
                640 * 3 / 5
            };
            let height = app.locate(board).height;
            assert!(height >= least, "{language} {keys}: {height}");
        }
        app.close();
    }
}

fn in_a_narrow_window_nothing_moves_when_text_comes_or_goes() {
    let field = Field::yard();
    field.resize(360, 640);
    let places = || {
        let controls = ["New Game", "Undo", "Board"].map(|name| field.locate(name));
        (controls, field.area((0, 0)))
    };
    let before = places();
    let board = field.locate("Board");
    assert!(board.height >= 640 * 3 / 5, "{board:?}");
    field.key("h");
    field.find("Hint: *");
    assert_eq!(places(), before);
    field.open((3, 2));
    field.dismiss("lost");
    field.click("Why?");
    field.find("*certainly*");
    assert_eq!(places(), before);
    field.key("alt+4");
    field.find("Cells left: 480");
    assert_eq!(field.locate("Board").y, board.y);
}

fn in_a_large_window_the_text_grows() {
    let app = Desktop::with_screen(1920, 1080).launch(&[]);
    let usual = app.locate("Cells left: *");
    app.key("F11");
    app.wait_until("larger text", || {
        app.locate("Cells left: *").height * 4 >= usual.height * 5
    });
    assert_fits(&app);
}

fn in_view(field: &Field, at: (i32, i32)) -> Rect {
    field.focused(&cell(at, "*"));
    let area = field.area(at);
    assert!(field.window_place().contains(area), "{at:?} is at {area:?}");
    area
}

fn the_largest_board_scrolls_and_keeps_the_focus_in_view() {
    let field = Field::dealt(LARGEST);
    assert!(field.cells().len() < 3000, "cells out of view have widgets");
    field.key("ctrl+End");
    let corner = in_view(&field, (254, 254));
    assert!(corner.width >= 20);
    field.click_at(Button::Left, corner.centre());
    field.shows((254, 254), "empty");
    field.key("Home");
    in_view(&field, (0, 254));
    field.key("f ctrl+Home");
    in_view(&field, (0, 0));
    (0..40).for_each(|_| field.key("Down"));
    in_view(&field, (0, 40));
    field.key("ctrl+End Home");
    field.shows((0, 254), "flag");
}

fn the_wheel_scrolls_and_a_click_lands_on_the_cell_shown() {
    let field = Field::dealt(LARGEST);
    let place = field.centre((8, 8));
    (0..10).for_each(|_| field.click_at(Button::WheelDown, place));
    field.gone(&cell((8, 8), "*"));
    let cells = field.cells();
    let (at, _) = cells[cells.len() / 2 + 5];
    field.mark(at);
    field.shows(at, "flag");
}

fn keys_and_the_wheel_zoom() {
    let field = Field::dealt("--level beginner");
    field.key("ctrl+Home");
    let width = || field.area((0, 0)).width;
    let fitted = width();
    field.key("ctrl+plus");
    field.wait_until("larger cells", || width() > fitted);
    field.key("ctrl+minus ctrl+minus");
    field.wait_until("smaller cells", || width() < fitted);
    for _ in 0..12 {
        field.key("ctrl+minus");
    }
    assert_eq!(width(), 4);
    field.key("ctrl+0");
    field.wait_until("the board to fit", || width() == fitted);

    let display = &field.desktop.display;
    let place = field.centre((0, 0));
    display.holding("ctrl", || field.click_at(Button::WheelUp, place));
    field.wait_until("the wheel to zoom in", || width() > fitted);
    field.key("ctrl+End");
    in_view(&field, (8, 8));
}

fn one_click_opens_all_of_the_largest_board() {
    let field = Field::dealt("--size 255x255 --mines 1 --start opening --seed 1");
    field.open((3, 3));
    field.dialog("won");
    field.find("Cells left: 1");
}
