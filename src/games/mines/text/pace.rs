//! Words for where the time goes.

use crate::games::mines::solver::{Cost, MoveKind, Pace, PaceRow};
use crate::i18n::{seconds, tr, trn};

/// Seconds, to the nearest tenth.
pub fn tenths(time: u64) -> String {
    let tenths = (time + 50) / 100;
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl MoveKind {
    pub fn name(self) -> String {
        match self {
            // Translators: a kind of move, which one number at a time is enough for.
            Self::Single => tr!("Single numbers"),
            Self::Pattern(pattern) => pattern.name(),
            // Translators: a kind of move, which nothing proved.
            Self::Guess => tr!("Guesses"),
        }
    }
}

impl PaceRow {
    pub fn text(self) -> String {
        let kind = self.kind.name();
        let median = seconds(self.median);
        match self.lost.filter(|_| self.kind != MoveKind::Single) {
            Some(lost) => trn!(
                "{kind}: {n} move, median {median} s, {lost} s lost",
                "{kind}: {n} moves, median {median} s, {lost} s lost",
                self.moves,
                kind = kind,
                median = median,
                lost = tenths(lost),
            ),
            None => trn!(
                "{kind}: {n} move, median {median} s",
                "{kind}: {n} moves, median {median} s",
                self.moves,
                kind = kind,
                median = median,
            ),
        }
    }
}

impl Cost {
    pub fn text(self) -> String {
        // Translators: {pattern} is a name such as "1-2" or "Hole".
        tr!(
            "{pattern} costs you {seconds} s a game.",
            pattern = self.pattern.name(),
            seconds = tenths(self.per_game),
        )
    }
}

impl Pace {
    /// The line in one game's details.
    pub fn of_one_game(&self) -> String {
        match self.slowest() {
            // Translators: {pattern} is a name such as "1-2" or "Hole".
            Some(cost) => tr!(
                "Pace: {pattern} cost you {seconds} s in this game.",
                pattern = cost.pattern.name(),
                seconds = tenths(cost.per_game),
            ),
            None => tr!("Pace: no pattern came often enough in this game to tell."),
        }
    }
}
