use std::collections::HashSet;

use super::board::Cell;
use super::*;
use crate::base::chance::Chance;
use crate::base::game::{Game, Outcome};
use crate::base::grid::Size;
use crate::games::mines::rules::Difficulty;

fn random(size: Size, percent: usize, chance: &mut Chance) -> Layout {
    let safe = size.pos(chance.below(size.cells()));
    Layout::from_fn(size, |at| chance.below(100) < percent && at != safe)
}

/// The length of a route that the rules have seen win, with no click to spare.
#[track_caller]
fn checked(layout: &Layout, moves: Vec<Move>) -> usize {
    let route = Route { moves, exact: true };
    let game = route.replay(layout.clone()).play_back();
    let figures = game.figures(0);
    assert_eq!(game.outcome(), Some(Outcome::Won), "{layout:?}");
    assert_eq!(figures.clicks.total() as usize, route.moves.len());
    assert_eq!(figures.wasted(), 0);
    route.moves.len()
}

#[track_caller]
fn fewest(layout: &Layout) -> usize {
    let route = fewest_clicks(layout, &Control::new()).unwrap();
    assert!(route.exact);
    checked(layout, route.moves)
}

/// A breadth-first search through the game itself, which assumes nothing of the method.
fn by_playing(layout: &Layout) -> usize {
    let size = layout.size();
    let mut games = vec![Minesweeper::new(&Setup::given(layout.clone()))];
    let mut seen = HashSet::new();
    for clicks in 1.. {
        for game in std::mem::take(&mut games) {
            let moves = size.positions().map(|at| match game.field().number(at) {
                Some(_) => Move::Chord(at),
                None if layout.is_mine(at) => Move::Mark(at),
                None => Move::Open(at),
            });
            for mv in moves {
                let mut game = game.clone();
                game.play(0, &Input::Act(mv));
                if game.outcome() == Some(Outcome::Won) {
                    return clicks;
                }
                if seen.insert(
                    size.positions()
                        .map(|at| game.field().face(at))
                        .collect::<Vec<_>>(),
                ) {
                    games.push(game);
                }
            }
        }
    }
    unreachable!()
}

fn by_every_set_of_chords(board: &KnownBoard, numbers: &[Pos]) -> usize {
    let lengths = (0..1u32 << numbers.len()).map(|set| {
        let mut chorded = vec![false; board.size.cells()];
        for (bit, &at) in numbers.iter().enumerate() {
            chorded[board.size.index(at)] = set >> bit & 1 == 1;
        }
        board.moves(&chorded).len()
    });
    lengths.min().unwrap()
}

#[test]
fn no_play_is_shorter() {
    let mut chance = Chance::new(1);
    for round in 0..60 {
        let size = [Size::of(3, 3), Size::of(5, 2), Size::of(9, 1)][round % 3];
        let layout = random(size, 10 + round / 2, &mut chance);
        assert_eq!(fewest(&layout), by_playing(&layout), "{layout:?}");
    }
}

#[test]
fn no_set_of_chords_is_cheaper() {
    let mut chance = Chance::new(2);
    let mut compared = 0;
    while compared < 12 {
        let layout = random(Size::of(5, 3), 20, &mut chance);
        let board = KnownBoard::new(&layout);
        let is_number = |&at: &Pos| matches!(board.cell(at), Cell::Rim | Cell::Lone);
        let numbers: Vec<Pos> = board.size.positions().filter(is_number).collect();
        if (8..12).contains(&numbers.len()) {
            assert_eq!(fewest(&layout), by_every_set_of_chords(&board, &numbers));
            compared += 1;
        }
    }
}

/// Pruning that is wrong still gives a legal route, but hardly the same length from every side.
#[test]
fn a_board_needs_as_many_clicks_turned_over_and_with_every_chord_weighed() {
    let mut chance = Chance::new(3);
    let control = Control::new();
    for round in 0..40 {
        let layout = random(Size::of(9, 9), 8 + round / 2, &mut chance);
        let turned = Layout::from_fn(layout.size(), |at| {
            layout.is_mine(Pos::new(8 - at.y, 8 - at.x))
        });
        assert_eq!(fewest(&layout), fewest(&turned), "{layout:?}");

        let board = KnownBoard::new(&layout);
        let plan = Plan::narrowest(&Candidates::new(&board, |_| false, |_| true)).unwrap();
        let mut chorded = vec![false; board.size.cells()];
        for at in sweep::cheapest(&plan, usize::MAX, &mut Budget::new(&control, u64::MAX)).unwrap()
        {
            chorded[board.size.index(at)] = true;
        }
        assert_eq!(fewest(&layout), checked(&layout, board.moves(&chorded)));
    }
}

#[test]
fn a_bound_is_close_and_needs_no_finished_pass() {
    let layout = random(Size::of(24, 14), 20, &mut Chance::new(4));
    let board = KnownBoard::new(&layout);
    let control = Control::new();
    let bound = |work| checked(&layout, short(&board, &mut Budget::new(&control, work)));
    assert_eq!(bound(0), Difficulty::of(&layout).bbbv as usize);
    assert!((0..=2).contains(&(bound(BOUND_WORK) - fewest(&layout))));
}

#[test]
fn boards_without_mines_or_without_safe_cells_have_a_route() {
    assert_eq!(fewest(&Layout::from_fn(Size::of(255, 255), |_| false)), 1);
    let full = Layout::from_fn(Size::of(2, 2), |_| true);
    assert_eq!(fewest_clicks(&full, &Control::new()).unwrap().moves, []);
}

#[test]
fn a_cancelled_search_gives_nothing() {
    let control = Control::new();
    control.cancel();
    let layout = random(Size::of(100, 100), 20, &mut Chance::new(5));
    assert_eq!(fewest_clicks(&layout, &control), None);
}
