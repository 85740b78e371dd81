use std::collections::HashMap;

use strum::IntoEnumIterator;

use super::checker::all_layouts;
use super::*;
use crate::games::mines::formats::game_id;
use crate::games::mines::rules::{Difficulty, Level};
use crate::games::mines::solver::generate::{by_repair, passes};
use crate::games::mines::solver::{NoBoard, deal, generate};

fn board(size: Size, mines: u16, first: Pos, seed: u64) -> Result<Layout, NoBoard> {
    generate(size, mines, first, seed, &Control::new())
}

/// Were it stricter than the solver, some solvable boards would never be dealt.
#[test]
fn the_generator_accepts_exactly_the_boards_that_the_solver_clears() {
    let mut chance = Chance::new(1);
    for (columns, rows, mines, rounds) in [
        (5, 4, 4, 400),
        (8, 8, 14, 400),
        (16, 16, 50, 60),
        (66, 3, 25, 40),
        (130, 4, 50, 10),
        (4, 70, 30, 20),
    ] {
        let size = Size::of(columns, rows);
        let mut solvable = 0;
        for _ in 0..rounds {
            let first = size.pos(chance.below(size.cells()));
            let layout = random_layout(size, mines, first, &mut chance);
            let expected = is_solvable(&layout, first);
            assert_eq!(
                passes(&layout, first),
                expected,
                "{}",
                game_id(&layout, Some(first))
            );
            solvable += usize::from(expected);
        }
        assert!((1..rounds).contains(&solvable), "{size}: {solvable}");
    }
}

#[test]
fn a_board_is_proven_solvable_or_refused() {
    let mut refused = 0;
    for (columns, rows) in [(2, 2), (3, 2), (3, 3), (2, 5), (4, 3)] {
        let size = Size::of(columns, rows);
        for mines in 1..size.cells() as u16 {
            let first = Pos::new(mines as u8 % 2, 0);
            let has_opening = usize::from(mines) + size.block(first).count() <= size.cells();
            let is_allowed = |it: &Layout| {
                if has_opening {
                    !size.block(first).any(|at| it.is_mine(at))
                } else {
                    !it.is_mine(first)
                }
            };
            let Ok(layout) = board(size, mines, first, 1) else {
                let layouts = all_layouts(&Clues::from_fn(size, mines, |_| None));
                assert!(
                    !layouts
                        .iter()
                        .any(|it| is_allowed(it) && is_solvable(it, first))
                );
                refused += 1;
                continue;
            };
            assert!(layout.mine_count() == mines && is_allowed(&layout));
            assert!(is_solvable(&layout, first));
        }
    }
    assert!(refused > 0);
}

#[test]
fn crowded_and_nearly_full_boards_are_dealt() {
    for (columns, rows, mines) in [
        (9, 9, 35),
        (9, 9, 60),
        (9, 9, 72),
        (9, 9, 80),
        (30, 16, 170),
        (255, 255, 65_024),
    ] {
        let size = Size::of(columns, rows);
        let first = Pos::new(4, 4);
        let layout = board(size, mines, first, 1).unwrap();
        assert!(
            layout.mine_count() == mines && is_solvable(&layout, first),
            "{size}/{mines}"
        );
    }
}

#[test]
fn every_solvable_board_is_equally_likely() {
    let size = Size::of(4, 4);
    let first = Pos::new(0, 0);
    let layouts = all_layouts(&Clues::from_fn(size, 3, |at| (at == first).then_some(0)));
    let solvable = layouts.into_iter().filter(|it| is_solvable(it, first));
    let mut counts: HashMap<Layout, f64> = solvable.map(|it| (it, 0.0)).collect();
    let kinds = counts.len() as f64;
    for seed in 0..20 * counts.len() as u64 {
        *counts
            .get_mut(&board(size, 3, first, seed).unwrap())
            .expect("solvable") += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|n| (n - 20.0).powi(2) / 20.0).sum();
    assert!(
        chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(),
        "{chi_squared} of {kinds}"
    );
}

