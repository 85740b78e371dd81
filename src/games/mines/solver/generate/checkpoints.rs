//! Telling whether a solvable board stays so after a swap, without playing all of it again.
//!
//! What was deduced before any number beside the two cells was opened still holds. And once all
//! around them is decided, the rest is a part of the old game, which was solvable.

use super::board::{BitBoard, Line, Place};
use super::logic::Logic;
use super::row::Row;
use crate::games::mines::solver::control::{Budget, Stop};

/// How many to keep, spread evenly over a game.
const COUNT: usize = 16;

/// States that logic reaches on the board, from early to late.
#[derive(Default)]
pub struct Checkpoints<const WORDS: usize> {
    kept: Vec<Vec<Line<WORDS>>>,
    /// Those of the game being tried.
    trial: Vec<Vec<Line<WORDS>>>,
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
        let is_untouched = |lines: &&Vec<Line<WORDS>>| {
            let decided = |line: &Line<WORDS>| line.inside & !line.hidden;
            let block =
                |&(x, y): &Place| lines[y - 1..y + 2].iter().map(move |it| (decided(it), x));
            (swapped.iter().flat_map(block)).all(|(row, x)| !(row & Row::at(x - 1, 0b111)).any())
        };
        let valid = kept.iter().take_while(is_untouched).count();
        if let Some(latest) = kept[..valid].last() {
            for (line, then) in logic.board.lines.iter_mut().zip(latest) {
                (line.hidden, line.hidden_then) = (then.hidden, then.hidden_then);
            }
            for y in logic.board.rows().step_by(2) {
                logic.board.stir(y);
            }
        }
        let mut reached = valid;
        let is_solved = logic.advance_until(budget, |board: &BitBoard<WORDS>| {
            let hidden: usize = board.lines.iter().map(|line| line.hidden.count()).sum();
            while reached < COUNT - hidden * COUNT / board.size.cells() {
                trial[reached].copy_from_slice(&board.lines);
                reached += 1;
            }
            (swapped.iter()).all(|&at| board.square::<1>(at, |line| line.hidden) == 0)
        })?;
        if is_solved {
            kept[valid..reached].swap_with_slice(&mut trial[valid..reached]);
            for later in &mut kept[reached..] {
                for (line, now) in later.iter_mut().zip(&logic.board.lines) {
                    line.hidden = line.hidden & now.hidden;
                }
            }
        }
        Ok(is_solved)
    }
}
