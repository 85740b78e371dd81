//! The fewest and the most mines in a set of cells, by groups passed from number to number.

use std::collections::HashMap;
use std::rc::Rc;

use crate::games::mines::solver::control::{Budget, Stop};

/// A bit for each cell of an argument.
pub type Cells = u128;
/// Stands for all the covered cells that have no bit of their own.
pub const OTHERS: Cells = 1 << (Cells::BITS - 1);
const WORK_PER_COVER: usize = 40;

pub fn each_bit(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        bit
    })
}

/// So many mines among these cells: a number, or the mine total.
#[derive(Clone, Copy)]
pub struct Rule {
    pub cells: Cells,
    pub mines: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extreme {
    Least,
    Most,
}

/// A bound on the mines in some of a rule's cells, from a cover of its other cells.
pub struct Fact {
    pub rule: usize,
    pub cells: Cells,
    pub side: Extreme,
    pub mines: i32,
    pub rest: Partition,
    pub is_exact: bool,
}

/// A bound on the mines in a set of cells, from separate groups within it.
#[derive(Clone, Default)]
pub struct Partition {
    pub mines: i32,
    pub facts: Vec<Rc<Fact>>,
    /// How many groups it takes, those behind the facts included.
    pub cost: usize,
}

impl Partition {
    pub fn cells(&self) -> Cells {
        self.facts.iter().fold(0, |all, fact| all | fact.cells)
    }
}

pub struct Bounds {
    /// Without the cells that are already decided.
    pub rules: Vec<Rule>,
    /// Only so many of the rules, from the first, are numbers and can give a group.
    numbers: usize,
    /// How many cells [`OTHERS`] stands for.
    others: usize,
    known: HashMap<(usize, Cells, Extreme, usize), Partition>,
}

impl Bounds {
    pub fn new(rules: Vec<Rule>, numbers: usize, others: usize) -> Self {
        Self {
            rules,
            numbers,
            others,
            known: HashMap::new(),
        }
    }

    /// The tightest bound on `cells`, which belong to the rule `of`, through chains of up to
    /// `depth` other numbers.
    pub fn cover(
        &mut self,
        of: usize,
        cells: Cells,
        side: Extreme,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Partition, Stop> {
        let loose = |cells| match side {
            Extreme::Least => 0,
            Extreme::Most => count(cells, self.others),
        };
        if depth == 0 || cells & !OTHERS == 0 {
            return Ok(Partition {
                mines: loose(cells),
                ..Partition::default()
            });
        }
        if let Some(cover) = self.known.get(&(of, cells, side, depth)) {
            return Ok(cover.clone());
        }
        budget.spend(WORK_PER_COVER)?;
        let first = cells & cells.wrapping_neg();
        let alone = loose(first);
        let mut best = self.cover(of, cells & !first, side, depth, budget)?;
        best.mines += alone;
        for rule in 0..self.numbers {
            if rule == of || self.rules[rule].cells & first == 0 {
                continue;
            }
            let shared = self.rules[rule].cells & cells;
            let Some(fact) = self.fact(rule, shared, side, depth - 1, budget)? else {
                continue;
            };
            let mut cover = self.cover(of, cells & !shared, side, depth, budget)?;
            cover.mines += fact.mines;
            cover.cost += 1 + fact.rest.cost;
            cover.facts.insert(0, Rc::new(fact));
            let rank = |it: &Partition| match side {
                Extreme::Least => (-it.mines, it.cost),
                Extreme::Most => (it.mines, it.cost),
            };
            if rank(&cover) <= rank(&best) {
                best = cover;
            }
        }
        self.known.insert((of, cells, side, depth), best.clone());
        Ok(best)
    }

    /// `None` if the bound would say nothing.
    fn fact(
        &mut self,
        rule: usize,
        cells: Cells,
        side: Extreme,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Option<Fact>, Stop> {
        let outside = self.rules[rule].cells & !cells;
        let opposite = match side {
            Extreme::Least => Extreme::Most,
            Extreme::Most => Extreme::Least,
        };
        let rest = self.cover(rule, outside, opposite, depth, budget)?;
        let mines = self.rules[rule].mines - rest.mines;
        let is_exact = rest.cells() == outside && rest.facts.iter().all(|it| it.is_exact);
        let says_something = (1..count(cells, self.others)).contains(&mines);
        Ok(says_something.then_some(Fact {
            rule,
            cells,
            side,
            mines,
            rest,
            is_exact,
        }))
    }
}

pub fn count(cells: Cells, others: usize) -> i32 {
    (cells & !OTHERS).count_ones() as i32
        + if cells & OTHERS == 0 {
            0
        } else {
            others as i32
        }
}
