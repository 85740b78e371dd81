//! A figure over time, grouped into the points of a chart.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::base::game::Summary;
use crate::store::Record;

/// Beyond this many days, a point stands for several.
const MOST_POINTS: i64 = 60;
/// With fewer days than this, the points stand for games instead.
const LEAST_DAYS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Seconds,
    BbbvPerSecond,
    /// In percent.
    Efficiency,
    Slips,
    /// The puzzle rating. A game's record has no value for it.
    Rating,
}

impl Measure {
    pub fn of(self, summary: &Summary) -> Option<f64> {
        let seconds = f64::from(summary.time) / 1000.0;
        match self {
            Self::Seconds => Some(seconds),
            Self::BbbvPerSecond => summary
                .bbbv
                .filter(|_| seconds > 0.0)
                .map(|(_, solved)| f64::from(solved) / seconds),
            Self::Efficiency => summary
                .bbbv
                .filter(|_| summary.moves > 0)
                .map(|(_, solved)| 100.0 * f64::from(solved) / f64::from(summary.moves)),
            Self::Slips => summary.slips.map(f64::from),
            Self::Rating => None,
        }
    }

    pub fn better(self, one: f64, other: f64) -> f64 {
        match self {
            Self::BbbvPerSecond | Self::Efficiency | Self::Rating => one.max(other),
            Self::Seconds | Self::Slips => one.min(other),
        }
    }
}

/// The games of one day, or of a few.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    /// From 0 for the first period to 1 for the last.
    pub place: f64,
    /// When its first game ended.
    pub start: Timestamp,
    pub mean: f64,
    pub best: f64,
}

/// The unassisted wins among `records`, period by period.
pub fn trend(records: &[Record], measure: Measure, zone: &TimeZone) -> Vec<Period> {
    let wins = records.iter().filter(|it| it.summary.is_clean_win());
    let values = wins.filter_map(|it| Some((it.ended, measure.of(&it.summary)?)));
    periods(values, measure, zone)
}

pub fn periods(
    values: impl Iterator<Item = (Timestamp, f64)>,
    measure: Measure,
    zone: &TimeZone,
) -> Vec<Period> {
    let day = |at: Timestamp| {
        (at.as_second() + i64::from(zone.to_offset(at).seconds())).div_euclid(86_400)
    };
    let mut points: Vec<_> = values.map(|(at, value)| (day(at), at, value)).collect();
    // The computer's clock may have been put back.
    points.sort_by_key(|&(day, at, _)| (day, at));
    if points.chunk_by(|a, b| a.0 == b.0).count() < LEAST_DAYS {
        for (number, point) in (0..).zip(&mut points) {
            point.0 = number;
        }
    }
    let (Some(&(first, ..)), Some(&(last, ..))) = (points.first(), points.last()) else {
        return Vec::new();
    };
    let step = |at: i64| (at - first) / ((last - first) / MOST_POINTS + 1);
    let period = |points: &[(i64, Timestamp, f64)]| {
        let (at, start, one) = points[0];
        let values = || points.iter().map(|&(_, _, value)| value);
        Period {
            place: match step(last) {
                0 => 0.5,
                steps => step(at) as f64 / steps as f64,
            },
            start,
            mean: values().sum::<f64>() / points.len() as f64,
            best: values().fold(one, |best, value| measure.better(best, value)),
        }
    };
    points
        .chunk_by(|a, b| step(a.0) == step(b.0))
        .map(period)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::game::{Kind, Origin, Outcome};
    use crate::store::{GameId, PlayerId};

    /// The places, means and bests of wins given as (hours since 1970, seconds), two hours east.
    fn chart(measure: Measure, wins: impl IntoIterator<Item = (i64, u32)>) -> Vec<[f64; 3]> {
        let record = |hour: i64, summary| Record {
            recorded_by: None,
            id: GameId::fresh(),
            player: PlayerId::FIRST,
            kind: Kind::Mines,
            ended: jiff::Timestamp::from_second(hour * 3600).unwrap(),
            summary,
        };
        let win = Summary {
            category: String::new(),
            origin: Origin::Dealt,
            outcome: Outcome::Won,
            assisted: false,
            time: 0,
            moves: 1,
            bbbv: Some((12, 12)),
            slips: None,
            paused: false,
            no_flags: false,
            scores: Vec::new(),
        };
        let mut records = vec![
            record(
                0,
                Summary {
                    outcome: Outcome::Lost,
                    ..win.clone()
                },
            ),
            record(
                0,
                Summary {
                    assisted: true,
                    ..win.clone()
                },
            ),
        ];
        for (hour, seconds) in wins {
            let time = seconds * 1000;
            records.push(record(
                hour,
                Summary {
                    time,
                    ..win.clone()
                },
            ));
        }
        let periods = trend(&records, measure, &jiff::tz::offset(2).to_time_zone());
        periods.iter().map(|p| [p.place, p.mean, p.best]).collect()
    }

    #[test]
    fn a_trend_has_a_point_for_each_local_day() {
        let wins = [(100, 1), (0, 6), (21, 2), (22, 3), (50, 4)];
        assert_eq!(
            chart(Measure::Seconds, wins),
            [
                [0.0, 4.0, 2.0],
                [0.25, 3.0, 3.0],
                [0.5, 4.0, 4.0],
                [1.0, 1.0, 1.0]
            ]
        );
        assert_eq!(chart(Measure::BbbvPerSecond, wins)[0], [0.0, 4.0, 6.0]);
        assert!(chart(Measure::Slips, wins).is_empty());
    }

    #[test]
    fn a_trend_shows_a_few_days_by_the_game_and_many_days_in_groups() {
        assert_eq!(chart(Measure::Seconds, [(1, 5)]), [[0.5, 5.0, 5.0]]);
        assert_eq!(
            chart(Measure::Seconds, [(1, 5), (2, 7)]),
            [[0.0, 5.0, 5.0], [1.0, 7.0, 7.0]]
        );
        assert_eq!(
            chart(Measure::Seconds, (0..1_000).map(|day| (day * 24, 5))).len(),
            59
        );
    }
}
