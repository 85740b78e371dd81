//! Boards that logic alone can finish.
//!
//! Everything here is part of what a seed means, the limits and the counting of work included:
//! a change deals different boards, which the pinned deals in the tests will show.

/// Evaluates `$answer` with `$words` as the fewest words that hold a row of the board.
macro_rules! with_words {
    ($size:expr, |$words:ident| $answer:expr) => {
        match usize::from($size.columns().max($size.rows())) {
            side if side <= BitBoard::<1>::LONGEST_SIDE => {
                const $words: usize = 1;
                $answer
            }
            side if side <= BitBoard::<2>::LONGEST_SIDE => {
                const $words: usize = 2;
                $answer
            }
            _ => {
                const $words: usize = 5;
                $answer
            }
        }
    };
}

mod board;
mod checkpoints;
mod grade;
mod logic;
mod repair;
mod row;
mod stalled;

use board::{BitBoard, Place, place};
use checkpoints::Checkpoints;
pub use grade::{NoDeal, stalls};
use logic::Logic;
pub use stalled::{Round, stalled_positions};

use super::control::{Budget, Control, Stop};
use crate::base::chance::Chance;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{BoardSpec, Layout, Start};

const MOST_DRAWS: usize = 20_000;
const DRAWS_PER_CELL: usize = 200;
/// From here on, draws seldom succeed except on small boards.
const CROWDED_PERCENT: usize = 27;
const CROWDED_DRAWS_TIMES_CELLS: usize = 600_000;
const WORK_FOR_DRAWS: u64 = 50_000_000;
const WORK_FOR_REPAIR_PER_CELL: u64 = 50_000;
const WORK_FOR_REPAIR: u64 = 1_000_000_000;
const WORK_FOR_MIXING: u64 = 200_000_000;
/// Each swap costs a whole solution, so a large board gets fewer of them.
const SWAPS_TIMES_CELLS: usize = 1_000_000;
/// Shortcuts save work, which would change the deals of a board that uses up an allowance. Up to
/// this size, none comes near that in mixing, nor a crowded one in its draws.
const MOST_CELLS_WITH_WORK_TO_SPARE: usize = 512;

/// Why no board was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoBoard {
    /// The first cell is off the board, or the mines leave no room for it.
    BadRequest,
    /// The search gave up. With so many mines there may be no such board at all.
    NotFound,
    /// [`Control::cancel`] was called.
    Cancelled,
}

impl std::error::Error for NoBoard {}

impl From<Stop> for NoBoard {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Exhausted => Self::NotFound,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}

/// The board of a seed, under any start rule.
pub(crate) fn deal(
    spec: BoardSpec,
    first: Pos,
    seed: u64,
    control: &Control,
) -> Result<Layout, NoDeal> {
    match (spec.start, spec.grade) {
        (Start::NoGuess, Some(grade)) => grade::deal(spec, grade, first, seed, control),
        (Start::NoGuess, None) => Ok(generate(spec.size, spec.mines, first, seed, control)?),
        (Start::Safe | Start::Opening, _) => {
            Ok(Layout::random(spec, first, &mut Chance::new(seed)))
        }
    }
}

/// Deals a board that logic alone can finish from `first`, whose neighbours are free of mines
/// if the mines fit elsewhere. The same arguments give the same board on every platform.
///
/// On the standard levels, and up to about 100x100 with a fifth mines, every such board is equally
/// likely. Harder ones are found by repair and then mixed, which only approaches that. The search
/// gives up after a few seconds' work at most.
pub fn generate(
    size: Size,
    mines: u16,
    first: Pos,
    seed: u64,
    control: &Control,
) -> Result<Layout, NoBoard> {
    with_words!(size, |WORDS| {
        Ok(Search::<WORDS>::new(size, mines, first, seed, control)?.run()?)
    })
}

