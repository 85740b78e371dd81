//! What the course says.

use crate::games::mines::rules::Grade;
use crate::games::mines::trainer::{Exercise, Stage};
use crate::i18n::tr;

impl Stage {
    pub fn title(self) -> String {
        match self {
            // Translators: This and the next five name stages of the Minesweeper course.
            Self::Opening => tr!("Open a cell"),
            Self::Flagging => tr!("Flag a mine"),
            Self::Chording => tr!("Open safely"),
            Self::FirstGame => tr!("A whole game"),
            Self::Hard => tr!("A Hard board"),
            Self::Evil => tr!("An Evil board"),
            Self::Pattern(theme) => theme.name(),
        }
    }
}

impl Exercise {
    pub fn title(self) -> String {
        match self {
            Self::FirstClick => tr!("Your first click"),
            Self::Lesson(lesson) => lesson.title(),
            Self::Puzzle(_, number) => tr!(
                "Puzzle {number} of {count}",
                number = number,
                count = Self::PUZZLES
            ),
            Self::PatternBoard(_) => tr!("Now on a board"),
            Self::Board(..) => self.stage().title(),
        }
    }

    /// What to do.
    pub fn text(self) -> String {
        match self {
            Self::FirstClick => tr!(
                "Mines hide under some of these cells, and you win by opening all the others. The first is always safe. Click any cell, or choose one with the arrow keys and press Space."
            ),
            Self::Lesson(lesson) => lesson.text(),
            Self::Puzzle(..) => tr!("Open a cell that is certainly safe."),
            Self::PatternBoard(theme) => tr!(
                "Open every safe cell. When one number is no longer enough, look for the pattern: {pattern}.",
                pattern = theme.name()
            ),
            Self::Board(_, Grade::Easy | Grade::Medium) => tr!(
                "Open every safe cell. You cannot lose here: the coach stops any move that is not proven. If you are stuck, ask for a hint."
            ),
            Self::Board(_, Grade::Hard) => tr!(
                "Somewhere on this board, two numbers will not be enough. It never needs a guess. Open every safe cell."
            ),
            Self::Board(_, Grade::Evil) => tr!(
                "The last stage: an Expert board that needs at least three chains. Take your time."
            ),
        }
    }

    /// What is said once it is done.
    pub fn praise(self) -> String {
        match self {
            Self::FirstClick | Self::Lesson(_) | Self::Puzzle(..) => tr!("Well done!"),
            Self::Board(_, Grade::Hard) => tr!("You won a Hard board!"),
            Self::Board(_, Grade::Evil) => tr!("You won an Evil Expert board!"),
            Self::PatternBoard(_) | Self::Board(..) => tr!("You won!"),
        }
    }
}
