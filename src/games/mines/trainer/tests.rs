use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::cut::LARGEST;
use super::position::{Position, Region};
use super::*;
use crate::base::chance::Chance;
use crate::base::game::{Game, Recording};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Input, Layout, Level, Minesweeper, Move, Setup, Start};
use crate::games::mines::solver::{Clues, Control, Mistake, NoBoard, Pattern, Verdict};
use crate::games::mines::solver::{analyse, mistake, simplest_proof};

fn puzzle(theme: Option<Pattern>, rating: Option<u16>, seed: u64) -> Puzzle {
    let order = Order { theme, rating };
    order
        .fill(seed, &Recent::default(), &Control::new())
        .unwrap()
}

/// `.` is open, `#` covered, `*` a mine, `F` a flagged mine and `!` a flag on a safe cell.
pub fn setup(picture: &str) -> Setup {
    let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
    let size = Size::of(rows[0].len() as u8, rows.len() as u8);
    let cells = |signs: &[u8]| -> Vec<Pos> {
        let is_one = |at: &Pos| signs.contains(&rows[usize::from(at.y)][usize::from(at.x)]);
        size.positions().filter(is_one).collect()
    };
    let mines = cells(b"*F");
    Setup {
        opened: cells(b"."),
        flagged: cells(b"F!"),
        ..Setup::given(Layout::from_fn(size, |at| mines.contains(&at)))
    }
}

fn position(picture: &str) -> Position {
    let game = Minesweeper::new(&setup(picture));
    Position {
        layout: Layout::clone(game.field().layout().unwrap()),
        clues: Clues::seen_on(game.field()),
    }
}

fn loss(picture: &str, mv: Move) -> Loss {
    let mut recording = Recording::new(setup(picture));
    recording.inputs.push((0, Input::Act(mv)));
    Loss::of(&recording, &Control::new()).unwrap().unwrap()
}

#[test]
fn every_theme_comes_as_a_stall_whose_simplest_proof_it_is() {
    let control = &Control::new();
    for (seed, theme) in (0..).zip(Pattern::iter()) {
        let puzzle = puzzle(Some(theme), None, seed);
        let game = Minesweeper::new(&puzzle.setup());
        let size = puzzle.clues().size();
        let field = game.field();
        assert_eq!(&Clues::seen_on(field), puzzle.clues());
        assert!(size.columns() <= LARGEST.columns() && size.rows() <= LARGEST.rows());
        for at in size.positions() {
            assert_eq!(field.targets(Move::Chord(at)), [], "{theme:?} at {at}");
        }
        let is_safe = |_, verdict| verdict == Verdict::Safe;
        let proof = simplest_proof(puzzle.clues(), &puzzle.flags, is_safe, control).unwrap();
        assert_eq!(proof.unwrap().pattern(), Some(theme));
    }
}

#[test]
fn every_cell_is_an_answer_or_has_a_layout_that_refutes_it() {
    for seed in 0..4 {
        let puzzle = puzzle(None, Some(900), seed);
        let game = Minesweeper::new(&puzzle.setup());
        for at in game
            .size()
            .positions()
            .filter(|&at| game.field().can_open(at))
        {
            let mistake = mistake(game.field(), Move::Open(at), &Control::new()).unwrap();
            assert_eq!(mistake.is_none(), puzzle.answers.contains(&at));
            if let Some(Mistake::Unproven { refutation, .. }) = mistake {
                let mut setup = puzzle.setup();
                assert!(refutation.is_mine(at));
                setup.layout = Some(refutation.into());
                assert_eq!(
                    &Clues::seen_on(Minesweeper::new(&setup).field()),
                    puzzle.clues()
                );
            }
        }
    }
}

#[test]
fn a_cut_that_makes_a_wall_to_lean_on_is_refused() {
    let whole = position("........  ........  *##*##*#  #*#*#*#*");
    let control = Control::new();
    let cutter = cut::Cutter::new(&whole, &control).unwrap();
    let from = |x| Region::around(whole.size(), &[Pos::new(x, 0), Pos::new(7, 3)]);
    assert!(cutter.puzzle(from(0), true).is_some());
    // A wall after the second column would free the fifth, which may be a mine.
    let cut = analyse(&whole.within(from(2)).clues, &control).unwrap();
    assert!(cut.safe().any(|at| from(2).outer(at) == Pos::new(4, 2)));
    assert_ne!(cutter.analysis.risk(Pos::new(4, 2)), Some(0.0));
    assert_eq!(cutter.puzzle(from(2), true), None);
}

