//! From a table to pairs, with an account of all that was not taken.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::anki::{self, AnkiHeader};
use super::deck::{Cell, Deck, Pair, tidy};
use super::media::{self, Folder, NotFound};
use super::split::SAMPLE_ROWS;
use super::table::{Row, Table};
use super::{DeckProblem, Error, LONGEST_TEXT, Reading, columns, heading, languages};
use crate::games::pairs::rules::Options;

/// A heading may have this many narrower rows above it.
const MOST_TITLES: usize = 4;
/// Enough of a cell to find it by.
const LONGEST_QUOTE: usize = 60;

/// A source as it was read.
#[derive(Debug, Default)]
pub struct List {
    pub deck: Deck,
    /// Every choice is made. A workbook has no separator, and a Unicode file no encoding.
    pub reading: Reading,
    /// For each column, its heading or its first text.
    pub column_names: Vec<String>,
    pub heading_line: Option<usize>,
    pub left_out: Vec<LeftOut>,
    /// The lines that were taken for the rest of the card above.
    pub continued: Vec<usize>,
    /// The lines that were cut at only one of their separators.
    pub cut_once: Vec<usize>,
    /// The sheet that was read, of a workbook that has several.
    pub sheet: Option<String>,
    /// Where its pictures and sounds lie, by the names that the cells give them.
    pub files: BTreeMap<String, PathBuf>,
    pub(super) path: PathBuf,
    pub(super) last_line: usize,
}

/// A row that cannot be played.
#[derive(Debug, PartialEq, Eq)]
pub struct LeftOut {
    pub line: usize,
    /// The start of the cell at fault.
    pub text: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Title,
    NoPartner,
    TooLong,
    PictureMissing,
    PictureOutside,
    /// Of a side that is a sound alone.
    SoundMissing,
}

impl List {
    pub(super) fn read(
        table: &Table,
        anki: &AnkiHeader,
        choices: &Reading,
        folder: &Folder,
    ) -> Result<Self, (Option<usize>, DeckProblem)> {
        let rows: Vec<Row> = table.rows().collect();
        let width = rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let has_pair =
            |row: &Row| has_two_cells(row) || anki.has_markup && row.cell(0).contains("{{c");
        if let Some(first) = rows.first()
            && !rows.iter().any(has_pair)
        {
            return Err((Some(first.line), DeckProblem::OneColumn));
        }
        let (titles, rows) = rows.split_at(if anki.has_markup {
            0
        } else {
            count_titles(&rows)
        });
        let mut list = Self {
            last_line: rows.last().map_or(1, |row| row.line),
            ..Self::default()
        };
        for title in titles {
            list.leave_out(
                *title,
                title.filled().next().unwrap_or_default(),
                Reason::Title,
            );
        }

        let proposed = || !anki.is_ankis && heading::is_first(&sample(rows, 1));
        let has_heading = choices.heading.unwrap_or_else(proposed);
        let (heading, rows) = match rows {
            [first, rest @ ..] if has_heading => (Some(*first), rest),
            _ => (None, rows),
        };
        let sample = sample(rows, rows.len().div_ceil(SAMPLE_ROWS).max(1));
        let columns = match choices.columns {
            Some([a, b]) if a.max(b) >= width.max(2) => {
                let problem = DeckProblem::NoSuchColumn {
                    asked: a.max(b) + 1,
                    columns: width,
                };
                return Err((None, problem));
            }
            Some(columns) => columns,
            None => columns::propose(heading, &sample, width, &anki.other_columns),
        };
        list.reading.heading = Some(has_heading);
        list.reading.columns = Some(columns);
        list.heading_line = heading.map(|row| row.line);
        list.column_names = (0..width.max(columns[1] + 1))
            .map(|column| {
                let mut cells = heading.iter().chain(&sample).map(|row| row.cell(column));
                quote(
                    &anki
                        .plain(cells.find(|it| !it.is_empty()).unwrap_or_default())
                        .0,
                )
            })
            .collect();

        let is_bulleted = is_bulleted(&sample, columns[0]);
        for &row in rows.iter().filter(|&&row| !heading::is_rule(row)) {
            let mut texts = columns.map(|column| row.cell(column));
            // Each section of a list may have the heading again.
            if heading.is_some_and(|it| it.cells().eq(row.cells())) {
                list.leave_out(row, texts[0], Reason::Title);
                continue;
            }
            if is_bulleted {
                texts[0] = without_bullet(texts[0]).unwrap_or(texts[0]);
            }
            list.take_row(row, texts, anki, folder);
        }
        let context: String = sample.iter().flat_map(|row| row.cells()).collect();
        list.deck.languages = [0, 1].map(|side| {
            let cells = list.deck.pairs.iter().take(SAMPLE_ROWS).map(|it| &it[side]);
            let text: String = cells.map(|cell| cell.text.as_str()).collect();
            let name = heading.map_or("", |row| row.cell(columns[side]));
            languages::detect(name, &text, &context)
        });
        Ok(list)
    }

    fn take_row(&mut self, row: Row, texts: [&str; 2], anki: &AnkiHeader, folder: &Folder) {
        let [(front, front_sound), (mut back, back_sound)] = texts.map(|it| anki.plain(it));
        let mut cards = Vec::new();
        if anki.has_markup {
            cards = anki::clozes(&front);
            back = anki::without_repeat(&front, back);
        }
        if cards.is_empty() {
            cards.push([front, back]);
        }
        // A sound in a column of its own speaks the front.
        let mut others = row.cells().filter(|&cell| cell != texts[1]);
        let sound_beside = others.find_map(|cell| match cell.strip_prefix("[sound:") {
            Some(rest) => rest.strip_suffix(']'),
            None => media::is_sound_name(cell).then_some(cell),
        });
        let sounds = [
            front_sound.or(sound_beside.map(tidy)),
            back_sound.or(media::is_sound_name(texts[1]).then(|| tidy(texts[1]))),
        ];
        for card in cards {
            if let Some(pair) = self.pair(row, card, &sounds, folder) {
                self.deck.pairs.push(pair);
            }
        }
    }

