//! Boards that come and go by the clipboard, by a drop and by the file chooser.

use crate::field::{Field, YARD, YARD_OPENED, id};
use crate::harness::{App, Picture, Test};

pub const TESTS: &[Test] = tests![
    a_copied_board_is_the_same_for_a_friend,
    a_web_link_can_be_pasted,
    a_bad_paste_is_explained_and_the_game_is_untouched,
    a_dropped_layout_or_position_is_played,
    a_bad_file_is_explained_and_the_game_is_untouched,
    a_dropped_folder_is_taken_for_photos,
    the_file_chooser_opens_and_exports,
];

/// 3x2, with a mine in the top left corner.
const LAYOUT: [u8; 6] = [3, 2, 0, 1, 0, 0];

fn a_copied_board_is_the_same_for_a_friend() {
    let field = Field::dealt("--level beginner");
    field.open((2, 6));
    field.shows((2, 6), "empty");
    field.menu(&["Game", "Copy Board"]);
    let friend = Field(App::start(&["pairs"]));
    friend.set_clipboard(&field.clipboard());
    friend.menu(&["Game", "Paste"]);
    friend.expect(&field.seen());
}

fn a_web_link_can_be_pasted() {
    let field = Field(App::start(&[]));
    let id = id(YARD).replace(':', "%3A0%2C0%2C");
    field.set_clipboard(&format!(" https://example.org/js/mines.html#{id}\r\n"));
    field.key("ctrl+v");
    field.expect(YARD_OPENED);
}

fn a_bad_paste_is_explained_and_the_game_is_untouched() {
    let field = Field::yard();
    for (text, cause) in [
        ("<b>milk & eggs", "game ID"),
        ("9x9:4,4,mb071", "21"),
        ("256x2:u0", "255"),
        ("9x9n10#12345", "seed"),
    ] {
        field.set_clipboard(text);
        field.key("ctrl+v");
        field.dismiss(cause);
        field.expect(YARD_OPENED);
    }
}

fn a_dropped_layout_or_position_is_played() {
    let field = Field(App::start(&["cards"]));
    field.drop_file(&field.desktop.write("a board.mbf", LAYOUT));
    field.expect("###\n###");
    field.open((2, 0));
    field.expect("#10\n#10");
    field.drop_file(
        &field
            .desktop
            .write("seen.mine", "4x2x2\r\n01FH\r\n01HH\r\n"),
    );
    field.expect("01F#\n01##");
}

fn a_bad_file_is_explained_and_the_game_is_untouched() {
    let field = Field::yard();
    let desktop = &field.desktop;
    for (file, cause) in [
        (desktop.write("short.mbf", &LAYOUT[..5]), "MBF"),
        (desktop.write("wrong.mine", "3x2x1\n8HH\nHHH"), "impossible"),
        (desktop.write("huge.avf", vec![0; 33 << 20]), "32 MB"),
        (desktop.write("gone.rmv", "") + ".not", "gone.rmv"),
    ] {
        field.drop_file(&file);
        field.dismiss(cause);
        field.expect(YARD_OPENED);
    }
}

fn a_dropped_folder_is_taken_for_photos() {
    let app = App::start(&[]);
    for shade in 0..8 {
        let file = app.desktop.write(&format!("album/Aunt {shade}.png"), "");
        Picture::from_bgrx(1, 1, &[shade * 30; 4]).save(file);
    }
    app.drop_file(app.desktop.home().join("album").to_str().unwrap());
    app.click("Start Game");
    app.wait_until("a photo to be shown", || {
        app.key("space Right");
        app.has("Row *: Aunt *")
    });
}

fn the_file_chooser_opens_and_exports() {
    let field = Field::yard();
    let path = field.desktop.home().join("yard.mbf");
    field.menu(&["Game", "Export…"]);
    field.choose_path(&path);
    field.wait_until("the file", || path.exists());

    field.key("alt+1");
    field.find("Cells left: 81");
    field.menu(&["Game", "Open…"]);
    field.choose_path(&path);
    field.find("Cells left: 35");
    field.open((0, 0));
    field.expect(YARD_OPENED);
}
