use std::time::{Duration, Instant};

use super::trainer::Source;
use super::*;
use crate::base::game::Recording;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Input, Minesweeper, Move};
use crate::games::mines::solver::{Control, Lesson, Pattern};
use crate::games::mines::trainer::tests::setup;
use crate::games::mines::trainer::{Exercise, LossCause, Stage};
use crate::play::playthrough::Playthrough;
use crate::store::{Attempt, Store};

fn sit_down(store: &Store, mode: Mode) -> Trainer {
    let mut trainer = Trainer::new(store, &store.attempts().wait(), store.best_run().wait());
    trainer.set_mode(mode);
    trainer
}

/// Poses the next puzzle, and gives a right cell and a wrong one.
fn next(trainer: &mut Trainer, now: Instant) -> Option<[Pos; 2]> {
    trainer.pose(trainer.order(1)(&Control::new()), now);
    let puzzle = &trainer.posed()?.puzzle;
    let is_wrong = |at: &Pos| puzzle.clues().number(*at).is_none() && !puzzle.answers.contains(at);
    let wrong = puzzle.clues().size().positions().find(is_wrong);
    Some([puzzle.answers[0], wrong.unwrap()])
}

fn lose(store: &Store, picture: &str, at: Pos) {
    let mut game = Playthrough::<Minesweeper>::new(Recording::new(setup(picture)), Some(store));
    game.record(Input::Act(Move::Open(at)));
}

#[test]
fn only_the_first_answer_is_rated_and_the_rating_outlasts_the_sitting() {
    let store = Store::in_memory();
    let now = Instant::now();
    let mut trainer = sit_down(&store, Mode::Rated(Some(Pattern::OneOne)));
    let [right, _] = next(&mut trainer, now).unwrap();
    assert!(trainer.answer(&[right], false, now).unwrap().change > Some(0));
    assert_eq!(trainer.answer(&[right], false, now), None);

    let [right, wrong] = next(&mut trainer, now).unwrap();
    let chord = trainer.answer(&[right, wrong], false, now).unwrap();
    assert!(chord.wrong == Some(wrong) && chord.change.unwrap() < 0);
    let retry = trainer.answer(&[right], false, now).unwrap();
    assert_eq!(
        (retry.wrong, retry.is_solved, retry.change),
        (None, false, None)
    );

    let [right, _] = next(&mut trainer, now).unwrap();
    assert!(trainer.answer(&[right], true, now).unwrap().change.unwrap() < 0);

    let later = sit_down(&store, Mode::Rated(None)).progress;
    assert_eq!(
        (later.rating, later.history.len()),
        (trainer.progress.rating, 3)
    );
    assert_eq!(later.recent, trainer.progress.recent);
    let weakest = progress::ThemeScore {
        theme: Pattern::OneOne,
        solved: 1,
        tried: 3,
    };
    assert_eq!(later.weakest(), [weakest]);
}

#[test]
fn a_run_ends_by_time_or_mistakes_and_leaves_a_record_but_no_rating() {
    let store = Store::in_memory();
    let start = Instant::now();
    let after = |seconds| start + Duration::from_secs(seconds);
    let mut trainer = sit_down(&store, Mode::Run);
    for (seconds, answered) in [(0, 1), (1, 179), (179, 180)] {
        let [right, _] = next(&mut trainer, after(seconds)).unwrap();
        assert_eq!(trainer.end_run(after(seconds)), None);
        trainer.answer(&[right], false, after(answered));
    }
    assert_eq!(
        (trainer.end_run(after(180)), trainer.run.solved),
        (Some(true), 2)
    );
    assert_eq!(trainer.end_run(after(181)), None);

    for _ in 0..3 {
        assert_eq!(trainer.end_run(after(200)), None);
        let [_, wrong] = next(&mut trainer, after(200)).unwrap();
        for _twice in 0..2 {
            trainer.answer(&[wrong], false, after(200));
        }
    }
    assert_eq!(trainer.end_run(after(200)), Some(false));
    let later = sit_down(&store, Mode::Run);
    assert_eq!((later.best_run, later.progress.history.len()), (Some(2), 0));
}

