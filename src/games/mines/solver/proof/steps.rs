//! Turning the numbers that force a cell into steps that a person can follow.

use std::collections::HashMap;

use super::{Cited, Claim, Pattern, Proof, Prover, Reason, Shown, Step, Verdict};
use crate::base::grid::{Pos, Size};

/// Nobody follows more than this many numbers step by step.
const MOST_NUMBERS_TO_WALK: usize = 40;

impl Verdict {
    fn of(mined: bool) -> Self {
        if mined { Self::Mine } else { Self::Safe }
    }
}

impl Step {
    fn new(reason: Reason, numbers: Vec<Pos>, cells: Vec<Pos>, verdict: Verdict) -> Self {
        let (safe, mines) = match verdict {
            Verdict::Safe => (cells, Vec::new()),
            Verdict::Mine => (Vec::new(), cells),
        };
        Self {
            reason,
            numbers,
            safe,
            mines,
            imagined: false,
        }
    }

    fn decides(&self, cell: Pos) -> bool {
        self.safe.contains(&cell) || self.mines.contains(&cell)
    }
}

impl Prover<'_> {
    pub fn explain(&self, cited: &Cited, is_flagged: &impl Fn(Pos) -> bool) -> Proof {
        let (clues, (cell, mined)) = (self.study.clues, cited.claim);
        let (cell, verdict) = (clues.size().pos(cell), Verdict::of(mined));
        let numbers = self.study.places(&cited.numbers);
        let steps = if cited.uses_total {
            self.count_mines(cited)
        } else if numbers.len() > MOST_NUMBERS_TO_WALK {
            vec![Step::new(
                Reason::EveryWay,
                numbers.clone(),
                vec![cell],
                verdict,
            )]
        } else {
            let numbers = cited.numbers.iter().map(|&id| self.number(id));
            Argument::new(numbers.collect()).prove(cell, verdict, is_flagged)
        };
        Proof {
            cell,
            verdict,
            uses_total: cited.uses_total,
            wrong_flag: !mined && is_flagged(cell),
            pattern: match steps[..] {
                [ref only] => Pattern::behind(only.reason, clues),
                _ => None,
            },
            numbers,
            steps,
        }
    }

    fn size(&self) -> Size {
        self.study.clues.size()
    }

    fn number(&self, id: usize) -> Number {
        let frontier = &self.study.frontier;
        let (at, equation) = (frontier.places[id], frontier.equations[id]);
        let (value, cells) = (equation.mines, equation.cells.iter());
        Number {
            shown: Shown { at, value },
            cells: cells.map(|cell| self.size().pos(cell)).collect(),
        }
    }

    /// First takes away all the mines that the numbers prove, as the player's counter does.
    fn count_mines(&self, cited: &Cited) -> Vec<Step> {
        let ((cell, mined), frontier) = (cited.claim, &self.study.frontier);
        let (at, verdict) = (self.size().pos(cell), Verdict::of(mined));
        let is_doubtful =
            |cell| (self.certain.binary_search_by_key(&cell, |it: &Claim| it.0)).is_err();
        let (unmet, met): (Vec<usize>, Vec<usize>) = (cited.numbers.iter())
            .partition(|&&id| frontier.equations[id].cells.iter().any(is_doubtful));
        let found = self.certain.iter().filter(|(_, mined)| *mined);
        let found: Vec<Pos> = found.map(|&(cell, _)| self.size().pos(cell)).collect();
        let left = frontier.total.mines - found.len();
        let reason = if left == frontier.total.cells - self.certain.len() {
            Reason::AllAreMines
        } else if !mined && !self.touching(cell).any(|id| unmet.contains(&id)) {
            Reason::NumbersTakeAll
        } else {
            Reason::TotalDecides(at, verdict)
        };
        let met = self.study.places(&met);
        let mut steps = vec![Step::new(
            Reason::MinesLeft(left),
            met,
            found,
            Verdict::Mine,
        )];
        if left == 0 {
            steps[0].safe.push(at);
        } else {
            steps.push(Step::new(
                reason,
                self.study.places(&unmet),
                vec![at],
                verdict,
            ));
        }
        steps
    }
}

