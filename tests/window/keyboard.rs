//! Minesweeper by keyboard and by ear.

use crate::field::{At, Field, YARD, YARD_OPENED, cell, cells_marked, read_cell};
use crate::harness::Test;

pub const TESTS: &[Test] = tests![
    a_game_is_won_without_the_pointer,
    the_keys_move_the_focus_and_stop_at_the_edges,
    the_focus_has_a_clear_ring,
    space_opens_and_chords_and_f_flags,
    the_board_is_one_tab_stop,
    an_opening_is_announced,
    keys_read_the_neighbours_and_the_counters,
    a_key_jumps_to_the_covered_cells_beside_numbers,
    a_lost_board_can_be_explored,
    a_screen_reader_can_click_a_cell,
    covered_cells_give_nothing_away,
    the_shortcuts_window_lists_the_keys,
    the_focus_comes_back_after_a_menu,
    a_paused_game_reads_its_counters_and_keeps_its_keys,
];

fn cursor(field: &Field) -> At {
    read_cell(&field.focused("Row *")).expect("a cell").0
}

fn walk(field: &Field, (x, y): At) {
    let (from_x, from_y) = cursor(field);
    for (key, steps) in [
        ("Right", x - from_x),
        ("Left", from_x - x),
        ("Down", y - from_y),
        ("Up", from_y - y),
    ] {
        (0..steps).for_each(|_| field.key(key));
    }
    field.focused(&cell((x, y), "*"));
}

fn a_game_is_won_without_the_pointer() {
    let field = Field::of(YARD);
    for at in cells_marked(YARD, '.') {
        if field.has(&cell(at, "covered")) {
            walk(&field, at);
            field.key("Return");
        }
    }
    field.dialog("won");
}

fn the_keys_move_the_focus_and_stop_at_the_edges() {
    let field = Field::of(YARD);
    for (keys, at) in [
        ("ctrl+Home Left Up", (0, 0)),
        ("Right Right Down", (2, 1)),
        ("End Right", (6, 1)),
        ("Page_Down Page_Down Down", (6, 4)),
        ("Home", (0, 4)),
        ("Page_Up Page_Up", (0, 0)),
        ("ctrl+End", (6, 4)),
    ] {
        field.key(keys);
        assert_eq!(cursor(&field), at, "after {keys}");
    }
}

fn the_focus_has_a_clear_ring() {
    let field = Field::of(YARD);
    let plain = field.pixels((2, 2));
    walk(&field, (2, 2));
    field.wait_until("a ring", || {
        field.pixels((2, 2)).differs_clearly_from(&plain)
    });
    field.key("Right Right");
    field.wait_until("the ring to leave", || field.pixels((2, 2)) == plain);
}

fn space_opens_and_chords_and_f_flags() {
    let field = Field::of(YARD);
    walk(&field, (0, 0));
    field.key("space");
    field.expect(YARD_OPENED);
    walk(&field, (2, 2));
    field.key("space f");
    field.expect(YARD_OPENED);
    field.key("Right f space");
    field.shows((3, 2), "flag");
    field.key("Left space");
    field.shows((3, 1), "2");
    field.shows((3, 3), "2");
    // As with Caps Lock on.
    field.key("Right Caps_Lock f");
    field.shows((3, 2), "covered");
}

fn the_board_is_one_tab_stop() {
    let field = Field::yard();
    walk(&field, (3, 3));
    for key in ["Tab", "shift+Tab"] {
        let mut stops = Vec::new();
        while stops
            .last()
            .is_none_or(|name: &String| !name.starts_with("Row "))
        {
            field.key(key);
            stops.push(field.wait_for("a focused widget", || field.focus()).name);
            assert!(stops.len() < 20, "{key} never came back: {stops:?}");
        }
        assert!(stops.iter().any(|name| name == "New Game"), "{stops:?}");
        assert!(!stops.contains(&String::new()), "unnamed: {stops:?}");
        assert_eq!(cursor(&field), (3, 3));
    }
}

fn an_opening_is_announced() {
    let field = Field::of(YARD);
    walk(&field, (0, 0));
    field.key("space");
    field.hear("12 cells opened");
    field.key("Right");
    assert_eq!(field.find(&cell((0, 0), "*")).name, cell((0, 0), "empty"));
}

fn keys_read_the_neighbours_and_the_counters() {
    let field = Field::yard();
    field.mark((3, 2));
    walk(&field, (2, 2));
    field.forget_heard();
    field.key("n");
    let neighbours = field.hear("flag");
    assert!(neighbours.contains("covered"), "{neighbours}");
    for _asked_twice in 0..2 {
        field.key("c");
        let counters = field.hear("Mines left: 4");
        assert!(counters.contains("Cells left: 23") && counters.contains("Time: "));
    }
}

fn a_key_jumps_to_the_covered_cells_beside_numbers() {
    let field = Field::yard();
    field.mark((3, 2));
    walk(&field, (0, 0));
    for at in [
        (3, 0),
        (3, 1),
        (3, 3),
        (0, 4),
        (1, 4),
        (2, 4),
        (3, 4),
        (3, 0),
    ] {
        field.key("j");
        assert_eq!(cursor(&field), at);
    }
}

fn a_lost_board_can_be_explored() {
    let field = Field::yard();
    walk(&field, (3, 1));
    field.key("f Down space");
    field.dismiss("lost");
    walk(&field, (3, 2));
    field.focused(&cell((3, 2), "exploded mine"));
    field.key("Up");
    field.focused(&cell((3, 1), "wrong flag"));
    field.key("Up");
    field.focused(&cell((3, 0), "mine"));
}

fn a_screen_reader_can_click_a_cell() {
    let field = Field::of(YARD);
    field.activate(&cell((0, 0), "covered"));
    field.expect(YARD_OPENED);
}

fn covered_cells_give_nothing_away() {
    let field = Field::yard();
    let tells = |at| {
        let widget = field.find(&cell(at, "*"));
        assert_eq!(widget.name, cell(at, "covered"));
        (field.role(&widget), widget.description, field.pixels(at))
    };
    assert!(tells((5, 2)) == tells((5, 4)), "a mine can be told");
}

fn the_shortcuts_window_lists_the_keys() {
    let field = Field::yard();
    field.key("ctrl+question");
    let text = field.dialog("New Game").text;
    for entry in ["F2", "Hint", "Undo", "Zoom In"] {
        assert!(text.contains(entry), "{entry} is missing from {text}");
    }
    field.key("Escape");
    field.no_dialog();
}

fn the_focus_comes_back_after_a_menu() {
    let field = Field::yard();
    walk(&field, (4, 2));
    field.key("F10");
    field.focused("New Game");
    field.key("Escape");
    assert_eq!(cursor(&field), (4, 2));
    field.menu(&["View", "Zoom In"]);
    assert_eq!(cursor(&field), (4, 2));
    field.point_at(field.locate("Help").centre());
    assert_eq!(cursor(&field), (4, 2));

    // The pointer stays where the menu will open.
    field.click("Pause");
    field.key("F10");
    field.take_menu_entry("Preferences");
    field.dialog("Preferences");
    field.key("Escape");
    field.no_dialog();
    field.focused("Resume");
    field.key("p");
    assert_eq!(cursor(&field), (4, 2));
}

/// After a restart, the cells under the cover have never been on the screen.
fn a_paused_game_reads_its_counters_and_keeps_its_keys() {
    let field = Field(Field::yard().0.close().launch(&[]));
    field.focused("Resume");
    field.key("c");
    field.hear("Resume, Cells left: ");
    field.key("p");
    field.expect(YARD_OPENED);
}
