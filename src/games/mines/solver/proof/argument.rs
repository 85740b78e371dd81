//! Turning the numbers that force a cell into steps that a person can follow: a direct
//! argument with groups if there is one, else a what-if, with others inside it if need be.

use super::bounds::{Bounds, Cells, Extreme, Fact, OTHERS, Partition, Rule, count, each_bit};
use super::{Bound, Group, Reason, Shown, Step, Verdict};
use crate::base::grid::Pos;
use crate::games::mines::solver::control::{Budget, Stop};

/// How many numbers a group may be passed through. Fewer in a what-if, which is hard enough.
const LONGEST_CHAIN: usize = 10;
const LONGEST_IMAGINED_CHAIN: usize = 2;

/// A number, less the mines that are taken for granted.
pub struct Number {
    pub shown: Shown,
    pub cells: Vec<Pos>,
}

/// The mines that are not taken for granted, and every cell that could hold one.
pub struct Remaining {
    pub mines: usize,
    pub cells: Vec<Pos>,
}

/// A step, and the earlier steps that it rests on.
struct Link {
    step: Step,
    decides: Cells,
    needs: Vec<usize>,
    /// Roughly how much a person must follow to get here.
    effort: usize,
}

/// What is decided, and by which link.
#[derive(Clone)]
struct Known {
    safe: Cells,
    mines: Cells,
    link: [usize; Cells::BITS as usize],
}

pub struct Argument {
    /// The cell of each bit. The first is the one to prove.
    cells: Vec<Pos>,
    others: Vec<Pos>,
    numbers: Vec<Shown>,
    /// One for each number, then the total if it is used.
    rules: Vec<Rule>,
    known: Known,
    links: Vec<Link>,
}

const GOAL: Cells = 1;
/// The cells that the total is asked about, since each costs a search of the whole board.
const COUNTED_FOR: Cells = 0xfff;

impl Argument {
    /// `None` if there are more cells than anybody would follow.
    pub fn new(goal: Pos, numbers: &[Number], remaining: Option<Remaining>) -> Option<Self> {
        let mut cells = vec![goal];
        let mut rules = Vec::new();
        for number in numbers {
            let mut bits = 0;
            for at in &number.cells {
                if !cells.contains(at) {
                    cells.push(*at);
                }
                let bit = cells.iter().position(|it| it == at)?;
                bits |= GOAL.checked_shl(bit as u32).filter(|&it| it != OTHERS)?;
            }
            rules.push(Rule {
                cells: bits,
                mines: number.shown.needs.into(),
            });
        }
        let mut others = Vec::new();
        if let Some(remaining) = remaining {
            others.extend(remaining.cells.iter().filter(|at| !cells.contains(at)));
            rules.push(Rule {
                cells: ((1 << cells.len()) - 1) | if others.is_empty() { 0 } else { OTHERS },
                mines: remaining.mines as i32,
            });
        }
        Some(Self {
            cells,
            others,
            numbers: numbers.iter().map(|number| number.shown).collect(),
            rules,
            known: Known {
                safe: 0,
                mines: 0,
                link: [0; Cells::BITS as usize],
            },
            links: Vec::new(),
        })
    }

    /// The rules must force the verdict.
    pub fn prove(mut self, verdict: Verdict, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
        while self.is_open(GOAL) {
            match self.next_link(false, budget)? {
                Some(link) => self.add(link),
                None => self.rule_out(GOAL, verdict.opposite(), budget)?,
            }
        }
        let mut needed = vec![false; self.links.len()];
        needed[self.known.link[0]] = true;
        for (place, link) in self.links.iter().enumerate().rev() {
            if needed[place] {
                for &earlier in &link.needs {
                    needed[earlier] = true;
                }
            }
        }
        let kept = self.links.into_iter().zip(needed).filter(|(_, is)| *is);
        Ok(kept.map(|(link, _)| link.step).collect())
    }

    fn is_open(&self, cell: Cells) -> bool {
        cell & (self.known.safe | self.known.mines) == 0
    }

    /// Supposes something of a cell, finds the contradiction, and concludes the opposite.
    fn rule_out(&mut self, cell: Cells, what: Verdict, budget: &mut Budget) -> Result<(), Stop> {
        let before = self.known.clone();
        let supposition = self.links.len();
        self.add(self.link(Reason::Suppose, cell, what, Vec::new()));
        while self.links.last().is_some_and(|link| link.decides != 0) {
            match self.next_link(true, budget)? {
                Some(link) => self.add(link),
                None => self.rule_out(self.busiest_cell()?, Verdict::Mine, budget)?,
            }
        }
        self.known = before;
        let needs = vec![supposition, self.links.len() - 1];
        self.add(self.link(Reason::Refuted, cell, what.opposite(), needs));
        Ok(())
    }

    /// The undecided cell that most numbers touch, as a supposition about it goes furthest.
    fn busiest_cell(&self) -> Result<Cells, Stop> {
        let cells = (0..self.cells.len()).map(|bit| 1 << bit);
        let touching = |cell: Cells| self.rules.iter().filter(|it| it.cells & cell != 0).count();
        cells
            .filter(|&cell| self.is_open(cell))
            .max_by_key(|&cell| touching(cell))
            .ok_or(Stop::Exhausted)
    }

