//! The replay viewer and the review.

use std::time::{Duration, Instant};

use crate::field::{Field, YARD, YARD_OPENED};
use crate::harness::{Button, Desktop, State, Test};

pub const TESTS: &[Test] = tests![
    a_finished_game_plays_back_to_its_end,
    a_replay_steps_and_seeks,
    a_replay_can_be_sped_up_and_paused,
    the_pointer_is_drawn,
    the_player_can_play_on_from_a_replay,
    the_review_shows_the_safe_move_that_was_missed,
];

/// On the yard, at times that no test waits for: a flag, a 2, and a needless mine.
const REPLAY: &str = "\
RawVF_Version: Rev6
Player: <b>Ann & Bo</b>
Width: 7
Height: 5
Mines: 5
Board:
000*000
0000000
000*0*0
0000000
*00*000
Events:
0.000 lc (8 8)
0.000 lr (8 8)
600.000 rc (56 40)
600.100 rr (56 40)
700.000 lc (56 24)
700.100 lr (56 24)
800.000 lc (88 40)
800.100 lr (88 40)
";

/// The viewer, stopped just after the first click.
fn viewer() -> Field {
    let desktop = Desktop::new();
    let field = Field(desktop.launch(&["open", &desktop.write("game.rawvf", REPLAY)]));
    field.find("Player: <b>Ann & Bo</b>");
    field.expect(YARD_OPENED);
    field.click("Pause");
    field
}

/// The seconds played, from a label such as `1.25 / 800.10`.
fn place(field: &Field) -> f64 {
    let label = field.find("* / 800*").name;
    label.split(' ').next().unwrap().parse().unwrap()
}

fn a_finished_game_plays_back_to_its_end() {
    let field = Field::yard();
    field.mark((0, 4));
    field.open((3, 2));
    field.dismiss("lost");
    let end = field.seen();
    field.click("Watch");
    field.find("Play On from Here");
    field.expect(&end);
    assert!(!field.is(&field.find("Play On from Here"), State::Sensitive));
    field.key("Escape");
    field.gone("Play On from Here");
    field.expect(&end);
}

fn a_replay_steps_and_seeks() {
    let field = viewer();
    field.click("Step Forward");
    field.shows((3, 2), "flag");
    field.key("period");
    field.shows((3, 1), "2");
    field.click("Step Back");
    field.key("comma");
    field.expect(YARD_OPENED);

    let bar = field.locate("Place in the replay, in seconds");
    field.click_at(Button::Left, (bar.x + bar.width * 13 / 16, bar.centre().1));
    field.shows((3, 2), "flag");
    assert!((600.0..700.0).contains(&place(&field)));
    field.key("End");
    field.shows((5, 2), "exploded mine");
}

fn a_replay_can_be_sped_up_and_paused() {
    let field = viewer();
    let from = place(&field);
    field.advance(Duration::from_millis(300));
    assert_eq!(place(&field), from);

    field.click("1×");
    field.settle();
    field.find("4×");
    field.key("End Return");
    field.gone("4×");
    let start = Instant::now();
    field.key("p");
    field.wait_until("the replay to outrun the clock", || {
        place(&field) - from > 4.0 * start.elapsed().as_secs_f64()
    });
}

fn the_pointer_is_drawn() {
    let field = viewer();
    assert!(field.pixels((0, 0)) != field.pixels((0, 1)));
    field.click("Step Forward");
    field.wait_until("the pointer to move on", || {
        field.pixels((0, 0)).middle() == field.pixels((0, 1)).middle()
    });
}

fn the_player_can_play_on_from_a_replay() {
    let field = viewer();
    field.click("Step Forward");
    field.open((6, 4));
    field.key("alt+Return");
    field.gone("Play On from Here");
    field.shows((3, 2), "flag");
    assert!(field.counter("Time") >= 600);
    field.clear(YARD, &[]);
    field.dialog("assisted");
}

fn the_review_shows_the_safe_move_that_was_missed() {
    let field = viewer();
    field.find("1 needless risk*");
    field.click("800* s: needless, *");
    field.hear("A needless risk*certainly safe*row 3, column 6");
    field.shows((5, 2), "covered, not certain");
    field.click("Next Step");
    field.find("Row *: covered, safe");
    field.find("Row *, clue");
}
