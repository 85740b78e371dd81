//! Cutting a set of numbers down to those that an argument cannot do without.

use super::control::{Budget, Stop};

/// Drops every item that `holds` survives without, trying the last ones first. `holds` must be
/// true of `items`, and of any superset of a set that it is true of. If `limit` runs out, what
/// is returned still holds but may have items to spare.
pub(super) fn shrink(
    mut items: Vec<usize>,
    limit: u64,
    budget: &mut Budget,
    mut holds: impl FnMut(&[usize], &mut Budget) -> Result<bool, Stop>,
) -> Result<Vec<usize>, Stop> {
    budget.attempt(limit, |budget| {
        let mut untried = items.len();
        let mut stride = 1;
        let mut fewer = Vec::new();
        while untried > 0 {
            let from = untried.saturating_sub(stride);
            fewer.clear();
            fewer.extend(items[..from].iter().chain(&items[untried..]));
            // A question that is too hard leaves its items in, and the others still get a turn.
            if budget.attempt(limit / 8, |budget| holds(&fewer, budget))? == Some(true) {
                std::mem::swap(&mut items, &mut fewer);
                untried = from;
                stride *= 2;
            } else if untried - from > 1 {
                stride = (untried - from) / 2;
            } else {
                untried = from;
            }
        }
        Ok(())
    })?;
    Ok(items)
}
