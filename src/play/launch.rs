//! What a launch asks for.

use std::ffi::OsString;
use std::path::PathBuf;

use super::training::Mode;
use crate::base::game::Kind;
use crate::base::grid::Size;
use crate::games::cards::rules::TableSize;
use crate::games::mines::formats::Loaded;
use crate::games::mines::rules::BoardSpec;
use crate::games::mines::solver::Lesson;

/// What the window is asked to show.
pub enum Launch {
    /// The game last played.
    Last,
    /// A game as it stands.
    Show(Kind),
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
        deck: Option<PathBuf>,
        seed: Option<u64>,
    },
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
    pub fn deck(path: PathBuf) -> Self {
        Self::Pairs {
            size: None,
            pictures: None,
            deck: Some(path),
            seed: None,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Last | Self::Open(_) => None,
            Self::Show(kind) => Some(*kind),
            Self::Train(_) | Self::Learn(_) => Some(Kind::Mines),
            Self::Mines { .. } | Self::Loaded(_) | Self::Strict(_) => Some(Kind::Mines),
            Self::Pairs { .. } => Some(Kind::Pairs),
            Self::Cards { .. } => Some(Kind::Cards),
        }
    }
}
