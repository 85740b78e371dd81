//! Choosing the proof that asks least of a player, given what they know already.

use super::argument::{Argument, Number, Remaining};
use super::search::Cited;
use super::{Claim, Named, Proof, Prover, Reason, Shown, Step, Verdict};
use crate::base::grid::{Pos, Size};
use crate::games::mines::solver::clues::Frontier;
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::system::Equation;

/// A few milliseconds.
const WORK_FOR_ARGUMENT: u64 = 600_000;
/// Nobody follows more.
const MOST_STEPS: usize = 60;

fn is_full(equation: &Equation) -> bool {
    usize::from(equation.mines) == equation.cells.len()
}

pub struct Teacher<'a> {
    pub prover: Prover<'a>,
    flagged: Vec<bool>,
    /// Mines that need no proof: rightly flagged, or beside a number with no other covered cell.
    granted: Vec<bool>,
}

impl<'a> Teacher<'a> {
    pub fn new(prover: Prover<'a>, flags: &[Pos]) -> Self {
        let size = prover.study.clues.size();
        let mut flagged = vec![false; size.cells()];
        let mut granted = vec![false; size.cells()];
        for &at in flags {
            flagged[size.index(at)] = true;
        }
        for &(cell, mined) in &prover.certain {
            granted[cell] = mined && flagged[cell];
        }
        for equation in &prover.study.frontier.equations {
            if is_full(equation) {
                for cell in equation.cells.iter() {
                    granted[cell] = true;
                }
            }
        }
        Self {
            prover,
            flagged,
            granted,
        }
    }

    pub fn is_flagged(&self, cell: usize) -> bool {
        self.flagged[cell]
    }

    /// The simplest proof of any of some true claims. The earliest wins a tie.
    pub fn simplest(
        &mut self,
        claims: &[Claim],
        budget: &mut Budget,
    ) -> Result<Option<Proof>, Stop> {
        let is_by_numbers = |claim: &Claim| self.prover.certain.binary_search(claim).is_ok();
        let (by_numbers, by_total): (Vec<Claim>, Vec<Claim>) =
            claims.iter().partition(|it| is_by_numbers(it));
        let mut granted = self.granted.clone();
        let mut is_claimed = vec![false; granted.len()];
        for &(cell, _) in claims {
            granted[cell] = false;
            is_claimed[cell] = true;
        }
        // A plain mine is best shown together with the others of its number.
        for equation in self
            .prover
            .study
            .frontier
            .equations
            .iter()
            .filter(|it| is_full(it))
        {
            if equation.cells.iter().any(|it| is_claimed[it]) {
                for cell in equation.cells.iter() {
                    granted[cell] = false;
                }
            }
        }
        let reduced = self.without(&granted);
        let whole = std::mem::replace(&mut self.prover.study.frontier, reduced);
        let cited = self.cite(&by_numbers, &by_total, budget);
        let reduced = std::mem::replace(&mut self.prover.study.frontier, whole);
        cited?
            .map(|cited| self.explain(&cited, &reduced, &granted, budget))
            .transpose()
    }

    fn size(&self) -> Size {
        self.prover.study.clues.size()
    }

    fn without(&self, mines: &[bool]) -> Frontier {
        let whole = &self.prover.study.frontier;
        let reduce = |equation: &Equation| Equation {
            cells: equation.cells.iter().filter(|&it| !mines[it]).collect(),
            mines: equation.mines - equation.cells.iter().filter(|&it| mines[it]).count() as u8,
        };
        let mut total = whole.total;
        let found = mines.iter().filter(|&&is| is).count();
        total.mines = total.mines.saturating_sub(found);
        total.cells -= found;
        Frontier {
            equations: whole.equations.iter().map(reduce).collect(),
            places: whole.places.clone(),
            total,
        }
    }

    fn cite(
        &mut self,
        by_numbers: &[Claim],
        by_total: &[Claim],
        budget: &mut Budget,
    ) -> Result<Option<Cited>, Stop> {
        if !by_numbers.is_empty() {
            return self.prover.simplest(by_numbers, budget);
        }
        // A cell that touches no number is the easiest to count for.
        let easiest = by_total
            .iter()
            .min_by_key(|it| self.prover.touching(it.0).count());
        easiest
            .map(|&claim| self.prover.without_spares(claim, true, budget))
            .transpose()
    }

    fn explain(
        &mut self,
        cited: &Cited,
        reduced: &Frontier,
        granted: &[bool],
        budget: &mut Budget,
    ) -> Result<Proof, Stop> {
        let clues = self.prover.study.clues;
        let size = self.size();
        let (cell, mined) = cited.claim;
        let at = size.pos(cell);
        let verdict = Verdict::of(mined);
        let mut ids = cited.numbers.clone();
        ids.sort_unstable();
        let number = |&id: &usize| Number {
            shown: Shown {
                at: reduced.places[id],
                value: self.prover.study.frontier.equations[id].mines,
                needs: reduced.equations[id].mines,
            },
            cells: reduced.equations[id]
                .cells
                .iter()
                .map(|it| size.pos(it))
                .collect(),
        };
        let numbers: Vec<Number> = ids.iter().map(number).collect();
        let doubtful = clues.covered().filter(|&it| !granted[it]);
        let remaining = cited.uses_total.then(|| Remaining {
            mines: reduced.total.mines,
            cells: doubtful.map(|it| size.pos(it)).collect(),
        });
        let argued = Argument::new(at, &numbers, remaining)
            .map(|argument| budget.attempt(WORK_FOR_ARGUMENT, |it| argument.prove(verdict, it)))
            .transpose()?;
        let steps = argued.flatten().filter(|it| it.len() <= MOST_STEPS);
        let steps = steps.unwrap_or_else(|| {
            vec![Step {
                reason: Reason::EveryWay,
                groups: Vec::new(),
                cells: vec![at],
                verdict,
            }]
        });
        let named = Named::in_steps(&steps, clues, |at| granted[size.index(at)]);
        let mut on_show: Vec<Pos> = numbers.iter().map(|it| it.shown.at).collect();
        on_show.extend(named.iter().flat_map(|it| &it.numbers).map(|it| it.at));
        let matters =
            |at: Pos| cited.uses_total || on_show.iter().any(|it| it.distance_squared(at) <= 2);
        let plain_mines = (0..size.cells())
            .filter(|&it| granted[it] && !self.flagged[it] && matters(size.pos(it)))
            .map(|it| size.pos(it))
            .collect();
        let rests_on_flags = numbers.iter().any(|it| it.shown.needs != it.shown.value);
        let from_scratch = match (cited.uses_total, rests_on_flags) {
            (true, _) => Some(self.prover.without_spares(cited.claim, true, budget)?),
            (false, true) => self.prover.simplest(&[cited.claim], budget)?,
            (false, false) => None,
        };
        Ok(Proof {
            cell: at,
            verdict,
            numbers: self
                .prover
                .study
                .places(&from_scratch.as_ref().unwrap_or(cited).numbers),
            uses_total: cited.uses_total,
            wrong_flag: !mined && self.flagged[cell],
            plain_mines,
            steps,
            named,
        })
    }
}
