//! From delimited text to rows of cells.

use super::anki::AnkiHeader;
use super::{DeckProblem, Fault, MOST_ROWS, tidy};

/// Where they split equally many rows, the one least likely to be part of a text comes last.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Any further ones are not looked at.
const MOST_COLUMNS: usize = 32;
const SAMPLE_ROWS: usize = 100;
/// Put after the last line. An open quote swallows it, which the CSV reader would not report.
const END: &str = "\0";

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The rows that are not blank. `text` begins at `first_line` of its file.
pub fn read(text: &str, first_line: usize, header: &AnkiHeader) -> Result<Vec<Row>, Fault> {
    let separator = likeliest_separator(text, header.separator);
    let text = format!("{text}\n{END}");
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut reader = reader(&text, separator);
    while reader
        .read_record(&mut record)
        .map_err(|_| (None, DeckProblem::NotText))?
    {
        let start = record
            .position()
            .cloned()
            .unwrap_or_else(csv::Position::new);
        // A record's position lies before the blank lines that were passed over.
        let blank = text
            .bytes()
            .skip(start.byte() as usize)
            .take_while(|&byte| byte == b'\n');
        let line = first_line + start.line() as usize - 1 + blank.count();
        if record.as_slice().ends_with(END) {
            return if record.as_slice() == END {
                Ok(rows)
            } else {
                Err((Some(line), DeckProblem::OpenQuote))
            };
        }
        let cells = header
            .fields(&record)
            .take(MOST_COLUMNS)
            .map(|field| tidy(&field))
            .collect();
        let row = Row { line, cells };
        if row.filled() > 0 {
            rows.push(row);
        }
        if rows.len() > MOST_ROWS {
            return Err((Some(line), DeckProblem::TooManyRows));
        }
    }
    Ok(rows)
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    builder.from_reader(text.as_bytes())
}

/// The one that is `declared`, unless a spreadsheet has saved the file again with another.
fn likeliest_separator(text: &str, declared: Option<u8>) -> u8 {
    let rows_split = |&separator: &u8| {
        let sample = reader(text, separator).into_records().take(SAMPLE_ROWS);
        sample.flatten().filter(|record| record.len() > 1).count()
    };
    let likeliest = || SEPARATORS.into_iter().max_by_key(rows_split);
    let declared = declared.filter(|separator| rows_split(separator) > 0);
    declared.or_else(likeliest).unwrap_or(b',')
}

/// Drops the columns before and between the two that count: empty ones, and row numbers.
pub fn drop_idle_columns(rows: &mut [Row]) {
    let width = rows.first().map_or(0, |row| row.cells.len());
    let mut is_used = vec![false; width];
    for row in &*rows {
        for (is_used, cell) in is_used.iter_mut().zip(&row.cells) {
            *is_used |= !cell.is_empty();
        }
    }
    if is_used.iter().filter(|&&is_used| is_used).count() > 2 && is_numbered(rows) {
        is_used[0] = false;
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.cells.retain(|_| *is_used.next().unwrap_or(&true));
    }
}

/// Whether the first column counts up by one, below what may be a heading.
fn is_numbered(rows: &[Row]) -> bool {
    let number = |row: &Row| row.cell(0).parse::<u32>().ok().map(u64::from);
    rows.len() > 2
        && rows[1..]
            .windows(2)
            .all(|two| number(&two[0]).is_some_and(|first| number(&two[1]) == Some(first + 1)))
}
