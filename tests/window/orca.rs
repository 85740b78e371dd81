//! What the real Orca says. It is slow to start, so each test checks several things.

use std::ops::Deref;

use crate::course::risks;
use crate::field::{At, Field, YARD, cell, cells_marked, desktop_with, id};
use crate::harness::{App, Orca, Test};
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![
    minesweeper_is_won_by_ear,
    the_memory_games_are_won_by_ear,
    the_menus_and_each_dialog_are_spoken,
];

struct Listener {
    orca: Orca,
    app: Field,
}

impl Deref for Listener {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl Listener {
    fn start(settings: &str, arguments: &[&str]) -> Self {
        let desktop = desktop_with(settings);
        desktop.seed_deals(1);
        let orca = Orca::start(&desktop);
        let app = Field(desktop.launch(arguments));
        let listener = Self { app, orca };
        listener.listen();
        listener
    }

    /// Lets Orca finish with what has happened, as a player does who cannot see the window.
    fn listen(&self) {
        self.settle();
        self.orca.catch_up();
    }

    /// Presses keys and waits for words. Orca must call nothing by the name of its type.
    #[track_caller]
    fn press(&self, keys: &str, words: &str) -> String {
        self.listen();
        self.key(keys);
        let said = self.orca.says(words).join(" | ");
        assert!(!said.contains("Gtk"), "{said}");
        said
    }

    /// With the screen reader's own click.
    fn open(&self, at: At) {
        self.listen();
        self.activate(&cell(at, "*"));
        self.sync();
    }

    /// Opens a dialog, hears its title, and leaves it for the board.
    #[track_caller]
    fn visit(&self, keys: &str, title: &str) {
        self.press(keys, title);
        self.leave_dialog();
    }