#[test]
fn a_recent_puzzle_does_not_come_again_until_300_have_passed() {
    let first = puzzle(Some(Pattern::OneOne), None, 1);
    let mut recent = Recent::default();
    let order = Order {
        theme: Some(Pattern::OneOne),
        rating: None,
    };
    recent.note(first.fingerprint());
    for other in 1..300 {
        recent.note(other);
    }
    assert_ne!(order.fill(1, &recent, &Control::new()).unwrap(), first);
    recent.note(300);
    assert_eq!(order.fill(1, &recent, &Control::new()).unwrap(), first);
}

#[test]
fn a_turned_or_mirrored_position_is_the_same_puzzle() {
    let print = |picture| position(picture).fingerprint();
    assert_eq!(print("..# .*#"), print("#.. #*."));
    assert_eq!(print("..# .*#"), print(".. *. ##"));
    assert_ne!(print("..# .*#"), print("..# .#*"));
}

#[test]
fn puzzles_follow_the_rating_that_is_asked_for() {
    for wanted in [800, 1300, 1900] {
        let sum: u16 = (0..3)
            .map(|it| puzzle(None, Some(wanted), it).rating())
            .sum();
        assert!((sum / 3).abs_diff(wanted) < 250, "{wanted}: {}", sum / 3);
    }
}

#[test]
fn the_search_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let puzzle = Order::default().fill(1, &Recent::default(), &control);
    assert_eq!(puzzle, Err(NoBoard::Cancelled));
}

#[test]
fn a_loss_has_its_cause_and_comes_back_with_the_better_move() {
    let open = |x, y| Move::Open(Pos::new(x, y));
    let check = |picture, mv, cause, answer: (u8, u8)| {
        let loss = loss(picture, mv);
        assert_eq!(loss.cause(), cause, "{picture}");
        assert_eq!(LossCause::from_id(cause.id()), Some(cause));
        assert!(loss.had_better_move());
        let answers = loss.puzzle(&Control::new()).unwrap().answers;
        assert!(answers.contains(&answer.into()), "{picture}: {answers:?}");
    };
    let corner = "...  ..#  .*#  ###  #**";
    check(
        "... ... ..* .## .#*",
        open(2, 2),
        LossCause::CertainMine,
        (1, 3),
    );
    check(
        "... ..! .*# ##*",
        Move::Chord(Pos::new(1, 1)),
        LossCause::WrongFlag,
        (2, 1),
    );
    check(corner, open(2, 4), LossCause::NeedlessGuess, (2, 1));
    let wall = "..... ..... *##*# ####*";
    check(wall, open(0, 2), LossCause::Missed(Pattern::OneOne), (2, 2));
    check(".*# ##* **#", open(2, 1), LossCause::ForcedGuess, (0, 1));
}

#[test]
fn a_coin_toss_has_nothing_to_teach() {
    let loss = loss(".. .. *#", Move::Open(Pos::new(0, 2)));
    assert_eq!(
        (loss.cause(), loss.had_better_move()),
        (LossCause::ForcedGuess, false)
    );
}

#[test]
fn any_loss_that_had_a_better_move_comes_back_as_a_puzzle_that_can_be_corrected() {
    let control = &Control::new();
    let mut causes = HashSet::new();
    for seed in 0..40 {
        let board = Level::Intermediate.board(Start::Opening);
        let chance = &mut Chance::new(seed);
        let layout = Layout::random(board, Pos::new(8, 8), chance);
        let mut recording = Recording::<Minesweeper>::new(Setup::given(layout.clone()));
        let mut cells: Vec<Pos> = board.size.positions().collect();
        chance.shuffle(&mut cells);
        let safe = cells.iter().filter(|&&at| !layout.is_mine(at));
        let fatal = layout.mines().nth(chance.below(40));
        let moves = safe.take(1 + seed as usize).copied().chain(fatal);
        recording
            .inputs
            .extend(moves.map(|at| (0, Input::Act(Move::Open(at)))));

        let loss = Loss::of(&recording, control).unwrap().unwrap();
        causes.insert(loss.cause());
        if loss.had_better_move() {
            let puzzle = loss.puzzle(control).unwrap();
            let wrong = puzzle
                .position
                .covered()
                .find(|at| !puzzle.answers.contains(at));
            assert!(!puzzle.answers.is_empty(), "seed {seed}");
            assert!(
                !puzzle
                    .correction(wrong.unwrap(), control)
                    .unwrap()
                    .is_empty()
            );
        }
    }
    assert!(causes.len() >= 3, "{causes:?}");
}
