//! Perfect play when few layouts remain: list them, and search for the cell that wins the most.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::doubt::Doubt;
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::index_list::IndexList;
use crate::games::mines::solver::sweep::Mixer;

/// A bit for each cell of the region that is searched.
type Cells = u64;
/// A place in [`Search::layouts`].
type LayoutId = u32;

pub const MOST_CELLS: usize = Cells::BITS as usize;

pub struct Solution {
    pub cell: usize,
    /// The chance of clearing the region with perfect play.
    pub win_chance: f64,
}

/// Solves a region of at most [`MOST_CELLS`] that holds so many `mines`. No number or doubtful
/// cell may touch both the region and a doubtful cell outside it.
pub fn solve(
    doubt: &Doubt,
    region: &[usize],
    mines: usize,
    budget: &mut Budget,
) -> Result<Solution, Stop> {
    let all = Cells::MAX >> (MOST_CELLS - region.len());
    let mut rules = rules(doubt, region);
    rules.push((all, mines as u32));
    let mut listed = Vec::new();
    list(&rules, all, 0, &mut listed, budget)?;

    let around = region.iter().map(|&cell| bits(region, doubt.around[cell]));
    let around: Vec<Cells> = around.collect();
    let mut search = Search {
        layouts: listed.iter().map(|&it| Layout::new(it, &around)).collect(),
        known: HashMap::default(),
    };
    let ids: Vec<LayoutId> = (0..listed.len() as LayoutId).collect();
    let (_, telling) = search.survey(&ids);
    let (wins, place) = search.best_guess(&ids, telling, 0, budget)?;
    Ok(Solution {
        cell: region[place],
        win_chance: wins as f64 / ids.len() as f64,
    })
}

/// The cells and the mines of each number that touches the region.
fn rules(doubt: &Doubt, region: &[usize]) -> Vec<(Cells, u32)> {
    let equations = doubt.equations.iter();
    let mut rules: Vec<(Cells, u32)> = equations
        .map(|equation| (bits(region, equation.cells), equation.mines.into()))
        .filter(|&(cells, _)| cells != 0)
        .collect();
    rules.sort_unstable();
    rules.dedup();
    rules
}

fn bits(region: &[usize], cells: IndexList) -> Cells {
    let place = |cell| region.iter().position(|&it| it == cell);
    let places = cells.iter().filter_map(place);
    places.fold(0, |bits, place| bits | 1 << place)
}

fn places(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        place
    })
}

/// Completes `mines` in every way that puts the right count in each rule's cells.
fn list(
    rules: &[(Cells, u32)],
    mut undecided: Cells,
    mut mines: Cells,
    layouts: &mut Vec<Cells>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // The last cells that were decided, whose rules have to be checked again.
    let mut changed = Cells::MAX;
    while changed != 0 {
        budget.spend(rules.len())?;
        let before = undecided;
        for &(cells, count) in rules.iter().filter(|rule| rule.0 & changed != 0) {
            let held = (cells & mines).count_ones();
            let most = held + (cells & undecided).count_ones();
            if !(held..=most).contains(&count) {
                return Ok(());
            }
            if count == most {
                mines |= cells & undecided;
            }
            if count == most || count == held {
                undecided &= !cells;
            }
        }
        changed = before & !undecided;
    }
    let mut open_rules = rules.iter().map(|rule| rule.0 & undecided);
    let Some(cells) = open_rules.find(|&cells| cells != 0) else {
        layouts.push(mines);
        return Ok(());
    };
    let cell = 1 << cells.trailing_zeros();
    list(rules, undecided & !cell, mines, layouts, budget)?;
    list(rules, undecided & !cell, mines | cell, layouts, budget)
}

#[derive(Clone, Copy)]
struct Layout {
    mines: Cells,
    /// The four binary digits of every cell's number, so that all cells are compared at once.
    digits: [Cells; 4],
}

