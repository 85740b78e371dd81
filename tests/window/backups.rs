//! Snapshots, backups and other ways in which nothing is lost.

use std::fs;
use std::process::Stdio;

use crate::harness::{App, Desktop, Test, wait_for};
use crate::records::{SAMPLE, STORE, exported};
use crate::saves::STRIP;

pub const TESTS: &[Test] = tests![
    restore_lists_the_snapshots_and_brings_deleted_records_back,
    a_restore_on_a_new_machine_opens_for_the_player_with_their_settings,
    a_signal_with_something_unsaved_says_so_and_fails,
    the_older_of_two_saves_is_offered_at_the_pause,
];

fn restore_lists_the_snapshots_and_brings_deleted_records_back() {
    let desktop = Desktop::new();
    desktop.write(STORE, SAMPLE);
    let app = desktop.launch(&[]);
    app.key("ctrl+t");
    app.dialog("Best time");
    app.key("ctrl+shift+Delete");
    assert!(app.dialog("Delete all records?").text.contains("Player 1"));
    app.confirm_deletion();
    app.dialog("were deleted");
    app.click("OK");
    app.find("No games yet");
    app.key("Escape");
    app.no_dialog();

    let app = app.close().launch(&[]);
    app.key("ctrl+t");
    app.dialog("No games yet");
    app.click("Restore…");
    app.dialog("keeps a snapshot");
    app.click("Bring Back, *:*, The records of Player 1 were deleted");
    app.dialog("is back");
    app.click("OK");
    app.gone("No games yet");
    assert_eq!(exported(&desktop).len(), 17);

    app.click("Restore…");
    app.dialog("keeps a snapshot");
    assert_eq!(app.all("Roll Back, *:*, Finished games: 17").len(), 2);
    app.click("Roll Back, *");
    app.dialog("Roll back to");
    app.key("shift+Tab space");
    app.dialog("restored: 17");
    app.key("Escape");
    app.no_dialog();
    app.find("Resume");
}

fn a_restore_on_a_new_machine_opens_for_the_player_with_their_settings() {
    let old = Desktop::new();
    old.write(STORE, include_bytes!("../samples/v7/facedown.sqlite"));
    let settings = "player = Ana\nhide-clock = true\n";
    old.write("config/facedown/settings.conf", settings);
    let backup = old.home().join("backup");
    let backup = backup.to_str().unwrap();
    assert!(
        old.facedown(&["backup", backup])
            .output()
            .unwrap()
            .status
            .success()
    );

    let app = App::start(&[]);
    app.find("Time: 0");
    app.key("ctrl+shift+r");
    app.choose_path(backup);
    app.dialog("restored");
    app.key("Escape");
    let check = |app: &App| {
        app.find("Player: Ana");
        app.find("Resume");
        assert!(!app.has("Time: *"));
    };
    check(&app);
    check(&app.close().launch(&[]));
}

fn a_signal_with_something_unsaved_says_so_and_fails() {
    let desktop = Desktop::new();
    desktop.write("data/facedown", "a file in the folder's place");
    let mut game = desktop.facedown(&["cards"]);
    let game = game.stderr(Stdio::piped()).spawn().unwrap();
    let settings = desktop.home().join("config/facedown/settings.conf");
    wait_for("the window", || fs::metadata(&settings).ok());
    let mut kill = desktop.command("kill");
    assert!(kill.arg(game.id().to_string()).status().unwrap().success());
    let ended = game.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&ended.stderr);
    assert!(said.contains("Your games are not being saved"), "{said}");
    assert_eq!(ended.status.code(), Some(1));
}

fn the_older_of_two_saves_is_offered_at_the_pause() {
    let desktops = [Desktop::new(), Desktop::new()];
    desktops[1].set_variable("XDG_DATA_HOME", desktops[0].home().join("data"));
    let apps = [0, 1].map(|number| {
        let app = desktops[number].launch(&STRIP);
        for column in 1..=number + 1 {
            app.click(&format!("Row 2, column {column}: *"));
        }
        app.key("p");
        app.find("Resume");
        app.wait_until_idle();
        assert!(!app.has("Other Saved Game"));
        app
    });
    drop(apps.map(App::close));

    let app = desktops[0].launch(&[]);
    for cells_left in [14, 15, 14] {
        app.find(&format!("Cells left: {cells_left}"));
        app.click("Other Saved Game");
    }
    app.find("Cells left: 15");
    assert_eq!(exported(&app.close()).len(), 0);
}