#[test]
fn repaired_boards_resemble_drawn_ones() {
    let size = Size::of(8, 8);
    let mines = 16;
    let first = Pos::new(3, 3);
    let on_border = |at: &Pos| at.x.is_multiple_of(7) || at.y.is_multiple_of(7);
    let traits = |it: Layout| {
        [
            Difficulty::of(&it).bbbv.into(),
            it.mines().filter(on_border).count() as f64,
        ]
    };
    let drawn: Vec<_> = (0..600)
        .map(|seed| traits(board(size, mines, first, seed).unwrap()))
        .collect();
    let repaired: Vec<_> = (0..120)
        .map(|seed| traits(by_repair(size, mines, first, seed)))
        .collect();
    for which in 0..2 {
        let [(a, a_error), (b, b_error)] = [&drawn, &repaired].map(|sample| {
            let mean = |of: &dyn Fn(f64) -> f64| {
                sample.iter().map(|it| of(it[which])).sum::<f64>() / sample.len() as f64
            };
            let middle = mean(&|it| it);
            (
                middle,
                mean(&|it| (it - middle).powi(2)) / sample.len() as f64,
            )
        });
        assert!(
            (a - b).abs() < 3.0 * (a_error + b_error).sqrt(),
            "{a} against {b}"
        );
    }
}

#[test]
fn mines_reach_every_cell_outside_the_start() {
    let size = Size::of(30, 16);
    let first = Pos::new(15, 8);
    let layouts: Vec<_> = (0..100)
        .map(|seed| board(size, 99, first, seed).unwrap())
        .collect();
    for at in size.positions() {
        let is_start = size.block(first).any(|it| it == at);
        assert_eq!(layouts.iter().any(|it| it.is_mine(at)), !is_start, "{at}");
    }
}

#[test]
fn a_seed_keeps_its_deal() {
    let id = |spec| {
        let first = Pos::new(4, 4);
        game_id(&deal(spec, first, 1, &Control::new()).unwrap(), Some(first))
    };
    let crowded = BoardSpec::new(12, 12, 60, Start::NoGuess).unwrap();
    let beginner = Start::iter().map(|start| Level::Beginner.board(start));
    let specs = beginner.chain([Level::Expert.board(Start::NoGuess), crowded]);
    assert_eq!(
        specs.map(id).collect::<Vec<_>>(),
        [
            "9x9:4,4,m831c22509b99e6e26b5a0",
            "9x9:4,4,m831c22509b99e6e26b5a0",
            "9x9:4,4,m1002821115bcb5d127900",
            "30x16:4,4,m778da28b34582971a9d6a93f17319801a046f91cc593896b818af5db7e8766fe5a9c5a3106920b15\
             ddf2961605e1d8af220ede4516f3d30836feb005",
            "12x12:4,4,mc9edc1a8a6306ea3a928beda8a9a46ea315a"
        ]
    );
}

#[test]
fn a_senseless_or_cancelled_request_gets_no_board() {
    let size = Size::of(9, 9);
    let first = Pos::new(4, 4);
    assert_eq!(board(size, 81, first, 1), Err(NoBoard::BadRequest));
    assert_eq!(board(size, 10, Pos::new(9, 0), 1), Err(NoBoard::BadRequest));
    assert_eq!(
        generate(size, 10, first, 1, &cancelled()),
        Err(NoBoard::Cancelled)
    );
}

#[test]
fn another_thread_sees_progress_and_can_cancel() {
    let control = Control::new();
    std::thread::scope(|scope| {
        let slow = || generate(Size::of(255, 255), 30_000, Pos::new(9, 9), 1, &control);
        let worker = scope.spawn(slow);
        while control.progress() == 0.0 && !worker.is_finished() {
            std::thread::yield_now();
        }
        control.cancel();
        assert_eq!(worker.join().unwrap(), Err(NoBoard::Cancelled));
    });
}

/// Boards that release 1.0 dealt with none of the shortcuts that crowded boards now take.
#[test]
fn shortcuts_change_no_crowded_deal() {
    let deal = |seed| {
        generate(
            Size::of(30, 16),
            130,
            Pos::new(15, 8),
            seed,
            &Control::new(),
        )
    };
    let places = |seed| -> usize {
        let layout = deal(seed).unwrap();
        layout.mines().map(|at| layout.size().index(at)).sum()
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(places),
        [31386, 32884, 30840, 30981, 30852, 32583]
    );
}
