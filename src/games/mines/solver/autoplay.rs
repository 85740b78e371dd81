//! The solver playing whole games, seeing only what a player would.

use super::analysis::{Study, Unsolved};
use super::clues::Clues;
use super::control::{Budget, Control};
use super::guess::best_guess;
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Layout, Start};

/// A corner is likeliest to open up when only that cell is safe. A sure opening does more a
/// little way in.
pub fn best_first_cell(spec: BoardSpec) -> Pos {
    let inset = |side: u8| (side / 4).min(3);
    match spec.start {
        Start::Safe => Pos::new(0, 0),
        _ => Pos::new(inset(spec.size.columns()), inset(spec.size.rows())),
    }
}

/// Whether the solver wins on a layout.
pub fn autoplay(layout: &Layout, first: Pos, control: &Control) -> Result<bool, Unsolved> {
    let size = layout.size();
    let numbers = layout.numbers();
    let mut clues = Clues::from_fn(size, layout.mine_count(), |_| None);
    let mut to_open = vec![first];
    loop {
        while let Some(at) = to_open.pop() {
            let cell = size.index(at);
            if layout.is_mine(at) {
                return Ok(false);
            }
            if clues.number(at).is_none() && numbers[cell] == 0 {
                to_open.extend(size.neighbours(at));
            }
            clues.reveal(cell, numbers[cell]);
        }
        let mut study = Study::new(&clues);
        let analysis = study.analyse(control)?;
        to_open.extend(analysis.safe());
        if to_open.is_empty() {
            match best_guess(&mut study, &analysis, &mut Budget::new(control, u64::MAX))? {
                Some(guess) => to_open.push(guess.cell),
                None => return Ok(true),
            }
        }
    }
}
