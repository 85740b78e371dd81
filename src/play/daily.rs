//! The game of the day, which follows from the date alone.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::base::chance::Chance;
use crate::base::game::{Kind, Origin, Outcome, Summary};
use crate::i18n::{self, tr, trn};

const EPOCH: Date = date(1970, 1, 1);

/// The local date, in days since 1970-01-01.
pub fn today() -> i32 {
    day_of(jiff::Zoned::now().date())
}

pub fn day_of(date: Date) -> i32 {
    (date - EPOCH).get_days()
}

pub fn date_of(day: i32) -> Date {
    EPOCH.saturating_add(day.days())
}

pub fn seed(kind: Kind, day: i32) -> u64 {
    Chance::stream(i64::from(day) as u64, kind as u64).bits()
}

/// One player's first try at each day's game of one kind.
#[derive(Default)]
pub struct Days(BTreeMap<i32, Summary>);

impl Days {
    /// `games` come in the order in which they ended.
    pub fn new(games: Vec<Summary>) -> Self {
        let mut days = BTreeMap::new();
        for game in games {
            if let Origin::Daily(day) = game.origin {
                days.entry(day).or_insert(game);
            }
        }
        Self(days)
    }

    pub fn played(&self) -> impl Iterator<Item = i32> {
        self.0.keys().copied()
    }

    pub fn result(&self, day: i32) -> Option<&Summary> {
        self.0.get(&day)
    }

    /// Only the first try counts, and only if it is begun on its day.
    pub fn origin_of_new_game(&self, day: i32, today: i32) -> Origin {
        if day == today && self.result(day).is_none() {
            Origin::Daily(day)
        } else {
            Origin::Practice(day)
        }
    }

    /// Days won in a row, up to today, or up to yesterday while today's game is still to come.
    /// If the date has gone backwards, the days played after today count too.
    pub fn streak(&self, today: i32) -> u32 {
        let last = if self.result(today).is_some() {
            today
        } else {
            today - 1
        };
        let later = self.0.range(today + 1..).next_back();
        let later = later.map_or(0, |(&day, _)| self.streak_up_to(day));
        self.streak_up_to(last).max(later)
    }

    fn streak_up_to(&self, last: i32) -> u32 {
        let is_won = |day: &i32| self.result(*day).is_some_and(Summary::is_clean_win);
        (i32::MIN..=last).rev().take_while(is_won).count() as u32
    }

    /// How a day's game went, if it has been played.
    pub fn outcome(&self, day: i32) -> Option<Vec<String>> {
        let summary = self.result(day)?;
        let is_won = summary.outcome == Outcome::Won;
        let mut parts = vec![if is_won {
            tr!("won in {seconds} s", seconds = i18n::seconds(summary.time))
        } else {
            tr!("not won")
        }];
        // Where there is a 3BV, moves are clicks and say little.
        if is_won && summary.bbbv.is_none() {
            parts.push(trn!("{n} move", "{n} moves", summary.moves));
        }
        parts.extend(summary.assisted.then(|| tr!("assisted")));
        Some(parts)
    }

    /// A line to share about one day's game, if it has been played.
    pub fn line_to_share(&self, kind: Kind, day: i32) -> Option<String> {
        let mut parts = self.outcome(day)?;
        let streak = self.streak_up_to(day);
        parts.push(trn!("streak of {n} day", "streak of {n} days", streak));
        let date = date_of(day);
        Some(format!(
            "Facedown {} {date}: {}",
            kind.name(),
            parts.join(" · ")
        ))
    }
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

    /// `W` is a day won, `A` one won with help, `L` one lost and `.` one not played, from day 0 on.
    fn days(picture: &str) -> Days {
        let games = (0..).zip(picture.chars()).filter(|&(_, sign)| sign != '.');
        let games = games.map(|(day, sign)| Summary {
            category: String::new(),
            origin: Origin::Daily(day),
            outcome: if sign == 'L' {
                Outcome::Lost
            } else {
                Outcome::Won
            },
            assisted: sign == 'A',
            time: 12_340,
            moves: 9,
            bbbv: None,
            slips: None,
            paused: false,
            no_flags: false,
            scores: Vec::new(),
        });
        Days::new(games.collect())
    }

    #[test]
    fn a_streak_is_the_days_won_in_a_row_and_a_date_that_goes_back_costs_nothing() {
        for (picture, today, streak) in [
            ("WWW", 2, 3),
            ("WWW", 3, 3),
            ("WWW", 4, 0),
            ("WWL", 2, 0),
            ("WAW", 2, 1),
            ("W.W", 2, 1),
            ("WWW", 1, 3),
            ("WWW", -5, 3),
            ("WW......W", 2, 2),
        ] {
            assert_eq!(days(picture).streak(today), streak, "{picture} on {today}");
        }
    }

    #[test]
    fn only_the_first_try_on_its_own_day_counts() {
        let days = days("L.");
        assert_eq!(days.origin_of_new_game(0, 0), Origin::Practice(0));
        assert_eq!(days.origin_of_new_game(1, 1), Origin::Daily(1));
        assert_eq!(days.origin_of_new_game(1, 2), Origin::Practice(1));
    }

    #[test]
    fn the_line_to_share_is_about_the_games_own_day() {
        assert_eq!(
            days("WW").line_to_share(Kind::Cards, 1).unwrap(),
            "Facedown Card Table 1970-01-02: won in 12.34 s · 9 moves · streak of 2 days"
        );
        assert_eq!(days("WW").line_to_share(Kind::Cards, 2), None);
    }
}
