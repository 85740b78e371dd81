//! The cells of a game, and what opening, marking and chording do to them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::base::game::Outcome;
use crate::base::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Open(Pos),
    Mark(Pos),
    Chord(Pos),
}

impl Move {
    pub fn cell(self) -> Pos {
        let (Self::Open(at) | Self::Mark(at) | Self::Chord(at)) = self;
        at
    }
}

/// What the player sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Covered,
    Flag,
    Question,
    Number(u8),
    Mine,
    Exploded,
    WrongFlag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Plain,
    Flag,
    Question,
    Open,
}

/// The covers that a move replaced. Putting them back undoes it.
pub(super) type Replaced = Vec<(Pos, Cover)>;

#[derive(Clone, Debug)]
pub struct Field {
    size: Size,
    mines: u16,
    layout: Option<Arc<Layout>>,
    numbers: Arc<[u8]>,
    covers: Vec<Cover>,
    flags: i32,
    open_safe: i32,
    open_mines: i32,
}

impl Field {
    /// A field whose mines are yet to be laid. Until then it can be marked but not opened.
    pub(super) fn new(size: Size, mines: u16) -> Self {
        Self {
            size,
            mines,
            layout: None,
            numbers: Arc::default(),
            covers: vec![Cover::Plain; size.cells()],
            flags: 0,
            open_safe: 0,
            open_mines: 0,
        }
    }

    /// Lays the mines, unless there are some already or the layout is for another size.
    pub(super) fn lay(&mut self, layout: &Arc<Layout>) -> bool {
        let fits = self.layout.is_none() && layout.size() == self.size;
        if fits {
            self.mines = layout.mine_count();
            self.numbers = layout.numbers().into();
            self.layout = Some(layout.clone());
        }
        fits
    }

