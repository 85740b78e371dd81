//! Cutting a puzzle out of a position.
//!
//! A cut makes walls and a smaller mine total, which may spoil the pattern or give a shortcut past
//! it. So each cut is solved afresh, and is kept only if it proves nothing that the whole board
//! does not.

use super::position::{Position, Region};
use super::puzzle::{Goal, Puzzle, numbers_in};
use crate::base::chance::Chance;
use crate::base::game::Recording;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Minesweeper;
use crate::games::mines::solver::{
    Analysis, Control, MoveKind, Pattern, Reason, TimedMove, Verdict, analyse, simplest_proof,
};

/// Fits the smallest window with cells that a finger can hit.
pub const LARGEST: Size = Size::of(10, 9);
const SHORTEST_SIDE: u8 = 4;
const TRIES_PER_SPOT: usize = 8;
/// Safe cells this near to each other mostly share a proof.
const SPOT_SQUARED: u32 = 5;

impl Puzzle {
    /// `None` if the picture is damaged.
    pub fn from_picture(picture: &str, control: &Control) -> Option<Self> {
        let position = Position::from_picture(picture)?;
        Cutter::new(&position, control)?.puzzle(Region::around(position.size(), &[]), false)
    }

    /// The stall that a move of a game got past, if it can be cut out with its pattern. The same
    /// move always gives the same puzzle.
    pub fn at_move(
        recording: &Recording<Minesweeper>,
        mv: TimedMove,
        control: &Control,
    ) -> Option<Self> {
        let MoveKind::Pattern(theme) = mv.kind else {
            return None;
        };
        let position = Position::before(recording, mv.input)?;
        let cutter = Cutter::new(&position, control)?;
        let chance = &mut Chance::new(0);
        match theme {
            Pattern::MineCount => cutter.find(theme, chance),
            _ => cutter.find_at(&[mv.cell], theme, chance),
        }
    }
}

pub struct Cutter<'a> {
    whole: &'a Position,
    pub analysis: Analysis,
    control: &'a Control,
}

impl<'a> Cutter<'a> {
    pub fn new(whole: &'a Position, control: &'a Control) -> Option<Self> {
        Some(Self {
            whole,
            analysis: analyse(&whole.clues, control).ok()?,
            control,
        })
    }

    /// The cut, if it has safe cells and all of them are safe on the whole board.
    pub fn puzzle(&self, window: Region, must_stall: bool) -> Option<Puzzle> {
        let position = self.whole.within(window);
        let flags = position.obvious_mines();
        if must_stall && !position.is_stalled(&flags) {
            return None;
        }
        let answers: Vec<Pos> = analyse(&position.clues, self.control)
            .ok()?
            .safe()
            .collect();
        let is_real = |&at: &Pos| self.analysis.risk(window.outer(at)) == Some(0.0);
        if answers.is_empty() || !answers.iter().all(is_real) {
            return None;
        }
        let is_safe = |_, verdict| verdict == Verdict::Safe;
        let proof = simplest_proof(&position.clues, &flags, is_safe, self.control).ok()??;
        Some(Puzzle {
            position,
            flags,
            answers,
            task: Goal::Safe(proof),
        })
    }

    /// A stall whose proof can be followed, and rests on numbers that the cut has left alone.
    fn stall(&self, window: Region) -> Option<Puzzle> {
        let size = window.size();
        let most = LARGEST;
        if !(SHORTEST_SIDE..=most.columns()).contains(&size.columns())
            || !(SHORTEST_SIDE..=most.rows()).contains(&size.rows())
        {
            return None;
        }
        let puzzle = self.puzzle(window, true)?;
        let steps = &puzzle.proof()?.steps;
        let is_fit = steps.iter().all(|step| step.reason != Reason::EveryWay)
            && numbers_in(steps).iter().all(|it| window.is_intact(it.at));
        is_fit.then_some(puzzle)
    }

    /// A stall on a theme, if the position has one.
    pub fn find(&self, theme: Pattern, chance: &mut Chance) -> Option<Puzzle> {
        self.spots(theme)
            .into_iter()
            .find_map(|spot| self.find_at(&spot, theme, chance))
    }

    fn find_at(&self, spot: &[Pos], theme: Pattern, chance: &mut Chance) -> Option<Puzzle> {
        let least = if spot.len() > 1 { 1 } else { 2 };
        let mut margins = || [(); 4].map(|()| (least + chance.below(5 - least)) as u8);
        let spot = Region::around(self.whole.size(), spot);
        let mut windows = (0..TRIES_PER_SPOT).map(|_| spot.grown(margins()));
        let found = windows.find_map(|window| Some((window, self.stall(window)?)));
        let (window, puzzle) = found.filter(|it| it.1.theme() == Some(theme))?;
        Some(self.trimmed(window, &puzzle).unwrap_or(puzzle))
    }

    /// The cells to cut around. A count needs all that are undecided.
    fn spots(&self, theme: Pattern) -> Vec<Vec<Pos>> {
        if theme == Pattern::MineCount {
            let flags = self.whole.obvious_mines();
            return vec![
                self.whole
                    .covered()
                    .filter(|at| !flags.contains(at))
                    .collect(),
            ];
        }
        if let Some(mut corners) = self.whole.corners(theme) {
            let size = self.whole.size();
            let is_safe = |at| self.analysis.risk(at) == Some(0.0);
            corners.retain(|it| it.iter().any(|&at| size.neighbours(at).any(is_safe)));
            return corners;
        }
        let mut spots: Vec<Vec<Pos>> = Vec::new();
        for at in self.analysis.safe() {
            if spots
                .iter()
                .all(|spot| spot[0].distance_squared(at) > SPOT_SQUARED)
            {
                spots.push(vec![at]);
            }
        }
        spots
    }

    /// The same puzzle with less around its proof, if that leaves the theme as it is.
    fn trimmed(&self, window: Region, puzzle: &Puzzle) -> Option<Puzzle> {
        let steps = &puzzle.proof()?.steps;
        let numbers = numbers_in(steps).into_iter().map(|it| it.at);
        let cells = numbers.chain(steps.iter().flat_map(|step| step.cells.iter().copied()));
        let cells: Vec<Pos> = cells.map(|at| window.outer(at)).collect();
        let smaller = Region::around(self.whole.size(), &cells).grown([2; 4]);
        let is_smaller = smaller.size().cells() < window.size().cells();
        is_smaller
            .then(|| self.stall(smaller))?
            .filter(|it| it.theme() == puzzle.theme())
    }
}