impl Layout {
    fn new(mines: Cells, around: &[Cells]) -> Self {
        let mut digits = [0; 4];
        for mine in places(mines) {
            let mut carry = around[mine];
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        Self { mines, digits }
    }

    fn numbers_on(self, cells: Cells) -> [Cells; 4] {
        self.digits.map(|digit| digit & cells)
    }
}

/// What is known of the wins among some layouts.
#[derive(Clone, Copy)]
enum Wins {
    Exactly(usize),
    AtMost(usize),
}

/// A method that takes `to_beat` gives the exact wins only if they are more than that.
/// Otherwise it gives an upper bound, which is at most `to_beat`.
struct Search {
    layouts: Vec<Layout>,
    known: HashMap<Vec<LayoutId>, Wins, BuildHasherDefault<Mixer>>,
}

impl Search {
    fn layout(&self, id: LayoutId) -> Layout {
        self.layouts[id as usize]
    }

    /// The cells that some of the layouts mine, and those that can show more than one number.
    fn survey(&self, ids: &[LayoutId]) -> (Cells, Cells) {
        let mut mined = 0;
        let mut seen = [(0, 0); 4];
        for &id in ids {
            let Layout { mines, digits } = self.layout(id);
            mined |= mines;
            for ((ones, zeros), digit) in seen.iter_mut().zip(digits) {
                *ones |= digit & !mines;
                *zeros |= !digit & !mines;
            }
        }
        let telling = seen.iter().fold(0, |all, (ones, zeros)| all | ones & zeros);
        (mined, telling)
    }

    /// How many of the layouts perfect play wins.
    fn wins(
        &mut self,
        ids: &[LayoutId],
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        if ids.len() <= to_beat.max(1) {
            return Ok(ids.len());
        }
        budget.spend(10 + ids.len())?;
        let (mined, telling) = self.survey(ids);
        if telling == 0 {
            return Ok(1);
        }
        // Knowing more never hurts, so safe cells that tell something have no rival.
        if telling & !mined != 0 {
            return self.wins_after(telling & !mined, ids, to_beat, budget);
        }
        match self.known.get(ids) {
            Some(&Wins::Exactly(wins)) => return Ok(wins),
            Some(&Wins::AtMost(wins)) if wins <= to_beat => return Ok(wins),
            _ => {}
        }
        let (wins, _) = self.best_guess(ids, telling, to_beat, budget)?;
        let known = if wins > to_beat {
            Wins::Exactly(wins)
        } else {
            Wins::AtMost(wins)
        };
        self.known.insert(ids.to_vec(), known);
        Ok(wins)
    }

    /// The most wins, and the cell to open for them. If no cell tells anything, all that is
    /// left is to pick one layout and hope.
    fn best_guess(
        &mut self,
        ids: &[LayoutId],
        telling: Cells,
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<(usize, usize), Stop> {
        budget.spend(80 + 4 * ids.len())?;
        let mut survivors = [ids.len(); MOST_CELLS];
        for &id in ids {
            for mine in places(self.layout(id).mines & telling) {
                survivors[mine] -= 1;
            }
        }
        let mut choices: Vec<usize> = places(telling).collect();
        choices.sort_by_key(|&cell| Reverse(survivors[cell]));
        let mut best = (1, 0);
        for cell in choices {
            let to_beat = to_beat.max(best.0);
            if survivors[cell] <= to_beat {
                return Ok((best.0.max(survivors[cell]), best.1));
            }
            let wins = self.wins_after(1 << cell, ids, to_beat, budget)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        Ok(best)
    }

    /// The wins after opening some cells.
    fn wins_after(
        &mut self,
        cells: Cells,
        ids: &[LayoutId],
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        budget.spend(20 + 6 * ids.len())?;
        let mut survivors = ids.to_vec();
        survivors.retain(|&id| self.layout(id).mines & cells == 0);
        let mut at_most = survivors.len();
        let mut waiting = &mut survivors[..];
        let mut others = Vec::with_capacity(waiting.len());
        while !waiting.is_empty() && at_most > to_beat {
            // Moves the layouts that look like the first to the front. Both parts stay sorted.
            let shown = self.layout(waiting[0]).numbers_on(cells);
            let mut count = 0;
            others.clear();
            for place in 0..waiting.len() {
                let id = waiting[place];
                if self.layout(id).numbers_on(cells) == shown {
                    waiting[count] = id;
                    count += 1;
                } else {
                    others.push(id);
                }
            }
            let (alike, rest) = waiting.split_at_mut(count);
            rest.copy_from_slice(&others);
            waiting = rest;
            at_most -= count;
            at_most += self.wins(alike, to_beat.saturating_sub(at_most), budget)?;
        }
        Ok(at_most)
    }
}
