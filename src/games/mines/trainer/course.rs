//! The course: stages from the first click to an Evil Expert board, each a few exercises.

use super::position::Position;
use crate::base::game::{Game, Outcome};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Grade, Input, Level, Minesweeper, Move, Setup, Start};
use crate::games::mines::solver::{Control, Lesson, NoBoard, NoDeal, Pattern, deal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Opening,
    Flagging,
    Chording,
    FirstGame,
    Pattern(Pattern),
    Hard,
    Evil,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// To open any cell of a covered board.
    FirstClick,
    Lesson(Lesson),
    /// One of a stage's puzzles, counted from 1.
    Puzzle(Pattern, u8),
    /// To clear a small board that needs the pattern, and none that comes later.
    PatternBoard(Pattern),
    /// To clear a freshly dealt board.
    Board(Level, Grade),
}

impl Stage {
    /// In the order in which they are taught.
    pub const ALL: [Self; 17] = [
        Self::Opening,
        Self::Flagging,
        Self::Chording,
        Self::FirstGame,
        Self::Pattern(Pattern::OneOne),
        Self::Pattern(Pattern::OneTwo),
        Self::Pattern(Pattern::OneTwoOne),
        Self::Pattern(Pattern::OneTwoTwoOne),
        Self::Pattern(Pattern::Hole),
        Self::Pattern(Pattern::Triangle),
        Self::Pattern(Pattern::MineCount),
        Self::Pattern(Pattern::OneThreeOneCorner),
        Self::Pattern(Pattern::TwoTwoTwoCorner),
        Self::Pattern(Pattern::Chain),
        Self::Pattern(Pattern::WhatIf),
        Self::Hard,
        Self::Evil,
    ];

    /// Its place in the course, from 1.
    pub fn number(self) -> usize {
        1 + Self::ALL.iter().take_while(|&&it| it != self).count()
    }

    /// At least one.
    pub fn exercises(self) -> Vec<Exercise> {
        let lesson = Exercise::Lesson;
        match self {
            Self::Opening => vec![Exercise::FirstClick],
            Self::Flagging => vec![lesson(Lesson::Numbers), lesson(Lesson::BigNumbers)],
            Self::Chording => vec![lesson(Lesson::SafeCells), lesson(Lesson::Chording)],
            Self::FirstGame => vec![
                lesson(Lesson::StepByStep),
                Exercise::Board(Level::Beginner, Grade::Easy),
            ],
            Self::Pattern(theme) => {
                let mut exercises = vec![lesson(Lesson::on(theme))];
                // Puzzles reduce their numbers by flags, so that is taught before the first.
                if theme == Pattern::OneOne {
                    exercises.push(lesson(Lesson::Subtracting));
                }
                exercises.extend((1..=Exercise::PUZZLES).map(|it| Exercise::Puzzle(theme, it)));
                exercises.push(Exercise::PatternBoard(theme));
                exercises
            }
            Self::Hard => vec![Exercise::Board(Level::Intermediate, Grade::Hard)],
            Self::Evil => vec![Exercise::Board(Level::Expert, Grade::Evil)],
        }
    }
}

impl Exercise {
    pub const PUZZLES: u8 = 3;

    /// In the order of the course.
    pub fn all() -> Vec<Self> {
        Stage::ALL.into_iter().flat_map(Stage::exercises).collect()
    }

    pub fn stage(self) -> Stage {
        let mut stages = Stage::ALL.into_iter();
        let found = stages.find(|stage| stage.exercises().contains(&self));
        found.unwrap_or(Stage::Opening)
    }

    /// The name in the store.
    pub fn id(self) -> String {
        match self {
            Self::FirstClick => "first-click".into(),
            Self::Lesson(lesson) => format!("lesson/{}", <&str>::from(lesson)),
            Self::Puzzle(theme, number) => format!("puzzle/{}/{number}", theme.id()),
            Self::PatternBoard(theme) => format!("board/{}", theme.id()),
            Self::Board(level, grade) => format!("board/{}/{}", level.id(), grade.id()),
        }
    }

    /// Its board, if that takes no search.
    pub fn ready_setup(self, seed: u64) -> Option<Setup> {
        match self {
            Self::FirstClick => Some(Setup::dealt(Level::Beginner.board(Start::NoGuess), seed)),
            Self::Lesson(lesson) => Some(lesson.setup()),
            Self::PatternBoard(theme) => Some(Position::from_picture(board_for(theme))?.setup()),
            Self::Puzzle(..) | Self::Board(..) => None,
        }
    }

