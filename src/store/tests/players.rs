use super::*;
use crate::base::game::{Contestant, Score};
use crate::store::remembered::KnownPlayers;

fn daily_win(time: Millis) -> Summary {
    Summary {
        origin: Origin::Daily(5),
        ..won(time)
    }
}

#[test]
fn each_player_has_their_own_records_saves_and_daily_game() {
    let folder = holding(VERSION_1);
    let run = Run::start(&folder);
    for (name, time) in [("Ana", 10), ("Ben", 20)] {
        run.play_as(name);
        assert_eq!((run.records(), run.resumed()), (vec![], None));
        assert_eq!(run.store.categories(Kind::Mines).wait(), [""; 0]);
        assert!(run.file(daily_win(time)).is_record);
        run.begin(&begun(time));
    }
    assert_eq!(run.quit(), []);

    let run = Run::start(&folder);
    assert_eq!(run.records().len(), 17);
    assert!(run.store.delete_all().wait());
    for (name, time) in [(" ana", 10), ("BEN", 20)] {
        run.play_as(name);
        assert_eq!(run.resumed(), Some(begun(time)));
        assert_eq!(run.store.daily_games(Kind::Mines).wait(), [daily_win(time)]);
        let history = run.store.history(Kind::Mines, CATEGORY).wait();
        assert_eq!((history.len(), &history), (1, &run.records()));
        assert!(run.recording(history[0].id).is_some());
    }
    let players = run.store.players().wait();
    assert_eq!(
        players.iter().map(|it| &it.name).collect::<Vec<_>>(),
        ["", "Ana", "Ben"]
    );
    assert!(players[1].colour != players[2].colour && players[1].picture != players[2].picture);
}

#[test]
fn a_game_stays_with_whoever_began_it_and_goes_with_them() {
    let folder = folder();
    let run = Run::start(&folder);
    let ana = run.play_as("Ana");
    run.begin(&begun(1));
    run.store.add_run(jiff::Timestamp::now(), 3);
    let autosave = run.begin(&begun(2));
    run.play_as("Ben");
    autosave.finish(&[], won(1)).wait();
    assert_eq!(read_records(folder.path()).unwrap()[0].player, ana.id);
    drop(autosave);
    run.store.remove_player(ana.id);
    assert_eq!(run.quit(), []);
    for (table, rows) in [
        ("players", 2),
        ("games", 0),
        ("recordings", 0),
        ("pieces", 0),
        ("runs", 0),
    ] {
        let count = format!("SELECT count(*) FROM {table}");
        assert_eq!(
            connect(&folder).query_row(&count, [], |row| row.get(0)),
            Ok(rows),
            "{table}"
        );
    }
}

#[test]
fn what_a_player_does_under_a_lock_is_written_once_it_is_free() {
    let folder = holding(&healthy());
    let other = connect(&folder);
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let run = Run::start(&folder);
    let ana = run.play_as("Ana");
    run.store.add_run(jiff::Timestamp::now(), 3);
    assert!(!run.store.flush().wait());
    drop(other);
    run.quit();
    let run = Run::start(&folder);
    assert_eq!(run.play_as("Ana"), ana);
    assert_eq!(run.store.best_run().wait(), Some(3));
}

#[test]
fn namesakes_in_an_older_store_become_one_player_with_all_their_games() {
    let folder = holding(VERSION_7);
    let games = read_records(folder.path()).unwrap().len();
    let split = "UPDATE players SET name = 'José' WHERE name = 'Ana';
        INSERT INTO players SELECT max(id) + 1, 'JOSE\u{301}', 'red', 3 FROM players;
        UPDATE games SET player = (SELECT max(id) FROM players) WHERE kind = 'mines' AND player != 1;
        UPDATE attempts SET player = (SELECT max(id) FROM players)";
    connect(&folder).execute_batch(split).unwrap();
    let run = Run::start(&folder);
    run.play_as("jose\u{301}");
    assert_eq!(run.names(), ["", "José"]);
    assert_eq!(run.records().len(), 2);
    assert!(!run.store.attempts().wait().is_empty());
    assert_eq!(read_records(folder.path()).unwrap().len(), games);
}

#[test]
fn two_processes_that_add_one_name_add_one_player() {
    let folder = folder();
    let runs = [Run::start(&folder), Run::start(&folder)];
    for (run, id) in runs.iter().zip([20, 10]) {
        run.store.play_as(Player {
            id: PlayerId(id),
            name: "Ana".into(),
            ..Player::default()
        });
        run.file(won(10));
    }
    for run in runs {
        assert_eq!(run.names(), ["", "Ana"]);
        assert_eq!(run.records().len(), 2);
    }
}

#[test]
fn a_winner_follows_their_rename_and_not_their_old_name() {
    let folder = folder();
    let run = Run::start(&folder);
    let cy = run.play_as("Cy");
    run.play_as("Ana");
    let won_by = |player: Option<PlayerId>| Summary {
        scores: vec![Score {
            who: Contestant::Named("Cy".into()),
            pairs: 5,
            player: player.map(PlayerId::number),
        }],
        ..won(1)
    };
    let rename = |player: &Player, name: &str| {
        let players = run.store.players().wait();
        run.store
            .save_player(player.clone().renamed(name, &players).unwrap());
    };
    // From before schema 8, from after it, and one that was under way during the rename.
    run.file(won_by(None));
    run.file(won_by(Some(cy.id)));
    rename(&cy, "Cyril");
    assert!(run.store.flush().wait());
    run.file(won_by(Some(cy.id)));
    rename(&run.play_as("Cy"), "Other");
    run.play_as("Ana");
    let winner = |record: &Record| record.summary.winner().unwrap().name();
    assert_eq!(
        run.records().iter().map(winner).collect::<Vec<_>>(),
        ["Cyril"; 3]
    );
}

#[test]
fn the_remembered_player_is_never_made_anew() {
    let folder = folder();
    let run = Run::start(&folder);
    let ana = run.play_as("Ana");
    let known = KnownPlayers::default().updated(&run.store.players().wait(), &[]);
    let start_as = |name: &str| {
        run.store
            .play_as_remembered(name.parse().unwrap(), known.clone());
        run.store.current_player().wait().name
    };
    run.store
        .save_player(ana.clone().renamed("Anna", &[]).unwrap());
    assert_eq!(start_as("Ana"), "Anna");
    assert!(run.store.remove_player(ana.id).wait());
    assert_eq!((start_as("Ana"), run.names().len()), (String::new(), 1));
    assert_eq!(start_as("Written by hand"), "Written by hand");
}