#[test]
fn a_lost_position_comes_back_until_it_is_solved_at_the_first_try() {
    let store = Store::in_memory();
    let now = Instant::now();
    let totals = || {
        Losses::read(&store, |_| true, &Control::new())
            .unwrap()
            .totals()
    };
    lose(&store, "..... ..... *##*# ####*", Pos::new(0, 2));
    for _ in 0..2 {
        lose(&store, ".. .. *#", Pos::new(0, 2));
    }
    let causes = [
        (LossCause::ForcedGuess, 2),
        (LossCause::Missed(Pattern::OneOne), 1),
    ];
    assert_eq!(totals(), causes);

    let mut trainer = sit_down(&store, Mode::Mistakes);
    let [right, wrong] = next(&mut trainer, now).unwrap();
    trainer.answer(&[wrong], false, now);
    trainer.answer(&[right], false, now);
    assert_eq!(next(&mut trainer, now), Some([right, wrong]));
    trainer.answer(&[right], false, now);
    assert_eq!(next(&mut trainer, now), None);
    assert_eq!(totals(), causes);
    assert!(store.delete_all().wait() && totals().is_empty());
}

#[test]
fn the_readings_of_many_losses_do_not_grow_in_number() {
    let store = Store::in_memory();
    for _ in 0..1_200 {
        lose(&store, ".. .. *#", Pos::new(0, 2));
    }
    let unread = || {
        Losses::read(&store, |_| true, &Control::new())
            .unwrap()
            .unread()
    };
    assert_eq!([unread(), unread()], [1_200 * 19 / 20, 1_200 * 18 / 20]);
}

fn course(store: &Store) -> Course {
    Course::new(store, &store.exercises_done().wait())
}

fn attempt(theme: Pattern, fingerprint: i64, is_solved: bool) -> Attempt {
    Attempt {
        at: jiff::Timestamp::UNIX_EPOCH,
        fingerprint,
        theme: theme.id().into(),
        rating: 1000,
        is_solved,
        is_rated: false,
        picture: (!is_solved).then(|| fingerprint.to_string()),
    }
}

#[test]
fn continue_leads_through_every_exercise_once_and_outlasts_the_sitting() {
    let store = Store::in_memory();
    let mut progress = Progress::default();
    for exercise in Exercise::all() {
        let mut course = course(&store);
        assert_eq!(course.resume(&progress), Some(exercise));
        assert_eq!(course.state(exercise.stage(), &progress), StageState::Open);
        course.finish(exercise);
    }
    let course = course(&store);
    for stage in Stage::ALL {
        assert_eq!(course.state(stage, &progress), StageState::Done);
        let Stage::Pattern(theme) = stage else {
            continue;
        };
        assert_eq!(course.resume(&progress), Some(Exercise::Puzzle(theme, 1)));
        for is_solved in [true, true, false, true, true] {
            assert_eq!(course.state(stage, &progress), StageState::Done);
            progress.count(&attempt(theme, 0, is_solved));
        }
        assert_eq!(course.state(stage, &progress), StageState::Mastered);
    }
    assert_eq!(course.resume(&progress), None);
}

#[test]
fn nothing_is_locked_and_what_was_skipped_comes_last_and_each_player_has_their_own_way() {
    let store = Store::in_memory();
    let progress = Progress::default();
    let mut own = course(&store);
    own.finish(own.entry(Stage::Hard));
    assert_eq!(own.resume(&progress), Some(own.entry(Stage::Evil)));
    own.finish(Exercise::FirstClick);
    own.finish(own.entry(Stage::Evil));
    assert_eq!(
        course(&store).resume(&progress),
        Some(Exercise::Lesson(Lesson::Numbers))
    );

    store.play_as_named("Ana".parse().unwrap());
    assert_eq!(course(&store).resume(&progress), Some(Exercise::FirstClick));
}

