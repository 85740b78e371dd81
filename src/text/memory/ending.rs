//! What is said at the end of a memory game.

use super::list;
use crate::grid::Pos;
use crate::memory::{Par, Tally};
use crate::text::{tr, trn};

/// Past this many, the list of slips would bury the rest of the dialog.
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
