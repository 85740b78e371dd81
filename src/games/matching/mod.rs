//! What Animal Pairs and Card Table have in common: moves, slips, par and the shape of a deal.

mod par;
mod tally;
pub mod text;

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

pub use par::{Par, Stars};
pub use tally::Tally;

use crate::base::game::Millis;

/// The rules that a game was begun under, so that its recording always plays out the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edition {
    /// The rules of a stored setup that has no `edition` field.
    #[default]
    First,
    /// The preview makes no slip and tells the computer nothing, a click that follows a miss is
    /// not the next player's pick, and the first player can lose to another person.
    Second,
}

/// For each place, where its partner lies. `None` unless every key comes exactly twice.
pub fn partners<K: Eq + Hash>(keys: impl IntoIterator<Item = K>) -> Option<Vec<usize>> {
    let mut places: HashMap<K, Vec<usize>> = HashMap::new();
    for (place, key) in keys.into_iter().enumerate() {
        places.entry(key).or_default().push(place);
    }
    let mut partners = vec![0; places.len() * 2];
    for pair in places.into_values() {
        let [a, b] = pair.try_into().ok()?;
        *partners.get_mut(a)? = b;
        *partners.get_mut(b)? = a;
    }
    Some(partners)
}

/// The player's time, which starts later than the game's own clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stopwatch {
    started: Option<Millis>,
    stopped: Option<Millis>,
}

impl Stopwatch {
    pub fn start(&mut self, now: Millis) {
        self.started.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Millis) {
        self.stopped.get_or_insert(now);
    }

    pub fn has_started(self) -> bool {
        self.started.is_some()
    }

    pub fn has_stopped(self) -> bool {
        self.stopped.is_some()
    }

    pub fn elapsed(self, now: Millis) -> Option<Millis> {
        Some(self.stopped.unwrap_or(now).saturating_sub(self.started?))
    }
}

/// A chi-squared test of uniformity, which a fair sample fails once in 1,000 times.
#[cfg(test)]
pub fn assert_even<K: Eq + Hash>(draws: impl IntoIterator<Item = K>, outcomes: usize) {
    let mut counts: HashMap<K, f64> = HashMap::new();
    for draw in draws {
        *counts.entry(draw).or_default() += 1.0;
    }
    assert_eq!(counts.len(), outcomes);
    let mean = counts.values().sum::<f64>() / outcomes as f64;
    let chi_squared: f64 = counts.values().map(|n| (n - mean).powi(2) / mean).sum();
    // Wilson and Hilferty's approximation of the 99.9th percentile.
    let freedom = outcomes as f64 - 1.0;
    let spread = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - spread + 3.09 * spread.sqrt()).powi(3);
    assert!(chi_squared < limit, "{chi_squared} is over {limit}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partners_need_each_key_exactly_twice() {
        assert_eq!(partners("abba".chars()), Some(vec![3, 2, 1, 0]));
        for keys in ["a", "abab c", "aaaa", "aaab", "aaaabb"] {
            assert_eq!(partners(keys.chars()), None, "{keys}");
        }
    }
}
