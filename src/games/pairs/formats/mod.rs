//! Decks: the player's own pairs, from a spreadsheet's CSV or Anki's text export.

mod anki;
mod draw;
mod heading;
mod pictures;
mod table;
#[cfg(test)]
mod tests;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use draw::missed_in;

use super::rules::Options;
use crate::base::io::{decode, printable, shown};
use table::Row;

pub const MOST_BYTES: u64 = 32_000_000;
pub const MOST_ROWS: usize = 200_000;
/// The most characters on one tile.
pub const LONGEST_TEXT: usize = 500;
/// Names that nothing but a deck has. A `.txt` file may also hold a game ID.
pub const EXTENSIONS: [&str; 2] = ["csv", "tsv"];

/// One side of a pair.
#[derive(Clone, Debug)]
pub struct Cell {
    /// For a picture, its path from the deck's folder, with `/` between the parts.
    pub text: String,
    pub is_picture: bool,
    /// Equal for texts that differ only in case.
    key: u64,
}

impl Cell {
    fn new(text: String, is_picture: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        text.to_lowercase().hash(&mut hasher);
        Self {
            text,
            is_picture,
            key: hasher.finish(),
        }
    }
}

#[derive(Debug)]
pub struct Deck {
    pub path: PathBuf,
    pub pairs: Vec<[Cell; 2]>,
    pub left_out: LeftOut,
    /// Where the last pair is.
    last_line: usize,
}

/// What a file holds besides its pairs. The player is told, since the reader may have erred.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    /// The lines of its title and heading.
    pub headings: Vec<usize>,
    pub has_more_columns: bool,
    /// Anki's notes with nothing to show on one side, such as a sound or a cloze.
    pub blank_notes: usize,
}

#[derive(Debug)]
pub struct Error {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub problem: DeckProblem,
}

#[derive(Debug)]
pub enum DeckProblem {
    Unreadable(io::Error),
    NotAFile,
    TooLarge,
    NotText,
    TooManyRows,
    OpenQuote,
    OneColumn,
    NoPartner(String),
    ExtraCell(String),
    TooLong,
    PictureOutside(String),
    PictureMissing(String),
    /// `usable` of its `pairs` can lie on one board without a tile having two partners.
    TooFew {
        pairs: usize,
        usable: usize,
        needed: usize,
    },
}

/// A problem and its line.
type Fault = (Option<usize>, DeckProblem);

/// What a deck is remembered by: its file's name without the extension.
pub fn name_of(path: &Path) -> String {
    shown(path.file_stem().unwrap_or_default())
}

pub fn is_named_as_deck(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file that holds no board is to be opened as a deck: by its name, or if that ends in
/// `.txt`, because it reads as one or one `is_expected`.
pub fn is_deck_rather(path: &Path, is_expected: bool) -> bool {
    let is_text = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    is_named_as_deck(path) || is_text && (is_expected || Deck::load(path).is_ok())
}

impl Deck {
    /// A deck that fills at least the smallest board.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let bytes = read(path).map_err(|problem| (None, problem));
        let deck = bytes.and_then(|bytes| Self::parse(path, &decode(&bytes)));
        let deck = deck.map_err(|(line, problem)| Error {
            path: path.into(),
            line,
            problem,
        })?;
        deck.check_enough(Options::FEWEST_PAIRS)?;
        Ok(deck)
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn check_enough(&self, needed: usize) -> Result<(), Error> {
        match self.apart(0..self.pairs.len(), needed).len() {
            usable if usable < needed => Err(self.too_few(usable, needed)),
            _ => Ok(()),
        }
    }

    fn too_few(&self, usable: usize, needed: usize) -> Error {
        Error {
            path: self.path.clone(),
            line: Some(self.last_line),
            problem: DeckProblem::TooFew {
                pairs: self.pairs.len(),
                usable,
                needed,
            },
        }
    }

    fn folder(&self) -> &Path {
        let parent = self
            .path
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty());
        parent.unwrap_or(Path::new("."))
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Fault> {
        if text.contains('\0') {
            return Err((None, DeckProblem::NotText));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (header, body) = anki::AnkiHeader::read(&text);
        let mut rows = table::read(body, header.lines + 1, &header)?;
        let mut deck = Self {
            path: path.into(),
            pairs: Vec::with_capacity(rows.len()),
            left_out: LeftOut::default(),
            last_line: rows.last().map_or(1, |row| row.line),
        };
        let width = |row: &Row| {
            row.cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1)
        };
        let titles = rows.iter().take_while(|row| row.filled() < 2).count();
        let has_one_column =
            titles == rows.len() || titles > heading::MOST_TITLES && !header.is_ankis;
        if let Some(first) = rows.first().filter(|_| has_one_column) {
            return Err((Some(first.line), DeckProblem::OneColumn));
        }
        if !header.is_ankis {
            deck.left_out
                .headings
                .extend(rows.drain(..titles).map(|row| row.line));
            table::drop_idle_columns(&mut rows);
        }
        let columns = rows.first().map_or(0, width);
        if !header.is_ankis && heading::is_first(&rows) {
            deck.left_out.headings.push(rows.remove(0).line);
        }
        let folder = pictures::Folder::new(deck.folder());
        for row in rows {
            let line = Some(row.line);
            // In a file of two columns, a third cell is half of a text that lacks its quotes.
            if columns == 2 && width(&row) > 2 && !header.is_ankis {
                return Err((
                    line,
                    DeckProblem::ExtraCell(row.cells[width(&row) - 1].clone()),
                ));
            }
            deck.left_out.has_more_columns |= width(&row) > 2;
            let mut texts = row.cells.into_iter();
            let mut cell = || match texts.next().unwrap_or_default() {
                text if text.chars().count() > LONGEST_TEXT => Err((line, DeckProblem::TooLong)),
                text => folder.cell(text).map_err(|problem| (line, problem)),
            };
            let [front, back] = [cell()?, cell()?];
            if !front.text.is_empty() && !back.text.is_empty() {
                deck.pairs.push([front, back]);
            } else if header.is_ankis {
                deck.left_out.blank_notes += 1;
            } else if !front.text.is_empty() || !back.text.is_empty() {
                return Err((line, DeckProblem::NoPartner(front.text + &back.text)));
            }
        }
        Ok(deck)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, DeckProblem> {
    match fs::metadata(path).map_err(DeckProblem::Unreadable)? {
        about if !about.is_file() => Err(DeckProblem::NotAFile),
        about if about.len() > MOST_BYTES => Err(DeckProblem::TooLarge),
        _ => fs::read(path).map_err(DeckProblem::Unreadable),
    }
}

/// A cell's text on one line, with single spaces and nothing unseen at its ends.
fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        tidy.extend(printable(word).filter(|&it| it != '\u{feff}' && it != '\u{200b}'));
        tidy.push(' ');
    }
    tidy.trim().to_owned()
}
