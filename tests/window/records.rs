//! The records window.

use serde_json::Value;

use crate::harness::{App, Desktop, Test, Widget};
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![
    the_overview_speaks_its_figures_and_charts,
    a_new_player_is_told_that_there_are_no_games,
    the_history_sorts_by_heading_and_by_menu,
    a_game_of_each_kind_can_be_watched,
    escape_from_a_replay_returns_to_its_row_of_the_history,
    after_a_restart_the_records_are_those_of_the_chosen_photos_or_deck,
    one_game_is_deleted_by_keyboard_once_confirmed,
    all_games_are_deleted_once_confirmed,
    an_export_is_what_the_command_prints,
    the_window_fits_a_small_screen,
    a_board_is_named_once_above_its_levels,
    the_puzzle_progress_is_a_page_of_the_records,
    a_narrow_window_has_the_levels_behind_a_button,
    a_folder_imported_from_the_records_shows_in_them,
];

pub const STORE: &str = "data/facedown/facedown.sqlite";
pub const SAMPLE: &[u8] = include_bytes!("../samples/v1/facedown.sqlite");

const GAMES: usize = 17;

fn printed(desktop: &Desktop, flag: &str) -> String {
    let output = desktop.facedown(&["records", flag]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn exported(desktop: &Desktop) -> Vec<Value> {
    let lines = printed(desktop, "--json");
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The sample's records, at the level of its game of Minesweeper in progress.
fn open_on(desktop: &std::rc::Rc<Desktop>) -> App {
    desktop.set_variable("TZ", "UTC");
    // The file chooser would look for dconf.
    desktop.set_variable("GSETTINGS_BACKEND", "memory");
    desktop.write(STORE, SAMPLE);
    let app = desktop.launch(&[]);
    app.find("Record: 7.20");
    app.key("ctrl+t");
    app.focused("Minesweeper, Beginner, Opening start");
    app.settle();
    app
}

fn open() -> App {
    open_on(&Desktop::new())
}

/// Waits for the history to list the games of these days of October, from the top.
#[track_caller]
fn expect_days(app: &App, days: &[u8]) {
    let day = |name: &str| name.split(' ').next()?.parse::<u8>().ok();
    app.wait_until(&format!("the days {days:?}"), || {
        let mut rows = app.all("* Oct 2024, *, Time: *");
        rows.sort_by_cached_key(|row| app.place_now(row).map(|place| place.y));
        rows.iter()
            .filter_map(|row| day(&row.name))
            .eq(days.iter().copied())
    });
}

fn the_overview_speaks_its_figures_and_charts() {
    let app = open();
    for name in [
        "Import",
        "Back Up…",
        "Restore…",
        "Best time: 7.20 s, Average: 11.23 s",
        "Games won: 75%, 3 of 4",
        "Streak: 0, Best: 3",
        "Assisted games: 1, Won: 1",
        "Time: From 7.20 s on 1 Oct 2024 to 16.90 s on 3 Oct 2024. The best was 7.20 s.",
        "3BV/s: From 1.11 on 1 Oct 2024 to 0.83 on 3 Oct 2024. The best was 2.60.",
        "1: 7.20 s, 1 Oct 2024",
    ] {
        app.key("Tab");
        app.focused(name);
    }
    assert!(app.has("3: 16.90 s") && !app.has("4: *"));
    let is_blue = |&[red, _, blue]: &[u8; 3]| blue > red.saturating_add(100);
    assert!(
        app.picture("Time: From *")
            .pixels
            .iter()
            .filter(|pixel| is_blue(pixel))
            .count()
            > 300
    );

    app.key("ctrl+Next ctrl+Next Down Down");
    app.find("Slips: From 1 on 9 Oct 2024 *");
    app.key("Escape");
    app.no_dialog();
}

fn a_new_player_is_told_that_there_are_no_games() {
    let app = App::start(&[]);
    app.key("ctrl+t");
    app.dialog("No games yet");
    app.key("ctrl+Next Delete ctrl+e ctrl+w");
    app.no_dialog();
}

fn the_history_sorts_by_heading_and_by_menu() {
    let app = open();
    app.click("History");
    expect_days(&app, &[5, 4, 3, 2, 1]);
    assert!(!app.has("Best time: *"), "the page behind is hidden");
    app.find("5 Oct 2024, 12:05, Won (assisted), Time: 0.98 s, 3BV: 6, 3BV/s: 6.12, Clicks: 13");
    app.click("Time");
    expect_days(&app, &[5, 4, 1, 2, 3]);
    app.rest();
    app.click("Time");
    expect_days(&app, &[3, 2, 1, 4, 5]);
    app.click("Sort By");
    app.focused("Date");
    app.key("Down Down Down Down Return");
    expect_days(&app, &[5, 2, 1, 3, 4]);
    app.key("space");
    app.focused("Date");
    app.key("Up Return");
    expect_days(&app, &[4, 3, 1, 2, 5]);
    app.key("shift+Tab");
    app.focused("* Oct 2024");
    app.key("shift+Tab shift+Tab shift+Tab shift+Tab End");
    expect_days(&app, &[17, 16]);
}

fn a_game_of_each_kind_can_be_watched() {
    let app = open();
    for (level, game, cell) in [
        (
            "Minesweeper, Beginner, Opening start",
            "1: 7.20 s",
            "Row 9, column 9: *",
        ),
        (
            "Animal Pairs, Animals, 4 × 4, 8 pairs",
            "1: 141.82 s",
            "Row 4, column 4: *",
        ),
        (
            "Card Table, 2 × 3, 3 pairs",
            "1: 4.52 s",
            "Row 2, column 3: *",
        ),
    ] {
        app.wait_until(level, || {
            let is_reached = app.focus().is_some_and(|it| it.name == level);
            if !is_reached {
                app.key("Down");
                app.settle();
            }
            is_reached
        });
        app.click(game);
        app.no_dialog();
        app.find("Play On from Here");
        app.find(cell);
        app.key("Escape");
        app.focused(game);
        app.click(level);
    }
    // It opens at the game last watched, which is far down the list.
    app.key("Escape");
    app.no_dialog();
    app.key("ctrl+t");
    app.wait_until("the level to come into view", || {
        app.locate("Records").contains(app.locate("Card Table, *"))
    });
}

fn escape_from_a_replay_returns_to_its_row_of_the_history() {
    let app = open();
    app.key("ctrl+Next");
    app.focused("5 Oct 2024");
    app.key("Down Down");
    app.focused("3 Oct 2024");
    let place = app.locate("Records");
    app.key("Return");
    app.no_dialog();
    app.find("Play On from Here");
    app.key("Escape");
    app.focused("3 Oct 2024");
    assert_eq!(app.locate("Records").width, place.width);
    app.key("Down");
    app.focused("2 Oct 2024");
    app.key("Escape");
    app.no_dialog();
}

fn after_a_restart_the_records_are_those_of_the_chosen_photos_or_deck() {
    for (option, path, name) in [
        ("--pictures", "Album", "My photos"),
        ("--deck", "Words.csv", "Words*"),
    ] {
        let desktop = crate::field::desktop_with("untimed = true");
        crate::pairs::photos::album(&desktop);
        desktop.write("Words.csv", "a,a\nb,b\nc,c\n");
        let app = desktop.launch(&["pairs", "--size", "3x2", option, path]);
        if option == "--deck" {
            app.click("Play This Deck");
        }
        app.click("Start Game");
        let table = Table::read(&app);
        app.key("space");
        table.wait_until_all_are("face down");
        table.click_all_pairs();
        app.dialog("3 moves");
        let record = app.find("Record: *.*").name;

        let app = app.close().launch(&[]);
        app.find(&record);
        app.key("ctrl+t");
        app.focused(&format!("Animal Pairs, {name}, 3 × 2*"));
        app.find("Games won: 100%, 1 of 1");
        assert_eq!(app.all("Animal Pairs, *").len(), 1);
    }
}

fn one_game_is_deleted_by_keyboard_once_confirmed() {
    let app = open();
    app.key("ctrl+Next");
    app.focused("5 Oct 2024");
    app.key("End");
    app.focused("1 Oct 2024");
    for (keys, days) in [
        ("Return Escape", 5),
        ("d e l Return Escape", 5),
        ("d e l e t e Escape", 5),
        ("d e l e t e Return", 4),
    ] {
        app.key("Delete");
        app.dialog("Delete this game?");
        app.focused("To go on, type “delete”.");
        app.key(keys);
        app.gone("Delete this game?");
        expect_days(&app, &[5, 4, 3, 2, 1][..days]);
        assert_eq!(exported(&app.desktop).len(), GAMES - 5 + days);
    }
    app.focused("2 Oct 2024");
    app.key("Escape");
    app.find("Record: 9.*");
    app.key("ctrl+t");
    app.dialog("History");
    app.key("ctrl+z");
    expect_days(&app, &[5, 4, 3, 2, 1]);
}

fn all_games_are_deleted_once_confirmed() {
    let app = open();
    for (answer, games) in [("Cancel", GAMES), ("Delete", 0)] {
        app.menu(&["Menu", "Delete All Records…"]);
        app.dialog("Delete all records?");
        app.type_text("delete");
        app.click(answer);
        app.gone("Delete all records?");
        app.wait_until("the answer to be obeyed", || {
            exported(&app.desktop).len() == games
        });
    }
    app.dialog("were deleted");
    app.click("OK");
    app.gone("*were deleted");
    app.find("No games yet");
    assert!(!app.has("Card Table, *"));
    app.key("Escape");
    app.find("Record: none");
    app.close().launch(&[]).find("Resume");
}

fn an_export_is_what_the_command_prints() {
    let app = open();
    for (keys, flag, mark, line_end) in [
        ("ctrl+s", "--csv", "\u{feff}", "\r\n"),
        ("ctrl+shift+s", "--json", "", "\n"),
    ] {
        let file = app.desktop.home().join(format!("export{flag}"));
        app.key(keys);
        app.choose_path(&file);
        let expected = mark.to_owned() + &printed(&app.desktop, flag).replace('\n', line_end);
        app.wait_until("the file", || {
            std::fs::read_to_string(&file).is_ok_and(|text| text == expected)
        });
    }
}

fn the_window_fits_a_small_screen() {
    let app = open_on(&Desktop::with_screen(1024, 600));
    let display = &app.desktop.display;
    for name in ["3BV/s: From *", "Watch"] {
        assert!(display.screen().contains(app.locate(name)), "{name}");
        assert!(
            display
                .screen()
                .contains(display.place(app.windows()[1]).unwrap())
        );
        app.key("ctrl+Next");
    }
}

fn a_board_is_named_once_above_its_levels() {
    let app = open();
    let levels = app.all("Minesweeper, Beginner, *");
    assert!(levels.len() > 1, "{levels:?}");
    let is_heading = |it: &Widget| it.name == "Beginner" && it.shares_window_with(&levels[0]);
    let headings: Vec<_> = app.widgets().into_iter().filter(is_heading).collect();
    assert_eq!(headings.len(), 1);
    assert!(
        levels
            .iter()
            .all(|it| app.place(it).y > app.place(&headings[0]).y)
    );
}

fn the_puzzle_progress_is_a_page_of_the_records() {
    let desktop = Desktop::new();
    desktop.write(STORE, SAMPLE);
    let app = desktop.launch(&[]);
    app.key("ctrl+shift+u");
    app.dialog("Records");
    app.focused("Minesweeper, Puzzle Progress");
    app.find("Rating: *, after 0 puzzles");
    app.key("Down");
    app.find("Best time: *");
    assert!(!app.has("Best run: *"));
    app.key("Up");
    app.click("None so far, Practise");
    app.gone("Minesweeper, Puzzle Progress");
}

fn a_narrow_window_has_the_levels_behind_a_button() {
    let desktop = Desktop::with_screen(360, 640);
    desktop.write(STORE, SAMPLE);
    let app = desktop.launch(&[]);
    app.find("Record: 7.20");
    app.key("ctrl+t");
    app.find("Best time: 7.20 s");
    app.focused("Beginner, Opening start");
    assert!(!app.has("Back Up…"));
    app.key("space");
    app.focused("Minesweeper, Beginner, Opening start");
    assert!(desktop.display.screen().contains(app.locate("Back Up…")));
    app.key("End Return");
    app.find("Best time: 4.52 s");
    app.focused("2 × 3, 3 pairs");
}

fn a_folder_imported_from_the_records_shows_in_them() {
    let desktop = Desktop::new();
    desktop.set_variable("GSETTINGS_BACKEND", "memory");
    let replay = crate::speed::REPLAY.replace("Width:", "Player: Ana <b>\nWidth:");
    desktop.write("archive/won.rawvf", replay);
    // GTK's chooser would complete the path to the name of a lone entry.
    std::fs::create_dir(desktop.home().join("archive/empty")).unwrap();
    let app = desktop.launch(&[]);
    app.key("ctrl+t");
    app.dialog("No games yet");
    app.menu(&["Import", "A Folder of Replays…"]);
    app.choose_path(desktop.home().join("archive"));
    app.dialog("Games imported: 1.");
    app.click("OK");
    app.gone("Games imported: *");
    app.click("Minesweeper, 3 × 1, *");
    app.find("1: 1.00 s, *, Ana <b>");
    app.click("History");
    app.find("*, Won, imported, played by Ana <b>, *");
    for button in ["Back Up…", "Restore…"] {
        app.click(button);
        app.file_chooser();
        app.key("Escape");
        app.wait_until("the chooser to close", || app.windows().len() == 2);
    }
}
