//! The game IDs of Simon Tatham's Mines, such as `9x9:4,4,mb071b49fbd1cb6a0d5868`.

pub mod save_file;

use std::fmt::Write;

use sha1::{Digest, Sha1};

use super::text::{Lines, TextLine, is_invisible, is_padding};
use super::{Cause, Loaded, ParseError, Parsed, Place, board};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::Layout;

/// The masked ID of a board, with the cell to open first.
pub fn game_id(layout: &Layout, first: Option<Pos>) -> String {
    let size = layout.size();
    let mut bits = board::pack(layout);
    mask(&mut bits, size, [Half::First, Half::Second]);
    let mut id = match first {
        Some(at) => format!("{size}:{at},m"),
        None => format!("{size}:m"),
    };
    let length = id.len() + size.cells().div_ceil(4);
    for byte in bits {
        let _ = write!(id, "{byte:02x}");
    }
    id.truncate(length);
    id
}

/// Whether text is meant as an ID, be it right or wrong.
pub fn resembles_id(text: &str) -> bool {
    let id = bare_id(text);
    let parameters = id.split([':', '#']).next().unwrap_or_default();
    is_link(text) || (are_parameters(parameters) && id.contains([':', '#', 'x', 'X']))
}

/// Whether a word could stand before an ID's colon.
pub fn are_parameters(word: &str) -> bool {
    let is_parameter = |byte: u8| byte.is_ascii_digit() || b"xnayXNAY".contains(&byte);
    word.starts_with(|symbol: char| symbol.is_ascii_digit()) && word.bytes().all(is_parameter)
}

pub fn recognises(bytes: &[u8]) -> bool {
    let mut lines = Lines::head(bytes);
    lines.next().is_some_and(|TextLine { text, .. }| {
        resembles_id(text) && text.contains([':', '#', '%']) && !text.contains(' ')
    })
}

pub fn parse(text: &str) -> Parsed<Loaded> {
    let id = bare_id(text);
    let mut scanner = Scanner { id: &id, offset: 0 };
    let size = scanner.parameters()?;
    if !scanner.eat(b':') || scanner.eat(b'r') {
        return Err(scanner.fault(Cause::NoLayout));
    }
    let first = scanner.first_cell(size)?;
    let masked = scanner.eat(b'm');
    if !masked {
        scanner.eat(b'u');
    }
    let mut bits = scanner.bits(size)?;
    if masked {
        mask(&mut bits, size, [Half::Second, Half::First]);
    }
    let layout = board::unpack(size, &bits);
    Ok(Loaded::Layout { layout, first })
}

fn is_link(text: &str) -> bool {
    text.contains("://") || text.to_ascii_lowercase().contains(".html#")
}

/// An ID without the link, the spaces or the quotes around it, and without percent-encoding.
fn bare_id(text: &str) -> String {
    let text = text.trim_matches(|symbol| is_padding(symbol) || "<>\"'`".contains(symbol));
    let encoded = match text.split_once('#') {
        Some((_, fragment)) if is_link(text) => fragment,
        _ => text,
    };
    let mut id = percent_decoded(encoded);
    // Mail and terminals wrap long lines.
    id.retain(|symbol| !symbol.is_whitespace() && !is_invisible(symbol));
    id
}

pub fn percent_decoded(encoded: &str) -> String {
    let mut parts = encoded.split('%');
    let mut id = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.get(..2).map(|code| u8::from_str_radix(code, 16)) {
            Some(Ok(byte @ ..0x80)) => {
                id.extend([byte.into()].into_iter().chain(part[2..].chars()))
            }
            _ => id.extend(["%", part]),
        }
    }
    id
}

/// It consumes only ASCII, so `offset` counts characters as well as bytes.
struct Scanner<'a> {
    id: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.id[self.offset..]
    }

    fn fault(&self, cause: impl Into<Cause>) -> ParseError {
        cause.into().at(Place::Character(self.offset + 1))
    }

    fn unexpected(&self) -> ParseError {
        self.fault(match self.rest() {
            "" => Cause::EndsEarly,
            rest => Cause::unexpected(rest),
        })
    }

    fn eat(&mut self, letter: u8) -> bool {
        let next = self.rest().bytes().next();
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(&letter));
        self.offset += usize::from(found);
        found
    }

    fn number(&mut self) -> Parsed<u64> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        let number = self.rest()[..digits]
            .parse()
            .map_err(|_| self.unexpected())?;
        self.offset += digits;
        Ok(number)
    }

    /// Of all that may come before the colon, only the size matters.
    fn parameters(&mut self) -> Parsed<Size> {
        let columns = self.number()?;
        let mut rows = columns;
        if self.eat(b'x') {
            let number = self.number()?;
            // In `9X4Y4`, the 4s are the first click on a square board.
            if !self.rest().starts_with(['y', 'Y']) {
                rows = number;
            }
        }
        while !self.rest().is_empty() && !self.rest().starts_with([':', '#']) {
            if self.eat(b'n') || self.eat(b'x') || self.eat(b'y') {
                self.number()?;
            } else if !self.eat(b'a') {
                return Err(self.unexpected());
            }
        }
        Size::new(columns, rows).map_err(|size| Cause::Size(size).at(Place::Character(1)))
    }

    fn first_cell(&mut self, size: Size) -> Parsed<Option<Pos>> {
        if !self.rest().contains(',') {
            return Ok(None);
        }
        let start = self.fault(Cause::EndsEarly).place;
        let mut coordinate = || match (self.number()?, self.eat(b',')) {
            (number, true) => Ok(i64::try_from(number).unwrap_or(i64::MAX)),
            _ => Err(self.unexpected()),
        };
        let cell = board::cell(size, coordinate()?, coordinate()?);
        cell.map(Some).map_err(|cause| cause.at(start))
    }

    fn bits(&mut self, size: Size) -> Parsed<Vec<u8>> {
        let hex = self.rest();
        if let Some(offset) = hex.find(|symbol: char| !symbol.is_ascii_hexdigit()) {
            self.offset += offset;
            return Err(self.unexpected());
        }
        Cause::unless_length(hex.len(), size.cells().div_ceil(4)).map_err(|e| self.fault(e))?;
        let mut bits = vec![0; size.cells().div_ceil(8)];
        for (index, digit) in hex.chars().filter_map(|hex| hex.to_digit(16)).enumerate() {
            bits[index / 2] |= (digit as u8) << (4 - index % 2 * 4);
        }
        Ok(bits)
    }
}

enum Half {
    First,
    Second,
}

/// Scrambles each half in turn with a hash of the other. The reverse order undoes it.
fn mask(bits: &mut [u8], size: Size, order: [Half; 2]) {
    let padding = bits.len() * 8 - size.cells();
    for half in order {
        let (first, second) = bits.split_at_mut(bits.len() / 2);
        let (target, seed) = match half {
            Half::First => (first, second),
            Half::Second => (second, first),
        };
        let seeded = Sha1::new_with_prefix(seed);
        let stream = (0u32..).flat_map(|n| seeded.clone().chain_update(n.to_string()).finalize());
        for (byte, key) in target.iter_mut().zip(stream) {
            *byte ^= key;
        }
        bits[bits.len() - 1] &= u8::MAX << padding;
    }
}
