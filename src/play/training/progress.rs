//! The rating and the weakest themes. They are worked out from the answers, never stored.

use std::collections::HashMap;

use jiff::Timestamp;
use strum::IntoEnumIterator;

use crate::games::mines::solver::Pattern;
use crate::games::mines::trainer::{Rating, Recent};
use crate::store::Attempt;

/// A theme is judged by so many of its latest puzzles.
const LATEST: usize = 20;
const LEAST_TRIED: usize = 3;
const WEAKEST: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub rating: Rating,
    /// The rating after each rated puzzle.
    pub history: Vec<(Timestamp, f64)>,
    pub recent: Recent,
    results: HashMap<Pattern, Vec<bool>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThemeScore {
    pub theme: Pattern,
    pub solved: usize,
    pub tried: usize,
}

impl Progress {
    pub fn of(attempts: &[Attempt]) -> Self {
        let mut progress = Self::default();
        for attempt in attempts {
            progress.recent.note(attempt.fingerprint);
            progress.count(attempt);
        }
        progress
    }

    pub(super) fn count(&mut self, attempt: &Attempt) {
        if attempt.is_rated {
            self.rating = self.rating.after(attempt.rating, attempt.is_solved);
            self.history.push((attempt.at, self.rating.points().into()));
        }
        if let Ok(theme) = attempt.theme.parse::<Pattern>() {
            self.results
                .entry(theme)
                .or_default()
                .push(attempt.is_solved);
        }
    }

    /// The themes that were lately missed most often, the worst first.
    pub fn weakest(&self) -> Vec<ThemeScore> {
        let tally = |theme| {
            let latest = self.results.get(&theme)?.iter().rev().take(LATEST);
            let tried = latest.len();
            let solved = latest.filter(|&&is| is).count();
            (tried >= LEAST_TRIED && solved < tried).then_some(ThemeScore {
                theme,
                solved,
                tried,
            })
        };
        let mut tallies: Vec<ThemeScore> = Pattern::iter().filter_map(tally).collect();
        tallies.sort_by(|a, b| (a.solved * b.tried).cmp(&(b.solved * a.tried)));
        tallies.truncate(WEAKEST);
        tallies
    }
}
