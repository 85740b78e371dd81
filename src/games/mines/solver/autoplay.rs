//! The solver playing whole games, seeing only what a player would.

use serde::Serialize;

use super::analysis::{Study, Unsolved};
use super::clues::Clues;
use super::control::{Budget, Control};
use super::guess::{Idea, best_guess};
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Layout, Start};

/// About the chance of winning Expert after a lucky guess. Any value keeps the mean of
/// [`Played::score`] right, and a near one makes it vary least.
const WORTH_OF_SURVIVING: f64 = 0.55;

/// A corner is likeliest to open up when only that cell is safe. A sure opening does more a
/// little way in.
pub fn best_first_cell(spec: BoardSpec) -> Pos {
    let inset = |side: u8| (side / 4).min(3);
    match spec.start {
        Start::Safe => Pos::new(0, 0),
        _ => Pos::new(inset(spec.size.columns()), inset(spec.size.rows())),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Played {
    pub won: bool,
    /// 1 for a win and 0 for a loss, less the luck of the guesses. Over uniformly dealt boards
    /// its mean is the share of wins, and it varies less.
    pub score: f64,
}

/// Plays a layout to the end.
pub fn autoplay(
    layout: &Layout,
    first: Pos,
    without: &[Idea],
    control: &Control,
) -> Result<Played, Unsolved> {
    let mut board = Board::new(layout);
    let mut luck = 0.0;
    let mut exact_score = None;
    let mut next = first;
    while !layout.is_mine(next) {
        board.settle(vec![next]);
        let (mut study, analysis) = loop {
            let mut study = Study::new(&board.clues);
            let analysis = study.analyse(control)?;
            if analysis.safe().next().is_none() {
                break (study, analysis);
            }
            board.settle(analysis.safe().chain(analysis.mines()).collect());
        };
        let budget = &mut Budget::new(control, u64::MAX);
        let Some(guess) = best_guess(&mut study, &analysis, without, budget)? else {
            let score = exact_score.unwrap_or(1.0 - luck);
            return Ok(Played { won: true, score });
        };
        next = guess.cell;
        exact_score = exact_score.or(guess.win_chance.map(|chance| chance - luck));
        luck += WORTH_OF_SURVIVING * (guess.risk - f64::from(layout.is_mine(next)));
    }
    let score = exact_score.unwrap_or(-luck);
    Ok(Played { won: false, score })
}

/// A game in which single numbers play themselves, which saves most analyses.
struct Board<'a> {
    layout: &'a Layout,
    numbers: Vec<u8>,
    clues: Clues,
    /// Whether each cell is open or a proven mine.
    is_settled: Vec<bool>,
    /// For each cell, its neighbours that are not settled, and the mines among them.
    unsettled: Vec<u8>,
    needs: Vec<u8>,
}

impl<'a> Board<'a> {
    fn new(layout: &'a Layout) -> Self {
        let size = layout.size();
        let numbers = layout.numbers();
        let neighbours = |at| size.block(at).count() as u8 - 1;
        Self {
            layout,
            clues: Clues::from_fn(size, layout.mine_count(), |_| None),
            is_settled: vec![false; size.cells()],
            unsettled: size.positions().map(neighbours).collect(),
            needs: numbers.clone(),
            numbers,
        }
    }

    /// Opens or flags cells that the player is sure of, and all that single numbers then force.
    fn settle(&mut self, mut cells: Vec<Pos>) {
        let size = self.layout.size();
        while let Some(at) = cells.pop() {
            let cell = size.index(at);
            if std::mem::replace(&mut self.is_settled[cell], true) {
                continue;
            }
            let is_mine = self.layout.is_mine(at);
            if !is_mine {
                self.clues.reveal(cell, self.numbers[cell]);
            }
            size.block(at).for_each(|near| {
                let index = size.index(near);
                if near != at {
                    self.unsettled[index] -= 1;
                    self.needs[index] -= u8::from(is_mine);
                }
                let unsettled = self.unsettled[index];
                let is_forced = self.needs[index] == 0 || self.needs[index] == unsettled;
                if unsettled > 0 && is_forced && self.clues.numbers()[index].is_some() {
                    let around = size.neighbours(near);
                    cells.extend(around.filter(|&it| !self.is_settled[size.index(it)]));
                }
            });
        }
    }
}
