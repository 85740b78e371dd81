//! The player's own photos.

use std::path::PathBuf;

use super::*;
use crate::harness::Picture;

const PHOTOS: [(&str, [u8; 3]); 3] = [
    ("<b>Grandma", [200, 0, 0]),
    ("Rex & me", [0, 200, 0]),
    ("Seaside", [0, 0, 200]),
];

/// Plain-coloured photos in the folder `Album`, with a file that is no picture.
pub fn album(desktop: &Desktop) -> PathBuf {
    desktop.write("Album/broken.jpg", "not a picture");
    let folder = desktop.home().join("Album");
    for (name, colour) in PHOTOS {
        let width = 60;
        let height = 40;
        let pixels = vec![colour; 60 * 40];
        Picture {
            width,
            height,
            pixels,
        }
        .save(folder.join(format!("{name}.png")));
    }
    folder
}

fn assert_drawn(app: &App) {
    for (name, colour) in PHOTOS {
        app.wait_until(&format!("{name} to be drawn"), || {
            app.picture(&format!("Row *: {name}")).background() == colour
        });
    }
}

pub fn photos_are_dealt_named_and_drawn() {
    let desktop = untimed_desktop("3x2/animals/3/normal/alone");
    album(&desktop);
    let app = desktop.launch(&["pairs", "--pictures", "Album"]);
    app.click("Start Game");
    assert_drawn(&app);

    let app = app.close().launch(&[]);
    app.click("Resume");
    assert_drawn(&app);
    learn(&app).click_all_pairs();
    app.dialog("3 moves");
    app.click("Play Again");
    assert_drawn(&app);
}

pub fn a_folder_can_be_chosen_in_the_options() {
    let desktop = untimed_desktop("3x2/animals/3/normal/alone");
    let folder = album(&desktop);
    let app = desktop.launch(&["pairs"]);
    app.key("ctrl+i");
    app.click("My photos");
    app.click("Play");
    app.dialog("Choose a Folder of Photos");
    app.choose_path(folder);
    app.find("Options, My photos");
    assert_drawn(&app);
}

pub fn too_few_photos_offer_a_smaller_board() {
    let desktop = untimed_desktop("4x4/food/6/normal/alone");
    let folder = album(&desktop);
    std::fs::copy(folder.join("Seaside.png"), folder.join("Twin.png")).unwrap();
    let app = desktop.launch(&["pairs"]);
    app.click("Start Game");
    let faces = Table::read(&app).faces;

    let app = app.close().launch(&["pairs", "--pictures", "Album"]);
    let error = app.dialog("needs 8 different pictures");
    assert!(error.text.contains("has 3") && error.text.contains("1 file was skipped"));
    app.key("Escape");
    app.no_dialog();
    app.click("Resume");
    assert_eq!(Table::read(&app).faces, faces);
    app.key("F2");
    app.dialog("Too few photos");
    app.click("Play 3 × 2");
    app.find("Options, My photos, 3 × 2");
    assert_drawn(&app);
}

pub fn a_saved_game_says_that_its_photos_are_gone() {
    let desktop = untimed_desktop("3x2/animals/3/normal/alone");
    let folder = album(&desktop);
    let app = desktop.launch(&["pairs", "--pictures", "Album"]);
    app.click("Start Game");
    Table::read(&app);
    let desktop = app.close();
    std::fs::remove_file(folder.join("Seaside.png")).unwrap();

    let app = desktop.launch(&[]);
    assert!(app.dialog("The photos are gone").text.contains("Seaside"));
    app.key("Return");
    app.no_dialog();
    app.click("Resume");
    learn(&app).click_all_pairs();
    app.dialog("3 moves");
    app.click("Play Again");
    app.dialog("needs 3 different pictures");
    app.click("Play with Animals");
    app.find("Options, Animals");
    assert_eq!(Table::read(&app).pairs().len(), 3);
}
