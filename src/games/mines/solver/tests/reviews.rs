use super::*;
use crate::base::game::{Game, Origin, Outcome, Recording};
use crate::games::mines::rules::{Input, Minesweeper, Move, Setup};
use crate::games::mines::solver::{RiskyMove, Unsolved, fatal_move, review, strict_refutation};

/// Opening the corner shows a 1-1-1-1-1 along the third row, whose middle cell is safe.
const WALL: &str = "..... ..... *..*. ....*";

fn open(x: u8, y: u8) -> Input {
    Input::Act(Move::Open(Pos::new(x, y)))
}

/// The inputs come a second apart.
fn game(picture: &str, inputs: impl IntoIterator<Item = Input>) -> Recording<Minesweeper> {
    Recording {
        setup: Setup::given(layout(picture)),
        inputs: (5000..).step_by(1000).zip(inputs).collect(),
    }
}

fn risky(recording: &Recording<Minesweeper>) -> Vec<RiskyMove> {
    review(recording, &Control::new()).unwrap().moves
}

#[test]
fn a_first_click_and_safe_moves_are_no_risk() {
    assert_eq!(risky(&game(WALL, [open(0, 0), open(2, 2)])), []);
}

#[test]
fn a_first_click_that_loses_was_a_forced_guess() {
    let moves = risky(&game(WALL, [open(0, 2)]));
    assert!(moves[0].lost && moves[0].missed.is_none());
    assert!((moves[0].risk - 0.15).abs() < 1e-12);
}

#[test]
fn a_click_that_the_daily_game_refuses_is_no_risk() {
    let mut daily = game(WALL, [open(0, 2), open(0, 0)]);
    daily.setup.origin = Origin::Daily(1);
    daily.setup.marked_start = Some(Pos::new(0, 0));
    assert_eq!(risky(&daily), []);
}

#[test]
fn a_needless_guess_comes_with_the_safe_move() {
    let moves = risky(&game(WALL, [open(0, 0), Input::Wait, open(1, 2)]));
    let [only] = &moves[..] else {
        panic!("{moves:?}")
    };
    assert_eq!(
        (only.input, only.time, only.cell),
        (2, 2000, Pos::new(1, 2))
    );
    assert_eq!((only.risk, only.least_risk, only.lost), (0.5, 0.0, false));
    assert_eq!(
        only.slides()[0].text,
        "A needless risk: the chance of a mine was 50%, while another cell was certainly safe."
    );
    assert_eq!(only.missed.as_ref().unwrap().cell, Pos::new(2, 2));
}

#[test]
fn a_certain_mine_is_explained_and_is_never_a_forced_guess() {
    let recording = game(".*.. **.. .... ...*", [open(0, 0), open(1, 0)]);
    let fatal = fatal_move(&recording, &Control::new()).unwrap().unwrap();
    assert!(
        fatal.text().contains("has only 3 cells for its mines"),
        "{}",
        fatal.text()
    );
    assert!(fatal.text().contains("a guess elsewhere was needed"));
    assert!(!fatal.is_forced() && fatal.cause.unwrap().cell == Pos::new(1, 0));
}

#[test]
fn a_losing_chord_blames_its_flag() {
    let flag = Input::Act(Move::Mark(Pos::new(1, 0)));
    let chord = Input::Act(Move::Chord(Pos::new(0, 0)));
    let fatal = risky(&game(".. .*", [open(0, 0), flag, chord])).remove(0);
    assert_eq!(
        (fatal.chord, fatal.cell),
        (Some(Pos::new(0, 0)), Pos::new(1, 1))
    );
    assert_eq!(fatal.wrong_flags, [Pos::new(1, 0)]);
    let text = fatal.slides().remove(0).text;
    assert!(text.starts_with("The outlined flag was wrong") && text.contains("chord had a 67%"));
}

