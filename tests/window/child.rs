//! A child who cannot read, alone or in company.

use crate::field::desktop_with;
use crate::harness::{App, Button, Colour, Test};
use crate::pairs::learn;
use crate::pairs::table::{Table, recorded};

pub const TESTS: &[Test] = tests![
    one_green_button_starts_resumes_and_plays_again,
    each_player_keeps_their_own_size_pace_and_set,
    the_first_turn_goes_round_and_everyone_has_the_game,
    no_tapping_deletes_anything,
];

const GREEN: Colour = [0x1b, 0x7f, 0x40];

#[track_caller]
fn tap_green(app: &App, button: &str) {
    // A button under the pointer is lighter.
    app.point_at((0, 0));
    app.rest();
    app.wait_until(&format!("{button} to be green"), || {
        let pixels = app.picture(button).pixels;
        pixels.iter().filter(|&&pixel| pixel == GREEN).count() > 200
    });
    app.click(button);
}

fn one_green_button_starts_resumes_and_plays_again() {
    let app = desktop_with("untimed = true").launch(&["pairs", "--size", "2x2"]);
    app.key("F1");
    app.find("The rules in pictures*");
    app.key("Escape");
    app.no_dialog();
    tap_green(&app, "Start Game");
    let table = learn(&app);
    app.key("p");
    tap_green(&app, "Resume");
    app.rest();
    table.click_all_pairs();
    app.dialog("You found all the pairs");
    tap_green(&app, "Play Again");
    app.find("Remember the tiles*");
}

fn each_player_keeps_their_own_size_pace_and_set() {
    const GROWN_UP: &str = "Options, Vehicles, 6 × 6*";
    const CHILD: &str = "Options, Food, 3 × 2*Untimed";
    let desktop = desktop_with("pairs-options = 6x6/vehicles/3/normal/alone");
    let app = desktop.launch(&["pairs", "--player", "Kim", "--size", "3x2"]);
    app.key("ctrl+i");
    app.click("Food");
    app.choose("Normal pace");
    app.key("Right Right Right");
    app.click("Play");
    app.find(CHILD);

    let app = app.close().launch(&["pairs"]);
    assert!(!app.find(GROWN_UP).name.contains("Untimed"));
    app.click("Player: Player 1");
    app.click("Kim");
    app.find(CHILD);
    app.key("F2");
    assert_eq!(Table::read(&app).faces.len(), 6);
    app.click("Player: Kim");
    app.click("Player 1");
    app.find(GROWN_UP);
}

fn the_first_turn_goes_round_and_everyone_has_the_game() {
    let desktop = desktop_with("untimed = true\npairs-options = 2x2/animals/3/normal/two");
    let app = desktop.launch(&["pairs", "--player", "Ben"]);
    app.find("Player: Ben");
    let app = app.close().launch(&["pairs", "--player", "Ana"]);
    app.click("Start Game");
    for first in ["Ana", "Ben"] {
        let table = learn(&app);
        app.find(&format!("Turn: {first}"));
        table.click_all_pairs();
        app.dialog(&format!("{first} won!"));
        app.click("Play Again");
    }
    app.find("Turn: Ana");
    let games = recorded(&app);
    let games = games
        .iter()
        .map(|it| format!("{} {}", it["player"], it["outcome"]).replace('"', ""));
    let games: Vec<String> = games.collect();
    assert_eq!(games, ["Ana won", "Ben lost", "Ana lost", "Ben won"]);
}

fn no_tapping_deletes_anything() {
    let app = App::start(&["--player", "Kim"]);
    app.click("Player: Kim");
    app.click("Change Kim");
    app.click("Delete");
    app.dialog("Delete Kim?");
    let delete = app.place(&app.find("Delete")).centre();
    for _ in 0..3 {
        app.double_click(Button::Left, delete);
        app.rest();
    }
    app.key("Return space Return");
    app.wait_until_idle();
    app.find("Delete Kim?");
    app.find("Player: Kim");
    app.confirm_deletion();
    app.dialog("Kim has been deleted");
}
