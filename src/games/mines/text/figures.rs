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
