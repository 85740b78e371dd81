use std::collections::HashMap;

use super::checker::{all_layouts, covered};
use super::*;
use crate::games::mines::rules::Level;
use crate::games::mines::solver::analysis::Study;
use crate::games::mines::solver::control::Budget;
use crate::games::mines::solver::guess::best_guess;
use crate::games::mines::solver::{Guess, GuessReason, Idea};
use crate::games::mines::solver::{autoplay, best_first_cell, deal, hint};

/// What each covered cell shows in one layout, or `None` for a mine.
type View = Vec<Option<u8>>;

/// Perfect play by trying everything. It shares no code with the solver.
struct Reference {
    cells: Vec<Pos>,
    views: Vec<View>,
    known: HashMap<Vec<View>, usize>,
}

impl Reference {
    fn new(clues: &Clues) -> Self {
        let cells = covered(clues);
        let view = |layout: &Layout| {
            let number = |at| clues.size().neighbours(at).filter(|&by| layout.is_mine(by));
            let shown = |&at: &Pos| (!layout.is_mine(at)).then(|| number(at).count() as u8);
            cells.iter().map(shown).collect()
        };
        Self {
            views: all_layouts(clues).iter().map(view).collect(),
            cells,
            known: HashMap::new(),
        }
    }

    fn place(&self, at: Pos) -> usize {
        self.cells.iter().position(|&it| it == at).unwrap()
    }

    fn wins(&mut self, views: Vec<View>) -> usize {
        if views.len() < 2 {
            return views.len();
        }
        if let Some(&wins) = self.known.get(&views) {
            return wins;
        }
        let varies = |&cell: &usize| views.iter().any(|it| it[cell] != views[0][cell]);
        let choices = (0..self.cells.len()).filter(varies);
        let wins = choices.map(|cell| self.wins_after(cell, &views)).max();
        self.known.insert(views, wins.unwrap());
        wins.unwrap()
    }

    fn wins_after(&mut self, cell: usize, views: &[View]) -> usize {
        let showing = |number| views.iter().filter(move |it| it[cell] == Some(number));
        (0..=8)
            .map(|it| self.wins(showing(it).cloned().collect()))
            .sum()
    }

    /// The chance of winning, which no other cell may better.
    fn check_is_best(&mut self, at: Pos) -> f64 {
        let views = self.views.clone();
        let wins = self.wins_after(self.place(at), &views);
        assert_eq!(wins, self.wins(views.clone()), "{at} of {:?}", self.cells);
        wins as f64 / views.len() as f64
    }

    /// Each layout must have a twin with the toss's cells reversed, and all else looking alike.
    fn check_is_toss(&self, toss: &[Pos]) {
        let is_twin = |a: &View, b: &View| {
            self.cells.iter().enumerate().all(|(place, at)| {
                if toss.contains(at) {
                    a[place].is_some() != b[place].is_some()
                } else {
                    a[place] == b[place]
                }
            })
        };
        for view in &self.views {
            assert!(self.views.iter().any(|it| is_twin(view, it)), "{toss:?}");
        }
    }
}

fn guess(clues: &Clues, without: &[Idea]) -> Option<Guess> {
    let control = Control::new();
    let mut study = Study::new(clues);
    let analysis = study.analyse(&control).unwrap();
    if analysis.safe().next().is_some() {
        return None;
    }
    let budget = &mut Budget::new(&control, u64::MAX);
    best_guess(&mut study, &analysis, without, budget).unwrap()
}

/// Small positions with no safe cell, most of them from the end of a game.
fn stuck_positions(seed: u64) -> impl Iterator<Item = Clues> {
    let mut chance = Chance::new(seed);
    let positions = std::iter::repeat_with(move || {
        let size = Size::of(3 + chance.below(4) as u8, 2 + chance.below(3) as u8);
        let layout = Layout::from_fn(size, |_| chance.below(10) < 3);
        play_until_stuck(&layout, |_| chance.below(10) < 4)
    });
    positions.filter(|clues| covered(clues).len() <= 11)
}

/// The same with two rooms, between which a 5 proves a wall of mines.
fn walled_positions(seed: u64) -> impl Iterator<Item = Clues> {
    let mut chance = Chance::new(seed);
    let five = Pos::new(4, 0);
    let positions = std::iter::repeat_with(move || {
        let is_mine = |at: Pos| at != five && ((3..=5).contains(&at.x) || chance.below(10) < 3);
        let layout = Layout::from_fn(Size::of(9, 2), is_mine);
        play_until_stuck(&layout, |at| at == five || chance.below(10) < 4)
    });
    positions.filter(|clues| covered(clues).len() <= 13)
}

