//! Numbers as equations over covered cells: what single numbers force, and the groups of
//! cells that the rest cannot tell apart.

use super::index_list::IndexList;

const NONE: u16 = u16::MAX;

/// So many mines among these cells, which are indices into the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Equation {
    pub mines: u8,
    pub cells: IndexList,
}

pub(super) struct Constraint {
    /// The mines that its undecided cells must hold.
    pub need: i16,
    pub undecided: i16,
    spots: IndexList,
    pub groups: IndexList,
}

/// A cell that some number touches, or that something is assumed of.
pub(super) struct Spot {
    pub cell: u16,
    pub mined: Option<bool>,
    /// The number that decided it.
    pub reason: Option<u16>,
    numbers: IndexList,
}

/// Undecided cells that touch the same numbers.
pub(super) struct CellClass {
    pub cells: IndexList,
    pub numbers: IndexList,
}

/// Filled by [`System::add`], then [`System::assume`], then [`System::settle`].
pub(super) struct System {
    pub numbers: Vec<Constraint>,
    pub spots: Vec<Spot>,
    pub groups: Vec<CellClass>,
    pub decided_mines: usize,
    spot_of: Vec<u16>,
    waiting: Vec<u16>,
}

impl System {
    pub fn new(board_cells: usize) -> Self {
        let usual = board_cells.min(512);
        Self {
            numbers: Vec::with_capacity(usual),
            spots: Vec::with_capacity(usual),
            groups: Vec::with_capacity(usual / 4),
            decided_mines: 0,
            spot_of: vec![NONE; board_cells],
            waiting: Vec::with_capacity(usual),
        }
    }

    pub fn clear(&mut self) {
        for spot in self.spots.drain(..) {
            self.spot_of[usize::from(spot.cell)] = NONE;
        }
        self.numbers.clear();
        self.groups.clear();
        self.waiting.clear();
        self.decided_mines = 0;
    }

    pub fn add(&mut self, equation: &Equation) {
        let id = self.numbers.len();
        let mut spots = IndexList::default();
        for cell in equation.cells.iter() {
            let spot = self.spot(cell);
            self.spots[spot].numbers.push(id);
            spots.push(spot);
        }
        let need = i16::from(equation.mines);
        let undecided = spots.len() as i16;
        if need == 0 || need >= undecided {
            self.waiting.push(id as u16);
        }
        self.numbers.push(Constraint {
            need,
            undecided,
            spots,
            groups: IndexList::default(),
        });
    }

    /// At most once for each cell.
    pub fn assume(&mut self, cell: usize, mined: bool) {
        let spot = self.spot(cell);
        self.decide(spot, mined, None);
    }

    pub fn find(&self, cell: usize) -> Option<&Spot> {
        self.spots.get(usize::from(self.spot_of[cell]))
    }

    /// Decides what single numbers force and groups the rest. False if a number cannot be met.
    pub fn settle(&mut self) -> bool {
        // First come, first served, which keeps the chains of reasons short.
        let mut next = 0;
        while let Some(&id) = self.waiting.get(next) {
            next += 1;
            let number = &self.numbers[usize::from(id)];
            if number.need < 0 || number.need > number.undecided {
                return false;
            }
            if number.undecided > 0 {
                let mined = number.need > 0;
                for spot in number.spots.iter() {
                    if self.spots[spot].mined.is_none() {
                        self.decide(spot, mined, Some(id));
                    }
                }
            }
        }
        self.group();
        true
    }

    /// Every decided cell, and whether it is a mine.
    pub fn decided(&self) -> impl Iterator<Item = (usize, bool)> {
        self.spots
            .iter()
            .filter_map(|spot| Some((usize::from(spot.cell), spot.mined?)))
    }

    fn spot(&mut self, cell: usize) -> usize {
        if self.spot_of[cell] == NONE {
            self.spot_of[cell] = self.spots.len() as u16;
            self.spots.push(Spot {
                cell: cell as u16,
                mined: None,
                reason: None,
                numbers: IndexList::default(),
            });
        }
        self.spot_of[cell].into()
    }

    fn decide(&mut self, spot: usize, mined: bool, reason: Option<u16>) {
        let spot = &mut self.spots[spot];
        spot.mined = Some(mined);
        spot.reason = reason;
        self.decided_mines += usize::from(mined);
        for id in spot.numbers.iter() {
            let number = &mut self.numbers[id];
            number.undecided -= 1;
            number.need -= i16::from(mined);
            let slack = if mined {
                number.need
            } else {
                number.undecided - number.need
            };
            if slack < 0 || (slack == 0 && number.undecided > 0) {
                self.waiting.push(id as u16);
            }
        }
    }

    fn group(&mut self) {
        for spot in self.spots.iter().filter(|spot| spot.mined.is_none()) {
            let known = spot.numbers.iter().next().and_then(|id| {
                self.numbers[id]
                    .groups
                    .iter()
                    .find(|&it| self.groups[it].numbers == spot.numbers)
            });
            let group = known.unwrap_or_else(|| {
                for id in spot.numbers.iter() {
                    self.numbers[id].groups.push(self.groups.len());
                }
                self.groups.push(CellClass {
                    cells: IndexList::default(),
                    numbers: spot.numbers,
                });
                self.groups.len() - 1
            });
            self.groups[group].cells.push(spot.cell.into());
        }
    }
}
