use std::time::{Duration, Instant};

use super::*;
use crate::base::game::Recording;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Input, Minesweeper, Move};
use crate::games::mines::solver::{Control, Pattern};
use crate::games::mines::trainer::LossCause;
use crate::games::mines::trainer::tests::setup;
use crate::play::playthrough::Playthrough;
use crate::store::Store;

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
