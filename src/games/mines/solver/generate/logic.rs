//! Playing a known layout by complete logic, as fast as possible.
//!
//! Knowing the layout turns the simple rules into tests on bits: a number decides its hidden
//! neighbours exactly when they are all mines or all safe. Nothing is opened that a player
//! could not prove.

use serde::Serialize;

use super::board::{BitBoard, BoardRow, Place, place};
use super::row::{Row, ones};
use crate::games::mines::solver::control::{Budget, Stop};
use crate::games::mines::solver::engine::{Engine, Total};
use crate::games::mines::solver::system::Equation;

/// A frontier that takes more than this is treated as undecided: a few milliseconds.
const WORK_PER_FRONTIER: u64 = 2_000_000;
const WORK_PER_PAIRING: usize = 20;
/// The 3x3 block in the corner of a [`BitBoard::square`].
const BLOCK: u64 = 0x07_07_07;

/// The rules that only look again where something has changed.
#[derive(Clone, Copy)]
enum Rule {
    Pairs,
    Frontiers,
}

/// How far logic may go. Each kind includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Singles,
    Pairs,
    Everything,
}

/// How often single numbers ran out, by what it took to go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stalls {
    /// Two numbers.
    pub pair: u32,
    /// All the numbers together.
    pub chain: u32,
    /// The mine total as well.
    pub total: u32,
}

pub struct Logic<const WORDS: usize> {
    pub board: BitBoard<WORDS>,
    pub reach: Reach,
    pub work_per_frontier: u64,
    /// Whether the mine total has decided anything since the game began.
    pub has_counted: bool,
    engine: Engine,
    queue: Vec<Place>,
    equations: Vec<Equation>,
    decided: Vec<usize>,
}

impl<const WORDS: usize> Logic<WORDS> {
    pub fn new(board: BitBoard<WORDS>) -> Self {
        Self {
            engine: Engine::new(board.size.cells()),
            board,
            reach: Reach::Everything,
            work_per_frontier: WORK_PER_FRONTIER,
            has_counted: false,
            queue: Vec::with_capacity(64),
            equations: Vec::with_capacity(64),
            decided: Vec::with_capacity(64),
        }
    }

    /// Covers the board and opens the first cell.
    pub fn begin(&mut self, (x, y): Place) {
        for line in &mut self.board.lines {
            line.hidden = line.inside;
            line.hidden_then = [line.inside; 2];
        }
        self.board.stirred = Row::EMPTY;
        self.has_counted = false;
        self.board.decide(y, Row::at(x, 1));
    }

    /// Goes on for as long as something is certain. True if that clears the board.
    pub fn advance(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        self.advance_until(budget, |_| false)
    }

