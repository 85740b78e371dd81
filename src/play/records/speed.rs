//! The records that speed players keep besides the best time.

use super::Measure;
use crate::store::Record;

/// How many wins the recent average is taken over.
pub const RECENT_WINS: usize = 10;

/// The unassisted win that is best by a measure. In a tie, the first.
pub fn best<'a>(
    games: impl IntoIterator<Item = &'a Record>,
    measure: Measure,
) -> Option<(f64, &'a Record)> {
    let wins = games.into_iter().filter(|game| game.summary.is_clean_win());
    let values = wins.filter_map(|game| Some((measure.of(&game.summary)?, game)));
    values.reduce(|best, next| {
        if measure.better(best.0, next.0) == best.0 {
            best
        } else {
            next
        }
    })
}

/// The latest unassisted wins. They go by date, since an archive is imported in any order.
pub fn recent_wins(games: &[Record]) -> Vec<&Record> {
    let mut wins: Vec<&Record> = games
        .iter()
        .filter(|it| it.summary.is_clean_win())
        .collect();
    wins.sort_by_key(|game| game.ended);
    wins.split_off(wins.len().saturating_sub(RECENT_WINS))
}

pub fn mean(games: &[&Record], measure: Measure) -> Option<f64> {
    let values: Vec<f64> = games
        .iter()
        .filter_map(|it| measure.of(&it.summary))
        .collect();
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::game::{Game, Kind, Origin, Outcome, Summary};
    use crate::games::mines::rules::{Level, Minesweeper, Setup, Start};
    use crate::store::{GameId, PlayerId, Standing};

    /// A board of 3BV 12, won on a day in some seconds and clicks.
    fn win(day: i64, seconds: u32, moves: u32) -> Record {
        let game = Minesweeper::new(&Setup::dealt(Level::Beginner.board(Start::Safe), 0));
        Record {
            recorded_by: None,
            id: GameId::fresh(),
            player: PlayerId::FIRST,
            kind: Kind::Mines,
            ended: jiff::Timestamp::from_second(day * 86_400).unwrap(),
            summary: Summary {
                outcome: Outcome::Won,
                time: seconds * 1000,
                moves,
                bbbv: Some((12, 12)),
                ..game.summary(0)
            },
        }
    }

    #[test]
    fn each_measure_has_its_own_best_among_the_unassisted_wins() {
        let mut games = [win(0, 1, 1), win(1, 4, 24), win(2, 6, 8), win(3, 4, 24)];
        games[0].summary.assisted = true;
        assert_eq!(best(&games, Measure::BbbvPerSecond), Some((3.0, &games[1])));
        assert_eq!(best(&games, Measure::Efficiency), Some((150.0, &games[2])));
        assert_eq!(best(&games[..1], Measure::Seconds), None);
    }

    #[test]
    fn the_recent_average_goes_by_date() {
        let games = (1..=15)
            .rev()
            .map(|day| win(day, day as u32, 1))
            .collect::<Vec<_>>();
        assert_eq!(mean(&recent_wins(&games), Measure::Seconds), Some(10.5));
        assert_eq!(mean(&recent_wins(&[]), Measure::Seconds), None);
    }

    #[test]
    fn an_imported_game_sets_records_but_leaves_the_streak() {
        let mut games = [win(0, 5, 1), win(1, 2, 1), win(2, 1, 1)];
        games[1].summary.origin = Origin::Imported;
        games[2].summary.origin = Origin::Imported;
        games[2].summary.outcome = Outcome::Lost;
        let standing = Standing::default().after(&games, None);
        assert_eq!((standing.best, standing.streak), (Some(2000), 1));
    }
}
