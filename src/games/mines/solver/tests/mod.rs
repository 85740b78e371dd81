mod checker;
mod exact;
mod generator;
mod grades;
mod guesses;
mod hints;
mod lessons;
mod pace;
mod reviews;

use super::{Clues, Control, analyse};
use crate::base::chance::Chance;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{BoardSpec, Layout, Start};

fn rows(picture: &str) -> (Size, impl Fn(Pos) -> u8) {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let size = Size::of(rows[0].len() as u8, rows.len() as u8);
    (size, move |at: Pos| {
        rows[usize::from(at.y)].as_bytes()[usize::from(at.x)]
    })
}

/// Digits are open, `F` is flagged and `#` is covered.
fn position(mines: u16, picture: &str) -> (Clues, Vec<Pos>) {
    let (size, cell) = rows(picture);
    let number = |at| cell(at).is_ascii_digit().then(|| cell(at) - b'0');
    let flags = size.positions().filter(|&at| cell(at) == b'F').collect();
    (Clues::from_fn(size, mines, number), flags)
}

/// `*` is a mine.
fn layout(picture: &str) -> Layout {
    let (size, cell) = rows(picture);
    Layout::from_fn(size, |at| cell(at) == b'*')
}

fn random_layout(size: Size, mines: u16, first: Pos, chance: &mut Chance) -> Layout {
    let start = Start::Opening;
    Layout::random(BoardSpec::plain(size, mines, start), first, chance)
}

fn seen(layout: &Layout, mut is_open: impl FnMut(Pos) -> bool) -> Clues {
    let size = layout.size();
    let numbers = layout.numbers();
    Clues::from_fn(size, layout.mine_count(), |at| {
        (!layout.is_mine(at) && is_open(at)).then(|| numbers[size.index(at)])
    })
}

/// A position of at most 20 cells, some of its safe ones open.
fn small_position(chance: &mut Chance) -> Clues {
    let size = Size::of(2 + chance.below(4) as u8, 1 + chance.below(4) as u8);
    let layout = Layout::from_fn(size, |_| chance.below(4) == 0);
    let tenths = 3 + chance.below(5);
    seen(&layout, |_| chance.below(10) < tenths)
}

/// Every number alone in a sea of covered cells, which makes the frontier as wide as can be.
fn lattice(side: u8) -> Layout {
    let mut chance = Chance::new(7);
    Layout::from_fn(Size::of(side, side), |at| {
        !is_knot(at) && chance.below(3) == 0
    })
}

fn is_knot(at: Pos) -> bool {
    at.x % 2 == 1 && at.y % 2 == 1
}

/// Whether opening only what the public solver proves safe clears the board.
fn is_solvable(layout: &Layout, first: Pos) -> bool {
    let size = layout.size();
    let mut open = vec![false; size.cells()];
    let mut safe = vec![first];
    while !safe.is_empty() {
        assert!(!safe.iter().any(|&at| layout.is_mine(at)));
        for &at in &safe {
            open[size.index(at)] = true;
        }
        let clues = seen(layout, |at| open[size.index(at)]);
        safe = analyse(&clues, &Control::new()).unwrap().safe().collect();
    }
    size.positions()
        .all(|at| open[size.index(at)] || layout.is_mine(at))
}

fn cancelled() -> Control {
    let control = Control::new();
    control.clone().cancel();
    control
}
