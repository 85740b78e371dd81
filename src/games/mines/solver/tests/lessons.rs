use super::checker::{covered, open};
use super::*;
use crate::base::game::Game;
use crate::games::mines::rules::{Input, Minesweeper, Move};
use crate::games::mines::solver::{Hint, LESSONS, Lesson, Pattern, ProofKind, hint};

#[test]
fn each_goal_is_certain_from_the_start_and_meeting_it_ends_the_lesson() {
    for &lesson in LESSONS {
        let (mut game, goal) = (Minesweeper::new(&lesson.setup()), lesson.goal());
        let clues = Clues::seen_on(game.field());
        let analysis = analyse(&clues, &Control::new()).unwrap();
        assert!(
            goal.open.iter().all(|&at| analysis.risk(at) == Some(0.0)),
            "{lesson:?}"
        );
        let mut mines = goal
            .flag
            .iter()
            .chain(&lesson.setup().flagged)
            .copied()
            .collect::<Vec<_>>();
        mines.retain(|&at| analysis.risk(at) != Some(1.0));
        assert_eq!(mines, [], "{lesson:?}");
        let by_zero = |at| {
            clues
                .size()
                .neighbours(at)
                .any(|it| clues.number(it) == Some(0))
        };
        assert!(!open(&clues).is_empty() && !covered(&clues).into_iter().any(by_zero));

        assert!(!lesson.is_done(game.field()), "{lesson:?}");
        let flags = goal.flag.into_iter().map(Move::Mark);
        for mv in flags.chain(goal.open.into_iter().map(Move::Open)) {
            game.play(0, &Input::Act(mv));
        }
        assert!(lesson.is_done(game.field()), "{lesson:?}");
    }
}

#[test]
fn the_coach_begins_each_lesson_with_what_it_teaches() {
    for &lesson in LESSONS {
        let (setup, goal) = (lesson.setup(), lesson.goal());
        let clues = Clues::seen_on(Minesweeper::new(&setup).field());
        let Ok(Some(Hint::Certain(proof))) = hint(&clues, &setup.flagged, &Control::new()) else {
            panic!("{lesson:?} has no certain move");
        };
        let expected = match lesson {
            Lesson::Numbers | Lesson::BigNumbers | Lesson::StepByStep => (ProofKind::Single, None),
            Lesson::SafeCells | Lesson::Subtracting => (ProofKind::Pair, None),
            Lesson::OneOne => (ProofKind::Pair, Some(Pattern::TwoOnes)),
            Lesson::OneTwo => (ProofKind::Pair, Some(Pattern::OneTwo)),
            Lesson::OneTwoOne => (ProofKind::Pair, Some(Pattern::OneTwoOne)),
            Lesson::OneTwoTwoOne => (ProofKind::Pair, Some(Pattern::OneTwoTwoOne)),
            Lesson::WhatIf => (ProofKind::Chain, None),
            Lesson::Counting => (ProofKind::MineCount, None),
        };
        assert_eq!((proof.kind(), proof.pattern), expected, "{lesson:?}");
        assert!(
            [goal.open, goal.flag].concat().contains(&proof.cell),
            "{lesson:?}"
        );
    }
}
