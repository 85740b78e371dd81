//! A board part-way through a game, and rectangles cut from it.

use sha1::{Digest, Sha1};

use crate::base::game::{Game, Recording};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Layout, Minesweeper, Setup};
use crate::games::mines::solver::{Clues, Pattern};

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub layout: Layout,
    pub clues: Clues,
}

impl Position {
    /// `None` until the mines are laid.
    pub fn of(game: &Minesweeper) -> Option<Self> {
        Some(Self {
            layout: Layout::clone(game.field().layout()?),
            clues: Clues::seen_on(game.field()),
        })
    }

    /// The position in which one of a recording's inputs was made.
    pub fn before(recording: &Recording<Minesweeper>, input: usize) -> Option<Self> {
        let mut game = Minesweeper::new(&recording.setup);
        for (now, input) in recording.inputs.iter().take(input) {
            game.play(*now, input);
        }
        Self::of(&game)
    }

    /// Reads what [`Self::picture`] writes.
    pub fn from_picture(picture: &str) -> Option<Self> {
        let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
        let size = Size::new(rows.first()?.len() as u64, rows.len() as u64).ok()?;
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return None;
        }
        let sign = |at: Pos| rows[usize::from(at.y)][usize::from(at.x)];
        let layout = Layout::from_fn(size, |at| sign(at) == b'*');
        let numbers = layout.numbers();
        let clues = Clues::from_fn(size, layout.mine_count(), |at| {
            (sign(at) == b'.').then(|| numbers[size.index(at)])
        });
        Some(Self { layout, clues })
    }

    /// A word for each row, in which `.` is open, `#` covered and `*` a mine. It is stored.
    pub fn picture(&self) -> String {
        let mut picture = String::new();
        for at in self.size().positions() {
            picture.extend((at.x == 0 && at.y > 0).then_some(' '));
            picture.push(match self.clues.number(at) {
                Some(_) => '.',
                None if self.layout.is_mine(at) => '*',
                None => '#',
            });
        }
        picture
    }

    /// A game that begins here.
    pub fn setup(&self) -> Setup {
        let is_open = |&at: &Pos| self.clues.number(at).is_some();
        Setup {
            opened: self.size().positions().filter(is_open).collect(),
            ..Setup::given(self.layout.clone())
        }
    }

    /// The rectangle as a board of its own. A number at a cut edge stops counting the mines
    /// beyond it.
    pub fn within(&self, window: Region) -> Self {
        let size = window.size();
        let layout = Layout::from_fn(size, |at| self.layout.is_mine(window.outer(at)));
        let numbers = layout.numbers();
        let clues = Clues::from_fn(size, layout.mine_count(), |at| {
            self.clues
                .number(window.outer(at))
                .map(|_| numbers[size.index(at)])
        });
        Self { layout, clues }
    }

    pub fn size(&self) -> Size {
        self.clues.size()
    }

    pub fn covered(&self) -> impl Iterator<Item = Pos> {
        self.size()
            .positions()
            .filter(|&at| self.clues.number(at).is_none())
    }

    /// The open cells, each with its number and its covered neighbours.
    fn numbers(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = Pos> + Clone)> {
        let size = self.size();
        size.positions().filter_map(move |at| {
            let value = self.clues.number(at)?;
            let covered = size
                .neighbours(at)
                .filter(|&it| self.clues.number(it).is_none());
            Some((usize::from(value), covered))
        })
    }

    /// The cells around each number that has no others, row by row.
    pub fn obvious_mines(&self) -> Vec<Pos> {
        let mut mines: Vec<Pos> = self
            .numbers()
            .filter(|(value, covered)| covered.clone().count() == *value)
            .flat_map(|(_, covered)| covered)
            .collect();
        mines.sort_by_key(|at| (at.y, at.x));
        mines.dedup();
        mines
    }

    /// Whether mines are left beyond the obvious `flags`, and no single number shows a safe cell.
    pub fn is_stalled(&self, flags: &[Pos]) -> bool {
        flags.len() < usize::from(self.clues.total_mines())
            && self.numbers().all(|(value, covered)| {
                covered.clone().count() == value
                    || covered.filter(|at| flags.contains(at)).count() < value
            })
    }

    /// Each three numbers that have the shape and the needs of a corner pattern. `None` for any
    /// other theme.
    pub fn corners(&self, theme: Pattern) -> Option<Vec<Vec<Pos>>> {
        let (at_middle, at_ends) = match theme {
            Pattern::OneThreeOneCorner => (3, 1),
            Pattern::TwoTwoTwoCorner => (2, 2),
            _ => return None,
        };
        let size = self.size();
        let mut is_flagged = vec![false; size.cells()];
        for at in self.obvious_mines() {
            is_flagged[size.index(at)] = true;
        }
        let needs = |at: Pos, mines: usize| {
            let flags = size.neighbours(at).filter(|&it| is_flagged[size.index(it)]);
            let number = self.clues.number(at).map(usize::from);
            number.is_some_and(|number| number >= mines && number == mines + flags.count())
        };
        let mut corners = Vec::new();
        for middle in size.positions().filter(|&at| needs(at, at_middle)) {
            let diagonal = |at: &Pos| at.x != middle.x && at.y != middle.y;
            for across in size.neighbours(middle).filter(diagonal) {
                let ends = [Pos::new(across.x, middle.y), Pos::new(middle.x, across.y)];
                if ends.iter().all(|&at| needs(at, at_ends)) {
                    corners.push(vec![ends[0], middle, ends[1]]);
                }
            }
        }
        Some(corners)
    }

    /// The same for positions that look alike, however they are turned or mirrored. It is stored.
    pub fn fingerprint(&self) -> i64 {
        let columns = self.size().columns();
        let rows = self.size().rows();
        let view = |way: u8| {
            let is_turned = way & 4 != 0;
            let size = if is_turned {
                Size::of(rows, columns)
            } else {
                self.size()
            };
            let cells = size.positions().map(|Pos { x, y }| {
                let (x, y) = if is_turned { (y, x) } else { (x, y) };
                let x = if way & 1 == 0 { x } else { columns - 1 - x };
                let y = if way & 2 == 0 { y } else { rows - 1 - y };
                self.clues.number(Pos::new(x, y)).unwrap_or(u8::MAX)
            });
            [size.columns()]
                .into_iter()
                .chain(cells)
                .collect::<Vec<_>>()
        };
        let digest = Sha1::digest((0..8).map(view).min().unwrap_or_default());
        i64::from_le_bytes(std::array::from_fn(|place| digest[place]))
    }
}

