//! Why there is no analysis, or no board.

use std::fmt;

use super::list;
use crate::base::grid::Pos;
use crate::games::mines::solver::{Clash, NoBoard, NoDeal, Unsolved};
use crate::i18n::{self, tr};

const MOST_CELLS_LISTED: usize = 20;

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Impossible(contradiction) => describe(&contradiction.0),
            Self::TooComplex => tr!("This position is too complex to work out exactly."),
            Self::Cancelled => cancelled(),
        })
    }
}

impl fmt::Display for NoBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::BadRequest => {
                tr!("The first cell must be on the board, and the mines must leave it free.")
            }
            Self::NotFound => tr!(
                "No board that can be solved without guessing was found. Try fewer mines or another start rule."
            ),
            Self::Cancelled => cancelled(),
        })
    }
}

impl fmt::Display for NoDeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(cause) => cause.fmt(f),
            Self::Grade { asked, possible } => f.write_str(&tr!(
                "No board of the grade {grade} was found with this size, these mines and this first cell. Choose one of these grades: {grades}.",
                grade = asked.name(),
                grades = i18n::list(possible.iter().map(|grade| grade.name())),
            )),
        }
    }
}

fn cancelled() -> String {
    tr!("The search was cancelled.")
}

fn describe(fault: &Clash) -> String {
    match *fault {
        Clash::Numbers(ref cells) if cells.len() == 1 => tr!(
            "This position is impossible: the number at {cell} (x,y from 0) has too few covered neighbours.",
            cell = cells[0],
        ),
        Clash::Numbers(ref cells) => tr!(
            "This position is impossible: the numbers at {cells} (x,y from 0) cannot all be right.",
            cells = list(cells.iter().map(Pos::to_string), MOST_CELLS_LISTED),
        ),
        Clash::Total { total, least, .. } if total < least => tr!(
            "This position is impossible: its mine total is {total}, but the numbers need at least {least}.",
            total = total,
            least = least,
        ),
        Clash::Total { total, most, .. } if total > most => tr!(
            "This position is impossible: its mine total is {total}, but there is room for at most {most}.",
            total = total,
            most = most,
        ),
        Clash::Total { total, .. } => tr!(
            "This position is impossible: no way to meet the numbers has a mine total of {total}.",
            total = total,
        ),
    }
}
