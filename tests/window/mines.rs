//! Minesweeper from the first click to the end dialog.

use crate::field::{Field, YARD, YARD_OPENED, cell, cells_marked};
use crate::harness::{App, Button, Test};

pub const TESTS: &[Test] = tests![
    smoke,
    a_first_run_is_beginner,
    the_counters_follow_the_board,
    a_mine_loses_and_escape_leaves_the_board_to_look_at,
    enter_plays_again_and_f2_works_over_the_end_dialog,
    a_loss_by_chord_shows_the_mine_and_the_wrong_flag_apart,
    a_mine_loses_with_one_safe_cell_left,
    an_opening_leaves_a_wrong_flag_alone,
    a_board_won_by_its_first_click_has_no_absurd_figures,
    a_nearly_full_board_starts,
    a_game_id_opens_its_first_cell,
    a_loaded_board_may_be_one_cell,
    undo_takes_back_even_the_losing_click,
    the_same_board_can_be_tried_again,
    a_seed_gives_the_same_board,
    the_levels_have_their_sizes_and_mines,
];

fn smoke() {
    let layout = ". . . *\n. . . .\n. . * .";
    let field = Field::of(layout);
    field.clear(layout, &[]);
    field.dialog("won");
    field.expect(
        "0 0 1 F
         0 1 2 2
         0 1 F 1",
    );
    field.find("Cells left: 2");
    field.find("Mines left: 0");
}

fn a_first_run_is_beginner() {
    let field = Field(App::start(&[]));
    field.expect(&"#########\n".repeat(9));
    for name in [
        "Cells left: 81",
        "Mines left: 10",
        "Time: 0",
        "Record: none",
    ] {
        field.find(name);
    }
    for name in ["New Game", "Hint", "Pause"] {
        assert!(field.role(&field.find(name)).contains("button"), "{name}");
    }
    assert!(!field.has_dialog());
    field.open((4, 4));
    field.shows((4, 4), "empty");
}

fn the_counters_follow_the_board() {
    let field = Field::yard();
    field.find("Cells left: 23");
    let covered = field.pixels((6, 0)).middle().background();
    for x in 1..7 {
        field.mark((x, 4));
    }
    field.find("Mines left: *1");
    assert_eq!(field.counter("Mines left"), -1);
    assert_eq!(field.counter("Cells left"), 23);
    assert_ne!(field.pixels((6, 4)).middle().background(), covered);
    field.open((1, 4));
    field.mark((2, 2));
    field.shows((1, 4), "flag");
    field.shows((2, 2), "1");
    field.mark((1, 4));
    field.find("Mines left: 0");
}

fn a_mine_loses_and_escape_leaves_the_board_to_look_at() {
    let lost = "0 0 1 * # # #
                0 0 2 # # # #
                0 0 1 X # * #
                1 1 2 # # # #
                F # # * # # #";
    let field = Field::yard();
    field.mark((0, 4));
    field.open((3, 2));
    let dialog = field.dialog("lost");
    assert!(dialog.text.contains("Play Again") && !dialog.text.contains("Quit"));
    field.dismiss("lost");
    field.expect(lost);
    field.open((6, 0));
    field.mark((6, 1));
    field.expect(lost);
    assert!(!field.has_dialog());
}

fn enter_plays_again_and_f2_works_over_the_end_dialog() {
    for key in ["Return", "F2"] {
        let field = Field::yard();
        field.open((3, 2));
        field.dialog("lost");
        field.key(key);
        field.no_dialog();
        field.find("Time: 0");
        assert!(field.cells().iter().all(|&(_, sign)| sign == '#'), "{key}");
        field.focused("Row *");
    }
}

fn a_loss_by_chord_shows_the_mine_and_the_wrong_flag_apart() {
    let field = Field::yard();
    field.mark((0, 4));
    field.mark((3, 1));
    field.click_with(Button::Middle, &cell((2, 2), "1"));
    field.dismiss("lost");
    field.expect(
        "0 0 1 * # # #
         0 0 2 W # # #
         0 0 1 X # * #
         1 1 2 2 # # #
         F # # * # # #",
    );
    field.wait_until("flag, wrong flag, mine and explosion to differ", || {
        let looks = [(0, 4), (3, 1), (3, 0), (3, 2)].map(|at| field.pixels(at));
        (0..4).all(|a| (0..a).all(|b| looks[a].differs_clearly_from(&looks[b])))
    });
}

