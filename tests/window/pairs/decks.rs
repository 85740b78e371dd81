//! Decks and words.

use super::*;

/// Gives both tiles of a pair the same face, so that the table can find them.
fn learn_by(app: &App, meaning: impl Fn(&str) -> String) -> Table<'_> {
    let mut table = learn(app);
    table.faces = table.faces.iter().map(|face| meaning(face)).collect();
    table
}

pub fn a_deck_is_played_and_remembered_and_its_missed_pairs_come_back() {
    let desktop = untimed_desktop("4x2/animals/3/normal/alone");
    let rows: String = (0..900).map(|n| format!("<b>q{n};=a{n}\r\n")).collect();
    desktop.write("<i>Week 1.csv", format!("Question;Answer\r\n{rows}"));
    let number = |face: &str| face.replace("<b>q", "").replace("=a", "");
    let app = desktop.launch(&["pairs", "--deck", "<i>Week 1.csv"]);
    app.find("Taken for a heading: line 1.");
    app.click("Start Game");
    let table = learn_by(&app, number);
    let missed = table.miss().map(|place| table.faces[place].clone());
    table.click(&table.miss());
    table.click(table.pairs()[2..].as_flattened());
    table.click(table.pairs()[..2].as_flattened());
    app.dialog("5 moves");
    app.key("Escape");
    app.no_dialog();
    assert_eq!(
        table::recorded(&app)[0]["category"],
        "4x2/deck/3/untimed/alone/<i>Week 1"
    );

    let app = app.close().launch(&["pairs", "--deck", "<I>week 1"]);
    app.find("Options, <i>Week 1");
    app.click("Start Game");
    let faces = learn_by(&app, number).faces;
    assert!(missed.iter().all(|face| faces.contains(face)), "{missed:?}");
}

pub fn a_dropped_deck_gets_the_board_that_it_fills_or_a_message() {
    let desktop = untimed_desktop("4x4/animals/3/normal/alone");
    photos::album(&desktop);
    desktop.write("Album/list.csv", "cat\ndog\n");
    desktop.write(
        "Album/notes.txt",
        "#separator:tab\nSeaside.png\tsea\nRex & me.png\tdog\n",
    );
    let app = desktop.launch(&["mines"]);
    let drop = |name| app.drop_file(&desktop.home().join("Album").join(name).to_string_lossy());
    drop("list.csv");
    app.dialog("line 1: There is only one column");
    app.key("Return");
    app.no_dialog();
    drop("notes.txt");
    app.find("Options, notes, 2 × 2");
    app.click("Start Game");
    app.wait_until("the picture to be drawn", || {
        app.picture("Row *: Seaside").background() == [0, 0, 200]
    });
    learn_by(&app, |face| {
        face.replace("Seaside", "sea").replace("Rex & me", "dog")
    })
    .click_all_pairs();
    app.dialog("2 moves");
    assert!(!app.has("Next Size"));
}

pub fn pictures_go_with_their_words_and_the_end_gives_stars() {
    let settings =
        "untimed = true\nhide-clock = true\npairs-options = 4x4/animals/3/normal/alone/paired-de";
    let app = desktop_with(settings).launch(&["pairs", "--size", "2x2", "--seed", "1"]);
    app.click("Start Game");
    let table = learn_by(&app, |face| {
        face.replace("Eule", "Owl").replace("Krabbe", "Crab")
    });
    assert!(app.has("Moves: 0") && !app.has("Time: *"));
    table.click(&[0]);
    app.key("c");
    assert!(
        app.hear("2 pairs left")
            .contains("is up at row 1, column 1")
    );
    table.click(&table.miss()[1..]);
    table.click(&[table.pairs()[1][1], table.pairs()[1][0]]);
    table.click(&table.pairs()[0]);
    let text = app.dialog("You found all the pairs").text;
    assert!(!text.contains("slip") && !text.contains("second"), "{text}");
    app.find("Stars: 3 of 3");
    app.key("shift+Tab shift+Tab shift+Tab space");
    app.find("*3 moves*No slips*");
    app.click("Next Size");
    app.no_dialog();
    app.find("Options, Animals, 3 × 2, 3 pairs, Picture and word (German)");
}
