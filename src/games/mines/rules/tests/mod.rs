//! The rules, as pictures and as seeded properties.

mod figures;
mod mouse;
mod moves;
mod properties;
mod shortcuts;

use super::*;
use crate::base::game::Game;
use crate::base::grid::{Pos, Size};

fn at(x: u8, y: u8) -> Pos {
    Pos::new(x, y)
}

/// `*` is a mine, and anything else but a space a safe cell.
fn layout(picture: &str) -> Layout {
    let rows: Vec<Vec<&str>> = picture
        .lines()
        .map(|row| row.split_whitespace().collect())
        .collect();
    let size = Size::of(rows[0].len() as u8, rows.len() as u8);
    Layout::from_fn(size, |at| rows[usize::from(at.y)][usize::from(at.x)] == "*")
}

fn game(picture: &str) -> Minesweeper {
    Minesweeper::new(&Setup::given(layout(picture)))
}

/// What the player sees: `#` covered, `F` flag, `?` question mark, `*` mine, `X` exploded, `W` wrong flag.
fn seen(game: &Minesweeper) -> String {
    let sign = |at| match game.field().face(at) {
        Face::Covered => '#',
        Face::Flag => 'F',
        Face::Question => '?',
        Face::Number(number) => char::from(b'0' + number),
        Face::Mine => '*',
        Face::Exploded => 'X',
        Face::WrongFlag => 'W',
    };
    game.size().positions().map(sign).collect()
}

/// Plays moves on the layout at the left of `->`, and expects the picture at the right.
#[track_caller]
fn check(moves: &[Move], pictures: &str) -> Minesweeper {
    let (before, after): (Vec<&str>, Vec<&str>) = pictures
        .lines()
        .map(|row| row.split_once("->").unwrap())
        .unzip();
    let mut game = game(&before.join("\n"));
    for &mv in moves {
        game.play(0, &Input::Act(mv));
    }
    assert_eq!(seen(&game), after.concat().replace(' ', ""));
    game
}