    /// Of the steps with the shortest chains, the one that ends the argument, else the easiest.
    fn next_link(&self, is_imagined: bool, budget: &mut Budget) -> Result<Option<Link>, Stop> {
        let open = |rule: &Rule| Rule {
            cells: rule.cells & !(self.known.safe | self.known.mines),
            mines: rule.mines - self.count(rule.cells & self.known.mines),
        };
        let rules = self.rules.iter().map(open).collect();
        let bounds = &mut Bounds::new(rules, self.numbers.len(), self.others.len());
        let longest = if is_imagined {
            LONGEST_IMAGINED_CHAIN
        } else {
            LONGEST_CHAIN
        };
        for depth in 0..=longest.min(self.rules.len() - 1) {
            let mut found = Vec::new();
            for rule in 0..self.rules.len() {
                for side in [Extreme::Least, Extreme::Most] {
                    found.extend(self.findings(bounds, rule, side, depth, budget)?);
                }
            }
            let goes_on = |link: &Link| link.decides != 0 && link.decides & GOAL == 0;
            if let Some(link) = found.into_iter().min_by_key(|it| (goes_on(it), it.effort)) {
                return Ok(Some(link));
            }
        }
        Ok(None)
    }

    /// What one rule decides, or that it cannot be met, given the bounds on one side.
    fn findings(
        &self,
        bounds: &mut Bounds,
        rule: usize,
        side: Extreme,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Link>, Stop> {
        let Rule { cells, mines } = bounds.rules[rule];
        let whole = bounds.cover(rule, cells, side, depth, budget)?;
        let (is_broken, verdict, elsewhere) = match side {
            Extreme::Least => (whole.mines > mines, Verdict::Safe, mines),
            Extreme::Most => (whole.mines < mines, Verdict::Mine, mines - 1),
        };
        let conclude = |reason, decides, cover: &Partition| {
            let mut needs = Vec::new();
            self.grounds(rule, side == Extreme::Most, cover, &mut needs);
            let mut link = self.link(reason, decides, verdict, needs);
            link.effort += cover.cost;
            link.step.groups = self.groups(cover);
            link
        };
        if is_broken {
            return Ok(vec![conclude(self.fault(rule, side, &whole), 0, &whole)]);
        }
        let (reason, candidates) = match self.shown(rule) {
            Some(number) => (Reason::Number(number), cells),
            None => (Reason::Total { left: mines as _ }, cells & COUNTED_FOR),
        };
        let mut links = Vec::new();
        for bit in each_bit(candidates) {
            let cover = bounds.cover(rule, cells & !(1 << bit), side, depth, budget)?;
            if cover.mines == elsewhere {
                links.push(conclude(reason, cells & !cover.cells(), &cover));
            }
        }
        Ok(links)
    }

    fn fault(&self, rule: usize, side: Extreme, cover: &Partition) -> Reason {
        let in_all = (self.count(self.known.mines) + cover.mines) as usize;
        let left = self.rules[rule].mines as usize;
        match (self.shown(rule), side) {
            (Some(number), Extreme::Least) => Reason::Overfull(number),
            (Some(number), Extreme::Most) => Reason::Starved(number),
            (None, Extreme::Least) => Reason::TooManyInAll {
                needed: in_all,
                left,
            },
            (None, Extreme::Most) => Reason::TooFewInAll { room: in_all, left },
        }
    }

    /// Collects the links that decided the cells which a rule and its cover count on.
    fn grounds(&self, rule: usize, counts_room: bool, cover: &Partition, needs: &mut Vec<usize>) {
        let known = self.known.mines | if counts_room { self.known.safe } else { 0 };
        needs.extend(each_bit(self.rules[rule].cells & known).map(|bit| self.known.link[bit]));
        for fact in &cover.facts {
            let counts_room = fact.is_exact || fact.side == Extreme::Least;
            self.grounds(fact.rule, counts_room, &fact.rest, needs);
        }
    }

    fn groups(&self, cover: &Partition) -> Vec<Group> {
        let group = |fact: &Fact| {
            Some(Group {
                cells: self.places(fact.cells),
                bound: match fact.side {
                    _ if fact.is_exact => Bound::Exactly,
                    Extreme::Least => Bound::AtLeast,
                    Extreme::Most => Bound::AtMost,
                },
                mines: fact.mines as usize,
                number: self.shown(fact.rule)?,
                rests_on: self.groups(&fact.rest),
            })
        };
        cover.facts.iter().filter_map(|fact| group(fact)).collect()
    }

    /// `None` for the total.
    fn shown(&self, rule: usize) -> Option<Shown> {
        let found = self.count(self.rules[rule].cells & self.known.mines);
        self.numbers.get(rule).map(|&number| Shown {
            needs: number.needs.saturating_sub(found as u8),
            ..number
        })
    }

    fn link(
        &self,
        reason: Reason,
        decides: Cells,
        verdict: Verdict,
        mut needs: Vec<usize>,
    ) -> Link {
        needs.sort_unstable();
        needs.dedup();
        let efforts = needs.iter().map(|&it| self.links[it].effort);
        Link {
            step: Step {
                reason,
                groups: Vec::new(),
                cells: self.places(decides),
                verdict,
            },
            decides,
            effort: efforts.fold(1, |sum, it| (sum + it).min(u32::MAX as usize / 2)),
            needs,
        }
    }

    fn add(&mut self, link: Link) {
        match link.step.verdict {
            Verdict::Safe => self.known.safe |= link.decides,
            Verdict::Mine => self.known.mines |= link.decides,
        }
        for bit in each_bit(link.decides) {
            self.known.link[bit] = self.links.len();
        }
        self.links.push(link);
    }

    fn count(&self, cells: Cells) -> i32 {
        count(cells, self.others.len())
    }

    /// Row by row.
    fn places(&self, cells: Cells) -> Vec<Pos> {
        let mut places: Vec<Pos> = each_bit(cells & !OTHERS).map(|it| self.cells[it]).collect();
        if cells & OTHERS != 0 {
            places.extend(&self.others);
        }
        places.sort_by_key(|at| (at.y, at.x));
        places
    }
}
