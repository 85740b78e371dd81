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
fn the_daily_games_come_as_they_ended_and_a_second_try_is_assisted() {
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
    run.file(ended(Outcome::Won));
    let games = run.store.daily_games(Kind::Mines).wait();
    let origins: Vec<_> = games.iter().map(|game| game.origin).collect();
    assert_eq!(origins, [1, 3, 4, 5, 7, 8].map(Origin::Daily));
    assert_eq!(games[5], on(8, Outcome::Lost));
    assert_eq!(run.store.daily_games(Kind::Cards).wait(), []);
}
