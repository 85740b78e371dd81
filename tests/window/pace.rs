//! Pace, its drill, and the helps that skip the routine.

use crate::course::risks;
use crate::field::{Field, desktop_with};
use crate::harness::{Desktop, Test};

pub const TESTS: &[Test] = tests![
    a_replay_marks_its_slow_moves_and_leads_to_their_drill,
    too_few_moves_give_no_figure,
    numbers_fade_or_count_down_as_flags_are_put,
    a_click_on_a_number_flags_its_mines,
    the_obvious_moves_play_themselves_for_records_of_their_own,
];

/// A 1-1 that takes 4.2 s, one single move, and then a mine.
fn slow_game(last_column: u32) -> String {
    let x = 16 * last_column + 8;
    format!(
        "Width: 4\nHeight: 5\nMines: 9\nBoard:\n0000\n0000\n*00*\n0***\n****\nEvents:
0.000 lc (8 8)\n0.000 lr (8 8)\n4.200 lc (40 40)\n4.200 lr (40 40)
4.400 rc (56 40)\n4.400 rr (56 40)\n4.60{last_column} lc ({x} 72)\n4.60{last_column} lr ({x} 72)\n"
    )
}

fn a_replay_marks_its_slow_moves_and_leads_to_their_drill() {
    let desktop = desktop_with("mines-details = true");
    let files = [0, 1, 2].map(|it| desktop.write(&format!("{it}.rawvf"), slow_game(it)));
    let imported = desktop.facedown(&["import"]).args(&files).status();
    assert!(imported.unwrap().success());
    let field = Field(desktop.launch(&["open", &files[0]]));
    field.click("1-1 took 4.2 s");
    field.find("Pattern: 1-1. *");
    field.find("Pace: no pattern came often enough *");
    field.activate("Drill Your Slowest Pattern");
    field.find("1-1 costs you 4.0 s a game.");
    field.find("Time: 1");
    let (safe, _) = risks(&field).into_iter().find(|it| it.1 == 0.0).unwrap();
    field.open(safe);
    field.find("Theme: 1-1. That took * s. In your game it took 4.2 s.");
}

fn too_few_moves_give_no_figure() {
    let app = desktop_with("train-mode = pace").launch(&["train"]);
    app.find("Your games have too few moves of each pattern *");
    assert!(!app.has("* costs you *"));
}

/// The 1 in the middle has one covered neighbour.
const CORNER: &str = "
    . . . . . * .
    . . . . . * .
    . . * . * * .
    . . . * . * .";

fn corner(desktop: &std::rc::Rc<Desktop>) -> Field {
    let field = Field::on(desktop, CORNER);
    field.open((0, 0));
    field.shows((1, 1), "1");
    field
}

fn numbers_fade_or_count_down_as_flags_are_put() {
    for (style, finished, unfinished) in [
        ("fade", "1, finished", "2"),
        ("count-down", "1, needs 0 more", "2, needs 1 more"),
    ] {
        let field = corner(&desktop_with(&format!("mines-numbers = {style}")));
        let plain = field.pixels((1, 1));
        field.mark((2, 2));
        field.shows((1, 1), finished);
        assert!(field.find("Row 2, column 4: *").name.ends_with(unfinished));
        field.wait_until("the number to change", || {
            field.pixels((1, 1)).differs_clearly_from(&plain)
        });
    }
}

fn a_click_on_a_number_flags_its_mines() {
    let field = corner(&desktop_with("click-flags = true"));
    field.open((2, 1));
    field.open((1, 1));
    field.hear("1 cell flagged");
    field.expect("0 0 0 0 2 # # \n 0 1 1 2 4 # # \n 0 1 F # # # # \n 0 1 # # # # #");
}

fn the_obvious_moves_play_themselves_for_records_of_their_own() {
    let desktop = desktop_with("obvious-moves = true");
    let field = corner(&desktop);
    field.expect("0 0 0 0 2 F # \n 0 1 1 2 4 F # \n 0 1 F 3 F F # \n 0 1 2 F 4 F #");
    field.clear(CORNER, &[]);
    field.dismiss("You won");
    field.key("ctrl+t");
    field.find("*Automatic moves*");
}
