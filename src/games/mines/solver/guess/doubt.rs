//! A position without its certain mines, which is all that matters to a guess.

use crate::base::grid::{Pos, Size};
use crate::games::mines::solver::analysis::{Analysis, Study};
use crate::games::mines::solver::engine::Total;
use crate::games::mines::solver::index_list::IndexList;
use crate::games::mines::solver::system::Equation;

pub struct Doubt<'a> {
    pub size: Size,
    pub analysis: &'a Analysis,
    /// The covered cells that may be safe, the safest first.
    pub cells: Vec<usize>,
    pub equations: Vec<Equation>,
    pub total: Total,
    /// For each of `cells`, by its index on the board, its neighbours among them.
    pub around: Vec<IndexList>,
    /// For each cell of the board, whether it is one of `cells` and touches no number.
    pub is_interior: Vec<bool>,
}

impl<'a> Doubt<'a> {
    pub fn new(study: &Study, analysis: &'a Analysis) -> Self {
        let size = study.clues.size();
        let risks = &analysis.risks;
        let is_doubtful = |cell: &usize| risks[*cell] < 1.0;
        let mut cells: Vec<usize> = (0..risks.len()).filter(is_doubtful).collect();
        cells.sort_by(|&a, &b| risks[a].total_cmp(&risks[b]));

        let without_mines = |equation: &Equation| {
            let cells: IndexList = equation.cells.iter().filter(is_doubtful).collect();
            let mines = equation.mines - (equation.cells.len() - cells.len()) as u8;
            (cells.len() > 0).then_some(Equation { mines, cells })
        };
        let whole = &study.frontier;
        let equations: Vec<_> = whole.equations.iter().filter_map(without_mines).collect();

        let mut around = vec![IndexList::default(); risks.len()];
        let mut is_interior = vec![false; risks.len()];
        for &cell in &cells {
            around[cell] = neighbours(size, cell).filter(is_doubtful).collect();
            is_interior[cell] = true;
        }
        for cell in equations.iter().flat_map(|it| it.cells.iter()) {
            is_interior[cell] = false;
        }
        Self {
            size,
            analysis,
            total: Total {
                mines: whole.total.mines - (whole.total.cells - cells.len()),
                cells: cells.len(),
            },
            cells,
            equations,
            around,
            is_interior,
        }
    }

    /// Not a number for an open cell.
    pub fn risk(&self, cell: usize) -> f64 {
        self.analysis.risks[cell]
    }

    pub fn safety(&self, cell: usize) -> f64 {
        1.0 - self.risk(cell)
    }

    /// Some cells, row by row.
    pub fn places(&self, cells: &[usize]) -> Vec<Pos> {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.into_iter().map(|cell| self.size.pos(cell)).collect()
    }

    pub fn is_doubtful(&self, cell: usize) -> bool {
        self.risk(cell) < 1.0
    }
}

pub fn neighbours(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    size.neighbours(size.pos(cell))
        .map(move |at| size.index(at))
}
