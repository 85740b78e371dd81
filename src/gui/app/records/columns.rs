//! What the history's columns say, and how they sort.

use super::date_and_time;
use crate::base::game::{Origin, Outcome};
use crate::base::io::printable;
use crate::games::mines::text::figures::solved_bbbv;
use crate::i18n::{list, tr};
use crate::play::records::Measure;
use crate::store::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Date,
    Result,
    Figure(Measure),
    Bbbv,
    Clicks,
    Moves,
}

impl Column {
    pub fn name(self) -> String {
        match self {
            Self::Date => tr!("Date"),
            Self::Result => tr!("Result"),
            Self::Figure(measure) => measure.name(),
            Self::Bbbv => tr!("3BV"),
            Self::Clicks => tr!("Clicks"),
            Self::Moves => tr!("Moves"),
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Date | Self::Result)
    }

    fn value(self, record: &Record) -> Option<f64> {
        let summary = &record.summary;
        match self {
            Self::Date => Some(record.ended.as_millisecond() as f64),
            Self::Result => Some((summary.outcome as u8 * 2 + u8::from(summary.assisted)).into()),
            Self::Figure(measure) => measure.of(summary),
            Self::Bbbv => summary.bbbv.map(|(all, _)| all.into()),
            Self::Clicks | Self::Moves => Some(summary.moves.into()),
        }
    }

    pub fn text(self, record: &Record) -> Option<String> {
        match self {
            Self::Date => Some(date_and_time(record.ended)),
            Self::Result => Some(list(
                [record.summary.result()].into_iter().chain(marks(record)),
            )),
            Self::Bbbv => record
                .summary
                .bbbv
                .map(|(all, solved)| solved_bbbv(all, solved)),
            Self::Figure(measure) => self.value(record).map(|value| measure.format(value)),
            _ => self.value(record).map(|value| value.to_string()),
        }
    }

    /// Indexes into `games`. Ties go to the newer game, and games with no value come last.
    pub fn sort(self, games: &[Record], is_descending: bool) -> Vec<usize> {
        let sign = if is_descending { -1.0 } else { 1.0 };
        let key = |game| self.value(game).map_or(f64::INFINITY, |value| sign * value);
        let mut keys: Vec<(usize, f64)> = games.iter().map(key).enumerate().rev().collect();
        keys.sort_by(|a, b| a.1.total_cmp(&b.1));
        keys.into_iter().map(|(index, _)| index).collect()
    }
}

/// The name in an imported replay, cut to a length that a row has room for.
pub fn recorded_by(record: &Record) -> Option<String> {
    const LONGEST: usize = 32;
    Some(
        printable(record.recorded_by.as_deref()?)
            .take(LONGEST)
            .collect(),
    )
}

/// What sets a game apart from the others of its level.
fn marks(record: &Record) -> impl Iterator<Item = String> {
    let game = &record.summary;
    let marks = [
        // Translators: this, "imported", "paused" and "no flags" mark a game in the history, after "Won" or "Lost".
        game.origin.day().map(|_| tr!("daily")),
        (game.origin == Origin::Imported).then(|| tr!("imported")),
        // Translators: {name} is the player named in an imported replay.
        recorded_by(record).map(|name| tr!("played by {name}", name = name)),
        game.paused.then(|| tr!("paused")),
        (game.no_flags && game.outcome == Outcome::Won).then(|| tr!("no flags")),
    ];
    marks.into_iter().flatten()
}
