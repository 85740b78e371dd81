use super::*;

fn play_as(run: &Run, name: &str) -> Player {
    run.store.play_as_named(name.parse().unwrap());
    run.store.players_from_current().wait().swap_remove(0)
}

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
        play_as(&run, name);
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
        play_as(&run, name);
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
    let ana = play_as(&run, "Ana");
    run.begin(&begun(1));
    run.store.add_run(jiff::Timestamp::now(), 3);
    let autosave = run.begin(&begun(2));
    play_as(&run, "Ben");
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
    let ana = play_as(&run, "Ana");
    run.store.add_run(jiff::Timestamp::now(), 3);
    assert!(!run.store.flush().wait());
    drop(other);
    run.quit();
    let run = Run::start(&folder);
    assert_eq!(play_as(&run, "Ana"), ana);
    assert_eq!(run.store.best_run().wait(), Some(3));
}
