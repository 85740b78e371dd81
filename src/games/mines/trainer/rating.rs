//! The player's strength, by Glicko-2.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

/// A puzzle's rating is only an estimate from its proof.
const PUZZLE_DEVIATION: f64 = 100.0;
/// A rating with a larger deviation is called provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// Lower than Glicko's usual 1500, so that a newcomer begins with two-number patterns.
const FIRST_RATING: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating(Glicko2Rating);

impl Default for Rating {
    fn default() -> Self {
        Self(Glicko2Rating {
            rating: FIRST_RATING,
            ..Glicko2Rating::new()
        })
    }
}

impl Rating {
    /// Each puzzle is a rating period of its own.
    pub fn after(self, puzzle: u16, is_solved: bool) -> Self {
        let puzzle = Glicko2Rating {
            rating: puzzle.into(),
            deviation: PUZZLE_DEVIATION,
            ..Glicko2Rating::new()
        };
        let outcome = if is_solved {
            Outcomes::WIN
        } else {
            Outcomes::LOSS
        };
        Self(glicko2(&self.0, &puzzle, &outcome, &Glicko2Config::new()).0)
    }

    pub fn points(self) -> u16 {
        self.0.rating.round() as u16
    }

    pub fn is_provisional(self) -> bool {
        self.0.deviation > PROVISIONAL_DEVIATION
    }
}

#[cfg(test)]
mod tests {
    use skillratings::glicko2::glicko2_rating_period;

    use super::*;
    use crate::base::chance::Chance;

    #[test]
    fn the_library_gives_glickmans_worked_example() {
        let rated = |rating, deviation| Glicko2Rating::from((rating, deviation, 0.06));
        let games = [
            (rated(1400.0, 30.0), Outcomes::WIN),
            (rated(1550.0, 100.0), Outcomes::LOSS),
            (rated(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = glicko2_rating_period(&rated(1500.0, 200.0), &games, &Glicko2Config::new());
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.02, "{after:?}");
    }

    #[test]
    fn a_rating_finds_the_players_strength() {
        for strength in [700.0, 1900.0] {
            let mut rating = Rating::default();
            let mut chance = Chance::new(1);
            assert!(rating.is_provisional());
            for _ in 0..200 {
                let puzzle = rating.points();
                let odds = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle) - strength) / 400.0));
                rating = rating.after(puzzle, (chance.below(1000) as f64) < 1000.0 * odds);
            }
            assert!(
                (f64::from(rating.points()) - strength).abs() < 130.0,
                "{rating:?}"
            );
            assert!(!rating.is_provisional());
        }
    }
}