#[test]
fn a_strict_game_refutes_exactly_the_needless_guesses() {
    let mut chance = Chance::new(5);
    let control = Control::new();
    let mut refuted = 0;
    for _ in 0..60 {
        let dealt = random_layout(Size::of(6, 6), 8, Pos::new(2, 2), &mut chance);
        let mut setup = Setup::given(dealt.clone());
        setup.board.strict = true;
        let mut start = Minesweeper::new(&setup);
        start.play(0, &open(2, 2));
        let analysis = analyse(&Clues::seen_on(start.field()), &control).unwrap();
        let is_lucky = |at: &Pos| start.field().can_open(*at) && !dealt.is_mine(*at);
        for at in dealt.size().positions().filter(is_lucky) {
            let is_needless = analysis.risk(at) > Some(0.0) && analysis.safe().next().is_some();
            let layout = strict_refutation(start.field(), Move::Open(at), &control).unwrap();
            assert_eq!(layout.is_some(), is_needless);
            let Some(layout) = layout else { continue };
            let mut game = start.clone();
            game.play(1, &Input::Refute(layout.into()));
            game.play(1, &open(at.x, at.y));
            assert!(game.is_refuted() && game.outcome() == Some(Outcome::Lost));
            game.play(2, &Input::Undo);
            assert_eq!(**game.field().layout().unwrap(), dealt);
            refuted += 1;
        }
    }
    assert!(refuted > 100, "{refuted}");
}

#[test]
fn a_coin_toss_is_forced() {
    let recording = game(".. .. *.", [open(0, 0), open(0, 2)]);
    let fatal = fatal_move(&recording, &Control::new()).unwrap().unwrap();
    assert_eq!((fatal.risk, fatal.least_risk, fatal.lost), (0.5, 0.5, true));
    assert!(fatal.text().starts_with("A forced guess"));
    let advice = fatal.slides().pop().unwrap();
    assert!(advice.text.starts_with("This is a 50/50"));
    assert!(advice.text.ends_with("the chance of winning is 50%."));
    assert_eq!(advice.marks.len(), 2);
}

#[test]
fn a_chord_risks_all_its_cells_at_once() {
    let flag = Input::Act(Move::Mark(Pos::new(1, 0)));
    let chord = Input::Act(Move::Chord(Pos::new(0, 0)));
    let moves = risky(&game(".*. ... ..*", [open(0, 0), flag, chord]));
    assert!((moves[0].risk - 2.0 / 3.0).abs() < 1e-12, "{moves:?}");
}

#[test]
fn what_an_undo_hides_is_no_longer_known() {
    let inputs = [
        open(0, 0),
        open(1, 2),
        open(4, 2),
        Input::Undo,
        Input::Undo,
        open(4, 2),
    ];
    let places: Vec<usize> = risky(&game(WALL, inputs))
        .iter()
        .map(|it| it.input)
        .collect();
    assert_eq!(places, [1, 5]);
}

#[test]
fn only_a_loss_that_stands_has_a_fatal_move() {
    let fatal = |inputs: &[Input]| {
        let fatal = fatal_move(&game(WALL, inputs.to_vec()), &Control::new());
        fatal.unwrap().map(|it| (it.input, it.missed.unwrap().cell))
    };
    let inputs = [open(0, 0), open(0, 2), Input::Undo, Input::Redo];
    assert_eq!(fatal(&inputs[..2]), Some((1, Pos::new(2, 2))));
    assert_eq!(fatal(&inputs[..3]), None);
    assert_eq!(fatal(&inputs), fatal(&inputs[..2]));
}

#[test]
fn a_review_can_be_cancelled() {
    assert_eq!(
        review(&game(WALL, [open(0, 0)]), &cancelled()),
        Err(Unsolved::Cancelled)
    );
}

#[test]
fn a_loss_gives_its_simplest_reason_first() {
    use crate::games::mines::solver::Pattern;
    use crate::games::mines::trainer::LossCause;

    // Only the total shows the mine in the corner, but a 1-1 frees the cell above it.
    let moves = [open(0, 0), open(2, 3)];
    let recording = game("... ... .*. ***", moves);
    let fatal = fatal_move(&recording, &Control::new()).unwrap().unwrap();
    assert_eq!(
        fatal.cause.as_ref().unwrap().pattern(),
        Some(Pattern::MineCount)
    );
    let slides = fatal.slides();
    assert!(slides[0].text.contains("Pattern: 1-1"), "{slides:?}");
    assert!(
        slides.last().unwrap().text.contains("mine total"),
        "{slides:?}"
    );
    assert_eq!(LossCause::of(&fatal), LossCause::Missed(Pattern::OneOne));
}
