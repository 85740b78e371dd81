//! Words for the figures that speed players compare.

use crate::games::mines::solver::Route;
use crate::i18n::trn;

impl Route {
    pub fn text(&self) -> String {
        let clicks = self.moves.len();
        if self.exact {
            trn!(
                "The shortest way takes {n} click.",
                "The shortest way takes {n} clicks.",
                clicks
            )
        } else {
            trn!(
                "The shortest way takes at most {n} click. This is an upper bound.",
                "The shortest way takes at most {n} clicks. This is an upper bound.",
                clicks
            )
        }
    }
}

/// A board's 3BV, after the part that was solved if that is not all.
pub fn solved_bbbv(all: u32, solved: u32) -> String {
    if solved == all {
        all.to_string()
    } else {
        format!("{solved}/{all}")
    }
}
