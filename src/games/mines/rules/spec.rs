//! Which board to deal: its size, its mines and how its first click is protected.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::base::grid::Size;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Start {
    /// An opening start on a board that logic alone can finish.
    NoGuess,
    /// Neither the first cell nor its neighbours are mines, if the mines fit elsewhere.
    Opening,
    /// The first cell is no mine.
    Safe,
}

impl Start {
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// The hardest thinking that a no-guess board asks for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Evil,
}

impl Grade {
    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    Beginner,
    Classic,
    Intermediate,
    Expert,
}

impl Level {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub const fn board(self, start: Start) -> BoardSpec {
        let (size, mines) = match self {
            Self::Beginner => (Size::of(9, 9), 10),
            Self::Classic => (Size::of(8, 8), 10),
            Self::Intermediate => (Size::of(16, 16), 40),
            Self::Expert => (Size::of(30, 16), 99),
        };
        BoardSpec::plain(size, mines, start)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BoardSpec {
    pub size: Size,
    pub mines: u16,
    pub start: Start,
    /// Only a no-guess board has one. Without it, the board may be of any grade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// To open an unproven cell while a proven one exists loses the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
}

/// Why a board cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadBoard {
    Sides { columns: u64, rows: u64 },
    Mines { asked: u64, most: u16, size: Size },
}

impl BoardSpec {
    pub const LEAST_SIDE: u8 = 2;

    pub fn new(columns: u64, rows: u64, mines: u64, start: Start) -> Result<Self, BadBoard> {
        let size = Size::new(columns, rows)
            .ok()
            .filter(|size| size.columns().min(size.rows()) >= Self::LEAST_SIDE)
            .ok_or(BadBoard::Sides { columns, rows })?;
        let most = (size.cells() - 1) as u16;
        match u16::try_from(mines) {
            Ok(mines) if (1..=most).contains(&mines) => Ok(Self::plain(size, mines, start)),
            _ => Err(BadBoard::Mines {
                asked: mines,
                most,
                size,
            }),
        }
    }

    /// Of any grade, and under the usual rules.
    pub const fn plain(size: Size, mines: u16, start: Start) -> Self {
        Self {
            size,
            mines,
            start,
            grade: None,
            strict: false,
        }
    }

    /// The same board with a grade, if its start rule allows one.
    pub fn graded(self, grade: Option<Grade>) -> Self {
        let grade = grade.filter(|_| self.start == Start::NoGuess);
        Self { grade, ..self }
    }

    /// The same rules, with another board's size and mines.
    pub fn resized(self, Self { size, mines, .. }: Self) -> Self {
        Self {
            size,
            mines,
            ..self
        }
    }

    /// The standard level with this size and these mines, if there is one.
    pub fn level(self) -> Option<Level> {
        Level::iter()
            .find(|level| level.board(self.start) == Self::plain(self.size, self.mines, self.start))
    }

    /// The list that records are kept in, such as `30x16/99/no-guess` or
    /// `9x9/10/no-guess/hard/strict`.
    pub fn category(self) -> String {
        let mut category = format!("{}/{}/{}", self.size, self.mines, self.start.id());
        let grade = self.graded(self.grade).grade.map(Grade::id);
        for part in grade.into_iter().chain(self.strict.then_some("strict")) {
            category = format!("{category}/{part}");
        }
        category
    }

    pub fn from_category(category: &str) -> Option<Self> {
        let lenient = category.strip_suffix("/strict");
        let mut parts = lenient.unwrap_or(category).split('/');
        let (columns, rows) = parts.next()?.split_once('x')?;
        Some(Self {
            size: Size::new(columns.parse().ok()?, rows.parse().ok()?).ok()?,
            mines: parts.next()?.parse().ok()?,
            start: parts.next()?.parse::<Start>().ok()?,
            grade: match parts.next() {
                Some(id) => Some(id.parse::<Grade>().ok()?),
                None => None,
            },
            strict: lenient.is_some(),
        })
    }
}
