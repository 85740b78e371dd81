//! Perfect play when few layouts remain: list them, and search for the cell that wins the most.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::Doubt;
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::index_list::IndexList;
use crate::games::mines::solver::sweep::Mixer;

/// A bit for each doubtful cell.
type Cells = u64;

/// `None` if there are too many cells to try.
pub fn best_cell(doubt: &Doubt, budget: &mut Budget) -> Result<Option<usize>, Stop> {
    if doubt.cells.len() > Cells::BITS as usize {
        return Ok(None);
    }
    let bits = |few: IndexList| {
        let places =
            (0..doubt.cells.len()).filter(|&place| few.iter().any(|it| it == doubt.cells[place]));
        places.fold(0, |bits: Cells, place| bits | 1 << place)
    };
    let all = Cells::MAX >> (Cells::BITS as usize - doubt.cells.len());
    let mut rules: Vec<_> = doubt
        .equations
        .iter()
        .map(|equation| (bits(equation.cells), equation.mines.into()))
        .collect();
    rules.push((all, doubt.total.mines as u32));
    let mut layouts = Vec::new();
    list(&rules, all, 0, &mut layouts, budget)?;
    let mut search = Search {
        around: doubt
            .cells
            .iter()
            .map(|&cell| bits(doubt.doubtful_around(cell)))
            .collect(),
        known: HashMap::default(),
    };
    let (_, place) = search.best(&layouts, budget)?;
    Ok(Some(doubt.cells[place]))
}

/// Completes `mines` in every way that puts the right count in each rule's cells.
fn list(
    rules: &[(Cells, u32)],
    undecided: Cells,
    mines: Cells,
    layouts: &mut Vec<Cells>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.spend(rules.len())?;
    let mut tightest = (u32::MAX, 0);
    for &(cells, count) in rules {
        let held = (cells & mines).count_ones();
        let room = (cells & undecided).count_ones();
        if held > count || held + room < count {
            return Ok(());
        }
        if room > 0 {
            tightest = tightest.min((room, cells & undecided));
        }
    }
    if undecided == 0 {
        layouts.push(mines);
        return Ok(());
    }
    let cell = 1 << tightest.1.trailing_zeros();
    list(rules, undecided & !cell, mines, layouts, budget)?;
    list(rules, undecided & !cell, mines | cell, layouts, budget)
}

struct Search {
    around: Vec<Cells>,
    known: HashMap<Vec<Cells>, usize, BuildHasherDefault<Mixer>>,
}

impl Search {
    /// How many of the layouts perfect play wins.
    fn wins(&mut self, layouts: Vec<Cells>, budget: &mut Budget) -> Result<usize, Stop> {
        if layouts.len() < 2 {
            return Ok(layouts.len());
        }
        if let Some(&wins) = self.known.get(&layouts) {
            return Ok(wins);
        }
        let (wins, _) = self.best(&layouts, budget)?;
        self.known.insert(layouts, wins);
        Ok(wins)
    }

    /// The most wins, and the cell to open for them. If no cell tells anything, all that is
    /// left is to pick one layout and hope.
    fn best(&mut self, layouts: &[Cells], budget: &mut Budget) -> Result<(usize, usize), Stop> {
        let (ever, always) = layouts.iter().fold((0, !0), |(ever, always), mines| {
            (ever | mines, always & mines)
        });
        let varying = ever & !always;
        let mut choices = Vec::new();
        for (cell, &around) in self.around.iter().enumerate() {
            if around & varying == 0 || always >> cell & 1 == 1 {
                continue;
            }
            budget.spend(4 + layouts.len())?;
            let safe = layouts.iter().filter(|&mines| mines >> cell & 1 == 0);
            let (count, numbers) = safe.fold((0, 0u16), |(count, numbers), mines| {
                (count + 1, numbers | 1 << (mines & around).count_ones())
            });
            if numbers.is_power_of_two() {
                continue;
            }
            // Knowing more never hurts, so a safe cell that tells something has no rival.
            if count == layouts.len() {
                choices = vec![(count, cell)];
                break;
            }
            choices.push((count, cell));
        }
        choices.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let mut best = (1, 0);
        for (count, cell) in choices {
            if count <= best.0 {
                break;
            }
            let wins = self.wins_after(cell, layouts, best.0, budget)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        Ok(best)
    }

    /// Gives up, with a count of at most `to_beat`, once it cannot beat that.
    fn wins_after(
        &mut self,
        cell: usize,
        layouts: &[Cells],
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        budget.spend(50 + 2 * layouts.len())?;
        let mut by_number: [Vec<Cells>; 9] = Default::default();
        for &mines in layouts.iter().filter(|&mines| mines >> cell & 1 == 0) {
            by_number[(mines & self.around[cell]).count_ones() as usize].push(mines);
        }
        let mut at_most: usize = by_number.iter().map(Vec::len).sum();
        for alike in by_number {
            if at_most > to_beat {
                at_most -= alike.len() - self.wins(alike, budget)?;
            }
        }
        Ok(at_most)
    }
}
