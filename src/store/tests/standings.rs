use super::*;

fn assisted(origin: Origin) -> Summary {
    Summary {
        origin,
        assisted: true,
        ..won(1)
    }
}

#[test]
fn only_a_faster_unassisted_win_sets_the_record() {
    let folder = folder();
    let run = Run::start(&folder);
    let elsewhere = Summary {
        category: "9x9/10/safe".into(),
        ..won(2)
    };
    for (summary, best, is_record) in [
        (ended(Outcome::Lost), None, false),
        (won(50), Some(50), true),
        (won(50), Some(50), false),
        (won(51), Some(50), false),
        (assisted(Origin::Dealt), Some(50), false),
        (assisted(Origin::Given), Some(50), false),
        (elsewhere, Some(2), true),
        (won(49), Some(49), true),
    ] {
        let standing = run.file(summary.clone());
        assert_eq!(
            (standing.best, standing.is_record),
            (best, is_record),
            "{summary:?}"
        );
    }
    run.quit();
    let store = Run::start(&folder).store;
    let standing = store.standing(Kind::Mines, CATEGORY).wait();
    let expected = Standing {
        best: Some(49),
        is_record: false,
        played: 5,
        won: 4,
        streak: 1,
        best_streak: 3,
        assisted_played: 2,
        assisted_won: 2,
    };
    assert_eq!(standing, expected);
    let history = store.history(Kind::Mines, CATEGORY).wait();
    assert_eq!(Standing::default().after(&history, None), expected);
    assert_eq!(
        store.standing(Kind::Pairs, CATEGORY).wait(),
        Standing::default()
    );
}

#[test]
fn any_game_but_a_clean_win_or_a_given_one_ends_a_streak() {
    let folder = folder();
    let run = Run::start(&folder);
    for (summary, goes_on) in [
        (ended(Outcome::Lost), false),
        (ended(Outcome::Abandoned), false),
        (assisted(Origin::Dealt), false),
        (assisted(Origin::Daily(3)), false),
        (assisted(Origin::Given), true),
    ] {
        let before = run.file(won(9)).streak;
        assert_eq!(run.file(summary).streak, if goes_on { before } else { 0 });
    }
}

#[test]
fn the_daily_streak_counts_days_won_in_a_row_at_the_first_try() {
    let folder = folder();
    let run = Run::start(&folder);
    let on = |day, outcome| Summary {
        origin: Origin::Daily(day),
        ..ended(outcome)
    };
    for day in [1, 3, 4, 5, 7] {
        run.file(on(day, Outcome::Won));
    }
    run.file(on(8, Outcome::Lost));
    assert_eq!(run.file(on(8, Outcome::Won)).assisted_won, 1);
    let daily = |today| run.store.daily(Kind::Mines, today).wait();
    let streaks: Vec<_> = (0..=9).map(|today| daily(today).streak).collect();
    assert_eq!(streaks, [0, 1, 1, 1, 2, 3, 3, 1, 0, 0]);
    assert_eq!(daily(6).today, None);
    assert_eq!(daily(8).today, Some(on(8, Outcome::Lost)));
    assert_eq!(run.store.daily(Kind::Cards, 5).wait(), Daily::default());
}

/// The places, means and bests of wins given as (hours since 1970, seconds), two hours east.
fn chart(measure: Measure, wins: impl IntoIterator<Item = (i64, u32)>) -> Vec<[f64; 3]> {
    let record = |hour: i64, summary| Record {
        id: GameId::fresh(),
        kind: Kind::Mines,
        ended: jiff::Timestamp::from_second(hour * 3600).unwrap(),
        summary,
    };
    let win = Summary {
        bbbv: Some((12, 12)),
        ..won(0)
    };
    let mut records = vec![
        record(0, ended(Outcome::Lost)),
        record(0, assisted(Origin::Dealt)),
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
