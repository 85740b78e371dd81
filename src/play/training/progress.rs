//! The rating, the weakest themes and the puzzles that are to come back. They are worked out from
//! the answers, never stored.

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
/// A theme is mastered with so many solved, of so many latest puzzles.
const MASTERY: (usize, usize) = (4, 5);
/// Its lesson is offered with so many missed, of so many latest puzzles.
const STRUGGLE: (usize, usize) = (3, 10);
/// A failed puzzle comes back after so many others, and each time after that many times as many.
const FIRST_GAP: usize = 3;
/// It stops coming back once it has been solved so many times running.
const SOLVED_TO_RETIRE: u8 = 2;

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub rating: Rating,
    /// The rating after each rated puzzle.
    pub history: Vec<(Timestamp, f64)>,
    pub recent: Recent,
    results: HashMap<Pattern, Vec<bool>>,
    answers: usize,
    /// By fingerprint.
    failed: HashMap<i64, Failed>,
}

/// A puzzle that is to come back.
#[derive(Clone, Debug)]
struct Failed {
    picture: String,
    theme: Option<Pattern>,
    gap: usize,
    /// The count of answers from which on it is due.
    due: usize,
    solved_running: u8,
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
        self.answers += 1;
        self.schedule(attempt);
    }

    fn schedule(&mut self, attempt: &Attempt) {
        if let Some(failed) = self.failed.get_mut(&attempt.fingerprint) {
            failed.gap = failed.gap.saturating_mul(FIRST_GAP);
            failed.due = self.answers.saturating_add(failed.gap);
            failed.solved_running = if attempt.is_solved {
                failed.solved_running + 1
            } else {
                0
            };
            if failed.solved_running == SOLVED_TO_RETIRE {
                self.failed.remove(&attempt.fingerprint);
            }
        } else if let Some(picture) = &attempt.picture {
            let failed = Failed {
                picture: picture.clone(),
                theme: attempt.theme.parse().ok(),
                gap: FIRST_GAP,
                due: self.answers + FIRST_GAP,
                solved_running: 0,
            };
            self.failed.insert(attempt.fingerprint, failed);
        }
    }

    /// The pictures of the failed puzzles that are due, on one theme or on any, the oldest first.
    pub(super) fn due(&self, theme: Option<Pattern>) -> Vec<String> {
        let is_due =
            |it: &&Failed| it.due <= self.answers && (theme.is_none() || it.theme == theme);
        let mut due: Vec<&Failed> = self.failed.values().filter(is_due).collect();
        due.sort_by_key(|it| (it.due, it.gap));
        due.into_iter().map(|it| it.picture.clone()).collect()
    }

    /// How many of a theme's latest puzzles were solved, or missed.
    fn lately(&self, theme: Pattern, latest: usize, is_solved: bool) -> usize {
        let results = self.results.get(&theme).into_iter().flatten();
        results
            .rev()
            .take(latest)
            .filter(|&&it| it == is_solved)
            .count()
    }

    pub fn is_mastered(&self, theme: Pattern) -> bool {
        let (solved, latest) = MASTERY;
        self.lately(theme, latest, true) >= solved
    }

    pub fn is_struggling(&self, theme: Pattern) -> bool {
        let (missed, latest) = STRUGGLE;
        self.lately(theme, latest, false) >= missed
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
