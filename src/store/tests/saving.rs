use super::*;
use crate::base::chance::Chance;
use crate::base::grid::Point;
use crate::games::mines::rules::MouseEvent;

#[test]
fn a_game_comes_back_as_it_was_over_several_runs() {
    let folder = folder();
    let mut game = begun(5);
    let run = Run::start(&folder);
    run.begin(&game);
    run.quit();
    for at in [70, 70, 9_000] {
        let run = Run::start(&folder);
        let (autosave, resumed) = run.resume().unwrap();
        assert_eq!(resumed, game);
        autosave.append(&[(at, Input::Pause)]);
        game.inputs.push((at, Input::Pause));
        drop(autosave);
        assert_eq!(run.quit(), []);
    }
    assert_eq!(Run::start(&folder).resumed(), Some(game));
}

#[test]
fn finishing_turns_the_save_into_a_record_with_its_recording() {
    let folder = folder();
    let run = Run::start(&folder);
    let mut game = begun(5);
    let autosave = run.begin(&game);
    game.inputs.push(open(905, 3, 0));
    autosave.finish(&game.inputs[1..], summary_of(&game)).wait();
    drop(autosave);
    run.quit();

    let run = Run::start(&folder);
    let [record] = &run.records()[..] else {
        panic!("not one record")
    };
    assert_eq!(record.summary.outcome, Outcome::Won);
    assert_eq!(record.summary, summary_of(&game));
    assert_eq!(run.recording(record.id), Some(game));
    assert_eq!(run.resumed(), None);
    assert_eq!(files_in(&folder.path().join("locks")).len(), 1);
}

#[test]
fn a_discarded_or_unbegun_game_leaves_nothing() {
    let folder = folder();
    let run = Run::start(&folder);
    run.begin(&begun(1)).discard();
    run.begin(&Mines {
        inputs: Vec::new(),
        ..begun(2)
    });
    run.begin(&Mines {
        inputs: vec![(3, Input::Wait)],
        ..begun(3)
    });
    assert_eq!((run.resumed(), run.records()), (None, vec![]));
    run.quit();
    let count = "SELECT (SELECT count(*) FROM saves) + (SELECT count(*) FROM pieces)";
    assert_eq!(
        connect(&folder).query_row(count, [], |row| row.get(0)),
        Ok(0)
    );
}

#[test]
fn a_save_that_has_ended_is_recorded_and_the_one_before_it_resumed() {
    let folder = folder();
    let run = Run::start(&folder);
    run.begin(&begun(1));
    run.execute("UPDATE saves SET played_at = 0");
    run.begin(&begun(2)).append(&[open(50, 0, 0)]);
    run.store.flush().wait();
    assert_eq!(run.resumed(), Some(begun(1)));
    let outcomes: Vec<_> = run.records().iter().map(|r| r.summary.outcome).collect();
    assert_eq!(outcomes, [Outcome::Lost]);
}

#[test]
fn undoing_a_loss_keeps_one_record_and_mends_no_streak() {
    let folder = folder();
    let run = Run::start(&folder);
    run.file(won(10));
    let mut game = begun(0);
    game.inputs.push(open(10, 0, 0));
    let autosave = run.begin(&game);
    autosave.finish(&[], summary_of(&game));
    autosave.reopen();
    autosave.append(&[(20, Input::Undo)]);
    game.inputs.push((20, Input::Undo));
    assert_eq!(run.file(won(10)).streak, 1);
    drop(autosave);
    run.quit();

    let run = Run::start(&folder);
    let (autosave, resumed) = run.resume().unwrap();
    assert_eq!(resumed, game);
    game.inputs.push(open(30, 3, 0));
    let standing = autosave.finish(&game.inputs[3..], summary_of(&game)).wait();
    assert_eq!((standing.streak, standing.best_streak), (1, 1));
    assert_eq!((standing.played, standing.assisted_won), (2, 1));
    assert_eq!(run.recording(run.records()[2].id), Some(game));
}

#[test]
fn a_game_is_held_by_one_run_at_a_time() {
    let folder = folder();
    let first = Run::start(&folder);
    let second = Run::start(&folder);
    let autosave = first.begin(&begun(1));
    assert_eq!((first.resumed(), second.resumed()), (None, None));
    drop(autosave);
    first.quit();
    assert_eq!(second.resumed(), Some(begun(1)));
}

#[test]
fn games_left_by_several_runs_are_each_resumed_once() {
    let folder = folder();
    let runs = [1, 2, 3].map(|_| Run::start(&folder));
    for (at, run) in (1..).zip(runs) {
        run.begin(&begun(at));
        run.quit();
    }
    let runs = [1, 2, 3, 4].map(|_| Run::start(&folder));
    let asked = runs.each_ref().map(|run| run.store.resume::<Minesweeper>());
    let games = asked.map(Pending::wait);
    let mut times: Vec<_> = games
        .iter()
        .flatten()
        .map(|(_, game)| game.duration())
        .collect();
    times.sort_unstable();
    assert_eq!(times, [1, 2, 3]);
}

