//! Words that the two memory games share.

use crate::base::grid::{Pos, Size};
use crate::games::matching::{Par, Stars, Tally};
use crate::i18n::{list, tr, trn};

/// Only this many slips are listed, so that they do not crowd out the rest of the result.
const MOST_SLIPS_NAMED: usize = 12;

impl Par {
    pub fn sentence(self) -> String {
        match self {
            Self::Exactly(moves) => trn!(
                "A perfect memory would have needed {n} move.",
                "A perfect memory would have needed {n} moves.",
                moves,
            ),
            Self::OnAverage(moves) => tr!(
                "A perfect memory would have needed {moves} moves on average.",
                moves = format!("{moves:.1}"),
            ),
        }
    }
}

impl Tally {
    /// Which misses were slips, each with the name of its first pick.
    pub fn slips_sentence(&self, name: impl Fn(Pos) -> String) -> String {
        let slips = self.slips();
        if slips.is_empty() {
            return tr!("No slips: you never missed a partner that you had seen.");
        }
        let named = slips.iter().take(MOST_SLIPS_NAMED).map(|slip| {
            let name = name(slip.first_pick);
            tr!("move {number} ({name})", number = slip.number, name = name)
        });
        let more = slips.len().saturating_sub(MOST_SLIPS_NAMED);
        let rest = (more > 0).then(|| tr!("and {count} more", count = more));
        trn!(
            "{n} slip, where the partner had been seen before: {moves}.",
            "{n} slips, where the partner had been seen before: {moves}.",
            slips.len(),
            moves = list(named.chain(rest)),
        )
    }
}

pub fn size_name(size: Size) -> String {
    trn!(
        "{columns} × {rows}, {n} pair",
        "{columns} × {rows}, {n} pairs",
        size.cells() / 2,
        columns = size.columns(),
        rows = size.rows(),
    )
}

pub fn stars_and_slips(pairs: usize) -> (String, String) {
    let Stars { three, two } = Stars::new(pairs);
    (
        tr!("Stars and slips"),
        tr!(
            "On this board, up to {three} moves earn three stars and up to {two} earn two. Details, at the end, lists your slips: the misses where the partner of your first pick had been turned up in play.",
            three = three,
            two = two,
        ),
    )
}

#[cfg(test)]
pub fn numbers_in(rules: &[(String, String)]) -> Vec<f64> {
    let words = rules.iter().flat_map(|(_, text)| text.split(' '));
    words.filter_map(|word| word.parse().ok()).collect()
}
