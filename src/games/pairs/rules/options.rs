//! The choices that a game of Animal Pairs is dealt and played by.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantArray};

use super::computer::Strength;
use super::sets::Set;
use super::words::Words;
use crate::base::game::Millis;
use crate::base::grid::Size;

/// How long picked tiles stay up.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    VariantArray,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    Normal,
    Slow,
    Slowest,
    /// The preview and the picks stay up until the next pick.
    Untimed,
}

/// The waits of a timed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delays {
    /// Before a lone first pick turns back.
    pub alone: Millis,
    /// Before two picks are judged.
    pub judge: Millis,
}

impl Pace {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub const fn delays(self) -> Option<Delays> {
        let (alone, judge) = match self {
            Self::Normal => (3_000, 500),
            Self::Slow => (6_000, 1_500),
            Self::Slowest => (12_000, 3_000),
            Self::Untimed => return None,
        };
        Some(Delays { alone, judge })
    }

    /// How long the computer takes over each step of a move. Untimed, that is long enough for a
    /// screen reader to say it.
    pub const fn computer_step(self) -> Millis {
        match self {
            Self::Normal => 1_200,
            Self::Slow => 2_000,
            Self::Slowest | Self::Untimed => 3_500,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Company {
    Alone,
    Two,
    Three,
    Four,
    Computer(Strength),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picker {
    /// Counted from 0.
    Person(u8),
    Computer,
}

impl Company {
    pub fn all() -> Vec<Self> {
        let people = [Self::Alone, Self::Two, Self::Three, Self::Four];
        people
            .into_iter()
            .chain(Strength::iter().map(Self::Computer))
            .collect()
    }

    pub const fn id(self) -> &'static str {
        match self {
            Self::Alone => "alone",
            Self::Two => "two",
            Self::Three => "three",
            Self::Four => "four",
            Self::Computer(Strength::Forgetful) => "computer-forgetful",
            Self::Computer(Strength::Good) => "computer-good",
            Self::Computer(Strength::Perfect) => "computer-perfect",
        }
    }

    /// In the order of their turns.
    pub const fn players(self) -> &'static [Picker] {
        use Picker::{Computer, Person};
        match self {
            Self::Alone => &[Person(0)],
            Self::Two => &[Person(0), Person(1)],
            Self::Three => &[Person(0), Person(1), Person(2)],
            Self::Four => &[Person(0), Person(1), Person(2), Person(3)],
            Self::Computer(_) => &[Person(0), Computer],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub size: Size,
    pub set: Set,
    /// Seconds for which every tile is shown at the start; 0 for no preview.
    pub preview: u8,
    pub pace: Pace,
    pub company: Company,
    /// Only a set that [has words](Set::has_words) heeds this.
    #[serde(default)]
    pub words: Words,
    /// Every tile stays in sight, so there is no preview.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub face_up: bool,
}

/// Why tiles cannot be laid out in a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTiles {
    Sides { columns: u64, rows: u64 },
    Odd(Size),
}

/// Stands in a category where other games have their preview.
const FACE_UP: &str = "up";

impl Default for Options {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Options {
    pub const USUAL: Self = Self {
        size: Size::of(4, 4),
        set: Set::Animals,
        preview: 3,
        pace: Pace::Normal,
        company: Company::Alone,
        words: Words::Off,
        face_up: false,
    };
    pub const LEAST_SIDE: u8 = 2;
    pub const MOST_SIDE: u8 = 8;
    pub const FEWEST_PAIRS: usize = 2;
    /// The sizes that are offered, the smallest first.
    pub const SIZES: [Size; 9] = [
        Size::of(2, 2),
        Size::of(3, 2),
        Size::of(4, 3),
        Size::of(4, 4),
        Size::of(5, 4),
        Size::of(6, 4),
        Size::of(6, 6),
        Size::of(8, 6),
        Size::of(8, 8),
    ];

    pub fn next_size(self) -> Option<Size> {
        Self::SIZES
            .into_iter()
            .find(|size| size.cells() > self.size.cells())
    }

    /// The largest board that so many pairs fill, short of a long thin one.
    pub fn size_for(pairs: usize) -> Option<Size> {
        let sides = (0..=Self::MOST_SIDE.into())
            .flat_map(|columns| (0..=columns).map(move |rows| (columns, rows)));
        sides
            .filter(|(columns, rows)| 2 * columns <= 5 * rows)
            .filter_map(|(columns, rows)| Self::check_size(columns, rows).ok())
            .filter(|size| size.cells() / 2 <= pairs)
            .max_by_key(|size| (size.cells(), size.rows()))
    }

    /// The words that the tiles show.
    pub const fn shown_words(self) -> Words {
        if self.set.has_words() {
            self.words
        } else {
            Words::Off
        }
    }

    pub fn check_size(columns: u64, rows: u64) -> Result<Size, BadTiles> {
        let fits = |side| (Self::LEAST_SIDE..=Self::MOST_SIDE).contains(&side);
        let size = Size::new(columns, rows)
            .ok()
            .filter(|size| fits(size.columns()) && fits(size.rows()))
            .ok_or(BadTiles::Sides { columns, rows })?;
        if size.cells().is_multiple_of(2) {
            Ok(size)
        } else {
            Err(BadTiles::Odd(size))
        }
    }

    pub const fn pairs(self) -> usize {
        self.size.cells() / 2
    }

    /// The daily game is the same for everyone, but each plays it at their own pace.
    pub fn daily(pace: Pace) -> Self {
        Self {
            pace,
            ..Self::default()
        }
    }

    /// The list that records are kept in, such as `4x4/animals/3/normal/alone`. A sixth part gives
    /// the words, or is added by [`Setup::category`](super::Setup::category) to identify the deck.
    pub fn category(self) -> String {
        // An untimed preview has no length to tell games apart by.
        let preview = match (self.pace, self.preview) {
            _ if self.face_up => FACE_UP.into(),
            (Pace::Untimed, 1..) => Self::USUAL.preview.to_string(),
            (_, seconds) => seconds.to_string(),
        };
        let set = self.set.id();
        let pace = self.pace.id();
        let company = self.company.id();
        let words = self
            .shown_words()
            .id()
            .map(|id| format!("/{id}"))
            .unwrap_or_default();
        format!("{}/{set}/{preview}/{pace}/{company}{words}", self.size)
    }

    /// The ID of a category's deck. Up to any slash, it is the name that the deck first had.
    pub fn deck_in_category(category: &str) -> Option<&str> {
        let options = Self::from_category(category)?;
        category
            .splitn(6, '/')
            .nth(5)
            .filter(|_| options.set == Set::Deck)
    }

    pub fn from_category(category: &str) -> Option<Self> {
        let mut parts: Vec<_> = category.splitn(6, '/').collect();
        let last = parts.split_off(parts.len().min(5)).pop();
        let [size, set, preview, pace, company] = parts.try_into().ok()?;
        let (columns, rows) = size.split_once('x')?;
        let set = set.parse::<Set>().ok()?;
        let face_up = preview == FACE_UP;
        let words = last.filter(|_| set != Set::Deck);
        Some(Self {
            size: Self::check_size(columns.parse().ok()?, rows.parse().ok()?).ok()?,
            set,
            words: Words::all().find(|known| known.id().as_deref() == words)?,
            preview: if face_up {
                Self::USUAL.preview
            } else {
                preview.parse().ok()?
            },
            face_up,
            pace: pace.parse::<Pace>().ok()?,
            company: Company::all()
                .into_iter()
                .find(|known| known.id() == company)?,
        })
    }
}
