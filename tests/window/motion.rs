//! What moves on the board and what does not, the cursor's ring, and the classic look's bar.

use std::rc::Rc;

use crate::field::{At, Field, YARD, desktop_with};
use crate::harness::{Button, Colour, Desktop, Picture, Test};

pub const TESTS: &[Test] = tests![
    an_opening_a_flag_and_a_win_move_and_come_to_rest,
    nothing_moves_with_reduced_motion,
    nothing_moves_in_the_classic_look,
    a_record_is_celebrated_unless_motion_is_off,
    the_ring_shows_for_the_keyboard_and_not_for_the_mouse,
    the_classic_face_follows_the_game_and_starts_another,
    shortcuts_name_the_keys_as_they_are_labelled,
];

/// One click opens each side of the wall.
const WALL: &str = "
    . . . . . . . * . .
    . . . . . . . * . .
    . . . . . . . * . .";

/// Whether a click shows any pixel of the board in a colour that it has neither before nor after.
fn moves(field: &Field, button: Button, at: At) -> bool {
    let display = &field.desktop.display;
    let board = field.area((0, 0)).union(field.area((9, 2)));
    field.point(at);
    let still_board = || {
        field.still_picture();
        display.capture(board)
    };
    // The left button opens at its release, and the right one flags at its press.
    if button == Button::Left {
        field.press(button);
    }
    let before = still_board();
    if button != Button::Left {
        display.press(button);
    }
    display.release(button);
    let start = std::time::Instant::now();
    let mut seen: Vec<Picture> = Vec::new();
    while start.elapsed().as_millis() < 1200 {
        let picture = display.capture(board);
        if seen.last() != Some(&picture) {
            seen.push(picture);
        }
        std::thread::sleep(std::time::Duration::from_millis(4));
    }
    let after = still_board();
    assert!(before != after, "the click changed nothing");
    let is_between = |picture: &Picture| {
        let ends = before.pixels.iter().zip(&after.pixels);
        let mut pixels = picture.pixels.iter().zip(ends);
        pixels.any(|(pixel, (first, last))| pixel != first && pixel != last)
    };
    seen.iter().any(is_between)
}

/// For an opening, a flag and a win.
fn what_moves(desktop: &Rc<Desktop>) -> [bool; 3] {
    let field = Field::on(desktop, WALL);
    let opening = moves(&field, Button::Left, (0, 0));
    let flag = moves(&field, Button::Right, (7, 1));
    [opening, flag, moves(&field, Button::Left, (9, 1))]
}

/// No dialog covers the board, and a slow press stays a press.
const SETTINGS: &str = "result-in-frame = true\nlong-press-flags = false\n";

fn an_opening_a_flag_and_a_win_move_and_come_to_rest() {
    assert_eq!(what_moves(&desktop_with(SETTINGS)), [true; 3]);
}

fn nothing_moves_with_reduced_motion() {
    let desktop = desktop_with(SETTINGS);
    desktop.write(
        "config/gtk-4.0/settings.ini",
        "[Settings]\ngtk-enable-animations=0\n",
    );
    assert_eq!(what_moves(&desktop), [false; 3]);
}

fn nothing_moves_in_the_classic_look() {
    let desktop = desktop_with(&format!("{SETTINGS}classic-look = true"));
    assert_eq!(what_moves(&desktop), [false; 3]);
}

fn a_record_is_celebrated_unless_motion_is_off() {
    const STAR_BADGE: Colour = [0xf0, 0xa5, 0x00];
    for (more, is_celebrated) in [("", true), ("classic-look = true", false)] {
        let desktop = desktop_with(&format!("{SETTINGS}{more}"));
        let field =
            Field(desktop.launch(&["mines", "--size", "2x2", "--mines", "3", "--start", "safe"]));
        let has_badge = |picture: Picture| {
            picture
                .pixels
                .iter()
                .filter(|&&it| it == STAR_BADGE)
                .count()
                > 300
        };
        let look = || desktop.display.capture(field.window_place());
        field.open((0, 0));
        if is_celebrated {
            field.wait_until("the star", || has_badge(look()));
            assert!(!has_badge(field.still_picture()), "the star stays");
        } else {
            field.find("Record: 0.*");
            field.advance(std::time::Duration::from_millis(400));
            field.settle();
            assert!(!has_badge(look()));
        }
    }
}

fn the_ring_shows_for_the_keyboard_and_not_for_the_mouse() {
    const RING: Colour = [0x14, 0x16, 0x1c];
    let field = Field::dealt("--level beginner --start safe");
    let has_ring = |at| {
        field
            .pixels(at)
            .colours()
            .iter()
            .any(|&(colour, count)| colour == RING && count > 100)
    };
    field.key("F2");
    field.mark((4, 4));
    field.shows((4, 4), "flag");
    assert!(!has_ring((4, 4)));
    field.key("Right");
    assert!(has_ring((5, 4)));
    field.mark((2, 2));
    assert!(!has_ring((2, 2)) && !has_ring((5, 4)));
    field.key("shift+Tab Tab");
    assert!(has_ring((2, 2)));
}

fn the_classic_face_follows_the_game_and_starts_another() {
    let field = Field::on(
        &desktop_with("classic-look = true\nresult-in-frame = true"),
        YARD,
    );
    let face = field.locate("New Game, smiling face");
    let corner = field.area((0, 0));
    assert!(
        (0..30).contains(&(corner.y - face.y - face.height)),
        "{face:?} {corner:?}"
    );
    let counter = |name: &str| {
        let is_display = |it: &_| field.role(it) == "image";
        field.wait_for(name, || field.all(name).into_iter().find(is_display))
    };
    let mines = field.counter("Mines left");
    let display = field.place(&counter(&format!("Mines left: {mines}")));
    let before = field.desktop.display.capture(display);
    field.open((0, 0));
    let mut wrong = crate::field::cells_marked(YARD, '*').into_iter();
    field.mark(wrong.next().unwrap());
    counter(&format!("Mines left: {}", mines - 1));
    counter("Time: 1");
    assert!(field.desktop.display.capture(display) != before);
    field.open(wrong.next().unwrap());
    field.click("New Game, dazed face");
    field.find("New Game, smiling face");
    field.key("shift+Tab");
    field.focused("New Game, smiling face");

    crate::preferences::toggle(&field, "Classic look");
    field.gone("New Game, smiling face");
}

fn shortcuts_name_the_keys_as_they_are_labelled() {
    let field = Field::yard();
    field.key("ctrl+question");
    let text = field.dialog("Keyboard Shortcuts").text;
    assert!(text.contains("Page Up") && !text.contains('_'), "{text}");
}
