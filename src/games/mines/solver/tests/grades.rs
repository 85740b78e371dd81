use strum::IntoEnumIterator;

use super::*;
use crate::games::mines::formats::game_id;
use crate::games::mines::rules::{Grade, Level};
use crate::games::mines::solver::{NoDeal, deal, stalls};

fn counts(picture: &str) -> Option<[u32; 3]> {
    let found = stalls(&layout(picture), Pos::new(0, 0), &Control::new())?;
    Some([found.pair, found.chain, found.total])
}

fn graded(spec: BoardSpec, grade: Grade, first: Pos, seed: u64) -> Result<Layout, NoDeal> {
    deal(spec.graded(Some(grade)), first, seed, &Control::new())
}

#[test]
fn stalls_are_counted_by_what_ends_them() {
    assert_eq!(counts(".... .... ..*. ...."), Some([0, 0, 0]));
    assert_eq!(counts("... ... *.* ..."), Some([1, 0, 0]));
    assert_eq!(counts(".. .. *."), None);
    assert_eq!(counts("*. .."), None);
}

#[test]
fn a_board_has_a_grade_exactly_if_it_needs_no_guess() {
    let mut chance = Chance::new(4);
    let first = Pos::new(2, 2);
    for _ in 0..300 {
        let layout = random_layout(Size::of(7, 7), 10, first, &mut chance);
        let has_grade = stalls(&layout, first, &Control::new()).is_some();
        assert_eq!(has_grade, is_solvable(&layout, first));
    }
}

#[test]
fn each_grade_is_dealt_at_each_level_and_hard_has_a_chain() {
    for level in [Level::Beginner, Level::Intermediate, Level::Expert] {
        for grade in Grade::iter() {
            let spec = level.board(Start::NoGuess);
            let first = Pos::new(4, 4);
            let layout = graded(spec, grade, first, 1).unwrap();
            let found = stalls(&layout, first, &Control::new()).unwrap();
            assert_eq!((found.grade(), layout.mine_count()), (grade, spec.mines));
            assert!(grade != Grade::Hard || found.chain > 0);
            assert!(is_solvable(&layout, first));
        }
    }
}

#[test]
fn a_seed_keeps_its_graded_deal() {
    let spec = Level::Beginner.board(Start::NoGuess);
    let first = Pos::new(4, 4);
    let id = |grade| game_id(&graded(spec, grade, first, 1).unwrap(), Some(first));
    assert_eq!(
        Grade::iter().map(id).collect::<Vec<_>>(),
        [
            "9x9:4,4,mdaa51c3fc97019d60fa50",
            "9x9:4,4,m8adaed81f4557850804d0",
            "9x9:4,4,m392259c2afe885c16f770",
            "9x9:4,4,m3d16249a7e1f1332a8528"
        ]
    );
}

#[test]
fn a_grade_that_a_size_cannot_have_is_refused_with_those_that_it_can() {
    let spec = BoardSpec::new(3, 3, 1, Start::NoGuess).unwrap();
    let asked = Grade::Evil;
    let possible = vec![Grade::Easy, Grade::Medium];
    assert_eq!(
        graded(spec, asked, Pos::new(0, 0), 1),
        Err(NoDeal::Grade { asked, possible })
    );
}

#[test]
fn grades_and_strictness_have_lists_of_their_own() {
    for category in [
        "9x9/10/no-guess",
        "9x9/10/no-guess/evil",
        "9x9/10/no-guess/easy/strict",
        "9x9/10/safe/strict",
    ] {
        let spec = BoardSpec::from_category(category).unwrap();
        assert_eq!(
            (spec.category().as_str(), spec.level()),
            (category, Some(Level::Beginner))
        );
    }
}