fn a_mine_loses_with_one_safe_cell_left() {
    let field = Field::yard();
    field.clear(YARD, &[(4, 2)]);
    field.find("Cells left: 6");
    field.open((3, 2));
    field.dialog("lost");
}

fn an_opening_leaves_a_wrong_flag_alone() {
    let field = Field::of(YARD);
    field.mark((1, 1));
    field.open((0, 0));
    field.shows((1, 2), "empty");
    field.shows((1, 1), "flag");
    field.mark((1, 1));
    field.shows((1, 1), "covered");
    field.open((1, 1));
    field.expect(YARD_OPENED);
}

fn a_board_won_by_its_first_click_has_no_absurd_figures() {
    let field = Field::dealt("--size 2x2 --mines 3 --start safe");
    field.open((0, 0));
    field.dialog("won");
    let text = field.describe();
    assert!(!text.contains("inf") && !text.contains("NaN"), "{text}");
    field.find("Time: 0.00");
    field.dismiss("won");
    let records = field.0.close().facedown(&["records", "--json"]).output();
    let game: serde_json::Value = serde_json::from_slice(&records.unwrap().stdout).unwrap();
    assert_eq!(
        (&game["outcome"], &game["time_ms"]),
        (&"won".into(), &0.into())
    );
}

fn a_nearly_full_board_starts() {
    let field = Field::dealt("--size 255x255 --mines 65000 --start opening");
    field.open((1, 1));
    field.shows((1, 1), "empty");
}

fn a_game_id_opens_its_first_cell() {
    let app = App::start(&["mines", "--board", "9x9:4,4,mb071b49fbd1cb6a0d5868"]);
    app.find(&cell((4, 4), "empty"));
    app.find("Mines left: 10");
}

fn a_loaded_board_may_be_one_cell() {
    let field = Field::of(".");
    field.open((0, 0));
    field.dialog("won");
}

fn undo_takes_back_even_the_losing_click() {
    let field = Field::yard();
    field.mark((0, 4));
    field.key("ctrl+z");
    field.expect(YARD_OPENED);
    field.key("ctrl+shift+z");
    field.shows((0, 4), "flag");
    field.key("ctrl+z");
    field.open((3, 2));
    field.dismiss("lost");
    field.key("ctrl+z");
    field.expect(YARD_OPENED);
    field.clear(YARD, &[]);
    field.dialog("won");
    field.find("Record: none");
}

fn the_same_board_can_be_tried_again() {
    let field = Field::dealt("--size 6x6 --mines 12 --start safe");
    let lose = |field: &Field| {
        while !field.seen().contains('X') {
            field.open(cells_marked(&field.seen(), '#')[0]);
        }
        field.dismiss("lost");
        field.seen()
    };
    let first = lose(&field);
    field.key("ctrl+r");
    field.find("Mines left: 12");
    assert!(!field.seen().contains(['X', '*']));
    assert_eq!(lose(&field), first);
}

fn a_seed_gives_the_same_board() {
    let opened = |seed: u8| {
        let field = Field::dealt(&format!("--seed {seed}"));
        field.open((4, 4));
        field.shows((4, 4), "empty");
        field.seen()
    };
    let first = opened(1);
    assert_eq!(opened(1), first);
    assert_ne!(opened(2), first);
}

fn the_levels_have_their_sizes_and_mines() {
    let field = Field(App::start(&[]));
    for (keys, columns, rows, mines) in [
        ("alt+2", 8, 8, 10),
        ("alt+3", 16, 16, 40),
        ("alt+4", 30, 16, 99),
    ] {
        field.key(keys);
        field.expect(&("#".repeat(columns) + "\n").repeat(rows));
        field.find(&format!("Mines left: {mines}"));
    }
    field.0.close().launch(&[]).find("Cells left: 480");
}
