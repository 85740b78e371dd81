//! Slow and plain reasoning that shares no code with the solver.

use std::collections::{BTreeSet, HashMap};

use crate::base::grid::Pos;
use crate::games::mines::rules::Layout;
use crate::games::mines::solver::Clues;

pub fn covered(clues: &Clues) -> Vec<Pos> {
    let cells = clues.size().positions();
    cells.filter(|&at| clues.number(at).is_none()).collect()
}

pub fn open(clues: &Clues) -> Vec<Pos> {
    let cells = clues.size().positions();
    cells.filter(|&at| clues.number(at).is_some()).collect()
}

/// Every layout that fits, by trying them all.
pub fn all_layouts(clues: &Clues) -> Vec<Layout> {
    let size = clues.size();
    let covered = covered(clues);
    let open = open(clues);
    let bit = |at: Pos| {
        covered
            .iter()
            .position(|&it| it == at)
            .map_or(0, |place| 1u32 << place)
    };
    let rules: Vec<(u32, Option<u8>)> = open
        .iter()
        .map(|&at| (size.neighbours(at).map(bit).sum(), clues.number(at)))
        .collect();
    (0..1u32 << covered.len())
        .filter(|mines| mines.count_ones() == u32::from(clues.total_mines()))
        .filter(|mines| {
            rules
                .iter()
                .all(|&(cells, n)| Some((mines & cells).count_ones() as u8) == n)
        })
        .map(|mines| Layout::from_fn(size, |at| mines & bit(at) != 0))
        .collect()
}

/// Whether the `facts` and the `numbers` can hold together, with the mine total if `total`.
pub fn fits(clues: &Clues, numbers: &[Pos], facts: &[(Pos, bool)], total: bool) -> bool {
    let facts: HashMap<Pos, bool> = facts.iter().copied().collect();
    let mut free: Vec<Pos> = covered(clues);
    free.retain(|at| !facts.contains_key(at));
    let mut rules: Vec<Rule> = numbers
        .iter()
        .map(|&at| {
            let around = || clues.size().neighbours(at);
            let known = around().filter(|it| facts.get(it) == Some(&true)).count();
            Rule {
                cells: around().filter(|it| free.contains(it)).collect(),
                mines: i32::from(clues.number(at).expect("an open cell")) - known as i32,
            }
        })
        .collect();
    free.retain(|at| !rules.iter().any(|rule| rule.cells.contains(at)));
    rules.sort_by_key(|rule| rule.cells.len());
    let known = facts.values().filter(|&&mined| mined).count();
    let used = mine_counts(&rules, &mut HashMap::new());
    let wanted = usize::from(clues.total_mines());
    used.iter()
        .any(|used| !total || (known + used..=known + used + free.len()).contains(&wanted))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Rule {
    cells: Vec<Pos>,
    mines: i32,
}

/// How many mines the rules' cells can hold, by backtracking over one cell at a time.
fn mine_counts(rules: &[Rule], known: &mut HashMap<Vec<Rule>, BTreeSet<usize>>) -> BTreeSet<usize> {
    if rules
        .iter()
        .any(|rule| !(0..=rule.cells.len() as i32).contains(&rule.mines))
    {
        return BTreeSet::new();
    }
    let Some(tightest) = rules
        .iter()
        .filter(|rule| !rule.cells.is_empty())
        .min_by_key(|rule| rule.cells.len())
    else {
        return BTreeSet::from([0]);
    };
    if let Some(counts) = known.get(rules) {
        return counts.clone();
    }
    let cell = tightest.cells[0];
    let mut counts = BTreeSet::new();
    for mined in [false, true] {
        let mut rest = rules.to_vec();
        for rule in rest.iter_mut().filter(|rule| rule.cells.contains(&cell)) {
            rule.cells.retain(|&at| at != cell);
            rule.mines -= i32::from(mined);
        }
        rest.retain(|rule| !rule.cells.is_empty() || rule.mines != 0);
        counts.extend(
            mine_counts(&rest, known)
                .iter()
                .map(|it| it + usize::from(mined)),
        );
    }
    known.insert(rules.to_vec(), counts.clone());
    counts
}

/// The list with each of its items left out in turn.
pub fn all_but_one(numbers: &[Pos]) -> impl Iterator<Item = Vec<Pos>> {
    (0..numbers.len()).map(|place| [&numbers[..place], &numbers[place + 1..]].concat())
}