    #[track_caller]
    fn leave_dialog(&self) -> String {
        self.listen();
        self.rest();
        let said = self.press("Escape", "Row *, column *");
        self.no_dialog();
        said
    }
}

fn minesweeper_is_won_by_ear() {
    let app = Listener::start("", &["mines", "--board", &id(YARD)]);
    app.press("Down", "Row 2, column 1: covered");
    app.press("space", "12 cells opened");
    app.press("r", "The row: empty; empty; 2; covered 4 times");

    app.press("ctrl+q", "Exit Facedown?");
    let back = app.leave_dialog();
    assert!(!back.contains("The row"), "{back}");

    for _ in 0..2 {
        let hint = app.press("h", "Hint: ");
        assert!(hint.split(' ').count() < 80, "{hint}");
        assert!(!hint.contains("to see"), "{hint}");
        let next = app.press("c", "Cells left");
        assert!(!next.contains("Hint: "), "{next}");
    }
    app.press("d", "Hint: *column");
    app.press("ctrl+c", "game ID is copied");

    for at in cells_marked(YARD, '.') {
        if app.has(&cell(at, "covered")) {
            app.open(at);
        }
    }
    app.orca.says("You won!");
    app.orca.says("Play Again");
    app.rest();
    app.press("Return", "New game: ");
    app.no_dialog();
    app.rest();
    app.press("c", "Cells left");
    app.press("F2", "New game: Beginner");

    app.press("ctrl+l", "Your first click");
    app.rest();
    app.press("space", "Continue, *");
    app.press("ctrl+u", "Open a cell that is certainly safe.");
    app.rest();
    let safe = risks(&app.app).into_iter().find(|it| it.1 == 0.0);
    app.open(safe.expect("a safe cell").0);
    app.orca.says("Right!");
}

fn the_memory_games_are_won_by_ear() {
    let app = Listener::start("", &["cards"]);
    let table = Table::read(&app);
    app.press("Right", &format!("Row 1, column 2: {}", table.faces[1]));
    app.press("t", "All are face down");
    app.rest();
    app.press("space", &table.faces[1]);
    app.press("space", "face down");
    app.press("c", "2 pairs left");
    let [first, second] = table.pairs()[..] else {
        panic!("two pairs");
    };
    let pick = |table: &Table, places: [usize; 2]| {
        for place in places {
            table.walk_to(place);
            app.listen();
            app.key("space");
            app.listen();
        }
    };
    pick(&table, first);
    app.orca.says("A match! 1 pair left");
    pick(&table, second);
    app.orca.says("The game is over");
    app.orca.says("Play Again");
    app.leave_dialog();

    app.press("ctrl+2", "Start Game, *choose Untimed in Options");
    app.press("ctrl+i", "Options");
    app.click("1 player");
    app.press("Tab", "Without the computer");
    app.press("Right", "Against a forgetful computer");
    app.choose("Normal pace");
    app.press("Right Right Right", "Untimed");
    app.click("Play");
    app.no_dialog();
    app.orca.says("then press Space");
    let table = Table::read(&app);
    app.rest();
    app.press("space", "Find the pairs! Turn: Player 1");
    let _stopped = app.stop_clock();
    pick(&table, table.miss());
    app.orca.says("No match. Turn: Computer");
    app.advance_until("the computer to miss", || {
        app.listen();
        app.has("Turn: Player 1")
    });
    app.orca
        .says("is up at row *. The computer’s pick. No match. Turn: Player 1");
    let mut pairs = table.pairs();
    pairs.retain(|pair| table.shows()[pair[0]] != "matched");
    while let Some(pair) = pairs.pop() {
        table.click(&pair);
        if !pairs.is_empty() {
            app.orca.says(&format!("A match! {} pair", pairs.len()));
        }
    }
    let result = app.orca.says("Play Again").join(" ");
    assert!(result.contains("Player 1 won!"), "{result}");
    assert!(result.contains("Player 1: 8"), "{result}");
}

fn the_menus_and_each_dialog_are_spoken() {
    let app = Listener::start("", &["mines"]);
    app.press("Right", "Row 1, column 2");
    app.press("F10", "Game menu");
    app.orca.says("New Game");
    app.press("Down", "Hint");
    app.press("Right", "View menu");
    app.orca.says("Zoom In");
    app.key("Escape");
    app.press("F2", "New game");

    app.press("ctrl+comma", "Preferences");
    app.click("Controls");
    app.focused("Close");
    app.press("shift+Tab", "Ignore repeated presses");
    app.press("space", "Choices");
    app.press("Down", "0.25 s");
    app.press("Return", "0.25 s*button");
    app.press("shift+Tab", "Classic mouse");
    app.press("Tab", "Ignore repeated presses on a cell for, 0.25 s");
    app.leave_dialog();
    app.visit("alt+5", "Custom Board");
    app.visit("F1", "Rules of Minesweeper");
    app.visit("ctrl+question", "Keyboard Shortcuts");
    app.visit("shift+F1", "About");
    app.visit("ctrl+shift+p", "Players");

    app.rest();
    app.press("space", "cells opened");
    let mine = risks(&app.app).into_iter().find(|it| it.1 == 1.0);
    app.open(mine.expect("a certain mine").0);
    app.orca.says("You lost");
    app.orca.says("Play Again");
    app.leave_dialog();
    app.press("ctrl+t", "Records");
    app.orca.says("Beginner");
    app.dialog("Best time");
    let question = app.press("ctrl+shift+Delete", "type “delete”");
    assert!(question.contains("Delete all records?"), "{question}");
    app.rest();
    app.confirm_deletion();
    // Orca may leave out the title of an alert that follows one that is gone.
    app.orca.says("OK push button");
    app.dialog("were deleted");
    app.press("Escape", "Beginner");
    app.gone("*were deleted*");
    app.leave_dialog();
    app.press("ctrl+shift+r", "Restore Records");
    app.orca.says("Choose a Backup File");
    app.leave_dialog();

    app.press("ctrl+3", "Row 1, column 1");
    app.fill("Rows", "11");
    let refusal = app.press("Return", "at most 20");
    assert!(refusal.contains("These cards cannot be dealt"), "{refusal}");
}