struct Search<'a, const WORDS: usize> {
    logic: Logic<WORDS>,
    first: Pos,
    mines: usize,
    has_opening: bool,
    /// No allowance of work will run out, so saving work changes no deal.
    has_work_to_spare: bool,
    /// The cells that may hold a mine.
    allowed: Vec<Pos>,
    chance: Chance,
    control: &'a Control,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    fn new(
        size: Size,
        mines: u16,
        first: Pos,
        seed: u64,
        control: &'a Control,
    ) -> Result<Self, NoBoard> {
        let mines = usize::from(mines);
        if !size.contains(first) || mines >= size.cells() {
            return Err(NoBoard::BadRequest);
        }
        let has_opening = mines + size.block(first).count() <= size.cells();
        let reach = u8::from(has_opening);
        let mut allowed = Vec::with_capacity(size.cells());
        for at in size.positions() {
            if at.x.abs_diff(first.x).max(at.y.abs_diff(first.y)) > reach {
                allowed.push(at);
            }
        }
        Ok(Self {
            logic: Logic::new(BitBoard::new(size)),
            first,
            mines,
            has_opening,
            has_work_to_spare: size.cells() <= MOST_CELLS_WITH_WORK_TO_SPARE
                && 100 * mines / size.cells() >= CROWDED_PERCENT,
            allowed,
            chance: Chance::new(seed),
            control,
        })
    }

    fn run(mut self) -> Result<Layout, Stop> {
        let budget = &mut Budget::new(self.control, u64::MAX);
        if budget.attempt(WORK_FOR_DRAWS, |budget| self.draw_until_solvable(budget))? != Some(true)
        {
            if !self.has_opening {
                return Err(Stop::Exhausted);
            }
            self.repair()?;
            self.mix()?;
        }
        Ok(self.logic.board.layout())
    }

    /// Shows the way through one of the search's three stages.
    fn report(&self, stage: u64, done: u64, of: u64) {
        self.control.report(stage * of + done.min(of), 3 * of);
    }

    fn percent_mined(&self) -> usize {
        100 * self.mines / self.logic.board.size.cells()
    }

    fn draw(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mines = self.chance.choose(&mut self.allowed, self.mines);
        self.logic.board.lay(mines);
        budget.spend(2 * self.mines)
    }

    fn is_solvable(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        Ok(self.begin(budget)? && self.logic.advance(budget)?)
    }

    /// False if the board needs a guess that can be seen without playing it.
    fn begin(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(2 * self.logic.board.work_per_pass())?;
        // Without an opening, the first click itself may settle the toss.
        let board = &self.logic.board;
        if self.has_opening
            && (board.has_coin_toss() || (self.has_work_to_spare && board.has_double_toss()))
        {
            return Ok(false);
        }
        self.logic.begin(place(self.first));
        Ok(true)
    }

    /// Exactly uniform, since every layout has the same chance in every draw.
    fn draw_until_solvable(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let cells = self.logic.board.size.cells();
        let mut draws = MOST_DRAWS.min(DRAWS_PER_CELL * cells);
        if self.percent_mined() >= CROWDED_PERCENT {
            draws = draws.min(CROWDED_DRAWS_TIMES_CELLS / cells);
        }
        for _ in 0..draws {
            self.draw(budget)?;
            if self.is_solvable(budget)? {
                return Ok(true);
            }
            self.report(0, budget.spent(), WORK_FOR_DRAWS);
        }
        Ok(false)
    }

    /// Plays the board through, changing it wherever logic is stuck, until a whole game needs
    /// no change. Returns the work done.
    fn repair(&mut self) -> Result<u64, Stop> {
        let cells = self.logic.board.size.cells();
        let limit = WORK_FOR_REPAIR.min(WORK_FOR_REPAIR_PER_CELL * cells as u64);
        let budget = &mut Budget::new(self.control, limit);
        let first = place(self.first);
        self.draw(budget)?;
        loop {
            self.logic.begin(first);
            let mut nudges = 0;
            while !self.logic.advance(budget)? {
                nudges += 1;
                budget.spend(12 * self.logic.board.work_per_pass())?;
                self.report(1, budget.spent(), limit);
                if nudges > 4 * cells || !self.logic.board.nudge(first, &mut self.chance) {
                    self.draw(budget)?;
                    break;
                }
            }
            if nudges == 0 {
                return Ok(budget.spent());
            }
        }
    }

    /// A Markov chain whose steps swap a mine with an empty cell, and are undone if the board
    /// then needs a guess. It wears away the traces of the repair.
    fn mix(&mut self) -> Result<(), Stop> {
        let mut cells = self.movable_cells();
        let movable = cells.mined.len().min(cells.empty.len());
        // The more crowded the board, the more swaps are undone.
        let per_mine = (self.percent_mined() + 3)
            .saturating_sub(CROWDED_PERCENT)
            .clamp(3, 10);
        let swaps = (per_mine * movable).min(SWAPS_TIMES_CELLS / self.logic.board.size.cells());
        let budget = &mut Budget::new(self.control, WORK_FOR_MIXING);
        let mut checkpoints = Checkpoints::default();
        for swap in 0..swaps {
            self.report(2, swap as u64, swaps as u64);
            let tried = self.try_swap(&mut cells, |search, swapped| {
                if search.logic.board.size.cells() > MOST_CELLS_WITH_WORK_TO_SPARE {
                    return search.is_solvable(budget);
                }
                Ok(search.begin(budget)?
                    && checkpoints.replay(&mut search.logic, swapped, budget)?)
            });
            if tried.is_err() {
                break;
            }
        }
        self.control.check()
    }

    fn movable_cells(&self) -> Movable {
        let (mined, empty) = self
            .allowed
            .iter()
            .map(|&at| place(at))
            .partition(|&at| self.logic.board.is_mine(at));
        Movable { mined, empty }
    }

    /// Moves a random mine to a random empty cell, and back again unless `keep` approves.
    fn try_swap(
        &mut self,
        Movable { mined, empty }: &mut Movable,
        keep: impl FnOnce(&mut Self, [Place; 2]) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let from = self.chance.below(mined.len());
        let to = self.chance.below(empty.len());
        self.logic.board.flip(mined[from]);
        self.logic.board.flip(empty[to]);
        let verdict = keep(self, [mined[from], empty[to]]);
        if verdict == Ok(true) {
            std::mem::swap(&mut mined[from], &mut empty[to]);
        } else {
            self.logic.board.flip(mined[from]);
            self.logic.board.flip(empty[to]);
        }
        verdict.map(drop)
    }
}

struct Movable {
    mined: Vec<Place>,
    empty: Vec<Place>,
}

/// The test that every draw is put to.
#[cfg(test)]
pub(super) fn passes(layout: &Layout, first: Pos) -> bool {
    let size = layout.size();
    let control = Control::new();
    with_words!(size, |WORDS| {
        let mut search =
            Search::<WORDS>::new(size, layout.mine_count(), first, 0, &control).unwrap();
        search.logic.board.lay(&layout.mines().collect::<Vec<_>>());
        (search.is_solvable(&mut Budget::new(&control, u64::MAX))).unwrap()
    })
}

/// A small board from the way that is otherwise taken only when draws fail.
#[cfg(test)]
pub(super) fn by_repair(size: Size, mines: u16, first: Pos, seed: u64) -> Layout {
    let control = Control::new();
    let mut search = Search::<1>::new(size, mines, first, seed, &control).unwrap();
    search.repair().and_then(|_| search.mix()).unwrap();
    search.logic.board.layout()
}
