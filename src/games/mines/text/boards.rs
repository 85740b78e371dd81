//! Words for levels and cells.

use std::fmt;

use crate::games::mines::rules::{BadBoard, BoardSpec, Face, Grade, Level, Shortcut, Start};
use crate::i18n::{bad_sides, list, tr, trn};

impl Level {
    pub fn name(self) -> String {
        match self {
            Self::Beginner => tr!("Beginner"),
            Self::Classic => tr!("Classic Beginner"),
            Self::Intermediate => tr!("Intermediate"),
            Self::Expert => tr!("Expert"),
        }
    }
}

impl Start {
    pub fn name(self) -> String {
        match self {
            Self::Safe => tr!("Safe start"),
            Self::Opening => tr!("Opening start"),
            Self::NoGuess => tr!("No guessing"),
        }
    }
}

impl Grade {
    pub fn name(self) -> String {
        match self {
            Self::Easy => tr!("Easy"),
            Self::Medium => tr!("Medium"),
            Self::Hard => tr!("Hard"),
            // Translators: the hardest of the four grades of a Minesweeper board.
            Self::Evil => tr!("Evil"),
        }
    }
}

impl Shortcut {
    pub fn name(self) -> String {
        match self {
            // Translators: names the records of games in which a click on a number put the flags.
            Self::ClickFlags => tr!("Quick flags"),
            // Translators: names the records of games in which the obvious moves played themselves.
            Self::ObviousMoves => tr!("Automatic moves"),
        }
    }
}

impl BoardSpec {
    /// The start rule, with the grade and strictness if there are any.
    pub fn rule_name(self) -> String {
        let grade = self.grade.map(Grade::name);
        let strict = self.strict.then(|| tr!("Strict"));
        list(
            [Some(self.start.name()), grade, strict]
                .into_iter()
                .flatten(),
        )
    }

    /// The level's name, or the size and mines of a custom board.
    pub fn name(self) -> String {
        self.level().map_or_else(|| self.dimensions(), Level::name)
    }

    pub fn dimensions(self) -> String {
        trn!(
            "{columns} × {rows}, {n} mine",
            "{columns} × {rows}, {n} mines",
            self.mines,
            columns = self.size.columns(),
            rows = self.size.rows(),
        )
    }
}

impl Face {
    pub fn name(self) -> String {
        match self {
            Self::Covered => tr!("covered"),
            Self::Flag => tr!("flag"),
            Self::Question => tr!("question mark"),
            Self::Number(0) => tr!("empty"),
            Self::Number(number) => number.to_string(),
            Self::Mine => tr!("mine"),
            Self::Exploded => tr!("exploded mine"),
            Self::WrongFlag => tr!("wrong flag"),
        }
    }
}

impl fmt::Display for BadBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Sides { columns, rows } => bad_sides(columns, rows, BoardSpec::LEAST_SIDE),
            Self::Mines { asked: 0, most, .. } => tr!("A board needs a mine. Use from 1 to {most}.", most = most),
            Self::Mines { asked, most, size } => tr!(
                "{asked} mines leave no room for a safe first click on a {size} board. Use from 1 to {most}, or make the board larger.",
                asked = asked,
                most = most,
                size = size,
            ),
        })
    }
}
