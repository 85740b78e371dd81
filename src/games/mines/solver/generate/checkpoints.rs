//! Telling whether a solvable board stays so after a swap, without playing all of it again.
//!
//! What the numbers proved before any beside a swapped cell was opened still holds. Once all
//! around one of the two cells is decided, so does what they proved before the other was reached.
//! And once both are decided, the rest is a part of the old game, which was solvable.

use super::board::{BoardRow, Place};
use super::logic::Logic;
use super::row::Row;
use crate::games::mines::solver::control::{Budget, Stop};

/// How many to keep, spread evenly over a game.
const COUNT: usize = 16;

type State<const WORDS: usize> = Vec<BoardRow<WORDS>>;

/// States that logic reaches on the board without the mine total, from early to late.
#[derive(Default)]
pub struct Checkpoints<const WORDS: usize> {
    kept: Vec<State<WORDS>>,
    /// Those of the game being tried.
    trial: Vec<State<WORDS>>,
}

impl<const WORDS: usize> Checkpoints<WORDS> {
    /// Plays on a board that has just begun, and whose `swapped` cells have changed since it was
    /// last solved.
    pub fn replay(
        &mut self,
        logic: &mut Logic<WORDS>,
        swapped: [Place; 2],
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Self { kept, trial } = self;
        if kept.is_empty() {
            *kept = vec![logic.board.lines.clone(); COUNT];
            trial.clone_from(kept);
        }
        let mut cells = swapped.map(|at| (kept.partition_point(|it| is_untouched(it, at)), at));
        cells.sort_unstable();
        let [(first_valid, early), (second_valid, late)] = cells;
        if let Some(state) = kept[..first_valid].last() {
            for (line, then) in logic.board.lines.iter_mut().zip(state) {
                line.hidden_then = then.hidden_then;
            }
        }
        // Each checkpoint of the new game so far, unless it may rest on the total.
        let mut reached = first_valid;
        for (valid, goals) in [(first_valid, [early; 2]), (second_valid, [early, late])] {
            if let Some(state) = kept[..valid].last().filter(|_| !logic.has_counted) {
                merge(&mut logic.board.lines, state);
                for y in logic.board.rows().step_by(2) {
                    logic.board.stir(y);
                }
            }
            let is_solved = logic.advance_until(budget, |logic| {
                let board = &logic.board;
                let hidden: usize = board.lines[board.rows()]
                    .iter()
                    .map(|it| it.hidden.count())
                    .sum();
                while !logic.has_counted && reached < COUNT - hidden * COUNT / board.size.cells() {
                    trial[reached].copy_from_slice(&board.lines);
                    reached += 1;
                }
                goals
                    .iter()
                    .all(|&at| board.square::<1>(at, |line| line.hidden) == 0)
            })?;
            if !is_solved {
                return Ok(false);
            }
        }
        kept[first_valid..reached].swap_with_slice(&mut trial[first_valid..reached]);
        let (renewed, old) = kept.split_at_mut(reached);
        for state in old {
            match renewed.last().filter(|_| logic.has_counted) {
                Some(last_by_numbers) => state.copy_from_slice(last_by_numbers),
                None => merge(state, &logic.board.lines),
            }
        }
        Ok(true)
    }
}

/// Whether nothing is decided in or beside a cell.
fn is_untouched<const WORDS: usize>(state: &State<WORDS>, (x, y): Place) -> bool {
    let decided = |line: &BoardRow<WORDS>| line.inside & !line.hidden & Row::at(x - 1, 0b111);
    !state[y - 1..y + 2].iter().any(|line| decided(line).any())
}

/// Adds what is decided in `other`.
fn merge<const WORDS: usize>(state: &mut State<WORDS>, other: &State<WORDS>) {
    for (line, other) in state.iter_mut().zip(other) {
        line.hidden = line.hidden & other.hidden;
    }
}
