//! Games, strict games, lessons and puzzles, as the window drives them.

use strum::IntoEnumIterator;

use super::*;
use crate::base::game::{Game, Outcome};
use crate::base::grid::{Point, Size};
use crate::games::mines::rules::{Face, Layout, Level, MouseEvent, Setup, Start};
use crate::games::mines::solver::{Clues, Hint, Lesson, Verdict};
use crate::games::mines::trainer::Order;

struct Table {
    game: Minesweeper,
    gate: Gate,
    job: Option<Job>,
    refusals: Vec<Refusal>,
}

impl Table {
    fn new(setup: &Setup, policy: Policy) -> Self {
        Self {
            game: Minesweeper::new(setup),
            gate: Gate {
                policy,
                ..Gate::default()
            },
            job: None,
            refusals: Vec::new(),
        }
    }

    /// Makes inputs faster than any job can answer.
    fn hurry(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.gate.push(input);
            self.take_steps();
        }
    }

    fn take_steps(&mut self) {
        while let Some(step) = self.gate.next(&self.game) {
            match step {
                Step::Play(input) => _ = self.game.play(0, &input),
                Step::Run(job) => assert!(self.job.replace(job).is_none()),
                Step::Refuse(refusal) => self.refusals.push(refusal),
            }
        }
    }

    fn finish_jobs(&mut self) {
        while let Some(job) = self.job.take() {
            self.gate.finish(job.run(&Control::new()).unwrap());
            self.take_steps();
        }
    }

    fn play(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.hurry(inputs);
        self.finish_jobs();
    }

    fn face(&self, x: u8, y: u8) -> Face {
        self.game.field().face(Pos::new(x, y))
    }
}

fn click(at: Pos) -> [Input; 2] {
    [MouseEvent::LeftDown, MouseEvent::LeftUp].map(|it| Input::Mouse(it, Point::centre_of(at)))
}

fn flag(at: Pos) -> [Input; 1] {
    [Input::Act(Move::Mark(at))]
}

/// `* 1 0 . . . * .` with the 1 and the 0 open: the fourth cell is proven safe and the first a mine.
fn row(strict: bool) -> Setup {
    let mut setup = Setup::given(Layout::from_fn(Size::of(8, 1), |at| at.x == 0 || at.x == 6));
    setup.opened = vec![Pos::new(1, 0), Pos::new(2, 0)];
    setup.board.strict = strict;
    setup
}

#[test]
fn inputs_made_while_the_mines_are_laid_are_played_afterwards_in_order() {
    let setup = Setup::dealt(Level::Expert.board(Start::NoGuess), 7);
    let corner = Pos::new(29, 15);
    let mut table = Table::new(&setup, Policy::Any);
    table.hurry(click(Pos::new(3, 3)));
    table.hurry(flag(corner));
    assert!(table.gate.is_busy() && !table.game.has_begun());
    table.finish_jobs();
    assert_eq!(table.face(3, 3), Face::Number(0));
    assert_eq!(table.game.field().flags(), [corner]);
}

#[test]
fn an_answer_that_comes_after_the_inputs_were_forgotten_plays_nothing() {
    let setup = Setup::dealt(Level::Beginner.board(Start::Safe), 7);
    let mut table = Table::new(&setup, Policy::Any);
    table.hurry(click(Pos::new(3, 3)));
    assert!(table.gate.clear());
    table.finish_jobs();
    assert!(table.game.field().layout().is_none());
}

#[test]
fn a_lucky_guess_loses_only_a_strict_game() {
    for (strict, outcome) in [(false, None), (true, Some(Outcome::Lost))] {
        let mut table = Table::new(&row(strict), Policy::Any);
        table.play(click(Pos::new(7, 0)));
        assert_eq!(table.game.outcome(), outcome);
    }
}

#[test]
fn a_proven_move_or_a_flag_in_a_strict_game_waits_for_nothing() {
    let mut table = Table::new(&row(true), Policy::Any);
    table.hurry(flag(Pos::new(7, 0)));
    table.hurry(click(Pos::new(3, 0)));
    assert!(table.job.is_none());
    assert_eq!(table.face(3, 0), Face::Number(0));
}

#[test]
fn a_lesson_refuses_a_mine_a_guess_and_a_wrong_flag_and_what_was_clicked_meanwhile() {
    let [mine, guess, safe] = [0, 7, 3].map(|x| Pos::new(x, 0));
    for wrong in [&click(mine)[..], &click(guess), &flag(safe)] {
        let mut table = Table::new(&row(false), Policy::Proven);
        table.hurry(wrong.to_vec());
        table.play(click(safe));
        assert!(matches!(table.refusals[..], [Refusal::Unproven(_)]));
        assert!(!table.game.has_begun() && table.game.mouse().is_idle());
        table.play(flag(mine));
        assert_eq!(table.face(0, 0), Face::Flag);
    }
}

#[test]
fn every_lesson_can_be_finished_with_proven_moves() {
    for lesson in Lesson::iter() {
        let mut table = Table::new(&lesson.setup(), Policy::Proven);
        for _ in 0..table.game.size().cells() {
            let field = table.game.field();
            if lesson.is_done(field) {
                break;
            }
            let Ok(Some(Hint::Certain(proof))) = lesson.hint(field, &Control::new()) else {
                panic!("nothing is certain in {:?}", Clues::seen_on(field));
            };
            match proof.verdict {
                Verdict::Safe => table.play(click(proof.cell)),
                Verdict::Mine => table.play(flag(proof.cell)),
            }
        }
        assert!(table.refusals.is_empty() && lesson.is_done(table.game.field()));
    }
}

#[test]
fn a_puzzle_plays_its_answers_and_no_other_cell() {
    for seed in 0..3 {
        let order = Order {
            theme: None,
            rating: None,
        };
        let puzzle = order.fill(seed, &Default::default(), &Control::new());
        let puzzle = puzzle.unwrap();
        let answers = puzzle.harmless_answers();
        let field = Minesweeper::new(&puzzle.setup()).field().clone();
        for at in field.size().positions() {
            let mut table = Table::new(&puzzle.setup(), Policy::Only(answers.clone()));
            table.play(click(at));
            let is_wrong = field.face(at) == Face::Covered && !answers.contains(&at);
            assert_eq!(table.game.has_begun(), answers.contains(&at));
            assert_eq!(table.refusals.len(), usize::from(is_wrong));
            assert!(table.game.mouse().is_idle());
        }
    }
}