    fn pair(
        &mut self,
        row: Row,
        mut texts: [String; 2],
        sounds: &[Option<String>; 2],
        folder: &Folder,
    ) -> Option<Pair> {
        for (text, sound) in texts.iter_mut().zip(sounds) {
            if text.is_empty() {
                *text = sound.clone().unwrap_or_default();
            }
        }
        if texts.iter().any(String::is_empty) {
            let mut cells = texts.iter().map(String::as_str).chain(row.cells());
            let text = cells.find(|it| !it.is_empty()).unwrap_or_default();
            let reason = if text.starts_with('#') {
                Reason::Title
            } else {
                Reason::NoPartner
            };
            self.leave_out(row, text, reason);
            return None;
        }
        let mut pair = Pair::default();
        for ((cell, text), sound) in pair.iter_mut().zip(texts).zip(sounds) {
            match self.cell(text, folder) {
                Ok(checked) => *cell = checked,
                Err((text, reason)) => {
                    self.leave_out(row, &text, reason);
                    return None;
                }
            }
            let is_alone = media::is_sound_name(&cell.text);
            let sound = if is_alone {
                Some(&cell.text)
            } else {
                sound.as_ref()
            };
            let sound = sound.filter(|it| media::is_sound_name(it));
            cell.sound = sound.and_then(|it| self.take_file(it, folder).ok());
            if is_alone {
                let Some(file) = &cell.sound else {
                    self.leave_out(row, &cell.text, Reason::SoundMissing);
                    return None;
                };
                cell.text.clone_from(file);
            }
        }
        Some(pair)
    }

    fn cell(&mut self, text: String, folder: &Folder) -> Result<Cell, (String, Reason)> {
        if text.len() > LONGEST_TEXT && text.chars().count() > LONGEST_TEXT {
            return Err((text, Reason::TooLong));
        }
        let is_picture = media::is_picture_name(&text);
        let text = match is_picture.then(|| self.take_file(&text, folder)) {
            None => text,
            Some(Ok(name)) => name,
            Some(Err(NotFound::Missing)) => return Err((text, Reason::PictureMissing)),
            Some(Err(NotFound::Outside)) => return Err((text, Reason::PictureOutside)),
        };
        Ok(Cell {
            text,
            is_picture,
            sound: None,
        })
    }

    fn take_file(&mut self, text: &str, folder: &Folder) -> Result<String, NotFound> {
        let (name, path) = folder.find(text)?;
        self.files.extend(path.map(|path| (name.clone(), path)));
        Ok(name)
    }

    fn leave_out(&mut self, row: Row, text: &str, reason: Reason) {
        self.left_out.push(LeftOut {
            line: row.line,
            text: quote(text),
            reason,
        });
    }

    /// The rows left out that were probably meant to be pairs.
    pub fn faults(&self) -> impl Iterator<Item = &LeftOut> {
        self.left_out.iter().filter(|it| it.reason != Reason::Title)
    }

    /// Whether it fills the smallest board.
    pub fn check_playable(&self) -> Result<(), Error> {
        self.check_enough(Options::FEWEST_PAIRS)
    }

    pub fn check_enough(&self, needed: usize) -> Result<(), Error> {
        self.deck.check_enough(needed).map_err(|problem| Error {
            path: self.path.clone(),
            line: Some(self.last_line),
            problem,
        })
    }
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    tidy(&start)
}

fn has_two_cells(row: &Row) -> bool {
    row.filled().nth(1).is_some()
}

/// Every `step`th of the rows that could be pairs.
fn sample<'a>(rows: &[Row<'a>], step: usize) -> Vec<Row<'a>> {
    let rows = rows.iter().copied().step_by(step);
    rows.filter(has_two_cells).take(SAMPLE_ROWS).collect()
}

/// The rows at the top that have one cell, or fewer than a heading below them.
fn count_titles(rows: &[Row]) -> usize {
    let single = rows.iter().take_while(|row| !has_two_cells(row)).count();
    let is_heading = |&place: &usize| {
        let width = rows[place].filled().count();
        heading::is_named(rows[place]) && rows[..place].iter().all(|it| it.filled().count() < width)
    };
    let mut places = single..rows.len().min(single + MOST_TITLES);
    match places.find(is_heading) {
        Some(place) => place,
        None if single == rows.len() => 0,
        None => single,
    }
}

/// Whether the texts of a column all begin with a bullet, or with the numbers from 1.
fn is_bulleted(rows: &[Row], column: usize) -> bool {
    let is_item = |row: &Row| without_bullet(row.cell(column)).is_some();
    // Dates, such as "1. Mai" and "3. Oktober", do not count up.
    let begins_list = |[first, second]: [&str; 2]| {
        !first.starts_with(char::is_numeric) || first.starts_with('1') && second.starts_with('2')
    };
    matches!(rows, [a, b, ..] if begins_list([a.cell(column), b.cell(column)]) || rows.len() > 30)
        && rows.iter().all(is_item)
}

fn without_bullet(text: &str) -> Option<&str> {
    let (mark, rest) = text.split_once(' ')?;
    let number = mark.strip_suffix(['.', ')']);
    let is_number = number.is_some_and(|it| it.parse::<u32>().is_ok());
    (is_number || matches!(mark, "-" | "*" | "•")).then_some(rest)
}