fn play_until_stuck(layout: &Layout, is_open: impl FnMut(Pos) -> bool) -> Clues {
    let mut clues = seen(layout, is_open);
    loop {
        let analysis = analyse(&clues, &Control::new()).unwrap();
        if analysis.safe().next().is_none() {
            return clues;
        }
        clues = seen(layout, |at| analysis.risk(at).is_none_or(|it| it == 0.0));
    }
}

#[test]
fn a_guess_that_is_called_the_best_wins_the_most_and_as_often_as_it_says() {
    let guessed = |clues| Some((guess(&clues, &[])?, clues));
    for (guess, clues) in stuck_positions(1).filter_map(guessed).take(150) {
        let mut reference = Reference::new(&clues);
        assert_eq!(guess.win_chance, Some(reference.check_is_best(guess.cell)));
        match guess.reason {
            GuessReason::Toss(cells) => reference.check_is_toss(&cells),
            reason => assert_eq!(reason, GuessReason::WinsMost),
        }
    }
}

#[test]
fn a_toss_or_a_pocket_must_come_and_taking_it_first_loses_nothing() {
    let mut pairs = 0;
    let mut chains = 0;
    let mut pockets = 0;
    for clues in stuck_positions(2)
        .take(1000)
        .chain(walled_positions(3).take(300))
    {
        let Some(guess) = guess(&clues, &[Idea::Endgame, Idea::LookAhead]) else {
            continue;
        };
        assert_eq!(guess.win_chance, None);
        match &guess.reason {
            GuessReason::Toss(cells) => {
                assert!(cells.contains(&guess.cell));
                Reference::new(&clues).check_is_toss(cells);
                pairs += usize::from(cells.len() == 2);
                chains += usize::from(cells.len() > 2);
            }
            GuessReason::Pocket => pockets += 1,
            _ => continue,
        }
        Reference::new(&clues).check_is_best(guess.cell);
    }
    assert!(
        pairs.min(chains).min(pockets) >= 3,
        "{pairs} {chains} {pockets}"
    );
}

#[test]
fn each_kind_of_guess_says_why() {
    let text = |mines, picture| {
        let (clues, flags) = position(mines, picture);
        let hint = hint(&clues, &flags, &Control::new()).unwrap().unwrap();
        hint.slides().remove(0).text
    };
    assert_eq!(
        text(1, "11 ##"),
        "This is a 50/50: one of the two marked cells is a mine, and nothing that you can still \
         open will tell which. You must guess, with a 50% chance. With perfect play, the chance \
         of winning is 50%."
    );
    assert!(text(2, "11 ## ## 11").starts_with("This is a 50/50: one of the two"));
    assert!(text(6, "F22F 2##2 2##2 F22F").starts_with("This is a 50/50: the mines can lie"));
    assert_eq!(
        text(1, "1# ##"),
        "No cell is certainly safe. The best guess is the marked cell, where the chance of a mine \
         is 33%. With perfect play, the chance of winning is 33%."
    );
    let sealed = "##FFF####### #6F8F####### FFFFF####### F8F######### FFF#########";
    assert!(text(22, sealed).ends_with("33%. Its area is sealed off, so a guess there must come."));
}

#[test]
fn a_guess_from_looking_ahead_is_only_called_good() {
    let clues = Clues::from_fn(Size::of(9, 9), 10, |_| None);
    assert_eq!(
        hint(&clues, &[], &Control::new()).unwrap().unwrap().text(),
        "No cell is certainly safe. A good guess is row 1, column 1, \
         where the chance of a mine is 12%. For its risk, it looks likeliest to lead on."
    );
}

#[test]
fn autoplay_wins_every_no_guess_game_and_most_others() {
    let wins = |start| {
        let spec = Level::Beginner.board(start);
        let control = Control::new();
        let first = best_first_cell(spec);
        let play = |seed| {
            let layout = deal(spec, first, seed, &control).unwrap();
            autoplay(&layout, first, &[], &control).unwrap()
        };
        (0..200).filter(|&seed| play(seed).won).count()
    };
    assert_eq!(wins(Start::NoGuess), 200);
    assert!((172..196).contains(&wins(Start::Safe)));
}

#[test]
fn over_all_layouts_the_scores_add_up_to_the_wins() {
    let (clues, _) = position(3, "1### #### ####");
    for without in [&[][..], &[Idea::Endgame]] {
        let play = |it| autoplay(it, Pos::new(0, 0), without, &Control::new()).unwrap();
        let layouts = all_layouts(&clues);
        let games: Vec<_> = layouts.iter().map(play).collect();
        let wins = games.iter().filter(|it| it.won).count();
        let scores: f64 = games.iter().map(|it| it.score).sum();
        assert!(0 < wins && wins < games.len());
        assert!((scores - wins as f64).abs() < 1e-9, "{scores} {wins}");
    }
}
