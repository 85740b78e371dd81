//! The positions at which a game stalls.

use super::board::{BitBoard, BoardRow, place};
use super::logic::{Logic, Stalls};
use super::row::Row;
use crate::base::grid::Pos;
use crate::games::mines::rules::Layout;
use crate::games::mines::solver::Clues;
use crate::games::mines::solver::analysis::WORK_FOR_ANALYSIS;
use crate::games::mines::solver::control::{Budget, Control};

/// What it takes to get past a stall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Pair,
    Chain,
    Total,
}

/// What the player sees at each such stall of a game from `first`, which must be safe.
pub fn stalled_positions(
    layout: &Layout,
    first: Pos,
    round: Round,
    control: &Control,
) -> Vec<Clues> {
    let count = |stalls: Stalls| match round {
        Round::Pair => stalls.pair,
        Round::Chain => stalls.chain,
        Round::Total => stalls.total,
    };
    let size = layout.size();
    with_words!(size, |WORDS| {
        let mut logic = Logic::new(BitBoard::<WORDS>::new(size));
        logic.board.lay(&layout.mines().collect::<Vec<_>>());
        logic.begin(place(first));
        let (mut positions, mut open_then) = (Vec::new(), Vec::<Row<WORDS>>::new());
        let budget = &mut Budget::new(control, WORK_FOR_ANALYSIS);
        // A game that is cut short has had its stalls so far all the same.
        let _ = logic.watch_stalls(budget, |board, stalls| {
            if count(stalls) as usize > positions.len() {
                let numbers = layout.numbers();
                positions.push(Clues::from_fn(size, layout.mine_count(), |at| {
                    let (x, y) = place(at);
                    open_then[y].has(x).then(|| numbers[size.index(at)])
                }));
            }
            open_then.clear();
            open_then.extend(board.lines.iter().map(BoardRow::open));
        });
        positions
    })
}
