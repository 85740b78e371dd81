//! Themes, scale factors, languages and Wayland.

use std::rc::Rc;

use crate::field::{Field, YARD, cell, cells_marked, desktop_with, id};
use crate::harness::{App, Button, Colour, Desktop, Portal, Process, Test, wait_for};

pub const TESTS: &[Test] = tests![
    the_system_s_dark_setting_is_followed,
    a_preference_overrides_the_system_s_colours,
    the_numbers_are_legible_and_distinct_in_every_theme,
    an_unticked_box_can_be_seen_in_high_contrast,
    the_classic_look_is_grey_and_bevelled,
    text_grows_with_the_font,
    the_game_is_sharp_and_plays_at_scale_factor_two,
    arabic_mirrors_the_frames_and_not_the_board,
    every_language_names_the_cells,
    a_game_is_won_under_wayland,
];

/// The middle row shows 1 to 8 in every third column.
const ALL_NUMBERS: &str = "
    * . . * * . * * * * * * * * * * * * * * * * * *
    . . . . . . . . . * . . * . * * . * * . * * . *
    . . . . . . . . . . . . . . . * . . * * . * * *";

/// As WCAG defines it.
fn luminance(colour: Colour) -> f64 {
    let linear = colour.map(|part| match f64::from(part) / 255.0 {
        part if part <= 0.04045 => part / 12.92,
        part => ((part + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

fn contrast(a: Colour, b: Colour) -> f64 {
    let a = luminance(a) + 0.05;
    let b = luminance(b) + 0.05;
    a.max(b) / a.min(b)
}

#[track_caller]
fn expect_dark(app: &App, dark: bool) {
    app.wait_until(if dark { "dark" } else { "light" }, || {
        let parts = ["Cells left: *", "Row 1, column 1: empty"];
        parts
            .iter()
            .all(|name| (luminance(app.picture(name).background()) < 0.2) == dark)
    });
}

fn the_system_s_dark_setting_is_followed() {
    let desktop = Desktop::new();
    let portal = Portal::start(&desktop, true);
    let field = Field::yard_on(&desktop);
    expect_dark(&field, true);
    for dark in [false, true] {
        portal.set_dark(dark);
        expect_dark(&field, dark);
    }
}

fn a_preference_overrides_the_system_s_colours() {
    for (scheme, dark) in [("light", false), ("dark", true)] {
        let desktop = desktop_with(&format!("colour-scheme = {scheme}"));
        let _portal = Portal::start(&desktop, !dark);
        expect_dark(&Field::yard_on(&desktop), dark);
    }
}

fn themed(theme: &str) -> Rc<Desktop> {
    let desktop = Desktop::maximising(1400, 600);
    desktop.set_variable("GTK_THEME", theme);
    desktop
}

fn the_numbers_are_legible_and_distinct_in_every_theme() {
    for theme in ["Adwaita", "Adwaita:dark", "HighContrast", "Default:hc-dark"] {
        let field = Field::on(&themed(theme), ALL_NUMBERS);
        let cells = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| (3 * index + 1, 1));
        cells.iter().for_each(|&at| field.open(at));
        let mut inks = Vec::new();
        for (number, at) in (1..).zip(cells) {
            field.shows(at, &number.to_string());
            let colours = field.pixels(at).middle().colours();
            let paper = colours[0].0;
            let ink = colours[1].0;
            let contrast = contrast(paper, ink);
            assert!(contrast >= 4.5, "{number} in {theme}: {contrast:.2}");
            assert!(!inks.contains(&ink), "{number} in {theme} shares {ink:?}");
            inks.push(ink);
        }
    }
}

fn an_unticked_box_can_be_seen_in_high_contrast() {
    for theme in ["HighContrast", "Default:hc-dark"] {
        let app = themed(theme).launch(&[]);
        crate::preferences::turn_to(&app, "Lock the window size");
        let row = app.locate("Lock the window size");
        let tick_box = crate::harness::Rect {
            x: row.x - 3,
            width: 16,
            ..row
        };
        let colours = app.desktop.display.capture(tick_box).colours();
        let edge = colours
            .iter()
            .filter(|(ink, _)| contrast(*ink, colours[0].0) >= 4.5);
        assert!(
            edge.map(|(_, pixels)| pixels).sum::<usize>() >= 20,
            "{theme}"
        );
    }
}

fn the_classic_look_is_grey_and_bevelled() {
    let field = Field::yard();
    crate::preferences::toggle(&field, "Classic look");
    let colours = field.pixels((6, 4)).colours();
    let commonest: Vec<_> = colours.iter().take(3).map(|(colour, _)| *colour).collect();
    assert_eq!(commonest[0], [0xc0; 3]);
    assert!(
        commonest.contains(&[0xff; 3]) && commonest.contains(&[0x7b; 3]),
        "{commonest:?}"
    );
    assert_eq!(field.pixels((2, 0)).middle().colours()[1].0, [0, 0, 0xff]);
}

fn text_grows_with_the_font() {
    let heights = ["Sans 11", "Sans 22"].map(|font| {
        let desktop = Desktop::new();
        desktop.write(
            "config/gtk-4.0/settings.ini",
            format!("[Settings]\ngtk-font-name={font}\n"),
        );
        let app = desktop.launch(&["mines"]);
        let height = |name| {
            let is_label = |it: &_| app.role(it) == "label";
            let label = app.wait_for(name, || app.all(name).into_iter().find(is_label));
            app.place(&label).height
        };
        let mut heights = Vec::from(["Beginner", "Cells left: *", "No guessing"].map(height));
        app.key("ctrl+2");
        heights.push(height("Animals"));
        app.key("ctrl+i");
        heights.extend(["Untimed", "4×4"].map(height));
        heights
    });
    let grown = |(small, large): (&i32, &i32)| 2 * large >= 3 * small;
    assert!(heights[0].iter().zip(&heights[1]).all(grown), "{heights:?}");
}

fn the_game_is_sharp_and_plays_at_scale_factor_two() {
    let desktop = Desktop::with_screen(2200, 1500);
    desktop.set_variable("GDK_SCALE", "2");
    let field = Field::yard_on(&desktop);
    field.mark((3, 2));
    field.shows((3, 2), "flag");
    // An edge that was drawn at half the size and then enlarged is at least two pixels wide.
    let digit = field.pixels((2, 2)).middle();
    let colours = digit.colours();
    let plain = |pixel: &Colour| *pixel == colours[0].0 || *pixel == colours[1].0;
    let row = digit
        .pixels
        .chunks(digit.width as usize)
        .nth(digit.height as usize / 2);
    let edges = row.unwrap().iter().filter(|pixel| !plain(pixel)).count();
    assert!(edges <= 2, "the stem of the 1 has {edges} blurred pixels");
    field.clear(YARD, &[]);
    field.dialog("won");
}

fn speaking(language: &str) -> App {
    let desktop = Desktop::with_screen(1024, 600);
    desktop.set_variable("LANGUAGE", language);
    desktop.launch(&["mines", "--board", &id(YARD)])
}

fn arabic_mirrors_the_frames_and_not_the_board() {
    let app = speaking("ar");
    let first = app.locate("* 1* 1: *");
    let second = app.locate("* 1* 2: *");
    assert!(first.x < second.x, "the board is mirrored");
    assert!(
        app.locate("*: 35").x > second.x,
        "the counters are on the left"
    );
    app.click_at(Button::Left, first.centre());
    app.find("*: 23");
    app.key("Right");
    app.focused("* 1* 2: *");
}

fn every_language_names_the_cells() {
    for language in ["ar", "de", "es", "fr", "zh_CN"] {
        let app = speaking(language);
        app.find("*35");
        for english in [
            "Row *",
            "*covered",
            "Cells left*",
            "New Game",
            "Hint",
            "Game",
        ] {
            assert!(!app.has(english), "{language} has {english:?}");
        }
        crate::sizes::assert_fits(&app);
    }
}

fn a_game_is_won_under_wayland() {
    let desktop = Desktop::new();
    let mut weston = desktop.command("weston");
    weston.args(["--backend=headless-backend.so", "--shell=desktop-shell.so"]);
    weston.args(["--socket=wayland", "--no-config", "--log=weston.log"]);
    let _weston = Process::start(&mut weston);
    let socket = desktop.home().join("run/wayland");
    wait_for("weston", || socket.exists().then_some(()));

    let mut game = desktop.facedown(&["mines", "--board", &id(YARD)]);
    game.env_remove("DISPLAY").env("WAYLAND_DISPLAY", socket);
    let app = App::spawn(&desktop, game);
    for at in cells_marked(YARD, '.') {
        if app.find(&cell(at, "*")).is_named("*: covered") {
            app.activate(&cell(at, "*"));
            app.gone(&cell(at, "covered"));
        }
    }
    app.find("Play Again");
    app.activate("See the Board");
    app.gone("See the Board");
    app.find(&cell((0, 0), "empty"));
}
