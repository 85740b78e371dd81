//! What a launch asks for.

use std::ffi::OsString;
use std::path::PathBuf;

use strum::{EnumString, IntoStaticStr};

use super::decks::Wanted;
use super::training::Mode;
use crate::base::game::Kind;
use crate::base::grid::Size;
use crate::base::setting::Setting;
use crate::games::cards::rules::TableSize;
use crate::games::mines::formats::Loaded;
use crate::games::mines::rules::BoardSpec;
use crate::games::mines::solver::Lesson;

/// One of a game's activities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tab {
    Play,
    Learn,
    Puzzles,
    Decks,
    Daily,
}

impl Setting for Tab {
    fn write(&self) -> String {
        <&str>::from(self).into()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

/// What the window is asked to show.
pub enum Launch {
    /// The game last played.
    Last,
    /// A game as it stands.
    Show(Kind),
    /// A new game of the kind in front, as it was last chosen.
    NewGame,
    /// Today's game of the kind in front.
    Daily,
    Mines {
        board: BoardSpec,
        seed: Option<u64>,
    },
    /// The puzzle trainer, as it was left unless a mode is given.
    Train(Option<Mode>),
    Learn(Lesson),
    Pairs {
        size: Option<Size>,
        pictures: Option<PathBuf>,
        /// A stored deck's ID.
        deck: Option<String>,
        seed: Option<u64>,
    },
    /// A deck is played if its reading has been seen, and otherwise shown.
    Deck {
        wanted: Wanted,
        size: Option<Size>,
        seed: Option<u64>,
    },
    /// The list of decks.
    Decks,
    Cards {
        size: Option<TableSize>,
        seed: Option<u64>,
    },
    /// A file or a game ID that is yet to be read.
    Open(OsString),
    Loaded(Box<Loaded>),
    /// A given board, to be played by the strict rule.
    Strict(Box<Loaded>),
}

impl Launch {
    pub fn deck(wanted: Wanted) -> Self {
        Self::Deck {
            wanted,
            size: None,
            seed: None,
        }
    }

    pub fn deck_file(path: PathBuf) -> Self {
        Self::deck(Wanted::File {
            path,
            name: None,
            choices: Default::default(),
            source: None,
        })
    }

    /// The game that it is for, unless that is the one in front.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Last | Self::NewGame | Self::Daily | Self::Open(_) => None,
            Self::Show(kind) => Some(*kind),
            Self::Train(_) | Self::Learn(_) => Some(Kind::Mines),
            Self::Mines { .. } | Self::Loaded(_) | Self::Strict(_) => Some(Kind::Mines),
            Self::Pairs { .. } | Self::Deck { .. } | Self::Decks => Some(Kind::Pairs),
            Self::Cards { .. } => Some(Kind::Cards),
        }
    }

    /// The activity that carries it out, unless it only asks to see a game.
    pub fn tab(&self) -> Option<Tab> {
        match self {
            Self::Last | Self::Show(_) | Self::Open(_) => None,
            Self::Daily => Some(Tab::Daily),
            Self::Train(_) => Some(Tab::Puzzles),
            Self::Learn(_) => Some(Tab::Learn),
            Self::Deck { .. } | Self::Decks => Some(Tab::Decks),
            Self::NewGame
            | Self::Mines { .. }
            | Self::Pairs { .. }
            | Self::Cards { .. }
            | Self::Loaded(_)
            | Self::Strict(_) => Some(Tab::Play),
        }
    }
}
