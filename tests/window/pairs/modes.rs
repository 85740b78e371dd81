//! Other sets and sizes, company and the daily game.

use super::*;
use crate::harness::State;

pub fn the_options_deal_another_game_and_are_kept() {
    let app = App::start(&["pairs"]);
    app.click("Options");
    assert!(app.is(&app.find("4 × 4, 8 pairs"), State::Checked));
    app.focused("Animals");
    app.key("Right Right");
    for answer in [
        "8 × 8, 32 pairs",
        "Preview of 30 s",
        "Slow pace",
        "3 players",
    ] {
        app.click(answer);
    }
    app.click("Play");
    assert_eq!(Table::read(&app).pairs().len(), 32);
    let chosen = "Options, Vehicles, 8 × 8, 32 pairs, 3 players, Preview of 30 s, Slow pace";
    assert_eq!(app.find("Options").name, chosen);

    let app = app.close().launch(&[]);
    app.key("F2");
    assert_eq!(Table::read(&app).pairs().len(), 32);
    assert_eq!(app.find("Options").name, chosen);
}

pub fn sums_go_with_their_results() {
    let app = untimed_desktop("4x3/sums/3/normal/alone").launch(&["pairs"]);
    let mut table = start(&app);
    assert_eq!(table.pairs().len(), 0);
    for face in &mut table.faces {
        let terms = face
            .split(" plus ")
            .map(|term| term.parse::<u32>().unwrap());
        *face = terms.sum::<u32>().to_string();
    }
    table.click_all_pairs();
    app.dialog("6 moves");
}

pub fn two_players_take_turns() {
    let app = untimed_desktop("3x2/animals/3/normal/two").launch(&["pairs"]);
    let table = start(&app);
    let pairs = table.pairs();
    table.click(&pairs[0]);
    app.hear("Turn: Player 1");
    table.click(&[pairs[1][0], pairs[2][0]]);
    app.hear("No match. Turn: Player 2");
    app.find("Turn: Player 2");
    table.click(&[pairs[2][1]]);
    assert!(
        table
            .shows()
            .iter()
            .all(|it| it == "matched" || it == "face down")
    );
    table.click(&[pairs[1][1], pairs[1][0], pairs[2][0], pairs[2][1]]);
    assert!(
        app.dialog("Player 2 won")
            .text
            .contains("Player 1: 1, Player 2: 2")
    );
    assert_eq!([app.counter("Player 1"), app.counter("Player 2")], [1, 2]);
    let record = &table::recorded(&app)[0];
    assert_eq!(
        [&record["winner"], &record["score"]],
        ["Player 2", "Player 1: 1, Player 2: 2"]
    );
}

pub fn the_computer_takes_its_turn_in_plain_sight() {
    let desktop = desktop_with("pairs-options = 2x2/animals/3/normal/computer-perfect");
    let app = desktop.launch(&["pairs"]);
    let table = start(&app);
    table.click(&table.miss());
    app.hear("Turn: Computer");
    table.click_all_pairs();
    app.hear("The computer’s pick");
    assert!(
        app.dialog("The computer won")
            .text
            .contains("Player 1: 0, Computer: 2")
    );
    assert_eq!(table::recorded(&app)[0]["outcome"], "lost");
}

pub fn the_daily_game_is_the_same_for_everyone_and_counts_once() {
    fn daily<'a>(app: &'a App, sign: &str) -> Table<'a> {
        app.key("ctrl+d");
        app.find(sign);
        app.wait_until_idle();
        start(app)
    }
    let other = untimed_desktop("8x8/food/0/slow/four").launch(&["pairs"]);
    let app = untimed_desktop("4x4/animals/3/normal/alone").launch(&["pairs"]);
    let table = daily(&app, "Today");
    assert_eq!(daily(&other, "Today").faces, table.faces);
    table.click_all_pairs();
    app.dialog("8 moves");
    app.find("Today, Streak: 1 day");
    app.click("Copy Result");
    app.find("The result is copied*");
    let line = app.clipboard();
    assert!(
        line.starts_with("Facedown Animal Pairs") && line.contains("8 moves"),
        "{line}"
    );

    app.key("Escape");
    app.no_dialog();
    daily(&app, "Practice: *").click_all_pairs();
    app.dialog("sets no record");
    app.find("Practice: *, Streak: 1 day");
}

pub fn the_computer_gives_the_cursor_back() {
    let desktop = untimed_desktop("6x6/animals/3/normal/computer-forgetful");
    let app = desktop.launch(&["pairs", "--size", "6x6", "--seed", "1"]);
    let table = start(&app);
    for place in table.miss().into_iter().rev() {
        table.press(place, "space");
    }
    app.hear("The computer’s pick");
    app.find("Turn: Player 1");
    app.focused("Row 1, column 1: *");
}
