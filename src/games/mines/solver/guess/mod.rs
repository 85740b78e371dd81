//! Where to click when nothing is safe.

mod endgame;

use super::analysis::{Analysis, Study};
use super::control::{Budget, Stop};
use super::engine::{Engine, Total};
use super::index_list::IndexList;
use super::system::Equation;
use super::weight::{Weight, Wide};
use crate::base::grid::{Pos, Size};

/// A few milliseconds each.
const WORK_FOR_ENDGAME: u64 = 2_000_000;
const WORK_FOR_LOOKING_AHEAD: u64 = 3_000_000;
const MOST_ENDGAME_LAYOUTS: f64 = 1000.0;
/// A cell is looked into if its safety is at least this share of the best.
const NEARLY_SAFEST: f64 = 0.9;
const INTERIOR_CANDIDATES: usize = 10;
/// The extra worth of a guess that is sure to leave a safe move.
const PROGRESS_BONUS: f64 = 0.1;
/// How much the second safest place counts in judging a position.
const RUNNER_UP_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub cell: Pos,
    pub risk: f64,
    /// A search to the end of the game found that no cell wins more often.
    pub is_best: bool,
    /// The other cell of a 50/50 that can never be avoided.
    pub toss_with: Option<Pos>,
}

/// For a position with no safe cell. `None` if every covered cell is a mine.
pub(super) fn best_guess(
    study: &mut Study,
    analysis: &Analysis,
    budget: &mut Budget,
) -> Result<Option<Guess>, Stop> {
    let doubt = Doubt::new(study, analysis);
    let Some(&safest) = doubt.cells.first() else {
        return Ok(None);
    };
    let mut proven = None;
    if analysis.layouts.over(Wide::of(MOST_ENDGAME_LAYOUTS)) <= 1.0 {
        let search = |budget: &mut Budget| endgame::best_cell(&doubt, budget);
        proven = budget.attempt(WORK_FOR_ENDGAME, search)?.flatten();
    }
    let mut cell = proven.or_else(|| doubt.coin_tosses().next().map(|(a, _)| a));
    if cell.is_none() {
        let engine = &mut study.engine;
        budget.attempt(WORK_FOR_LOOKING_AHEAD, |it| {
            doubt.look_ahead(&mut cell, engine, it)
        })?;
    }
    let cell = cell.unwrap_or(safest);
    Ok(Some(Guess {
        cell: doubt.size.pos(cell),
        risk: analysis.risks[cell],
        is_best: proven.is_some(),
        toss_with: doubt
            .coin_tosses()
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .find_map(|(a, b)| (a == cell).then(|| doubt.size.pos(b))),
    }))
}

/// A position without its certain mines.
struct Doubt<'a> {
    size: Size,
    analysis: &'a Analysis,
    /// The safest first.
    cells: Vec<usize>,
    equations: Vec<Equation>,
    total: Total,
}

impl<'a> Doubt<'a> {
    fn new(study: &Study, analysis: &'a Analysis) -> Self {
        let risks = &analysis.risks;
        let mut cells: Vec<usize> = (0..risks.len()).filter(|&it| risks[it] < 1.0).collect();
        cells.sort_by(|&a, &b| risks[a].total_cmp(&risks[b]));
        let equations = study.frontier.equations.iter().filter_map(|equation| {
            let cells: IndexList = equation
                .cells
                .iter()
                .filter(|&it| risks[it] < 1.0)
                .collect();
            let mines = equation.mines - (equation.cells.len() - cells.len()) as u8;
            (cells.len() > 0).then_some(Equation { mines, cells })
        });
        let whole = study.frontier.total;
        Self {
            size: study.clues.size(),
            analysis,
            equations: equations.collect(),
            total: Total {
                mines: whole.mines - (whole.cells - cells.len()),
                cells: cells.len(),
            },
            cells,
        }
    }

    fn safety(&self, cell: usize) -> f64 {
        1.0 - self.analysis.risks[cell]
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.size
            .neighbours(self.size.pos(cell))
            .map(|at| self.size.index(at))
    }

    fn doubtful_around(&self, cell: usize) -> IndexList {
        self.neighbours(cell)
            .filter(|&it| self.safety(it) > 0.0)
            .collect()
    }