    /// The same, but true as soon as the board `is_far_enough`.
    pub fn advance_until(
        &mut self,
        budget: &mut Budget,
        mut is_far_enough: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Stop> {
        loop {
            budget.spend(self.try_singles())?;
            if is_far_enough(self) || self.board.is_cleared() {
                return Ok(true);
            }
            let goes_on = (self.reach >= Reach::Pairs && self.try_pairs::<false>(budget)?)
                || (self.reach == Reach::Everything
                    && (self.try_frontiers(budget)? || self.try_total(budget)?));
            if !goes_on {
                return Ok(false);
            }
        }
    }

    /// Plays in the rounds by which boards are graded. `None` if the board needs a guess, or
    /// more than is in reach.
    pub fn count_stalls(&mut self, budget: &mut Budget) -> Result<Option<Stalls>, Stop> {
        self.watch_stalls(budget, |_, _| {})
    }

    /// The same. Whenever single numbers run out, `watch` sees the board and the stalls before.
    pub fn watch_stalls(
        &mut self,
        budget: &mut Budget,
        mut watch: impl FnMut(&BitBoard<WORDS>, Stalls),
    ) -> Result<Option<Stalls>, Stop> {
        let mut stalls = Stalls::default();
        loop {
            budget.spend(self.try_singles())?;
            watch(&self.board, stalls);
            if self.board.is_cleared() || self.board.has_no_hidden_mine() {
                return Ok(Some(stalls));
            }
            if self.reach >= Reach::Pairs && self.try_pairs::<true>(budget)? {
                stalls.pair += 1;
                continue;
            }
            if self.reach < Reach::Everything {
                return Ok(None);
            }
            self.solve_frontiers(budget)?;
            let is_safe = |&cell: &usize| !self.board.is_mine(place(self.board.size.pos(cell)));
            if self.decided.iter().any(is_safe) {
                self.apply_decided();
                stalls.chain += 1;
                continue;
            }
            self.decided.clear();
            if !self.try_total(budget)? {
                return Ok(None);
            }
            stalls.total += 1;
        }
    }

    /// Returns the work done.
    fn try_singles(&mut self) -> usize {
        let mut stirred = std::mem::replace(&mut self.board.stirred, Row::EMPTY);
        let mut tried = 0;
        while stirred.any() {
            for y in stirred.ones() {
                let changed = try_row(&mut self.board.lines[y - 1..y + 2]);
                stirred.flip(y);
                stirred = stirred | Row::at(y - 2, changed);
                tried += 1;
            }
        }
        2 * WORDS * tried
    }

    /// Finds the active numbers, and makes those due that `rule` has not seen as they are now.
    fn look_again(&mut self, rule: Rule, budget: &mut Budget) -> Result<(), Stop> {
        let board = &mut self.board;
        for y in board.rows() {
            let active = board.lines[y].open() & board.near(y, |line| line.hidden);
            let changed = board.near(y, |line| line.hidden_then[rule as usize] & !line.hidden);
            board.lines[y].active = active;
            board.lines[y].due = active & changed;
        }
        for line in &mut board.lines {
            line.hidden_then[rule as usize] = line.hidden;
        }
        budget.spend(3 * board.work_per_pass())
    }

    /// Two numbers decide the cells that they do not share when one's are all mines and the
    /// other's all safe. `AT_ONCE` keeps each pair from building on what the others have found.
    fn try_pairs<const AT_ONCE: bool>(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        self.look_again(Rule::Pairs, budget)?;
        let board = &mut self.board;
        let mut progress = false;
        let mut tried = 0;
        for y in board.rows() {
            for x in board.lines[y].due.ones() {
                tried += 1;
                let hidden = board.square::<3>((x, y), |line| {
                    if AT_ONCE {
                        line.hidden_then[Rule::Pairs as usize]
                    } else {
                        line.hidden
                    }
                });
                let mines = board.square::<3>((x, y), |line| line.mines);
                let own = BLOCK << 18 & hidden;
                let mut decided = 0;
                for corner in ones(board.square::<2>((x, y), |line| line.active)) {
                    let unshared = own ^ (BLOCK << corner & hidden);
                    let odd = (own ^ mines) & unshared;
                    decided |= if odd == 0 || odd == unshared {
                        unshared
                    } else {
                        0
                    };
                }
                progress |= decided != 0;
                while decided != 0 {
                    let row = decided.trailing_zeros() as usize / 8;
                    board.decide(y + row - 3, Row::at(x - 3, decided >> (8 * row) & 0xff));
                    decided &= !(0xff << (8 * row));
                }
            }
        }
        budget.spend(WORK_PER_PAIRING * tried)?;
        Ok(progress)
    }

    fn try_frontiers(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        self.solve_frontiers(budget)?;
        Ok(self.apply_decided())
    }

    fn solve_frontiers(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.look_again(Rule::Frontiers, budget)?;
        self.gather(|line| line.due);
        budget.attempt(self.work_per_frontier, |budget| {
            if self.engine.load(&self.equations, &[], budget)? {
                self.decided
                    .extend(self.engine.certain().map(|(cell, _)| cell));
            }
            Ok(())
        })?;
        Ok(())
    }

    fn try_total(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let board = &self.board;
        budget.spend(4 * board.work_per_pass())?;
        let mut total = Total { mines: 0, cells: 0 };
        let mut touched = 0;
        for y in board.rows() {
            let line = &board.lines[y];
            total.cells += line.hidden.count();
            total.mines += (line.hidden & line.mines).count();
            touched += (line.hidden & board.near(y, BoardRow::open)).count();
        }
        // Then the interior can make up for anything that the numbers allow.
        if touched < total.mines.min(total.cells - total.mines) {
            return Ok(false);
        }
        for y in self.board.rows() {
            let near_hidden = self.board.near(y, |line| line.hidden);
            self.board.lines[y].active = self.board.lines[y].open() & near_hidden;
        }
        self.gather(|line| line.active);
        let risks = budget.attempt(self.work_per_frontier, |budget| {
            self.engine.load(&self.equations, &[], budget)?;
            self.engine.risks(total, budget)
        })?;
        let Some(risks) = risks.flatten() else {
            return Ok(false);
        };
        let is_certain = |risk| risk == 0.0 || risk == 1.0;
        let certain = self
            .engine
            .each_risk(&risks)
            .filter(|&(_, risk)| is_certain(risk));
        self.decided.extend(certain.map(|(cell, _)| cell));
        if is_certain(risks.interior) {
            for y in self.board.rows() {
                let interior = self.board.lines[y].hidden & !self.board.near(y, BoardRow::open);
                self.decided
                    .extend(interior.ones().map(|x| self.board.index((x, y))));
            }
        }
        self.has_counted |= !self.decided.is_empty();
        Ok(self.apply_decided())
    }

    /// Collects the equations of some active numbers and of all that are linked to them. Those
    /// numbers cease to count as active.
    fn gather(&mut self, seeds: impl Fn(&BoardRow<WORDS>) -> Row<WORDS>) {
        let board = &mut self.board;
        self.equations.clear();
        let mut any_left = false;
        for (y, line) in board.lines.iter_mut().enumerate() {
            self.queue.extend(seeds(line).ones().map(|x| (x, y)));
            line.active = line.active & !seeds(line);
            any_left |= line.active.any();
        }
        while let Some((x, y)) = self.queue.pop() {
            let hidden = board.square::<1>((x, y), |line| line.hidden);
            let mines = (hidden & board.square::<1>((x, y), |line| line.mines)).count_ones() as u8;
            let cells = ones(hidden).map(|bit| board.index((x + bit % 8 - 1, y + bit / 8 - 1)));
            let cells = cells.collect();
            self.equations.push(Equation { mines, cells });
            if any_left {
                let wide = hidden | hidden << 1 | hidden << 2;
                let reach = wide | wide << 8 | wide << 16;
                for bit in ones(reach & board.square::<2>((x, y), |line| line.active)) {
                    let x = x + bit % 8 - 2;
                    let y = y + bit / 8 - 2;
                    board.lines[y].active.flip(x);
                    self.queue.push((x, y));
                }
            }
        }
    }

    fn apply_decided(&mut self) -> bool {
        let progress = !self.decided.is_empty();
        for cell in self.decided.drain(..) {
            let (x, y) = place(self.board.size.pos(cell));
            self.board.decide(y, Row::at(x, 1));
        }
        progress
    }
}

/// Lets each number in the middle one of three lines decide what it can. Returns a bit for each
/// of the five rows around that has to be tried again.
fn try_row<const WORDS: usize>(lines: &mut [BoardRow<WORDS>]) -> u64 {
    let mut mines = Row::EMPTY;
    let mut safe = Row::EMPTY;
    for line in &*lines {
        mines = mines | line.hidden & line.mines;
        safe = safe | line.hidden & !line.mines;
    }
    let decided = (lines[1].open() & !(mines.widened() & safe.widened())).widened();
    let mut changed = 0;
    for (row, line) in lines.iter_mut().enumerate() {
        changed |= u64::from((line.hidden & decided).any()) * (0b111 << row);
        line.hidden = line.hidden & !decided;
    }
    changed
}
