//! The rows of numbers that players know by name.

use super::Reason;
use crate::games::mines::solver::Clues;

/// Numbers in a line, with all their covered neighbours along one side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    TwoOnes,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
}

impl Pattern {
    const LONGEST_FIRST: [(Self, &[u8]); 4] = [
        (Self::OneTwoTwoOne, &[1, 2, 2, 1]),
        (Self::OneTwoOne, &[1, 2, 1]),
        (Self::OneTwo, &[1, 2]),
        (Self::TwoOnes, &[1, 1]),
    ];

    /// The pattern that begins with the two numbers of a step.
    pub(super) fn behind(reason: Reason, clues: &Clues) -> Option<Self> {
        let (Reason::SharesEnough(second, first, _) | Reason::SharesTooFew(second, first, _)) =
            reason
        else {
            return None;
        };
        let (x, y) = (i32::from(first.at.x), i32::from(first.at.y));
        let (dx, dy) = (i32::from(second.at.x) - x, i32::from(second.at.y) - y);
        if dx.abs() + dy.abs() != 1 {
            return None;
        }
        let size = clues.size();
        let lines_up = |values: &[u8], side: i32| {
            (0..).zip(values).all(|(step, &value)| {
                size.cell(x + step * dx, y + step * dy).is_some_and(|at| {
                    let mut covered = size.neighbours(at).filter(|&it| clues.number(it).is_none());
                    clues.number(at) == Some(value)
                        && covered.all(|it| {
                            (i32::from(it.x) - x) * dy + (i32::from(it.y) - y) * dx == side
                        })
                })
            })
        };
        (Self::LONGEST_FIRST.into_iter())
            .find(|(_, values)| lines_up(values, 1) || lines_up(values, -1))
            .map(|(pattern, _)| pattern)
    }
}
