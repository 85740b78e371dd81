//! Words for the figures that speed players compare.

use crate::games::mines::solver::Route;
use crate::i18n::trn;

impl Route {
    pub fn text(&self) -> String {
        let clicks = self.moves.len();
        match self.exact {
            true => trn!(
                "The shortest way takes {n} click.",
                "The shortest way takes {n} clicks.",
                clicks
            ),
            false => trn!(
                "The shortest way takes at most {n} click. This is an upper bound.",
                "The shortest way takes at most {n} clicks. This is an upper bound.",
                clicks
            ),
        }
    }
}

/// A board's 3BV, after the part that was solved if that is not all.
pub fn solved_bbbv(all: u32, solved: u32) -> String {
    match solved == all {
        true => all.to_string(),
        false => format!("{solved}/{all}"),
    }
}