/// A rectangle of cells on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    board: Size,
    first: Pos,
    last: Pos,
}

impl Region {
    /// The smallest that holds some cells, or the whole board if there are none.
    pub fn around(board: Size, cells: &[Pos]) -> Self {
        let xs = cells.iter().map(|at| at.x);
        let ys = cells.iter().map(|at| at.y);
        Self {
            board,
            first: Pos::new(xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0)),
            last: Pos::new(
                xs.max().unwrap_or(board.columns() - 1),
                ys.max().unwrap_or(board.rows() - 1),
            ),
        }
    }

    /// As far as the board allows.
    pub fn grown(self, [left, top, right, bottom]: [u8; 4]) -> Self {
        let first = self.first;
        let last = self.last;
        Self {
            first: Pos::new(first.x.saturating_sub(left), first.y.saturating_sub(top)),
            last: Pos::new(
                last.x.saturating_add(right).min(self.board.columns() - 1),
                last.y.saturating_add(bottom).min(self.board.rows() - 1),
            ),
            ..self
        }
    }

    pub fn size(self) -> Size {
        let first = self.first;
        let last = self.last;
        Size::of(last.x - first.x + 1, last.y - first.y + 1)
    }

    /// The board's cell for one of the window's.
    pub fn outer(self, at: Pos) -> Pos {
        Pos::new(self.first.x + at.x, self.first.y + at.y)
    }

    /// The window's cell for one of the board's that it holds.
    pub fn inner(self, at: Pos) -> Pos {
        Pos::new(at.x - self.first.x, at.y - self.first.y)
    }

    /// Whether one of the window's cells has lost no neighbour.
    pub fn is_intact(self, at: Pos) -> bool {
        self.size().block(at).count() == self.board.block(self.outer(at)).count()
    }
}