#[test]
fn runs_that_start_and_finish_together_count_each_game_once() {
    let folder = folder();
    std::thread::scope(|scope| {
        for base in [0, 10, 20] {
            let run = Run::start(&folder);
            scope.spawn(move || {
                for time in base..base + 10 {
                    run.file(won(time));
                }
                assert_eq!(run.quit(), []);
            });
        }
    });
    let records = Run::start(&folder).records();
    let mut times: Vec<_> = records.iter().map(|record| record.summary.time).collect();
    times.sort_unstable();
    assert_eq!(times, (0..30).collect::<Vec<_>>());
}

#[test]
fn mouse_motion_takes_a_few_bytes_an_input() {
    let folder = folder();
    let run = Run::start(&folder);
    let mut game = begun(0);
    let mut chance = Chance::new(1);
    let mut point = Point(240, 128);
    let mut at = 0;
    for _ in 0..5_000 {
        let mut step = || chance.below(9) as i16 - 4;
        point = Point(point.0 + step(), point.1 + step());
        at += 7 + chance.below(3) as Millis;
        game.inputs
            .push((at, Input::Mouse(MouseEvent::Move, point)));
    }
    run.begin(&game).finish(&[], summary_of(&game));
    assert_eq!(run.recording(run.records()[0].id), Some(game));
    let length = "SELECT length(transcript) FROM recordings";
    let bytes: u32 = connect(&folder)
        .query_row(length, [], |row| row.get(0))
        .unwrap();
    assert!(bytes < 6 * 5_000, "{bytes}");
}

#[test]
fn deleting_takes_records_and_leaves_the_game_in_progress() {
    let folder = folder();
    let run = Run::start(&folder);
    run.begin(&begun(7));
    run.file(won(20));
    run.file(won(10));
    let fastest = run.records()[1].id;
    assert!(run.store.delete(fastest).wait());
    assert_eq!(run.recording(fastest), None);
    assert_eq!(
        run.store.standing(Kind::Mines, CATEGORY).wait().best,
        Some(20)
    );
    assert_eq!(run.store.categories(Kind::Mines).wait(), [CATEGORY]);
    assert!(run.store.delete_all().wait());
    assert_eq!((run.records(), run.resumed()), (vec![], Some(begun(7))));
    assert_eq!(run.quit(), []);
}

#[test]
fn each_save_that_was_left_can_be_reached_in_one_run() {
    let folder = folder();
    let run = Run::start(&folder);
    for at in 1..=3 {
        run.begin(&begun(at));
        run.execute("UPDATE saves SET played_at = played_at - 1000");
    }
    let has_free = || run.store.has_free_save::<Minesweeper>(|_| true).wait();
    let mut held = vec![run.resume().unwrap().0];
    for at in [1, 2] {
        assert!(has_free());
        let (autosave, game) = run.store.resume_oldest_if(|_| true).wait().unwrap();
        assert_eq!(Mines::from(game), begun(at));
        held.push(autosave);
    }
    assert!(!has_free());
}

#[test]
fn one_connection_serves_until_the_file_is_another() {
    let folder = folder();
    let run = Run::start(&folder);
    let autosave = run.begin(&begun(1));
    // A temporary table lasts as long as its connection.
    run.execute("CREATE TEMP TABLE mark (x)");
    for at in 2..9 {
        autosave.append(&[(at, Input::Wait)]);
        run.file(won(at));
    }
    run.execute("DELETE FROM temp.mark");
    // As a copy is put back by hand, into the same file.
    fs::write(file_in(folder.path()), VERSION_1).unwrap();
    assert_eq!(run.records().len(), 17);
    drop(autosave);
    assert_eq!(run.quit(), []);
    assert_eq!(Run::start(&folder).resumed().unwrap().inputs.len(), 8);
}

#[test]
fn a_move_reads_no_more_of_a_long_save_than_of_a_short_one() {
    let folder = folder();
    let run = Run::start(&folder);
    let autosave = run.begin(&begun(1));
    // Had it read this earlier piece, it would have found the save changed and begun it anew.
    run.execute("INSERT INTO pieces SELECT id, -1, 'x' FROM saves");
    autosave.append(&[(2, Input::Wait)]);
    assert!(run.store.flush().wait());
    let count = connect(&folder).query_row("SELECT count(*) FROM pieces", [], |row| row.get(0));
    assert_eq!(count, Ok(3));
}
