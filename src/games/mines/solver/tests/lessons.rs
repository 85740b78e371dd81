use strum::IntoEnumIterator;

use super::checker::{covered, open};
use super::*;
use crate::base::game::Game;
use crate::games::mines::rules::{Input, Minesweeper, Move};
use crate::games::mines::solver::{Hint, Lesson, Pattern, mistake};

#[test]
fn each_goal_is_certain_from_the_start_and_meeting_it_ends_the_lesson() {
    for lesson in Lesson::iter() {
        let mut game = Minesweeper::new(&lesson.setup());
        let goal = lesson.goal();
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
    for lesson in Lesson::iter() {
        let game = Minesweeper::new(&lesson.setup());
        let goal = lesson.goal();
        let Ok(Some(Hint::Certain(proof))) = lesson.hint(game.field(), &Control::new()) else {
            panic!("{lesson:?} has no certain move");
        };
        let expected = match lesson {
            Lesson::Numbers
            | Lesson::BigNumbers
            | Lesson::StepByStep
            | Lesson::SafeCells
            | Lesson::Chording => None,
            Lesson::OneOne | Lesson::Subtracting => Some(Pattern::OneOne),
            Lesson::OneTwo => Some(Pattern::OneTwo),
            Lesson::OneTwoOne => Some(Pattern::OneTwoOne),
            Lesson::OneTwoTwoOne => Some(Pattern::OneTwoTwoOne),
            Lesson::OneThreeOne => Some(Pattern::OneThreeOneCorner),
            Lesson::WhatIf => Some(Pattern::WhatIf),
            Lesson::Counting => Some(Pattern::MineCount),
            Lesson::Hole => Some(Pattern::Hole),
            Lesson::Triangle => Some(Pattern::Triangle),
            Lesson::TwoTwoTwo => Some(Pattern::TwoTwoTwoCorner),
            Lesson::Chain => Some(Pattern::Chain),
        };
        assert_eq!(proof.pattern(), expected, "{lesson:?}");
        assert!(
            lesson == Lesson::Subtracting || expected.is_none_or(|it| Lesson::on(it) == lesson)
        );
        assert!(
            [goal.open, goal.flag].concat().contains(&proof.cell),
            "{lesson:?}"
        );
    }
}

#[test]
fn flagging_everything_ends_no_lesson() {
    for lesson in Lesson::iter() {
        let mut game = Minesweeper::new(&lesson.setup());
        for at in game.size().positions() {
            if game.field().can_open(at) {
                game.play(0, &Input::Act(Move::Mark(at)));
            }
        }
        assert!(!lesson.is_done(game.field()), "{lesson:?}");
    }
}

#[test]
fn exactly_the_unproven_moves_are_corrected() {
    for lesson in Lesson::iter() {
        let game = Minesweeper::new(&lesson.setup());
        let field = game.field();
        let control = Control::new();
        let analysis = analyse(&Clues::seen_on(field), &control).unwrap();
        for at in field.size().positions().filter(|&at| field.can_open(at)) {
            for (mv, right) in [(Move::Open(at), 0.0), (Move::Mark(at), 1.0)] {
                let is_corrected = mistake(field, mv, &control).unwrap().is_some();
                assert_eq!(
                    is_corrected,
                    analysis.risk(at) != Some(right),
                    "{lesson:?} {mv:?}"
                );
            }
        }
    }
}

#[test]
fn each_theme_leads_to_a_lesson_of_its_own_name() {
    for theme in Pattern::iter() {
        let title = Lesson::on(theme).title();
        assert!(title.contains(&theme.name()), "{title}");
    }
}

#[test]
fn a_left_click_on_the_mine_to_flag_is_told_which_button_flags() {
    let lesson = Lesson::Numbers;
    let game = Minesweeper::new(&lesson.setup());
    let said = |at| {
        let mistake = mistake(game.field(), Move::Open(at), &Control::new());
        lesson.correction(&mistake.unwrap().unwrap()).remove(0).text
    };
    assert!(said(lesson.goal().flag[0]).contains("right button"));
    assert!(said(crate::base::grid::Pos::new(4, 3)).starts_with("That is a guess."));
}
