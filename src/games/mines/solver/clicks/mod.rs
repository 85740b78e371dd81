//! The fewest clicks that clear a board whose mines are known.
//!
//! An opening, a flag and a chord cost one click each, so the cost follows from the set of numbers
//! that are chorded: one for each of them, for each mine beside them, for each connected group of
//! them and the zeros, and for each lone number that none of them opens. A sweep over the numbers
//! finds the best set. The method is that of qqwref's DOMS.

mod board;
mod choices;
mod order;
mod plan;
mod rivals;
mod sweep;
#[cfg(test)]
mod tests;

use board::KnownBoard;
use choices::Candidates;
use plan::Plan;

use super::control::{Budget, Control, Stop};
use crate::base::game::{Millis, Recording};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Input, Layout, Minesweeper, Move, Setup};

/// The work allowed for a proof, and then for a good answer without one.
const EXACT_WORK: u64 = 500_000_000;
const BOUND_WORK: u64 = 300_000_000;

/// The lines in a band, and the states that its sweep keeps.
const BAND: u8 = 10;
const BEAM: usize = 48;

/// The time between two moves of the replay.
const PACE: Millis = 400;

/// A way to clear a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub moves: Vec<Move>,
    /// Whether no way is shorter. If not, its length is an upper bound.
    pub exact: bool,
}

impl Route {
    /// The route as a game to watch.
    pub fn replay(&self, layout: Layout) -> Recording<Minesweeper> {
        let times = (1..).map(|step| step * PACE);
        Recording {
            setup: Setup::given(layout),
            inputs: times
                .zip(self.moves.iter().copied().map(Input::Act))
                .collect(),
        }
    }
}

/// The shortest route that a fixed amount of work finds. `None` only if it is cancelled.
pub fn fewest_clicks(layout: &Layout, control: &Control) -> Option<Route> {
    let board = KnownBoard::new(layout);
    let exact = shortest(&board, &mut Budget::new(control, EXACT_WORK));
    let route = Route {
        exact: exact.is_some(),
        moves: exact.unwrap_or_else(|| short(&board, &mut Budget::new(control, BOUND_WORK))),
    };
    control.check().is_ok().then_some(route)
}

fn shortest(board: &KnownBoard, budget: &mut Budget) -> Option<Vec<Move>> {
    let mut chorded = vec![false; board.size.cells()];
    let settled = settle(board, &mut chorded, |_| true, usize::MAX, budget).ok()?;
    settled.then(|| board.moves(&chorded))
}

/// Solves one band of the board at a time with the rest held still, across and down in turn.
fn short(board: &KnownBoard, budget: &mut Budget) -> Vec<Move> {
    let mut chorded = vec![false; board.size.cells()];
    let mut best = board.moves(&chorded);
    for pass in 0..8 {
        let band_of = |at: Pos| {
            let line = if pass % 2 == 0 { at.y } else { at.x };
            (u16::from(line) + pass / 2 * 3) / u16::from(BAND)
        };
        let last = band_of(board.size.pos(board.size.cells() - 1));
        let finished = (0..=last).all(|band| {
            settle(board, &mut chorded, |at| band_of(at) == band, BEAM, budget).is_ok()
        });
        let moves = board.moves(&chorded);
        if moves.len() < best.len() {
            best = moves;
        }
        if !finished {
            break;
        }
    }
    best
}

/// Chooses the chords among the `free` cells anew, unless they lie too wide to be swept.
fn settle(
    board: &KnownBoard,
    chorded: &mut [bool],
    free: impl Fn(Pos) -> bool,
    beam: usize,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let size = board.size;
    let mut choices = Candidates::new(board, |at| chorded[size.index(at)] && !free(at), &free);
    budget.spend(10 * size.cells() + 500 * choices.chords.len())?;
    choices.drop_needless();
    let Some(plan) = Plan::narrowest(&choices) else {
        return Ok(false);
    };
    let chosen = sweep::cheapest(&plan, beam, budget)?;
    for at in size.positions().filter(|&at| free(at)) {
        chorded[size.index(at)] = false;
    }
    for at in chosen {
        chorded[size.index(at)] = true;
    }
    Ok(true)
}
