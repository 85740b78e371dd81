use super::checker::{all_layouts, covered};
use super::*;
use crate::games::mines::rules::Level;
use crate::games::mines::solver::{Hint, autoplay, best_first_cell, deal, hint};

/// How many of the layouts perfect play wins after opening `at`, by trying everything.
fn wins_after(at: Pos, layouts: &[&Layout], covered: &[Pos]) -> usize {
    let rest: Vec<Pos> = covered.iter().copied().filter(|&it| it != at).collect();
    let shown = |it: &Layout| {
        it.size()
            .neighbours(at)
            .filter(|&by| it.is_mine(by))
            .count()
    };
    let wins_if = |number| {
        let alike = layouts
            .iter()
            .filter(|it| !it.is_mine(at) && shown(it) == number);
        match alike.copied().collect::<Vec<_>>() {
            alike if alike.len() < 2 => alike.len(),
            alike => rest
                .iter()
                .map(|&next| wins_after(next, &alike, &rest))
                .max()
                .unwrap(),
        }
    };
    (0..=8).map(wins_if).sum()
}

#[test]
fn a_guess_that_is_called_the_best_wins_the_most() {
    let mut chance = Chance::new(1);
    let mut checked = 0;
    while checked < 40 {
        let clues = small_position(&mut chance);
        let cells = covered(&clues);
        let analysis = analyse(&clues, &Control::new()).unwrap();
        let flags: Vec<Pos> = analysis.mines().collect();
        let hint = hint(&clues, &flags, &Control::new()).unwrap();
        if let (Some(Hint::Guess(guess)), 4..=7) = (hint, cells.len()) {
            let layouts = all_layouts(&clues);
            let wins = |&at: &Pos| wins_after(at, &layouts.iter().collect::<Vec<_>>(), &cells);
            assert!(guess.is_best);
            assert_eq!(
                Some(wins(&guess.cell)),
                cells.iter().map(wins).max(),
                "{clues:?}"
            );
            checked += 1;
        }
    }
}

#[test]
fn a_guess_from_looking_ahead_is_only_called_good() {
    let clues = Clues::from_fn(Size::of(9, 9), 10, |_| None);
    assert_eq!(
        hint(&clues, &[], &Control::new()).unwrap().unwrap().text(),
        "No cell is certainly safe. A good guess is row 1, column 1, \
         where the chance of a mine is 12%."
    );
}

#[test]
fn autoplay_wins_every_no_guess_game_and_most_others() {
    let wins = |start| {
        let spec = Level::Beginner.board(start);
        let control = Control::new();
        let first = best_first_cell(spec);
        let play =
            |&seed: &u64| autoplay(&deal(spec, first, seed, &control).unwrap(), first, &control);
        (0..200).filter(|seed| play(seed).unwrap()).count()
    };
    assert_eq!(wins(Start::NoGuess), 200);
    assert!((172..196).contains(&wins(Start::Safe)));
}
