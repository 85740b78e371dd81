//! The content of a file, and conversions between layouts, positions and replays.

use std::borrow::Cow;

use jiff::Timestamp;

use crate::base::game::Recording;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Face, Input, Layout, Minesweeper, Move, Setup};
use crate::games::mines::solver::Clues;

/// What a file or a game ID holds.
#[derive(Clone, Debug)]
pub enum Loaded {
    /// The mines, and perhaps the cell to open first.
    Layout { layout: Layout, first: Option<Pos> },
    /// What a player sees. The flags may be wrong, and the numbers may fit no layout.
    Position { clues: Clues, flags: Vec<Pos> },
    /// A game as it was played.
    Replay {
        recording: Recording<Minesweeper>,
        player: Option<String>,
        played: Option<Timestamp>,
    },
}

impl Loaded {
    /// The numbers and the flags: of a layout after its first cell, and of a replay at its end.
    pub fn position(&self) -> (Clues, Vec<Pos>) {
        let game = match self {
            Self::Position { clues, flags } => return (clues.clone(), flags.clone()),
            Self::Layout { layout, first } => opening(layout.clone(), *first).play_back(),
            Self::Replay { recording, .. } => recording.play_back(),
        };
        let field = game.field();
        let is_flag = |&at: &Pos| matches!(field.face(at), Face::Flag | Face::WrongFlag);
        (
            Clues::seen_on(field),
            field.size().positions().filter(is_flag).collect(),
        )
    }

    /// The mines and the first cell. A position has them only if it flags every mine.
    pub fn layout(&self) -> Option<(Layout, Option<Pos>)> {
        match self {
            Self::Layout { layout, first } => Some((layout.clone(), *first)),
            Self::Position { clues, flags } => Some((flagged_layout(clues, flags)?, None)),
            Self::Replay { recording, .. } => {
                let game = recording.play_back();
                Some((Layout::clone(game.field().layout()?), game.first_cell()))
            }
        }
    }

    pub(super) fn replay(&self) -> Option<(Cow<'_, Recording<Minesweeper>>, Option<&str>)> {
        if let Self::Replay {
            recording, player, ..
        } = self
        {
            return Some((Cow::Borrowed(recording), player.as_deref()));
        }
        let (layout, first) = self.layout()?;
        let mut recording = opening(layout, first);
        if let Self::Position { clues, flags } = self {
            let open = clues
                .size()
                .positions()
                .filter(|&at| clues.number(at).is_some());
            recording.setup.opened = open.collect();
            recording.setup.flagged.clone_from(flags);
        }
        Some((Cow::Owned(recording), None))
    }
}

fn opening(layout: Layout, first: Option<Pos>) -> Recording<Minesweeper> {
    Recording {
        setup: Setup::given(layout),
        inputs: first
            .map(|at| (0, Input::Act(Move::Open(at))))
            .into_iter()
            .collect(),
    }
}

fn flagged_layout(clues: &Clues, flags: &[Pos]) -> Option<Layout> {
    let size = clues.size();
    let mut flagged = vec![false; size.cells()];
    for &at in flags {
        flagged[size.index(at)] = true;
    }
    let layout = Layout::from_fn(size, |at| flagged[size.index(at)]);
    let mut numbers = size.positions().zip(layout.numbers());
    let fits = numbers.all(|(at, number)| clues.number(at).is_none_or(|shown| shown == number));
    (fits && layout.mine_count() == clues.total_mines()).then_some(layout)
}
