use std::collections::{HashMap, HashSet};

use super::*;
use crate::base::chance::Chance;
use crate::base::grid::Point;

fn any_cell(size: Size, chance: &mut Chance) -> Pos {
    size.pos(chance.below(size.cells()))
}

fn any_board(chance: &mut Chance, start: Start, most_percent: usize) -> (BoardSpec, Pos) {
    let size = Size::of(2 + chance.below(11) as u8, 2 + chance.below(11) as u8);
    let mines = 1 + chance.below(((size.cells() - 1) * most_percent / 100).max(1)) as u16;
    (BoardSpec::plain(size, mines, start), any_cell(size, chance))
}

fn touch(a: Pos, b: Pos) -> bool {
    a.x.abs_diff(b.x) <= 1 && a.y.abs_diff(b.y) <= 1
}

#[test]
fn an_opening_is_what_a_naive_flood_fill_gives() {
    let mut chance = Chance::new(1);
    for _ in 0..300 {
        let (board, first) = any_board(&mut chance, Start::Opening, 15);
        let layout = Layout::random(board, first, &mut chance);
        let flagged: Vec<Pos> = (0..4)
            .map(|_| any_cell(board.size, &mut chance))
            .filter(|&at| at != first)
            .collect();
        let number = |at| layout.mines().filter(|&mine| touch(at, mine)).count() as u8;
        let mut open = HashSet::from([first]);
        let mut waiting = vec![first];
        while let Some(zero) = waiting.pop() {
            let around = board
                .size
                .positions()
                .filter(|&at| touch(at, zero) && !flagged.contains(&at));
            waiting.extend(around.filter(|&at| number(zero) == 0 && open.insert(at)));
        }
        let mut game = Minesweeper::new(&Setup {
            flagged,
            ..Setup::given(layout.clone())
        });
        game.play(0, &Input::Act(Move::Open(first)));
        for at in board.size.positions() {
            assert_eq!(
                game.field().number(at),
                open.contains(&at).then(|| number(at)),
                "{layout:?} at {at}"
            );
        }
    }
}

#[test]
fn every_accepted_board_gets_its_mines_and_keeps_its_start_rule() {
    let mut chance = Chance::new(2);
    for start in [Start::Safe, Start::Opening].repeat(500) {
        let (board, first) = any_board(&mut chance, start, 100);
        let layout = Layout::random(board, first, &mut chance);
        assert_eq!(
            (layout.mine_count(), layout.is_mine(first)),
            (board.mines, false)
        );
        let elsewhere = board
            .size
            .positions()
            .filter(|&at| !touch(at, first))
            .count();
        if start == Start::Opening && usize::from(board.mines) <= elsewhere {
            assert!(
                layout.mines().all(|mine| !touch(mine, first)),
                "{layout:?} from {first}"
            );
        }
    }
    let full = BoardSpec::new(255, 255, 65_024, Start::Opening).unwrap();
    assert_eq!(
        Layout::random(full, at(9, 9), &mut chance).mine_count(),
        65_024
    );
}

#[test]
fn every_allowed_layout_is_equally_likely() {
    let mut chance = Chance::new(3);
    let board = BoardSpec::new(3, 2, 2, Start::Safe).unwrap();
    let mut counts: HashMap<Layout, f64> = HashMap::new();
    for _ in 0..10_000 {
        *counts
            .entry(Layout::random(board, at(1, 0), &mut chance))
            .or_default() += 1.0;
    }
    let chi_squared: f64 = counts
        .values()
        .map(|count| (count - 1000.0).powi(2) / 1000.0)
        .sum();
    assert_eq!(counts.len(), 10);
    // The 99.9th percentile at 9 degrees of freedom.
    assert!(chi_squared < 27.9, "{chi_squared}");
}

fn any_input(size: Size, chance: &mut Chance) -> Input {
    use MouseEvent::*;
    let events = [
        Move,
        LeftDown,
        ShiftLeftDown,
        LeftUp,
        RightDown,
        RightUp,
        MiddleDown,
        MiddleUp,
        BothDown,
    ];
    let mut beside = |side: u8| chance.below(usize::from(side) * 16 + 32) as i16 - 16;
    let point = Point(beside(size.columns()), beside(size.rows()));
    match chance.below(24) {
        0 => Input::Undo,
        1 => Input::Redo,
        2 => Input::Cancel,
        3 => Input::QuestionMarks(chance.below(2) == 0),
        4 => Input::ClickChords(chance.below(2) == 0),
        5 => Input::Act(super::Move::Chord(at(200, 200))),
        _ => Input::Mouse(events[chance.below(events.len())], point),
    }
}

#[test]
fn any_inputs_keep_the_counters_true_leave_nothing_pressed_and_can_be_undone() {
    let mut chance = Chance::new(4);
    for _ in 0..200 {
        let (board, first) = any_board(&mut chance, Start::Safe, 20);
        let mut game = Minesweeper::new(&Setup::given(Layout::random(board, first, &mut chance)));
        for now in 0..150 {
            game.play(now, &any_input(board.size, &mut chance));
        }
        for release in [
            MouseEvent::LeftUp,
            MouseEvent::RightUp,
            MouseEvent::MiddleUp,
        ] {
            game.play(150, &Input::Mouse(release, Point(-1, -1)));
        }
        let field = game.field();
        let cells = board.size.positions();
        assert!(game.mouse().is_idle() && !cells.clone().any(|at| game.is_pressed(at)));
        assert_eq!(
            field.cells_left() as usize,
            cells
                .clone()
                .filter(|&at| field.number(at).is_none())
                .count()
        );
        if game.outcome() == Some(crate::base::game::Outcome::Won) {
            continue;
        }
        assert_eq!(
            field.mines_left(),
            i32::from(board.mines) - cells.filter(|&at| field.is_flagged(at)).count() as i32
        );
        let end = seen(&game);
        let undone = std::iter::from_fn(|| game.play(150, &Input::Undo).pop()).count();
        assert_eq!(seen(&game), "#".repeat(board.size.cells()));
        (0..undone).for_each(|_| drop(game.play(150, &Input::Redo)));
        assert_eq!(seen(&game), end);
    }
}
