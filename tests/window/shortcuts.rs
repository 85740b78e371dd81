//! Other keyboard layouts, and the ways to the same menus and keys.

use std::collections::BTreeSet;

use crate::field::{Field, YARD_OPENED};
use crate::harness::{App, Test};

pub const TESTS: &[Test] = tests![
    shortcuts_work_on_other_keyboard_layouts,
    a_game_has_the_same_menus_however_it_was_reached,
    three_menus_hold_at_most_32_entries_and_none_twice,
    every_tab_stop_has_a_name,
];

/// X key codes, by what a US keyboard has there.
const CONTROL: u8 = 37;
const SHIFT: u8 = 50;
const ALT: u8 = 64;
const ONE: u8 = 10;
const F: u8 = 41;
const W: u8 = 25;
const Y: u8 = 29;
const Z: u8 = 52;

fn shortcuts_work_on_other_keyboard_layouts() {
    let field = Field::yard();
    let strike = |codes: &[u8]| {
        field.settle();
        field.desktop.display.hold_codes(codes, || ());
    };
    let choose = |layout: &[&str]| {
        let status = field.desktop.command("setxkbmap").args(layout).status();
        assert!(status.unwrap().success());
    };
    field.key("End");
    for (layout, z) in [
        (&["ru"][..], Z),
        (&["ara"], Z),
        (&["ru,us"], Z),
        (&["fr"], W),
        (&["cz"], Y),
    ] {
        choose(layout);
        strike(&[F]);
        field.shows((6, 0), "flag");
        for (keys, shown) in [
            (&[CONTROL, z][..], "covered"),
            (&[CONTROL, SHIFT, z], "flag"),
            (&[F], "covered"),
        ] {
            strike(keys);
            field.shows((6, 0), shown);
        }
    }
    for layout in ["cz", "fr"] {
        choose(&[layout]);
        strike(&[ALT, ONE + 3]);
        field.find("Cells left: 480");
        strike(&[CONTROL, ONE + 1]);
        field.find("Start Game");
        strike(&[CONTROL, ONE]);
        strike(&[ALT, ONE]);
        field.find("Cells left: 81");
    }
    strike(&[CONTROL, W]);
    field.expect(YARD_OPENED);
}

/// The names in each menu, from left to right.
fn menus(app: &App) -> Vec<Vec<String>> {
    let bar = app.find("Menus");
    let inside = || {
        app.widgets()
            .into_iter()
            .filter(|it| it.is_inside(&bar) && app.role(it).contains("menu item"))
    };
    let titles: Vec<_> = inside().collect();
    let read = titles.iter().map(|title| {
        app.click_at(crate::harness::Button::Left, app.place(title).centre());
        app.wait_until("the menu to open", || inside().count() > titles.len());
        app.settle();
        let names = inside().map(|entry| entry.name).collect();
        app.key("Escape");
        names
    });
    read.collect()
}

fn a_game_has_the_same_menus_however_it_was_reached() {
    let mines = App::start(&["mines"]);
    let pairs = App::start(&["pairs"]);
    let started = [menus(&mines), menus(&pairs)];
    assert_ne!(started[0], started[1]);
    mines.click("Animal Pairs");
    pairs.key("ctrl+3 ctrl+1");
    assert_eq!([menus(&pairs), menus(&mines)], started);
}

fn three_menus_hold_at_most_32_entries_and_none_twice() {
    let app = App::start(&[]);
    for game in ["ctrl+1", "ctrl+2", "ctrl+3"] {
        app.key(game);
        let menus = menus(&app);
        assert_eq!(menus.len(), 3);
        let mut entries = menus.concat();
        entries.retain(|name| !["Game", "View", "Help"].contains(&name.as_str()));
        let distinct: BTreeSet<_> = entries.iter().collect();
        assert_eq!(distinct.len(), entries.len(), "{entries:?}");
        assert!((10..=32).contains(&entries.len()), "{entries:?}");
    }
}

fn every_tab_stop_has_a_name() {
    let app = App::start(&[]);
    for game in ["ctrl+1", "ctrl+d", "ctrl+2", "ctrl+3"] {
        app.key(game);
        let mut before = None;
        for _ in 0..22 {
            app.key("Tab");
            let focus = app.wait_for("the focus", || app.focus());
            assert_ne!(focus.name, "", "a {} after {game}", app.role(&focus));
            assert_ne!(before.replace(focus.clone()), Some(focus), "Tab is stuck");
        }
    }
}