    /// Pairs of cells that no number will ever tell apart. The toss must come some time, and
    /// taking it now may reveal something for free.
    fn coin_tosses(&self) -> impl Iterator<Item = (usize, usize)> {
        let all_see = |a: usize, b: usize| {
            let is_blind = |it| it == b || self.safety(it) == 0.0;
            self.neighbours(a)
                .all(|it| is_blind(it) || self.neighbours(b).any(|by| by == it))
        };
        let pairs = self.equations.iter().filter(|it| it.cells.len() == 2);
        pairs
            .map(|it| it.cells.iter())
            .filter_map(move |mut cells| {
                let a = cells.next()?;
                let b = cells.next()?;
                (all_see(a, b) && all_see(b, a)).then_some((a, b))
            })
    }

    /// The nearly safest cells, safest first. Of the interior, only those are kept that have
    /// few neighbours in it, as their numbers say the most.
    fn candidates(&self) -> Vec<usize> {
        let mut is_interior: Vec<bool> = self.analysis.risks.iter().map(|&it| it < 1.0).collect();
        for cell in self.equations.iter().flat_map(|it| it.cells.iter()) {
            is_interior[cell] = false;
        }
        let enough = NEARLY_SAFEST * self.safety(self.cells[0]);
        let (mut interior, mut cells): (Vec<usize>, Vec<usize>) = self
            .cells
            .iter()
            .take_while(|&&cell| self.safety(cell) >= enough)
            .partition(|&&cell| is_interior[cell]);
        interior
            .sort_by_cached_key(|&it| self.neighbours(it).filter(|&by| is_interior[by]).count());
        cells.extend(interior.into_iter().take(INTERIOR_CANDIDATES));
        cells.sort_by(|&a, &b| self.safety(b).total_cmp(&self.safety(a)));
        cells
    }

    /// Keeps the best cell so far in `best`, which still stands if the budget runs out.
    fn look_ahead(
        &self,
        best: &mut Option<usize>,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut to_beat = 0.0;
        for cell in self.candidates() {
            if let Some(worth) = self.worth(cell, to_beat, engine, budget)? {
                *best = Some(cell);
                to_beat = worth;
            }
        }
        Ok(())
    }

    /// About the chance of surviving this guess and the next move. `None` if that is no more
    /// than `to_beat`, or if the cell can show only one number and so tells nothing.
    fn worth(
        &self,
        cell: usize,
        to_beat: f64,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Stop> {
        let cells = self.doubtful_around(cell);
        let mut unseen = self.safety(cell);
        let mut survival = 0.0;
        let mut progress = 0.0;
        let mut numbers = 0;
        let score = |survival: f64, progress: f64| survival * (1.0 + PROGRESS_BONUS * progress);
        for mines in 0..=cells.len() as u8 {
            if score(survival + unseen, progress + unseen) <= to_beat {
                return Ok(None);
            }
            let shown = Equation { mines, cells };
            if !engine.load(
                self.equations.iter().chain([&shown]),
                &[(cell, false)],
                budget,
            )? {
                continue;
            }
            let Some(risks) = engine.risks(self.total, budget)? else {
                continue;
            };
            let others = engine.each_risk(&risks).filter(|&(other, _)| other != cell);
            let interior = engine.remainder(self.total).interior.min(2);
            let interior = std::iter::repeat_n(risks.interior, interior);
            let [least, next] = two_least(others.map(|(_, risk)| risk).chain(interior));
            let chance = risks.layouts.over(self.analysis.layouts);
            // With only mines left, the game is won.
            let risk = match [least, next] {
                [1.0, _] => 0.0,
                [_, 1.0] => least,
                _ => least + RUNNER_UP_SHARE * (next - least),
            };
            survival += chance * (1.0 - risk);
            progress += if least == 0.0 || least == 1.0 {
                chance
            } else {
                0.0
            };
            unseen -= chance;
            numbers += 1;
        }
        Ok(Some(score(survival, progress)).filter(|&worth| numbers > 1 && worth > to_beat))
    }
}

fn two_least(risks: impl Iterator<Item = f64>) -> [f64; 2] {
    risks.fold([1.0; 2], |[least, next], risk| {
        [risk.min(least), risk.max(least).min(next)]
    })
}
