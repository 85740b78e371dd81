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
    app.find("900 pairs");
    app.find("<b>q0");
    app.focused("Play This Deck");
    app.key("Return");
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

    app.click("Decks");
    app.click("<i>Week 1, 900 pairs, Known: 2, Missed: 2, Not seen: 896");
    app.click("Missed: 2");
    app.find(&format!("<b>q{}", missed[0]));

    let desktop = app.close();
    std::fs::remove_file(desktop.home().join("<i>Week 1.csv")).unwrap();
    let app = desktop.launch(&["pairs", "--deck", "<I>week 1"]);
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
    app.find("There is only one column*");
    drop("notes.txt");
    app.find("Picture: Seaside.png");
    app.click("Play This Deck");
    app.find("Options, notes, 2 × 2");
    std::fs::remove_dir_all(desktop.home().join("Album")).unwrap();
    app.click("Decks");
    app.click("notes, 2 pairs*");
    app.click("Play This Deck");
    app.wait_until_idle();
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

pub fn the_reading_is_put_right_on_the_page_and_remembered() {
    let desktop = untimed_desktop("4x4/animals/3/normal/alone");
    let file = desktop.home().join("states.txt");
    std::fs::write(
        &file,
        b"State is Seat\nValais is Sion\nVaud\nGen\xe8ve is Genf\n",
    )
    .unwrap();
    let app = desktop.launch(&["pairs", "--deck", "states.txt", "--separator", " "]);
    app.find("3 pairs");
    app.click("Separator");
    app.key("End Return");
    app.focused("Other separator");
    app.type_text(" is ");
    app.find("Sion");
    app.click("The first row is a heading");
    app.find("2 pairs");
    app.click("Column of the fronts");
    app.key("End Return");
    app.find("Genf, Genève");
    app.click("Encoding");
    app.key("End Return");
    app.find("Genf, GenËve");
    app.click("Left out: 1");
    app.find("Left out, line 3: “Vaud” has no partner.");
    app.click("Play This Deck");
    app.find("Options, states, 2 × 2");

    std::fs::write(&file, "State is Seat\nUri is Altdorf\nJura is Delémont\n").unwrap();
    let app = app.close().launch(&["pairs", "--deck", "states.txt"]);
    app.click("Start Game");
    app.find("Row *: Delémont");
    assert!(!app.has("Row *: State"));
}

/// The document portal gives a file a folder of its own, without the pictures.
pub fn pictures_that_are_not_beside_the_file_are_taken_from_a_chosen_folder() {
    let desktop = untimed_desktop("4x4/animals/3/normal/alone");
    let folder = photos::album(&desktop);
    desktop.write("list.csv", "Seaside.png,sea\nsun,Sonne\nmoon,Mond\n");
    let app = desktop.launch(&["pairs", "--deck", "list.csv"]);
    app.find("Some pictures were not found. Choose the folder*");
    app.click("Choose Folder…");
    app.dialog("Choose the Folder of the Pictures");
    app.choose_path(folder);
    app.find("Picture: Seaside.png");
}

pub fn a_pasted_list_is_played_face_up() {
    let app = untimed_desktop("4x4/animals/3/normal/alone").launch(&["pairs"]);
    app.set_clipboard("warm colours\tred\nyellow\nnoble gas\tneon");
    app.key("ctrl+v");
    app.find("warm colours, red yellow");
    app.fill("Name of the deck", "Science");
    app.click("Face up");
    app.click("Play This Deck");
    app.click("Start Game");
    app.click("Row *: neon");
    app.find("Row *: neon, picked");
    for text in ["noble gas", "red yellow", "warm colours"] {
        app.click(&format!("Row *: {text}"));
    }
    app.dialog("2 moves");
    assert_eq!(
        table::recorded(&app)[0]["category"],
        "2x2/deck/up/untimed/alone/Science"
    );
    app.key("Escape");
    app.no_dialog();
    app.click("Decks");
    app.click("Science, 2 pairs, Known: 2*");
    app.fill("Name of the deck", "Chemistry");
    app.key("Return ctrl+t");
    app.find("*Chemistry*Face up*");
}

pub fn a_deck_is_mended_renamed_and_deleted_in_its_tab() {
    let desktop = untimed_desktop("4x4/animals/3/normal/alone");
    let text = "sun,Sone\nmoon,Mond\nsea,Meer\n";
    desktop.write("words.csv", text);
    let app = desktop.launch(&["pairs", "--deck", "words.csv"]);
    app.click("Play This Deck");
    app.find("Start Game");
    app.click("Decks");
    app.click("words, 3 pairs*");
    app.click("Sone");
    app.fill("Back side", "Sonne");
    app.key("Return");
    app.find("The deck no longer follows words.csv*");
    app.click("Meer");
    app.click("Remove");
    app.find("2 pairs");
    app.fill("Front side", "star");
    app.fill("Back side", "Stern");
    app.click("Add");
    app.find("star, Stern, not seen");
    app.fill("Name of the deck", "Sky");
    app.click("All Decks");
    app.click("Sky, 3 pairs*");
    app.find("sun, Sonne, not seen");
    assert_eq!(
        std::fs::read_to_string(desktop.home().join("words.csv")).unwrap(),
        text
    );

    app.click("More");
    app.activate("Delete Deck…");
    app.dialog("Delete the deck “Sky”?");
    app.confirm_deletion();
    app.find("No decks yet");
    app.key("ctrl+shift+r");
    app.click("Bring Back, *The deck “Sky” was deleted");
    app.find("Sky, 3 pairs*");
    if app.has_dialog() {
        app.click("OK");
    }
    app.no_dialog();
    app.click("New Deck");
    app.focused("Front side");
    app.type_text("one");
    app.key("Return");
    app.type_text("eins");
    app.key("Return");
    app.find("one, eins, not seen");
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
    app.key("Escape");
    app.no_dialog();
    app.find("*3 moves*No slips*");
    app.key("ctrl+g");
    app.no_dialog();
    app.find("Options, Animals, 3 × 2, 3 pairs, Picture and word (German)");
}