    /// Swaps the mines for others that fit all that is open, and returns the old ones.
    pub(super) fn move_mines(&mut self, layout: &Arc<Layout>) -> Option<Arc<Layout>> {
        let old = self.layout.clone()?;
        let numbers = layout.numbers();
        let agrees = |at: Pos| {
            let shown = (!layout.is_mine(at)).then(|| numbers[self.size.index(at)]);
            self.cover(at) != Cover::Open || self.number(at) == shown
        };
        let fits = (layout.size(), layout.mine_count()) == (self.size, self.mines)
            && self.size.positions().all(agrees);
        fits.then(|| {
            self.layout = Some(layout.clone());
            self.numbers = numbers.into();
            old
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn mines(&self) -> u16 {
        self.mines
    }

    pub fn layout(&self) -> Option<&Arc<Layout>> {
        self.layout.as_ref()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.open_mines > 0 {
            Some(Outcome::Lost)
        } else {
            (self.open_safe > 0 && self.cells_left() == i32::from(self.mines))
                .then_some(Outcome::Won)
        }
    }

    /// Cells not yet open, mines included.
    pub fn cells_left(&self) -> i32 {
        self.size.cells() as i32 - self.open_safe
    }

    /// Mines minus flags; it may be negative.
    pub fn mines_left(&self) -> i32 {
        match self.outcome() {
            Some(Outcome::Won) => 0,
            _ => i32::from(self.mines) - self.flags,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.open_safe + self.open_mines == 0
    }

    /// The number that an open, safe cell shows.
    pub fn number(&self, at: Pos) -> Option<u8> {
        (self.cover(at) == Cover::Open && !self.is_mine(at))
            .then(|| self.numbers[self.size.index(at)])
    }

    /// Whether the player has put a flag on a cell.
    pub fn is_flagged(&self, at: Pos) -> bool {
        self.cover(at) == Cover::Flag
    }

    pub fn flags(&self) -> Vec<Pos> {
        let cells = self.size.positions();
        cells.filter(|&at| self.is_flagged(at)).collect()
    }

    pub fn hits_mine(&self, cells: &[Pos]) -> bool {
        cells.iter().any(|&at| self.is_mine(at))
    }

    pub fn can_open(&self, at: Pos) -> bool {
        matches!(self.cover(at), Cover::Plain | Cover::Question)
    }

    /// How many more flags an open cell needs. `None` if it has too many.
    pub fn flags_needed(&self, at: Pos) -> Option<u8> {
        let flags = self.size.neighbours(at).filter(|&it| self.is_flagged(it));
        self.number(at)?.checked_sub(flags.count() as u8)
    }

    /// Whether a cell is open and has exactly its number of flags around it.
    pub fn is_satisfied(&self, at: Pos) -> bool {
        self.flags_needed(at) == Some(0)
    }

    /// Whether it is satisfied, and has nothing left to open.
    pub fn is_finished(&self, at: Pos) -> bool {
        self.is_satisfied(at) && !self.size.neighbours(at).any(|it| self.can_open(it))
    }

    pub fn face(&self, at: Pos) -> Face {
        match (self.cover(at), self.outcome(), self.is_mine(at)) {
            (Cover::Open, _, true) => Face::Exploded,
            (Cover::Open, _, false) => Face::Number(self.numbers[self.size.index(at)]),
            (Cover::Flag, Some(Outcome::Lost), false) => Face::WrongFlag,
            (Cover::Flag, ..) | (_, Some(Outcome::Won), _) => Face::Flag,
            (_, Some(Outcome::Lost), true) => Face::Mine,
            (Cover::Question, ..) => Face::Question,
            (Cover::Plain, ..) => Face::Covered,
        }
    }

    /// The cells that a move would open by itself, before any zero spreads.
    pub fn targets(&self, mv: Move) -> Vec<Pos> {
        match mv {
            _ if !self.size.contains(mv.cell()) => Vec::new(),
            Move::Open(at) if self.can_open(at) => vec![at],
            Move::Chord(at) if self.is_satisfied(at) => self
                .size
                .neighbours(at)
                .filter(|&other| self.can_open(other))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn apply(&mut self, mv: Move, question_marks: bool) -> Replaced {
        match mv {
            Move::Mark(at) if self.size.contains(at) => self.mark(at, question_marks),
            _ if self.layout.is_none() => Replaced::new(),
            _ => self.open(self.targets(mv)),
        }
    }

    /// Flags the covered neighbours of a number that has no others for its mines.
    pub(super) fn flag_around(&mut self, at: Pos) -> Replaced {
        let size = self.size;
        let Some(number) = size.contains(at).then(|| self.number(at)).flatten() else {
            return Replaced::new();
        };
        let mut covered: Vec<Pos> = size
            .neighbours(at)
            .filter(|&it| self.cover(it) != Cover::Open)
            .collect();
        if covered.len() != usize::from(number) {
            return Replaced::new();
        }
        covered.retain(|&it| !self.is_flagged(it));
        covered
            .into_iter()
            .map(|it| (it, self.set(it, Cover::Flag)))
            .collect()
    }

    /// Puts covers back, and returns what would put them forward again. No cell may come twice.
    pub(super) fn restore(&mut self, mut covers: Replaced) -> Replaced {
        for (at, cover) in &mut covers {
            *cover = self.set(*at, *cover);
        }
        covers
    }

    fn mark(&mut self, at: Pos, question_marks: bool) -> Replaced {
        let next = match self.cover(at) {
            Cover::Open => return Replaced::new(),
            Cover::Plain => Cover::Flag,
            Cover::Flag if question_marks => Cover::Question,
            Cover::Flag | Cover::Question => Cover::Plain,
        };
        vec![(at, self.set(at, next))]
    }

    fn open(&mut self, targets: Vec<Pos>) -> Replaced {
        let mut opened: Replaced = targets
            .into_iter()
            .map(|at| (at, self.set(at, Cover::Open)))
            .collect();
        let mut next = 0;
        while let Some(&(at, _)) = opened.get(next) {
            next += 1;
            if self.number(at) == Some(0) {
                self.size.block(at).for_each(|other| {
                    if self.can_open(other) {
                        opened.push((other, self.set(other, Cover::Open)));
                    }
                });
            }
        }
        opened
    }

    pub(super) fn set(&mut self, at: Pos, cover: Cover) -> Cover {
        let old = std::mem::replace(&mut self.covers[self.size.index(at)], cover);
        let change = |kind| i32::from(cover == kind) - i32::from(old == kind);
        self.flags += change(Cover::Flag);
        if self.is_mine(at) {
            self.open_mines += change(Cover::Open);
        } else {
            self.open_safe += change(Cover::Open);
        }
        old
    }

    fn cover(&self, at: Pos) -> Cover {
        self.covers[self.size.index(at)]
    }

    fn is_mine(&self, at: Pos) -> bool {
        self.layout
            .as_ref()
            .is_some_and(|layout| layout.is_mine(at))
    }
}
