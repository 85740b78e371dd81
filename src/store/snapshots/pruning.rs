//! Which snapshots are kept: a few recent ones and a few old ones, in bounded space.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{Reason, Snapshot};
use crate::store::scope::Scope;

const MOST_BYTES: u64 = 512 << 20;
/// These stay whatever their size.
const FEWEST: usize = 3;

/// Those of `all`, which has the newest first, that are to go.
pub fn surplus<'a>(
    all: &'a [Snapshot],
    zone: &TimeZone,
    size: impl Fn(&Snapshot) -> u64,
) -> Vec<&'a Snapshot> {
    // A period's first snapshot is the one that no mistake of that period has reached.
    let first_of_each = |period: fn(Date) -> (i16, i16), count: usize| -> Vec<&Snapshot> {
        let period = |it: &Snapshot| period(zone.to_datetime(it.taken).date());
        let periods = all.chunk_by(|a, b| period(a) == period(b));
        periods.filter_map(<[_]>::last).take(count).collect()
    };
    let is_sweeping = |it: &&Snapshot| {
        matches!(
            it.reason,
            Reason::Restore
                | Reason::Deletion(Scope::Records(_) | Scope::Player(_) | Scope::Deck(_))
        )
    };
    let rules = [
        all.iter().take(4).collect(),
        all.iter().filter(is_sweeping).take(4).collect(),
        first_of_each(|date| (date.year(), date.month().into()), 3),
        first_of_each(|date| (date.year(), date.day_of_year()), 3),
        first_of_each(|date| (date.year(), date.day_of_year() / 7), 2),
    ];
    // Each rule has its first choice before any has its second.
    let wanted = (0..4).flat_map(|rank| rules.iter().filter_map(move |rule| rule.get(rank)));
    let mut kept: Vec<&Snapshot> = Vec::new();
    let mut bytes = 0;
    for &snapshot in wanted {
        let fits = kept.len() < FEWEST || bytes + size(snapshot) <= MOST_BYTES;
        if fits && !kept.contains(&snapshot) {
            bytes += size(snapshot);
            kept.push(snapshot);
        }
    }
    all.iter().filter(|it| !kept.contains(it)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use jiff::Timestamp;

    use super::*;
    use crate::store::{GameId, PlayerId};

    /// Takes a snapshot for each day and reason, and gives those that are left.
    fn left(events: impl Iterator<Item = (i64, Reason)>, size: u64) -> Vec<(i64, Reason)> {
        let mut all = Vec::new();
        for (number, (day, reason)) in (1..).zip(events) {
            let taken = Timestamp::from_second(day * 86_400).unwrap();
            all.insert(0, Snapshot::new(Path::new(""), number, taken, reason));
            let gone: Vec<_> = surplus(&all, &TimeZone::UTC, |_| size)
                .into_iter()
                .cloned()
                .collect();
            all.retain(|it| !gone.contains(it));
            assert_eq!(all[0].number, number);
        }
        let day = |it: &Snapshot| it.taken.as_second() / 86_400;
        all.iter().map(|it| (day(it), it.reason)).collect()
    }

    fn year() -> impl Iterator<Item = (i64, Reason)> {
        (0..365).map(|day| (day, Reason::Daily))
    }

    #[test]
    fn a_year_leaves_recent_days_weeks_and_months() {
        let days: Vec<_> = left(year(), 1).iter().map(|(day, _)| *day).collect();
        assert_eq!(days, [364, 363, 362, 361, 356, 334, 304, 273]);
    }

    #[test]
    fn many_small_deletions_push_out_neither_a_large_one_nor_yesterday() {
        let player = (365, Reason::Deletion(Scope::Player(PlayerId(7))));
        let games = (0..50).map(|id| (365, Reason::Deletion(Scope::Game(GameId(id)))));
        let events = year().chain([(365, Reason::Daily), player]).chain(games);
        let left = left(events, 1);
        assert!(left.contains(&player) && left.contains(&(364, Reason::Daily)));
    }

    #[test]
    fn large_stores_have_fewer_and_a_clock_set_back_costs_none_its_place() {
        assert_eq!(left(year(), 100 << 20).len(), 5);
        assert_eq!(left(year(), 1 << 30).len(), FEWEST);
        let back = (3, Reason::Daily);
        assert_eq!(left(year().chain([back]), 1)[0], back);
    }
}
