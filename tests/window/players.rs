//! Several people at one computer.

use crate::harness::{App, Test};

pub const TESTS: &[Test] = tests![each_player_comes_back_to_their_own_game];

const NAME: &str = "<b>_Ana</b>";

fn add_player(app: &App) {
    app.key("ctrl+shift+p");
    app.click("Add Player");
    app.focused("Name");
    app.key("Return");
    app.dialog("Choose another name");
    app.key("Escape");
    app.fill("Name", NAME);
    app.click("Red");
    app.click("Fox");
    app.click("OK");
}

fn each_player_comes_back_to_their_own_game() {
    let app = App::start(&["mines", "--board", "8x2:uff00"]);
    app.click("Row 2, column 1: *");
    app.find("Cells left: 15");
    assert!(!app.has("Player: *"));

    add_player(&app);
    app.find("Cells left: 81");
    app.click(&format!("Player: {NAME}"));
    app.click("Player 1");
    app.find("Resume");
    app.find("Cells left: 15");

    let mut second = app.desktop.facedown(&["--player", NAME]);
    assert!(second.status().unwrap().success());
    app.find("Cells left: 81");
    app.click(&format!("Player: {NAME}"));
    app.focused(NAME);
    app.key("space");
    app.gone("Add Player");

    let app = app.close().launch(&[]);
    app.click(&format!("Player: {NAME}"));
    app.click(&format!("Change {NAME}"));
    app.click("Delete");
    app.dialog("gone for good");
    app.key("shift+Tab space");
    app.find("Cells left: 15");
    app.gone("Player: *");
}
