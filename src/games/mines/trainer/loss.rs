//! Why a game was lost, and that moment as a puzzle.

use strum::IntoEnumIterator;

use super::cut::Cutter;
use super::position::{Position, Region};
use super::puzzle::{Goal, Puzzle};
use crate::base::game::Recording;
use crate::base::grid::Pos;
use crate::games::mines::rules::Minesweeper;
use crate::games::mines::solver::{
    Control, Lesson, Pattern, Proof, RiskyMove, Unsolved, analyse, fatal_move,
};

/// Risks that differ by less are the same but for rounding.
const SAME_RISK: f64 = 1e-9;
/// How much of the board to try around a mistake, before all of it.
const MARGINS: [u8; 5] = [2, 3, 4, 6, 9];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LossCause {
    /// Single numbers showed the mine.
    CertainMine,
    /// A chord relied on it.
    WrongFlag,
    /// The pattern showed the mine, or else the nearest safe cell.
    Missed(Pattern),
    /// A guess while single numbers showed a safe cell.
    NeedlessGuess,
    ForcedGuess,
}

impl LossCause {
    /// By the simplest reason that there was not to make the move.
    pub fn of(fatal: &RiskyMove) -> Self {
        let missed = |proof: &Proof, plainly| proof.pattern().map_or(plainly, Self::Missed);
        let mine = fatal.cause.as_ref();
        match (
            mine.filter(|_| fatal.simpler_than_cause().is_none()),
            &fatal.missed,
        ) {
            _ if !fatal.wrong_flags.is_empty() => Self::WrongFlag,
            (Some(mine), _) => missed(mine, Self::CertainMine),
            (None, Some(safe)) => missed(safe, Self::NeedlessGuess),
            (None, None) => Self::ForcedGuess,
        }
    }

    /// The lesson that begins the stage of the course that would have helped.
    pub fn lesson(self) -> Option<Lesson> {
        match self {
            Self::CertainMine => Some(Lesson::Numbers),
            Self::WrongFlag => Some(Lesson::SafeCells),
            Self::Missed(pattern) => Some(Lesson::on(pattern)),
            Self::NeedlessGuess => Some(Lesson::StepByStep),
            Self::ForcedGuess => None,
        }
    }

    /// The name in the store.
    pub fn id(self) -> &'static str {
        match self {
            Self::CertainMine => "certain-mine",
            Self::WrongFlag => "wrong-flag",
            Self::Missed(pattern) => pattern.id(),
            Self::NeedlessGuess => "needless-guess",
            Self::ForcedGuess => "forced-guess",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        use LossCause::*;
        let plain = [CertainMine, WrongFlag, NeedlessGuess, ForcedGuess];
        plain
            .into_iter()
            .chain(Pattern::iter().map(Missed))
            .find(|cause| cause.id() == id)
    }
}

/// The move that lost a game, and the position before it.
pub struct Loss {
    fatal: RiskyMove,
    position: Position,
}

impl Loss {
    /// `None` if the game was not lost.
    pub fn of(
        recording: &Recording<Minesweeper>,
        control: &Control,
    ) -> Result<Option<Self>, Unsolved> {
        let Some(fatal) = fatal_move(recording, control)? else {
            return Ok(None);
        };
        let position = Position::before(recording, fatal.input);
        Ok(position.map(|position| Self { fatal, position }))
    }

    pub fn cause(&self) -> LossCause {
        LossCause::of(&self.fatal)
    }

    /// False for a guess that was as good as any: there is nothing to learn from it.
    pub fn had_better_move(&self) -> bool {
        self.fatal.missed.is_some() || self.fatal.risk > self.fatal.least_risk + SAME_RISK
    }

    /// The part of the position that holds the fatal cell and the nearest safe one. Odds depend on
    /// every cell, so a position without a safe one stays whole.
    pub fn puzzle(&self, control: &Control) -> Option<Puzzle> {
        let cutter = Cutter::new(&self.position, control)?;
        let fatal = self.fatal.cell;
        let size = self.position.size();
        let Some(missed) = &self.fatal.missed else {
            let least = self.fatal.least_risk;
            let is_safest = |&at: &Pos| cutter.analysis.risk(at) <= Some(least + SAME_RISK);
            return Some(Puzzle {
                position: self.position.clone(),
                flags: self.position.obvious_mines(),
                answers: self.position.covered().filter(is_safest).collect(),
                task: Goal::Safest(least),
            });
        };
        let spot = Region::around(size, &[fatal, missed.cell]);
        let windows = MARGINS
            .into_iter()
            .chain([u8::MAX])
            .map(|margin| spot.grown([margin; 4]));
        windows.into_iter().find_map(|window| {
            let puzzle = cutter.puzzle(window, false)?;
            let risk = analyse(puzzle.clues(), control)
                .ok()?
                .risk(window.inner(fatal));
            let is_the_same = puzzle.answers.contains(&window.inner(missed.cell))
                && (risk == Some(1.0)) == (cutter.analysis.risk(fatal) == Some(1.0));
            is_the_same.then_some(puzzle)
        })
    }
}
