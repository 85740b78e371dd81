//! What Learn mode teaches.

use super::{Mark, Slide};
use crate::games::mines::solver::{Lesson, Mistake, Pattern};
use crate::i18n::tr;

impl Lesson {
    pub fn title(self) -> String {
        let pattern = |numbers| tr!("The {numbers} pattern", numbers = numbers);
        match self {
            Self::Numbers => tr!("What a number means"),
            Self::SafeCells => tr!("Finding safe cells"),
            Self::BigNumbers => tr!("Bigger numbers"),
            Self::StepByStep => tr!("One step after another"),
            Self::OneOne => pattern("1-1"),
            Self::OneTwo => pattern("1-2"),
            Self::OneTwoOne => pattern("1-2-1"),
            Self::OneTwoTwoOne => pattern("1-2-2-1"),
            Self::Subtracting => tr!("Taking flags away"),
            Self::Chording => tr!("Opening several cells at once"),
            Self::OneThreeOne => Pattern::OneThreeOneCorner.name(),
            Self::WhatIf => Pattern::WhatIf.name(),
            Self::Counting => Pattern::MineCount.name(),
            Self::Hole => Pattern::Hole.name(),
            Self::Triangle => Pattern::Triangle.name(),
            Self::TwoTwoTwo => Pattern::TwoTwoTwoCorner.name(),
            Self::Chain => Pattern::Chain.name(),
        }
    }

    /// Whoever tries to open the mine that is to be flagged has found it, and needs only the button.
    pub fn correction(self, mistake: &Mistake) -> Vec<Slide> {
        match mistake {
            Mistake::Wrong(proof) if self.goal().flag.contains(&proof.cell) => {
                let text = tr!(
                    "Yes, that is a mine. To flag it, click it with the right button, hold a finger on it, or press F."
                );
                vec![Slide::saying(text, [(proof.cell, Mark::Mine)])]
            }
            _ => mistake.slides(),
        }
    }

    /// The idea, then the task.
    pub fn text(self) -> String {
        match self {
            Self::Numbers => tr!(
                "A number tells how many mines touch its cell, at the sides or at the corners. Find the 1 that touches only one covered cell. Flag that cell: click it with the right button, hold a finger on it, or go there and press F."
            ),
            Self::SafeCells => tr!(
                "Once a number touches all its mines, its other neighbours are safe. The flag is on a mine. Use the 1s beside it to open two safe cells."
            ),
            Self::BigNumbers => tr!(
                "When a number touches just as many covered cells as it says, they are all mines. Flag the mines of the 3."
            ),
            Self::StepByStep => tr!(
                "Each thing that you find out helps the next number. Start with the 1 at the corner: flag two mines, and open the three safe cells that the 1s give you."
            ),
            Self::OneOne => tr!(
                "The 1 at the edge has its mine in one of two cells. The next 1 touches both of them, so that is its mine too. Open the third cell that it touches."
            ),
            Self::OneTwo => tr!(
                "The 2 beside a 1 can have only one mine in the cells that they share. Its second mine must be in the cell that the 1 does not touch. Flag that cell."
            ),
            Self::OneTwoOne => tr!(
                "A 1-2-1 is a 1-2 from each side, so the mines lie beside those two 1s. Flag them, and open the rest of that row."
            ),
            Self::OneTwoTwoOne => tr!(
                "A 1-2-2-1 is also a 1-2 from each side, and this time the mines lie beside the 2s. Flag them, and open the rest of that row."
            ),
            Self::Subtracting => tr!(
                "A 2 that touches a flagged mine needs only one more, so it works like a 1. Find the hidden 1-1 pattern and open its safe cell."
            ),
            Self::Chording => tr!(
                "The 1 to the right of the flag has its mine. Click that 1, or go there and press Space, and all its other neighbours open at once. This is called a chord."
            ),
            Self::OneThreeOne => tr!(
                "Each 1 can give the 3 only one mine, so the third must be in the cell that neither 1 touches. Flag that cell."
            ),
            Self::WhatIf => tr!(
                "When no pattern helps, suppose that a cell is a mine and follow the numbers. If one of them cannot be met, the cell is safe. Try it on the covered cell in the middle row, and open it."
            ),
            Self::Counting => tr!(
                "The mine counter is a clue too. This board has only two mines, and each 1 needs one of them. Open every cell that the 1s do not touch."
            ),
            Self::Hole => tr!(
                "The 1 above the gap has its mine in one of two cells. The 1 in the gap touches both, so that is its mine too. Open the three cells behind it."
            ),
            Self::Triangle => tr!(
                "The 1 at the side has its mine in one of three cells. The 1 in the middle touches all three, so that is its mine too. Open the three other cells that it touches."
            ),
            Self::TwoTwoTwo => tr!(
                "Each outer 2 needs at least one mine in the two cells that it shares with the middle 2. That gives the middle 2 both its mines. Open the cell in the corner."
            ),
            Self::Chain => tr!(
                "Think in groups. Each 1 has its mine in a group of two cells, and passes that mine on to the 2. Open the cell that the 2 touches outside the groups."
            ),
        }
    }
}
