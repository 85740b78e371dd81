//! The course, walked by someone who only follows the screen.
//!
//! Unless `FACEDOWN_WHOLE_COURSE` is set, the walks leave out most of the pattern stages, and the
//! keyboard does not clear the Hard board, which takes hundreds of arrow keys.

use std::collections::HashMap;

use facedown::solver::{Clues, Control, analyse};
use facedown::{Pos, Size};

use crate::field::{At, Field, cell, desktop_with, read_cell};
use crate::harness::{App, Button, Desktop, State, Test};

pub const TESTS: &[Test] = tests![
    the_mouse_alone_leads_from_the_first_click_to_a_hard_board,
    the_keyboard_alone_leads_from_the_first_click_to_a_hard_board,
    hints_alone_solve_every_lesson_and_leave_the_game_alone,
    a_lesson_names_the_button_and_corrects_a_wrong_flag_and_a_guess,
    the_way_outlives_the_program_and_is_each_players_own,
    a_loss_offers_the_lesson_that_would_have_helped,
];

/// The covered cells without a flag, each with its chance of a mine as worked out from what is shown.
pub fn risks(field: &Field) -> Vec<(At, f64)> {
    let cells = field.cells();
    let signs: HashMap<At, char> = cells.iter().copied().collect();
    let &((right, bottom), _) = cells.last().expect("a board");
    let size = Size::new(right as u64 + 1, bottom as u64 + 1).unwrap();
    let flags = cells.iter().filter(|it| it.1 == 'F').count();
    let mines = field.counter("Mines left") as u16 + flags as u16;
    let number = |at: Pos| Some(signs[&(at.x.into(), at.y.into())].to_digit(10)? as u8);
    let analysis = analyse(&Clues::from_fn(size, mines, number), &Control::new()).unwrap();
    let risk = |(x, y): At| analysis.risk(Pos::new(x as u8, y as u8)).unwrap();
    let covered = cells.iter().filter(|it| it.1 == '#');
    covered.map(|&(at, _)| (at, risk(at))).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Mouse,
    Keyboard,
}

struct Pupil {
    field: Field,
    hand: Hand,
}

impl Pupil {
    /// Presses a button, or the keys that stand for it.
    fn press(&self, button: &str, keys: &str) {
        match self.hand {
            Hand::Mouse => self.field.click(button),
            Hand::Keyboard => self.field.key(keys),
        }
    }

    /// Opens some cells, or flags them.
    fn play(&self, cells: &[At], button: Button) {
        let field = &self.field;
        let widgets = field.all("Row *");
        let mut cursor = read_cell(&field.focused("Row *")).unwrap().0;
        let go_on = field.find("Continue");
        for &at in cells {
            // An opening or a chord may have cleared the rest.
            if field.is(&go_on, State::Sensitive) {
                return;
            }
            if self.hand == Hand::Mouse {
                let widget = widgets.iter().find(|it| it.is_named(&cell(at, "*")));
                field.click_at(button, field.place(widget.unwrap()).centre());
                continue;
            }
            let steps = |key, count: i32| vec![key; count.max(0) as usize];
            let keys = [
                steps("Right", at.0 - cursor.0),
                steps("Left", cursor.0 - at.0),
                steps("Down", at.1 - cursor.1),
                steps("Up", cursor.1 - at.1),
                vec![if button == Button::Left { "space" } else { "f" }],
            ];
            field.key(&keys.concat().join(" "));
            cursor = at;
        }
    }

    /// Does what the screen asks, until Continue is on offer.
    fn solve(&self) {
        let field = &self.field;
        field.focused("Row *");
        field.rest();
        if field.has("Your first click") {
            self.play(&[(4, 4)], Button::Left);
            field.wait_until("Continue", || is_done(field));
        }
        let wants_flags = ["*Flag that*", "*Flag the*", "*flag two*"]
            .iter()
            .any(|it| field.has(it));
        let is_board = field.has("*Open every safe cell*") || field.has("The last stage*");
        while !is_done(field) {
            let before = field.seen();
            let risks = risks(field);
            let at_risk = |wanted| {
                let cells = risks.iter().filter(|it| it.1 == wanted).map(|it| it.0);
                let most = if is_board { usize::MAX } else { 1 };
                cells.take(most).collect::<Vec<At>>()
            };
            let mines = at_risk(1.0);
            if wants_flags && !mines.is_empty() {
                self.play(&mines, Button::Right);
            } else {
                self.play(&at_risk(0.0), Button::Left);
            }
            field.wait_until("the move", || field.seen() != before);
            field.settle();
        }
    }

