//! The small positions of Learn mode.

use strum::{EnumIter, IntoStaticStr};

use super::proof::Pattern;
use super::{Clues, Control, Hint, Unsolved, hint, simplest_proof};
use crate::base::game::Outcome;
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Field, Layout, Setup};

/// Their names are stored, and the `lesson` setting numbers them, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Lesson {
    Numbers,
    SafeCells,
    BigNumbers,
    StepByStep,
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
    Subtracting,
    WhatIf,
    Counting,
    Hole,
    Triangle,
    TwoTwoTwo,
    Chain,
    Chording,
    OneThreeOne,
}

/// What the player must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub open: Vec<Pos>,
    pub flag: Vec<Pos>,
}

impl Lesson {
    /// The one that teaches a pattern.
    pub fn on(pattern: Pattern) -> Self {
        match pattern {
            Pattern::OneOne => Self::OneOne,
            Pattern::OneTwo => Self::OneTwo,
            Pattern::OneTwoOne => Self::OneTwoOne,
            Pattern::OneTwoTwoOne => Self::OneTwoTwoOne,
            Pattern::Hole => Self::Hole,
            Pattern::Triangle => Self::Triangle,
            Pattern::OneThreeOneCorner => Self::OneThreeOne,
            Pattern::WhatIf => Self::WhatIf,
            Pattern::TwoTwoTwoCorner => Self::TwoTwoTwo,
            Pattern::Chain => Self::Chain,
            Pattern::MineCount => Self::Counting,
        }
    }

    /// `.` is open, `#` covered, `*` a covered mine and `F` a flagged one. The player must open
    /// each `O` and flag each `M`.
    #[rustfmt::skip]
    fn picture(self) -> &'static [&'static str] {
        match self {
            Self::Numbers => &[
                ".....",
                ".....",
                "..M#*",
                "..#*#",
            ],
            Self::SafeCells => &[
                ".....",
                ".....",
                "..FO*",
                "..O*#",
            ],
            Self::BigNumbers => &[
                ".....",
                ".....",
                ".MMM.",
                ".###.",
            ],
            Self::StepByStep => &[
                "......",
                "......",
                "..MOOM",
                "..O*##",
            ],
            Self::OneOne => &[
                ".....",
                ".....",
                "*#O*#",
                "####*",
            ],
            Self::OneTwo => &[
                ".....",
                ".....",
                "*#M*#",
                "#*###",
            ],
            Self::OneTwoOne => &[
                ".....",
                ".....",
                "OMOMO",
                "##*##",
            ],
            Self::OneTwoTwoOne => &[
                "....",
                "....",
                "OMMO",
                "*###",
            ],
            Self::Subtracting => &[
                ".....",
                "F...F",
                ".....",
                "*#O*#",
                "####*",
            ],
            Self::Chording => &[
                "......",
                "......",
                "..F.O*",
                "..OOO#",
            ],
            Self::WhatIf => &[
                "#**#*.#",
                ".....*.",
                ".....*.",
                ".....O.",
                "F......",
                ".....*.",
                "FF..F#.",
            ],
            Self::OneThreeOne => &[
                "..*#",
                "..##",
                "#*M#",
                "###*",
            ],
            Self::Counting => &[
                ".*OO",
                "##OO",
                "OO##",
                "OO*.",
            ],
            Self::Hole => &[
                ".....",
                ".....",
                "#*.#*",
                "#OOO*",
            ],
            Self::Triangle => &[
                "*.O#",
                "..O*",
                "##O#",
                "#*#*",
            ],
            Self::TwoTwoTwo => &[
                "...*",
                "...#",
                "...*",
                "*#*O",
            ],
            Self::Chain => &[
                "..*#",
                "..##",
                "#*O#",
                "###*",
            ],
        }
    }

    fn size(self) -> Size {
        Size::of(self.picture()[0].len() as u8, self.picture().len() as u8)
    }

    fn shows(self, at: Pos, marks: &[u8]) -> bool {
        marks.contains(&self.picture()[usize::from(at.y)].as_bytes()[usize::from(at.x)])
    }

    fn cells(self, mark: u8) -> Vec<Pos> {
        self.size()
            .positions()
            .filter(|&at| self.shows(at, &[mark]))
            .collect()
    }

    pub fn setup(self) -> Setup {
        Setup {
            opened: self.cells(b'.'),
            flagged: self.cells(b'F'),
            ..Setup::given(Layout::from_fn(self.size(), |at| self.shows(at, b"*FM")))
        }
    }

    pub fn goal(self) -> Goal {
        Goal {
            open: self.cells(b'O'),
            flag: self.cells(b'M'),
        }
    }

    /// Whether the goal is met on this lesson's field, with no wrong flag. Winning the board
    /// meets it too.
    pub fn is_done(self, field: &Field) -> bool {
        let Goal { open, flag } = self.goal();
        match field.outcome() {
            Some(outcome) => outcome == Outcome::Won,
            None => {
                open.iter().all(|&at| field.number(at).is_some())
                    && flag.iter().all(|&at| field.is_flagged(at))
                    && field.flags().iter().all(|&at| field.hits_mine(&[at]))
            }
        }
    }

    /// The simplest part of the goal that is still to do.
    pub fn hint(self, field: &Field, control: &Control) -> Result<Option<Hint>, Unsolved> {
        let clues = Clues::seen_on(field);
        let flags = field.flags();
        let is_to_do = |at, _| self.shows(at, b"OM") && field.can_open(at);
        match simplest_proof(&clues, &flags, is_to_do, control)? {
            Some(proof) => Ok(Some(Hint::Certain(proof))),
            None => hint(&clues, &flags, control),
        }
    }
}
