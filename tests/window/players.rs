//! Several people at one computer.

use std::fs;

use crate::harness::{App, Desktop, Test};
use crate::records::exported;

pub const TESTS: &[Test] = tests![
    each_player_comes_back_to_their_own_game,
    the_remembered_player_and_a_seat_follow_a_rename,
    an_import_goes_on_for_its_player_when_another_is_launched,
];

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
    app.dialog("are deleted too");
    app.confirm_deletion();
    app.find("Cells left: 15");
    app.gone("Player: *");
    app.dialog(&format!("{NAME} has been deleted"));
    app.click("Undo");
    app.dialog("is back");
    app.click("OK");
    app.click("Player: Player 1");
    app.find(&format!("Change {NAME}"));
}

fn rename(app: &App, from: &str, to: &str) {
    app.click("Player: *");
    app.click(&format!("Change {from}"));
    app.fill("Name", to);
    app.click("OK");
    app.no_dialog();
}

fn the_remembered_player_and_a_seat_follow_a_rename() {
    let desktop = Desktop::new();
    let settings = "player = Ana\npairs-partners = [\"Cy\"]\nuntimed = true\n\
        pairs-options = 3x2/animals/3/normal/two\n";
    desktop.write("config/facedown/settings.conf", settings);
    for arguments in [&[][..], &["--player", "Ben"], &["--player", "Cy"]] {
        let app = desktop.launch(arguments);
        app.find("Player: *");
        app.close();
    }
    let app = desktop.launch(&["pairs", "--player", "Ben"]);
    rename(&app, "Ana", "Anna");
    rename(&app, "Cy", "Cyril");
    app.key("F2");
    app.find("Cyril*");

    let app = app.close().launch(&[]);
    app.click("Player: Anna");
    app.find("Add Player");
    assert_eq!(app.all("Change *").len(), 4);
}

/// The replay comes through a pipe, which holds the import up for as long as the test needs.
fn an_import_goes_on_for_its_player_when_another_is_launched() {
    let desktop = Desktop::new();
    let pipe = desktop.home().join("replay.rawvf");
    assert!(
        desktop
            .command("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let app = desktop.launch(&["--player", "Ana"]);
    app.find("Player: Ana");
    app.key("ctrl+shift+o");
    app.choose_path(&pipe);
    app.dialog("Import Replays");
    assert!(
        desktop
            .facedown(&["--player", "Ben"])
            .status()
            .unwrap()
            .success()
    );
    app.find("Player: Ben");
    app.find("Cancel");
    fs::write(pipe, crate::speed::REPLAY).unwrap();
    app.dialog("Games imported: 1.");
    assert_eq!(exported(&desktop)[0]["player"], "Ana");
}