    /// The board of an [`Exercise::Board`], with its first cell open.
    pub fn deal(level: Level, grade: Grade, seed: u64, control: &Control) -> Result<Setup, NoDeal> {
        let board = level.board(Start::NoGuess).graded(Some(grade));
        let first = Pos::new(board.size.columns() / 2, board.size.rows() / 2);
        let mut game = Minesweeper::new(&Setup::given(deal(board, first, seed, control)?));
        game.play(0, &Input::Act(Move::Open(first)));
        match Position::of(&game) {
            // The first click can clear a Beginner board, which would leave nothing to do.
            Some(_) if game.outcome().is_some() => {
                Self::deal(level, grade, seed.wrapping_add(1), control)
            }
            Some(position) => Ok(position.setup()),
            None => Err(NoBoard::NotFound.into()),
        }
    }

    /// Whether the game meets it. A puzzle's answer is judged by the trainer instead.
    pub fn is_met(self, game: &Minesweeper) -> bool {
        match self {
            Self::FirstClick => !game.field().is_untouched(),
            Self::Lesson(lesson) => lesson.is_done(game.field()),
            Self::Puzzle(..) => false,
            Self::PatternBoard(_) | Self::Board(..) => game.outcome() == Some(Outcome::Won),
        }
    }
}

/// Found by a search among no-guess boards. A test checks what each one needs.
#[rustfmt::skip]
fn board_for(theme: Pattern) -> &'static str {
    match theme {
        Pattern::OneOne => "***###* ....### ....*## ....*#* ....### ...*### ...**##",
        Pattern::OneTwo => "...*#*# ....*## .....** .....*# **...## ##*#### ######*",
        Pattern::OneTwoOne => "###**#* #....*# *....## #....*# #*...## *....## *....*#",
        Pattern::OneTwoTwoOne => "##..... #*..... #....*# *....** #...*## #**#### *##*###",
        Pattern::Hole => "*#***## .....## .....*# .....## **...*# #*...*# ##...##",
        Pattern::Triangle => ".....#* .....*# ...*### ...#### ...#*#* ..*#*#* ..#*##*",
        Pattern::MineCount => "#**#### ...***# ....#*# ....#*# ....*## ...*### ...###*",
        Pattern::OneThreeOneCorner => "#*##**# #*...## ##...*# #*...#* *....## .....*# ....*##",
        Pattern::TwoTwoTwoCorner => "*...### ....*## ....*## ....### #**###* *####** ######*",
        Pattern::Chain => ".....** .....## ....**# ....### ...***# *###### ###*#*#",
        Pattern::WhatIf => "##*###* #....#* #....*# *....## #....#* ###**## *###*##",
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::games::mines::rules::Shortcut;
    use crate::games::mines::solver::{Clues, analyse, simplest_proof};

    fn place_in_course(theme: Pattern) -> Option<usize> {
        Stage::ALL
            .iter()
            .position(|&it| it == Stage::Pattern(theme))
    }

    #[test]
    fn every_lesson_and_theme_comes_once() {
        let ids: Vec<String> = Exercise::all().into_iter().map(Exercise::id).collect();
        let wanted = Lesson::iter().map(Exercise::Lesson);
        for exercise in wanted.chain(Pattern::iter().map(Exercise::PatternBoard)) {
            assert_eq!(ids.iter().filter(|&id| *id == exercise.id()).count(), 1);
        }
    }

    #[test]
    fn a_stages_board_needs_its_pattern_and_no_later_one() {
        let control = &Control::new();
        for theme in Pattern::iter() {
            let mut game = Minesweeper::new(&Setup {
                shortcut: Some(Shortcut::ObviousMoves),
                ..Exercise::PatternBoard(theme).ready_setup(0).unwrap()
            });
            let mut latest = None;
            while game.outcome().is_none() {
                let clues = Clues::seen_on(game.field());
                let flags = game.field().flags();
                let taught = |cell| {
                    let proof = simplest_proof(&clues, &flags, |at, _| at == cell, control);
                    (
                        proof.unwrap().unwrap().pattern().and_then(place_in_course),
                        cell,
                    )
                };
                let analysis = analyse(&clues, control).unwrap();
                let (place, cell) = analysis.safe().map(taught).min_by_key(|it| it.0).unwrap();
                latest = latest.max(place);
                game.play(0, &Input::Act(Move::Open(cell)));
            }
            assert_eq!(latest, place_in_course(theme), "{theme:?}");
        }
    }
}
