//! What speed players use: the figures, the shortest way, the controls and the import.

use crate::harness::{App, Button, Desktop, Test};

pub const TESTS: &[Test] = tests![
    a_win_shows_the_fewest_clicks_and_their_replay,
    a_replay_runs_its_figures_on_the_players_clock,
    keys_can_aim_with_the_pointer_and_the_mouse_can_be_classic,
    an_imported_folder_sets_records_and_can_be_filtered,
];

/// One mine, in the middle.
const RING: &str = "3x3:u080";

/// The press comes half a second before the clock starts.
pub const REPLAY: &str = "Width: 3\nHeight: 1\nBoard:\n0*0\n\
    -0.5 lc (8 8)\n0 lr (8 8)\n0.9 lc (40 8)\n1 lr (40 8)\n";

fn cell(row: u8, column: u8) -> String {
    format!("Row {row}, column {column}: *")
}

fn a_win_shows_the_fewest_clicks_and_their_replay() {
    let app = App::start(&["mines", "--board", RING]);
    for place in (0..9).filter(|&place| place != 4) {
        app.click(&cell(place / 3 + 1, place % 3 + 1));
    }
    app.dialog("8 clicks");
    app.find("Fewest: 5");
    assert!(!app.has("Wasted clicks: *"));
    app.key("Escape");
    app.no_dialog();
    app.click("Details");
    app.find("Left clicks: 8");
    app.wait_until("the details to scroll into view", || {
        app.window_place()
            .contains(app.locate("Watch the Shortest Way"))
    });
    app.click("Watch the Shortest Way");
    app.find("The shortest way takes 5 clicks.");
    app.find("Chords: 2");
}

fn a_replay_runs_its_figures_on_the_players_clock() {
    let desktop = Desktop::new();
    desktop.write("game.rawvf", REPLAY.as_bytes());
    let file = desktop.home().join("game.rawvf");
    let app = desktop.launch(&["open", file.to_str().unwrap()]);
    app.find("1.00 / 1.00");
    app.find("3BV/s: 2.00");
    let is_orange = |&[red, green, blue]: &[u8; 3]| red > 200 && green < 170 && blue < 110;
    app.wait_until("the pointer's trail", || {
        app.picture("Row 1, column 3: 1")
            .pixels
            .iter()
            .any(is_orange)
    });
    app.key("comma");
    app.find("0.00 / 1.00");
    app.find("3BV: 1/2");
}

fn keys_can_aim_with_the_pointer_and_the_mouse_can_be_classic() {
    let app = App::start(&["mines", "--board", RING]);
    app.find(&cell(3, 3));
    crate::preferences::turn_to(&app, "Classic mouse*");
    app.click("Classic mouse*");
    app.click("Space and F act*");
    app.key("Escape");
    app.no_dialog();
    for (row, column, key, face) in [(2, 2, "f", "flag"), (3, 3, "space", "1")] {
        app.point_at(app.locate(&cell(row, column)).centre());
        app.key(key);
        app.find(&format!("Row {row}, column {column}: {face}"));
    }
    // A left click on the number would chord, and a long press would flag.
    app.click(&cell(3, 3));
    app.point_at(app.locate(&cell(1, 1)).centre());
    app.press(Button::Left);
    app.advance(std::time::Duration::from_millis(800));
    app.release(Button::Left);
    app.find("Row 1, column 1: 1");
    app.find("Cells left: 7");
}

fn an_imported_folder_sets_records_and_can_be_filtered() {
    let desktop = Desktop::new();
    desktop.set_variable("GSETTINGS_BACKEND", "memory");
    desktop.write("archive/won.rawvf", REPLAY.as_bytes());
    desktop.write(
        "archive/lost.rawvf",
        REPLAY.replace("(40", "(24").as_bytes(),
    );
    desktop.write("archive/bad.avf", b"broken");
    let app = desktop.launch(&["mines", "--board", "3x1:u4"]);
    app.find("Record: none");
    app.key("ctrl+shift+f");
    app.choose_path(desktop.home().join("archive"));
    app.dialog("Games imported: 2.");
    app.find("*bad.avf: Cannot read this as AVF*");
    app.key("Return");
    app.find("Record: 1.00");

    app.key("ctrl+t");
    for name in [
        "Best 3BV/s: 2.00",
        "Best efficiency: 100%",
        "Best without flags: 1.00 s",
    ] {
        app.find(name);
    }
    app.find("Average of the last 10: 1.00 s, 3BV/s: 2.00");
    app.click("History");
    app.find("*, Won, imported, no flags, Time: *");
    app.click("All games");
    app.key("Down Down Return");
    app.find("1 of 2");
    app.find("*, Lost, imported, Time: 1.00 s, 3BV: 1/2, *");
    app.gone("*, Won, *");
}