struct Number {
    shown: Shown,
    cells: Vec<Pos>,
}

/// A step, and the earlier steps that it rests on.
struct Link {
    step: Step,
    needs: Vec<usize>,
}

/// The cells of a list, by what is known of them. Known ones are given by the step that told.
#[derive(Default)]
struct Tally {
    unknown: Vec<Pos>,
    safe: Vec<usize>,
    mines: Vec<usize>,
}

impl Tally {
    fn room(&self) -> usize {
        self.unknown.len() + self.mines.len()
    }
}

struct Argument {
    numbers: Vec<Number>,
    links: Vec<Link>,
    known: HashMap<Pos, (Verdict, usize)>,
}

impl Argument {
    fn new(numbers: Vec<Number>) -> Self {
        Self {
            numbers,
            links: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// Reasons forwards as far as that goes, then from the opposite verdict to a contradiction.
    fn prove(
        mut self,
        cell: Pos,
        verdict: Verdict,
        is_flagged: &impl Fn(Pos) -> bool,
    ) -> Vec<Step> {
        if !self.reason_until(|step| step.decides(cell)) {
            let (direct, fallback) = (self.links.len(), self.every_way(cell, verdict));
            let opposite = Verdict::of(verdict == Verdict::Safe);
            let step = Step::new(
                Reason::Suppose(cell, opposite),
                vec![],
                vec![cell],
                opposite,
            );
            self.add(step, Vec::new());
            if self.reason_until(|step| step.safe.is_empty() && step.mines.is_empty()) {
                (self.links[direct..].iter_mut()).for_each(|link| link.step.imagined = true);
            } else {
                self.links.truncate(direct);
                self.links.push(fallback);
            }
        }
        self.into_steps(is_flagged)
    }

    fn reason_until(&mut self, is_end: impl Fn(&Step) -> bool) -> bool {
        loop {
            let (numbers, ends_first) = (&self.numbers, |link: &Link| !is_end(&link.step));
            let singles = numbers.iter().filter_map(|it| self.single(it));
            let pairs = numbers
                .iter()
                .flat_map(|a| numbers.iter().map(move |b| (a, b)));
            let pairs = pairs.flat_map(|(a, b)| self.pair(a, b));
            let next = singles
                .min_by_key(ends_first)
                .or_else(|| pairs.min_by_key(ends_first));
            let Some(Link { step, needs }) = next else {
                return false;
            };
            let ended = is_end(&step);
            self.add(step, needs);
            if ended {
                return true;
            }
        }
    }

    fn add(&mut self, step: Step, needs: Vec<usize>) {
        for (cells, verdict) in [(&step.safe, Verdict::Safe), (&step.mines, Verdict::Mine)] {
            (self.known).extend(cells.iter().map(|&at| (at, (verdict, self.links.len()))));
        }
        self.links.push(Link { step, needs });
    }

    fn tally<'a>(&self, cells: impl IntoIterator<Item = &'a Pos>) -> Tally {
        let mut tally = Tally::default();
        for at in cells {
            match self.known.get(at) {
                None => tally.unknown.push(*at),
                Some(&(Verdict::Safe, link)) => tally.safe.push(link),
                Some(&(Verdict::Mine, link)) => tally.mines.push(link),
            }
        }
        tally
    }

    fn single(&self, Number { shown, cells }: &Number) -> Option<Link> {
        let (tally, value) = (self.tally(cells), usize::from(shown.value));
        let (reason, cells, verdict) = if tally.mines.len() > value {
            (Reason::TooManyMines(*shown), Vec::new(), Verdict::Safe)
        } else if tally.room() < value {
            (Reason::TooFewCells(*shown), Vec::new(), Verdict::Mine)
        } else if tally.unknown.is_empty() {
            return None;
        } else if tally.mines.len() == value {
            (Reason::Satisfied(*shown), tally.unknown, Verdict::Safe)
        } else if cells.len() == value {
            (Reason::Surrounded(*shown), tally.unknown, Verdict::Mine)
        } else if tally.room() == value {
            (Reason::Narrowed(*shown), tally.unknown, Verdict::Mine)
        } else {
            return None;
        };
        Some(Link {
            step: Step::new(reason, vec![shown.at], cells, verdict),
            needs: match verdict {
                Verdict::Safe => tally.mines,
                Verdict::Mine => tally.safe,
            },
        })
    }

    /// What follows if `a` needs as many mines in the shared cells as `b` can spare.
    fn pair(&self, a: &Number, b: &Number) -> Vec<Link> {
        let (first, second) = (a.shown, b.shown);
        if first == second || !a.cells.iter().any(|at| b.cells.contains(at)) {
            return Vec::new();
        }
        let only_a = self.tally(a.cells.iter().filter(|at| !b.cells.contains(at)));
        let only_b = self.tally(b.cells.iter().filter(|at| !a.cells.contains(at)));
        let least = usize::from(first.value).saturating_sub(only_a.room());
        let most = usize::from(second.value).saturating_sub(only_b.mines.len());
        let link = |reason, cells, verdict| Link {
            step: Step::new(reason, vec![first.at, second.at], cells, verdict),
            needs: [&only_a.safe[..], &only_b.mines].concat(),
        };
        if least == 0 || most == 0 || least < most {
            return Vec::new();
        }
        if least > most {
            return vec![link(
                Reason::Clash(first, second),
                Vec::new(),
                Verdict::Safe,
            )];
        }
        [
            (
                Reason::SharesEnough(first, second, least),
                &only_b,
                Verdict::Safe,
            ),
            (
                Reason::SharesTooFew(first, second, most),
                &only_a,
                Verdict::Mine,
            ),
        ]
        .into_iter()
        .filter(|(_, tally, _)| !tally.unknown.is_empty())
        .map(|(reason, tally, verdict)| link(reason, tally.unknown.clone(), verdict))
        .collect()
    }

    fn every_way(&self, cell: Pos, verdict: Verdict) -> Link {
        let (mut numbers, mut needs) = (Vec::new(), Vec::new());
        for number in &self.numbers {
            let tally = self.tally(&number.cells);
            if !tally.unknown.is_empty() {
                numbers.push(number.shown.at);
                needs.extend(tally.safe.into_iter().chain(tally.mines));
            }
        }
        let step = Step::new(Reason::EveryWay, numbers, vec![cell], verdict);
        Link { step, needs }
    }

    /// Keeps what the last step rests on, and folds up the steps that only confirm flags.
    fn into_steps(self, is_flagged: &impl Fn(Pos) -> bool) -> Vec<Step> {
        let last = self.links.len() - 1;
        let mut needed = vec![false; last + 1];
        needed[last] = true;
        for (place, link) in self.links.iter().enumerate().rev() {
            if needed[place] {
                link.needs
                    .iter()
                    .for_each(|&earlier| needed[earlier] = true);
            }
        }
        let mut confirms: Vec<bool> = Vec::new();
        for Link { step, needs } in &self.links {
            let is_flagging = step.safe.is_empty() && step.mines.iter().all(|&at| is_flagged(at));
            let is_ground = !step.imagined && confirms.len() < last;
            confirms.push(is_flagging && is_ground && needs.iter().all(|&link| confirms[link]));
        }
        let (mut confirming, mut others) = (Vec::new(), Vec::new());
        for (place, link) in self.links.into_iter().enumerate() {
            match (needed[place], confirms[place]) {
                (true, true) => confirming.push(link.step),
                (true, false) => others.push(link.step),
                (false, _) => {}
            }
        }
        if confirming.len() > 1 {
            let numbers = confirming
                .iter()
                .flat_map(|it| it.numbers.clone())
                .collect();
            let mines = confirming.iter().flat_map(|it| it.mines.clone()).collect();
            confirming = vec![Step::new(
                Reason::FlagsProven,
                numbers,
                mines,
                Verdict::Mine,
            )];
        }
        confirming.into_iter().chain(others).collect()
    }
}
