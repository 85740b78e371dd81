//! The game of the day, which follows from the date alone.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::base::chance::Chance;
use crate::base::game::{Kind, Outcome};
use crate::i18n::{self, tr, trn};
use crate::store::Daily;

const EPOCH: Date = date(1970, 1, 1);

/// The local date, in days since 1970-01-01.
pub fn today() -> i32 {
    (jiff::Zoned::now().date() - EPOCH).get_days()
}

pub fn seed(kind: Kind, day: i32) -> u64 {
    Chance::stream(i64::from(day) as u64, kind as u64).bits()
}

/// A line about one day's game, if it has been played.
pub fn result_line(kind: Kind, day: i32, Daily { streak, today }: Daily) -> Option<String> {
    let summary = today?;
    let mut parts = vec![match summary.outcome {
        Outcome::Won => tr!("won in {seconds} s", seconds = i18n::seconds(summary.time)),
        Outcome::Lost | Outcome::Abandoned => tr!("not won"),
    }];
    if summary.outcome == Outcome::Won && kind != Kind::Mines {
        parts.push(trn!("{n} move", "{n} moves", summary.moves));
    }
    parts.extend(summary.assisted.then(|| tr!("assisted")));
    parts.push(trn!("streak of {n} day", "streak of {n} days", streak));
    Some(format!(
        "Facedown {} {}: {}",
        kind.name(),
        EPOCH.saturating_add(day.days()),
        parts.join(" · ")
    ))
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn a_date_gives_the_same_seeds_in_every_release() {
        let day = (date(2027, 1, 1) - EPOCH).get_days();
        assert_eq!(day, 20_819);
        assert_eq!(
            Kind::iter().map(|kind| seed(kind, day)).collect::<Vec<_>>(),
            [
                7783889679145160348,
                8783738288964972128,
                7353316677402734935
            ]
        );
    }
}
