//! The board links of the ZiNi calculators, such as Llama Sweeper's: `b=1&m=080212g040002k00g`.

use super::{Cause, Loaded};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Layout;

const PAGE: &str = "https://llamasweeper.com/#/game/zini-explorer";
const LEVELS: [(&str, Size); 3] = [
    ("1", Size::of(9, 9)),
    ("2", Size::of(16, 16)),
    ("3", Size::of(30, 16)),
];
const CELLS_A_DIGIT: usize = 5;

pub fn board_link(layout: &Layout) -> String {
    let size = layout.size();
    let sides = || {
        let width = size.columns().max(size.rows()).max(10).to_string().len();
        format!("{:0width$}{:0width$}", size.columns(), size.rows())
    };
    let level = LEVELS.iter().find(|(_, level)| *level == size);
    let board = level.map_or_else(sides, |(code, _)| code.to_string());
    let cells: Vec<Pos> = size.positions().collect();
    let digit = |cells: &[Pos]| {
        let bits = cells.iter().zip([16, 8, 4, 2, 1]);
        let mined = bits.filter(|(at, _)| layout.is_mine(**at));
        char::from_digit(mined.map(|(_, bit)| bit).sum(), 32)
    };
    let mines: String = cells.chunks(CELLS_A_DIGIT).filter_map(digit).collect();
    format!("{PAGE}?b={board}&m={mines}")
}

/// The values of `b` and `m`, if a word is such a link.
pub fn parameters(word: &str) -> Option<(&str, &str)> {
    let value = |key: &str| {
        let mut places = word.match_indices('=').map(|(place, _)| place);
        places.find_map(|place| {
            let name = word[..place]
                .rsplit(|it: char| !it.is_alphanumeric())
                .next()?;
            let value = word[place + 1..]
                .split(|it: char| !it.is_alphanumeric())
                .next()?;
            name.eq_ignore_ascii_case(key).then_some(value)
        })
    };
    value("b").zip(value("m"))
}

/// The sides are written with nothing between them, and not always padded to one length. Of the
/// ways to split them, the one that fits the number of `digits` is taken, else the middle one.
fn size_of(board: &str, digits: usize) -> Result<Size, Cause> {
    if let Some(&(_, size)) = LEVELS.iter().find(|(code, _)| *code == board) {
        return Ok(size);
    }
    let split = |place: usize| -> Result<Size, Cause> {
        let halves = board.split_at_checked(place);
        let sides = halves.and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        let (columns, rows) = sides.ok_or_else(|| Cause::unexpected(&format!("b={board}")))?;
        Ok(Size::new(columns, rows)?)
    };
    let middle = board.len() / 2;
    [middle, 1, 2, 3]
        .into_iter()
        .filter_map(|place| split(place).ok())
        .find(|size| size.cells().div_ceil(CELLS_A_DIGIT) == digits)
        .map_or_else(|| split(middle), Ok)
}

pub fn parse(board: &str, mines: &str) -> Result<Loaded, Cause> {
    let size = size_of(board, mines.len())?;
    let digit = |symbol: char| symbol.to_digit(32).ok_or(symbol);
    let digits: Result<Vec<u32>, char> = mines.chars().map(digit).collect();
    let digits = digits.map_err(|symbol| Cause::unexpected(&symbol.to_string()))?;
    Cause::unless_length(digits.len(), size.cells().div_ceil(CELLS_A_DIGIT))?;
    let layout = Layout::from_fn(size, |at| {
        let index = size.index(at);
        digits[index / CELLS_A_DIGIT] & (16 >> (index % CELLS_A_DIGIT)) != 0
    });
    Ok(Loaded::Layout {
        layout,
        first: None,
    })
}
