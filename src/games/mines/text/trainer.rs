//! What the trainer says.

use super::{Mark, Slide, percent};
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Minesweeper, Move};
use crate::games::mines::solver::{Control, Unsolved, analyse, mistake, simplest_proof};
use crate::games::mines::trainer::{Goal, LossCause, Puzzle, Rating};
use crate::i18n::tr;

impl Puzzle {
    pub fn question(&self) -> String {
        match self.task {
            Goal::Safe(_) => tr!("Open a cell that is certainly safe."),
            Goal::Safest(_) => tr!("No cell is certainly safe. Open one with the least risk."),
        }
    }

    /// Why it was right to open a cell. It is ticked wherever the argument leaves it free.
    pub fn confirmation(&self, cell: Pos, control: &Control) -> Result<Vec<Slide>, Unsolved> {
        let proof = simplest_proof(self.clues(), &self.flags, |at, _| at == cell, control)?;
        let mut slides = proof.map(|it| it.argument()).unwrap_or_default();
        for slide in &mut slides {
            slide.marks.entry(cell).or_insert(Mark::Safe);
        }
        Ok(slides)
    }

    /// Why it was wrong to open a cell, then what was right.
    pub fn correction(&self, cell: Pos, control: &Control) -> Result<Vec<Slide>, Unsolved> {
        match &self.task {
            Goal::Safe(proof) => {
                let game = Minesweeper::new(&self.setup());
                let mistake = mistake(game.field(), Move::Open(cell), control)?;
                let slides = mistake.into_iter().flat_map(|it| it.slides());
                Ok(slides.chain(proof.as_hint()).collect())
            }
            &Goal::Safest(least) => {
                let risk = analyse(self.clues(), control)?.risk(cell).unwrap_or(least);
                let text = tr!(
                    "The chance of a mine was {risk} there, and {least} at the marked cells.",
                    risk = percent(risk),
                    least = percent(least),
                );
                Ok(vec![super::hints::about(&self.answers, Mark::Doubt, text)])
            }
        }
    }
}

impl LossCause {
    pub fn name(self) -> String {
        match self {
            Self::CertainMine => tr!("A certain mine"),
            Self::WrongFlag => tr!("A wrong flag"),
            Self::Missed(pattern) => tr!("Missed: {pattern}", pattern = pattern.name()),
            Self::NeedlessGuess => tr!("A needless guess"),
            Self::ForcedGuess => tr!("A forced guess"),
        }
    }
}

impl Rating {
    pub fn text(self) -> String {
        if self.is_provisional() {
            tr!("{rating} (provisional)", rating = self.points())
        } else {
            self.points().to_string()
        }
    }
}
