//! Text as people really save it: in any encoding, with any line ends.

use std::borrow::Cow;
use std::str::FromStr;

use super::{Cause, ParseError, Parsed, Place};
use crate::base::grid::Size;
use crate::base::io;

/// The lines of a file that are not blank, trimmed.
pub struct Lines<'a> {
    text: Cow<'a, str>,
    offset: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut text = io::decode(bytes);
        if text.contains(is_invisible) {
            text.to_mut().retain(|symbol| !is_invisible(symbol));
        }
        Self {
            text,
            offset: 0,
            number: 0,
        }
    }

    /// The start of a file, which is enough to detect its format.
    pub fn head(bytes: &'a [u8]) -> Self {
        Self::new(&bytes[..bytes.len().min(1 << 16)])
    }

    pub fn next(&mut self) -> Option<TextLine<'_>> {
        loop {
            let rest = self
                .text
                .get(self.offset..)
                .filter(|rest| !rest.is_empty())?;
            let (line, end) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            self.offset += line.len() + if end.starts_with("\r\n") { 2 } else { 1 };
            self.number += 1;
            let text = line.trim_matches(is_padding);
            let place = Place::Line(self.number);
            if !text.is_empty() {
                return Some(TextLine { text, place });
            }
        }
    }

    pub fn expect(&mut self) -> Parsed<TextLine<'_>> {
        let place = Place::Line(self.number + 1);
        self.next().ok_or(Cause::EndsEarly.at(place))
    }

    pub fn any(mut self, test: impl Fn(&str) -> bool) -> bool {
        std::iter::from_fn(|| self.next().map(|line| test(line.text))).any(|passed| passed)
    }

    /// Reads a board with one line for each row and one character for each cell.
    pub fn board<T>(&mut self, size: Size, read: impl Fn(char) -> Option<T>) -> Parsed<Vec<T>> {
        let mut cells = Vec::with_capacity(size.cells());
        for _ in 0..size.rows() {
            let line = self.expect()?;
            Cause::unless_length(line.cells().count(), size.columns().into())
                .map_err(|cause| line.fault(cause))?;
            for symbol in line.cells() {
                let foreign = || line.fault(Cause::unexpected(&symbol.to_string()));
                cells.push(read(symbol).ok_or_else(foreign)?);
            }
        }
        Ok(cells)
    }
}

pub struct TextLine<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl TextLine<'_> {
    /// The symbols of a board's row.
    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&symbol| !is_decoration(symbol))
    }

    pub fn fault(&self, cause: impl Into<Cause>) -> ParseError {
        cause.into().at(self.place)
    }

    pub fn unexpected(&self) -> ParseError {
        self.fault(Cause::unexpected(self.text))
    }

    /// Reads a part of this line as a number.
    pub fn number<T: FromStr>(&self, part: &str) -> Parsed<T> {
        part.trim().parse().map_err(|_| self.unexpected())
    }
}

/// What spreadsheets, quotations and Markdown put around and between the cells of a board.
pub fn is_decoration(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|>`\"".contains(symbol)
}

/// What chat programs insert into long words: soft hyphens, zero-width spaces, direction marks.
pub fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Spaces, and what cannot be seen, such as the mark that DOS ends a file with.
pub fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol) || symbol == '\u{1a}'
}

/// The text without control characters, cut to a length that can be shown.
pub fn printable(text: &str, most: usize) -> String {
    let mut symbols = io::printable(text);
    let mut short: String = symbols.by_ref().take(most).collect();
    short.extend(symbols.next().map(|_| '…'));
    short
}