#[test]
fn a_failed_puzzle_comes_back_later_each_time_until_it_is_solved_twice_running() {
    let theme = Pattern::Hole;
    let mut progress = Progress::default();
    progress.count(&attempt(theme, -1, false));
    let mut gaps = Vec::new();
    for is_solved in [true, false, true, true] {
        let mut others = 0;
        while progress.due(None).is_empty() {
            others += 1;
            progress.count(&attempt(Pattern::OneOne, others, true));
        }
        assert_eq!(progress.due(Some(theme)), ["-1"]);
        assert!(progress.due(Some(Pattern::OneOne)).is_empty());
        gaps.push(others);
        progress.count(&attempt(theme, -1, is_solved));
    }
    assert_eq!(gaps, [3, 9, 27, 81]);
    for other in 0..1000 {
        progress.count(&attempt(theme, other, true));
    }
    assert!(progress.due(None).is_empty());
}

#[test]
fn three_misses_offer_the_lesson_and_the_first_comes_back_unrated_in_a_later_sitting() {
    let store = Store::in_memory();
    let now = Instant::now();
    let mode = Mode::Rated(Some(Pattern::OneOne));
    let mut trainer = sit_down(&store, mode);
    let mut first = None;
    for misses in 1..=4 {
        let [_, wrong] = next(&mut trainer, now).unwrap();
        first.get_or_insert(trainer.posed().unwrap().puzzle.clone());
        let answer = trainer.answer(&[wrong], false, now).unwrap();
        let said = trainer.consequences(answer, now);
        assert_eq!(said.contains("lesson"), misses >= 3, "{said}");
        let unchanged = Answer {
            change: Some(0),
            ..answer
        };
        assert!(!trainer.consequences(unchanged, now).contains("rating"));
    }
    let mut later = sit_down(&store, mode);
    let [right, _] = next(&mut later, now).unwrap();
    assert_eq!(Some(&later.posed().unwrap().puzzle), first.as_ref());
    assert!(
        later
            .question()
            .starts_with("You have missed this one before.")
    );
    assert_eq!(later.answer(&[right], false, now).unwrap().change, None);
}

#[test]
fn the_drill_serves_the_slowest_pattern_from_the_players_own_games_with_its_trend() {
    let store = Store::in_memory();
    let now = Instant::now();
    let mut trainer = sit_down(&store, Mode::Pace);
    assert_eq!(next(&mut trainer, now), None);
    assert!(trainer.question().contains("too few moves"));

    // A 1-1 that takes 4.2 s in the first three games, and 1.2 s in the ten after them.
    for game in 0..13 {
        let hesitation = if game < 3 { 4200 } else { 1200 };
        let open = |x, y| Input::Act(Move::Open(Pos::new(x, y)));
        let flag = |x, y| Input::Act(Move::Mark(Pos::new(x, y)));
        let mut recording = Recording::new(setup("#### #### *##* #*** ****"));
        recording.inputs = vec![
            (0, open(0, 0)),
            (hesitation, open(2, 2)),
            (hesitation + 200, flag(3, 2)),
        ];
        Playthrough::<Minesweeper>::new(recording, Some(&store)).record(open(0, 4));
    }
    let [right, _] = next(&mut trainer, now).unwrap();
    assert!(matches!(
        trainer.posed().unwrap().source,
        Source::Drill(_, Some(4200))
    ));
    assert_eq!(
        trainer.remark(),
        "1-1 costs you 1.7 s a game. In your last 10 games it cost 1.0 s a game, and before them 4.0 s."
    );
    let soon = now + Duration::from_millis(1500);
    let answer = trainer.answer(&[right], false, soon).unwrap();
    let said = trainer.consequences(answer, soon + Duration::from_secs(9));
    assert!(
        said.ends_with("That took 1.5 s. In your game it took 4.2 s."),
        "{said}"
    );
    next(&mut trainer, now).unwrap();
    let posed = trainer.posed().unwrap();
    assert!(matches!(posed.source, Source::Drill(_, None)));
    assert_eq!(posed.puzzle.theme(), Some(Pattern::OneOne));
}