    fn go_on(&self) {
        self.field.rest();
        if self.hand == Hand::Keyboard {
            self.field.focused("Continue");
        }
        self.press("Continue", "Return");
        self.field
            .wait_until("the next exercise", || !is_done(&self.field));
    }
}

fn is_done(app: &App) -> bool {
    app.is(&app.find("Continue"), State::Sensitive)
}

fn walk(hand: Hand) {
    let desktop = Desktop::new();
    desktop.seed_deals(1);
    let pupil = Pupil {
        field: Field(desktop.launch(&[])),
        hand,
    };
    let field = &pupil.field;
    let is_whole = std::env::var_os("FACEDOWN_WHOLE_COURSE").is_some();
    pupil.press("Learn", "ctrl+l");
    field.find("Stage 1 of 17");
    loop {
        if !is_whole && field.has("Stage 6 of 17") {
            pupil.press("Stage 6 of 17", "alt+l");
            field.find("5. 1-1, done");
            field.focused("6. 1-2");
            // GTK does not tell where a popover is, so here the keys have to serve for both.
            field.key("End Up Return");
            field.find("Stage 16 of 17");
            if hand == Hand::Keyboard {
                field.focused("Row *");
                return;
            }
        }
        pupil.solve();
        if field.has("You won a Hard board!") {
            break;
        }
        pupil.go_on();
    }
    field.find("This stage is done.\nNext: An Evil board");
    if is_whole {
        pupil.go_on();
        pupil.solve();
        field.find("*You have finished the course. *");
    }
}

fn the_mouse_alone_leads_from_the_first_click_to_a_hard_board() {
    walk(Hand::Mouse);
}

fn the_keyboard_alone_leads_from_the_first_click_to_a_hard_board() {
    walk(Hand::Keyboard);
}

fn hints_alone_solve_every_lesson_and_leave_the_game_alone() {
    let field = Field::yard();
    field.click("Learn");
    let mut lessons = 0;
    while !field.has("Stage 16 of 17") {
        let is_lesson = !field.has("Puzzle * of 3") && !field.has("*Open every safe cell*");
        lessons += usize::from(is_lesson);
        while is_lesson && !is_done(&field) {
            field.focused("Row *");
            let before = field.seen();
            while field.seen() == before {
                let button = field.find("Hint").name;
                field.key("h");
                field.wait_until("the hint to go on", || field.find("Hint").name != button);
                if button == "Hint, Play It" {
                    field.wait_until("the move", || field.seen() != before);
                }
            }
            field.settle();
        }
        field.key("alt+n");
        field.settle();
    }
    assert_eq!(lessons, 18);
    field.click("Play");
    field.click("Resume");
    field.expect(crate::field::YARD_OPENED);
}

fn a_lesson_names_the_button_and_corrects_a_wrong_flag_and_a_guess() {
    let field = Field(desktop_with("lesson = 5").launch(&[]));
    field.key("ctrl+l");
    field.find("The 1-1 pattern");
    field.mark((2, 2));
    field.find("That cell is no mine.*");
    field.open((1, 2));
    field.find("That is a guess.*");
    field.shows((1, 2), "covered, your move, which could be a mine");
    assert!(!field.seen().contains('F') && !is_done(&field));
    field.open((2, 2));
    field.find("Well done!");

    field.click("Stage 5 of 17");
    field.focused("5. 1-1");
    field.key("Home Down Return");
    field.find("* click it with the right button*");
    field.open((2, 2));
    field.find("Yes, that is a mine. To flag it, *");
    field.mark((2, 2));
    field.find("Well done!");
}

fn the_way_outlives_the_program_and_is_each_players_own() {
    let field = Field(App::start(&[]));
    field.click("Learn");
    field.find("Your first click");
    field.open((4, 4));
    field.find("This stage is done.\nNext: Flag a mine");
    let field = Field(field.0.close().launch(&[]));
    field.click("Learn");
    field.find("What a number means");
    let field = Field(field.0.close().launch(&["--player", "Ana"]));
    field.click("Learn");
    field.find("Your first click");
}

fn a_loss_offers_the_lesson_that_would_have_helped() {
    // Only the total shows the mine in the corner, but a 1-1 frees the cell above it.
    let field = Field::of("... \n ... \n .*. \n ***");
    field.open((0, 0));
    field.open((2, 3));
    field.dismiss("You lost");
    field.click("Why?");
    field.find("* Pattern: 1-1. * (1/*)");
    assert!(!field.has("Lesson: *"));
    field.click("Previous Step");
    field.click("Lesson: The 1-1 pattern");
    field.find("Stage 5 of 17");
}
