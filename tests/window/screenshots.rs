//! The README's pictures, which `scripts/screenshots` asks for.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use crate::field::{Field, desktop_with};
use crate::harness::App;

const WINDOW: &str = "window-width = 1000\nwindow-height = 640";
const ANIMATIONS_END: Duration = Duration::from_secs(1);

pub fn save_all(folder: &Path) {
    for (name, scene) in [
        ("mines", mines as fn() -> App),
        ("pairs", pairs),
        ("cards", cards),
    ] {
        let app = scene();
        app.point_at((0, 0));
        app.let_pass(ANIMATIONS_END);
        app.screenshot()
            .save(folder.join(name).with_extension("png"));
    }
}

fn launch(settings: &str, command: &str) -> App {
    let words: Vec<&str> = command.split(' ').collect();
    desktop_with(&format!("{WINDOW}\n{settings}")).launch(&words)
}

/// The coach plays until it has a pattern to explain.
fn mines() -> App {
    let field = Field(launch(
        "",
        "mines --level intermediate --grade medium --seed 4",
    ));
    field.open((7, 7));
    field.shows((7, 7), "empty");
    loop {
        let before = field.seen();
        field.key("h");
        field.find("Hint, Explain");
        field.key("h");
        field.find("Hint, Play It");
        let cells_left = field.counter("Cells left");
        let has_pattern = field.find("Hint: *").name.contains("Pattern");
        if has_pattern && cells_left <= 200 || cells_left <= 100 {
            return field.0;
        }
        field.key("h");
        field.wait_until("the move", || field.seen() != before);
    }
}

/// The places of each pair, as patterns, once all the faces show.
fn partners(app: &App, tiles: usize) -> Vec<Vec<String>> {
    app.wait_for("every face", || {
        let mut places = BTreeMap::<String, Vec<String>>::new();
        for tile in app.all("Row *") {
            let (place, face) = tile.name.split_once(": ")?;
            let face = face.split(", ").next()?.to_owned();
            places.entry(face).or_default().push(format!("{place}: *"));
        }
        (places.len() * 2 == tiles).then(|| places.into_values().collect())
    })
}

fn pairs() -> App {
    let app = launch("untimed = true", "pairs --size 6x4 --seed 1");
    app.click("Start Game");
    let pairs = partners(&app, 24);
    app.key("space");
    app.find("Row 4, column 6: face down");
    for place in pairs[..5]
        .concat()
        .iter()
        .chain([&pairs[5][0], &pairs[6][1]])
    {
        app.click(place);
    }
    app
}

fn cards() -> App {
    let app = launch(
        "colour-scheme = dark",
        "cards --rows 3 --columns 6 --seed 1",
    );
    let pairs = partners(&app, 18);
    app.click("Turn Over");
    for place in pairs.iter().step_by(2).flatten().take(9) {
        app.click(place);
    }
    app
}
