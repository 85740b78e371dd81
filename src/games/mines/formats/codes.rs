//! Finding game IDs and board links in a list, or among the words of a message.

use super::tatham::{self, percent_decoded};
use super::text::Lines;
use super::{Cause, Loaded, Parsed, Place, link};
use crate::base::io::decode;

enum Code {
    Id(String),
    Link {
        board: String,
        mines: String,
    },
    /// A link to a game on minesweeper.online.
    GameNumber,
}

impl Code {
    fn parse(&self) -> Result<Loaded, Cause> {
        match self {
            Self::Id(id) => tatham::parse(id).map_err(|fault| fault.cause),
            Self::Link { board, mines } => link::parse(board, mines),
            Self::GameNumber => Err(Cause::OnlyNumber),
        }
    }

    /// Takes the next line as the rest of a code that mail or a terminal has wrapped.
    fn extend(&mut self, line: &str) -> bool {
        let rest = line.trim_matches(|symbol: char| !symbol.is_alphanumeric());
        let (code, radix) = match self {
            Self::Id(id) => (id, 16),
            Self::Link { mines, .. } => (mines, 32),
            Self::GameNumber => return false,
        };
        let fits = !rest.is_empty() && rest.chars().all(|symbol| symbol.is_digit(radix));
        code.extend(fits.then_some(rest));
        fits
    }

    fn len(&self) -> usize {
        match self {
            Self::Id(code) | Self::Link { mines: code, .. } => code.len(),
            Self::GameNumber => 0,
        }
    }
}

pub fn recognises(bytes: &[u8]) -> bool {
    tatham::recognises(bytes) || Lines::head(bytes).any(|line| !find(line).is_empty())
}

/// Every board, in the order of the text. One that is damaged is an error, never left out.
pub fn read(bytes: &[u8]) -> Parsed<Vec<Loaded>> {
    let found = scan(Lines::new(bytes));
    if found.as_ref().is_ok_and(|boards| !boards.is_empty()) {
        return found;
    }
    // If the text is nothing but one ID, it may be wrapped at any character.
    match tatham::parse(&decode(bytes)) {
        Ok(board) => Ok(vec![board]),
        Err(fault) => found.and(Err(fault.cause.at(Place::Line(1)))),
    }
}

fn scan(mut lines: Lines) -> Parsed<Vec<Loaded>> {
    let mut boards = Vec::new();
    let mut number = None;
    while let Some(line) = lines.next() {
        let place = line.place;
        for mut code in find(line.text) {
            let mut board = code.parse();
            if let Err(Cause::Length { found, expected }) = board {
                let whole = code.len() - found + expected;
                while code.len() < whole && lines.next().is_some_and(|it| code.extend(it.text)) {}
                board = code.parse();
            }
            match board.map_err(|cause| cause.at(place)) {
                Err(fault) if fault.cause == Cause::OnlyNumber => number = Some(fault),
                board => boards.push(board?),
            }
        }
    }
    // A minesweeper.online link is ignored if the text also holds a real board.
    number.filter(|_| boards.is_empty()).map_or(Ok(boards), Err)
}

fn find(line: &str) -> Vec<Code> {
    let line = percent_decoded(line).replace('×', "x").to_ascii_lowercase();
    let marks = line.match_indices([':', '#']);
    let ids = marks.filter_map(|(place, _)| id_around(&line, place));
    let links = line
        .split_whitespace()
        .filter_map(|word| match link::parameters(word) {
            Some((board, mines)) => Some(Code::Link {
                board: board.into(),
                mines: mines.into(),
            }),
            None => word
                .contains("minesweeper.online/")
                .then_some(Code::GameNumber),
        });
    ids.chain(links).collect()
}

/// The game ID around the colon at this offset. `None` if the colon belongs to a time of day or a
/// sentence.
fn id_around(line: &str, place: usize) -> Option<Code> {
    let ends_word = |symbol: char| !symbol.is_ascii_alphanumeric();
    let parameters = line[..place].trim_end().rsplit(ends_word).next()?;
    if !tatham::are_parameters(parameters) {
        return None;
    }
    let (mark, after) = line[place..].split_at(1);
    // A spreadsheet splits an ID at its commas, and saves it with quotes, tabs or semicolons.
    let gap = [' ', '\u{a0}', '"'];
    let number = |text| {
        let text = str::trim_start_matches(text, gap);
        let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
        let rest = rest.trim_start_matches(gap).strip_prefix([',', ';', '\t']);
        Some(digits).filter(|it| !it.is_empty()).zip(rest)
    };
    let first = number(after).and_then(|(x, rest)| Some((x, number(rest)?)));
    let (first, rest) = match first {
        Some((x, (y, rest))) => (format!("{x},{y},"), rest),
        None => (String::new(), after),
    };
    let cells = rest.trim_start_matches(gap).split(ends_word).next()?;

    let is_pair = |sides: &[u8]| matches!(sides, [b'0'..=b'9', b'x', b'0'..=b'9']);
    let has_sides = parameters.as_bytes().windows(3).any(is_pair);
    let is_long_hex = cells.len() > 11 && cells.bytes().skip(1).all(|it| it.is_ascii_hexdigit());
    let is_meant = match (mark, first.is_empty()) {
        ("#", _) => has_sides && parameters.contains('n'),
        (_, true) => is_long_hex || has_sides && !cells.is_empty() && after.starts_with(cells),
        (_, false) => has_sides || cells.starts_with(['m', 'u']),
    };
    is_meant.then(|| Code::Id(format!("{parameters}{mark}{first}{cells}")))
}
