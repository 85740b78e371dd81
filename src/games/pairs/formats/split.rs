//! From delimited text to a table. A CSV reader will not do, since a separator may be any text,
//! and a typed list has quotation marks that quote nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::table::Table;
use super::{DeckProblem, MOST_COLUMNS};

/// How many rows a proposal is made from.
pub const SAMPLE_ROWS: usize = 300;

/// As a separator: each front has its back on the next line.
pub const NEW_LINE: &str = "\n";

/// When quotation marks around a cell are not part of its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// As in CSV: the cell may hold the separator.
    Csv,
    /// Unless they span a separator, as two stray ones would.
    WithinCell,
    /// Only if doubled ones inside show that a program added them.
    OnlyEscaped,
}

#[derive(Clone, Copy)]
pub struct Dialect<'a> {
    pub separator: &'a str,
    pub quoting: Quoting,
    /// Whether a line without the separator continues the card above it, as in Quizlet's export.
    pub continues: bool,
}

struct Field {
    span: Range<usize>,
    is_quoted: bool,
}

pub struct Record<'a> {
    text: &'a str,
    line: usize,
    /// Without the empty ones at the end.
    fields: Vec<Field>,
    /// Where the last field ends, even if it is past the most columns.
    end: usize,
    is_comment: bool,
}

impl<'a> Record<'a> {
    fn raw(&self, field: &Field) -> &'a str {
        &self.text[field.span.clone()]
    }

    fn cell(&self, field: &Field) -> Cow<'a, str> {
        match self.raw(field) {
            raw if field.is_quoted && raw.contains('"') => raw.replace("\"\"", "\"").into(),
            raw => raw.into(),
        }
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    pub fn filled(&self) -> usize {
        let fields = self.fields.iter();
        fields.filter(|it| !self.raw(it).trim().is_empty()).count()
    }

    /// The fields that follow their separator with no space, unlike the words after a comma in prose.
    pub fn tight_fields(&self) -> impl Iterator<Item = usize> {
        (1..self.width()).filter(|&place| {
            let field = &self.fields[place];
            field.is_quoted || !self.raw(field).starts_with(' ')
        })
    }

    /// Whether a quoted cell was cut, which shows that the separator is the wrong one.
    pub fn has_stray_quote(&self) -> bool {
        let mut bare = self.fields.iter().filter(|field| !field.is_quoted);
        bare.any(|field| {
            let raw = self.raw(field);
            raw.starts_with('"') && !raw[1..].contains('"')
        })
    }

    /// The row as two cells, of which one holds the separator as text.
    fn halves(&self, separator: &str) -> Option<[&'a str; 2]> {
        if self.width() < 3 || self.fields.iter().any(|field| field.is_quoted) {
            return None;
        }
        let tight: Vec<usize> = self.tight_fields().collect();
        let second = match tight[..] {
            [only] if is_punctuation(separator) => only,
            _ => 1,
        };
        Some([
            &self.text[self.fields[0].span.start..self.fields[second - 1].span.end],
            &self.text[self.fields[second].span.start..self.end],
        ])
    }
}

/// Whether it is one of those that CSV shares with prose.
pub fn is_punctuation(separator: &str) -> bool {
    matches!(separator, "," | ";")
}

struct Records<'a> {
    text: &'a str,
    dialect: Dialect<'a>,
    at: usize,
    line: usize,
}

impl<'a> Records<'a> {
    fn line_end(&self, from: usize) -> usize {
        let length = self.text[from..].find('\n');
        length.map_or(self.text.len(), |length| from + length)
    }

    /// The text within the quotation marks of a cell that starts here, and where that cell ends.
    fn quoted(&self, start: usize) -> Option<(Range<usize>, usize)> {
        let separator = self.dialect.separator;
        let skip_spaces = |from: usize| {
            let rest = &self.text[from..];
            if rest.starts_with(separator) {
                from
            } else {
                self.text.len() - rest.trim_start_matches(' ').len()
            }
        };
        let open = skip_spaces(start);
        self.text[open..].strip_prefix('"')?;
        let mut close = open + 1;
        loop {
            close += self.text[close..].find('"')?;
            if !self.text[close + 1..].starts_with('"') {
                break;
            }
            close += 2;
        }
        let end = skip_spaces(close + 1);
        let rest = &self.text[end..];
        let inner = &self.text[open + 1..close];
        let is_whole = rest.is_empty() || rest.starts_with('\n') || rest.starts_with(separator);
        let counts = match self.dialect.quoting {
            Quoting::Csv => true,
            Quoting::WithinCell => !inner.contains(separator),
            Quoting::OnlyEscaped => !inner.contains(separator) && inner.contains("\"\""),
        };
        (is_whole && counts).then_some((open + 1..close, end))
    }

    /// `# Week 1`, `### Week 1` and Markdown's fences are, but neither `#,Word` nor `# - hash`.
    fn is_comment(&self, line: &str) -> bool {
        let rest = line.trim_start_matches('#');
        let separator = self.dialect.separator;
        let is_cell = rest.starts_with(separator) || rest.trim_start().starts_with(separator);
        let is_fence = line.starts_with("```") && !line.contains(separator);
        is_fence || rest.len() < line.len() && rest.starts_with(' ') && !is_cell
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let text = self.text;
        let separator = self.dialect.separator;
        if self.at >= text.len() {
            return None;
        }
        let mut line_end = self.line_end(self.at);
        let mut record = Record {
            text,
            line: self.line,
            fields: Vec::new(),
            end: self.at,
            is_comment: self.is_comment(&text[self.at..line_end]),
        };
        let mut start = self.at;
        let mut width = 0;
        loop {
            let quoted = self.quoted(start);
            let is_quoted = quoted.is_some();
            let (span, end) = quoted.unwrap_or_else(|| {
                let length = text[start..line_end].find(separator);
                let length = length.filter(|_| !record.is_comment);
                let end = length.map_or(line_end, |length| start + length);
                (start..end, end)
            });
            if end > line_end {
                self.line += text[span.clone()].matches('\n').count();
                line_end = self.line_end(end);
            }
            if !text[span.clone()].trim().is_empty() {
                record.end = end;
                width = record.fields.len() + 1;
            }
            if record.fields.len() < MOST_COLUMNS {
                record.fields.push(Field { span, is_quoted });
            }
            start = end + separator.len();
            if start > line_end {
                break;
            }
        }
        record.fields.truncate(width);
        self.at = line_end + 1;
        self.line += 1;
        Some(record)
    }
}

fn records<'a>(text: &'a str, first_line: usize, dialect: Dialect<'a>) -> Records<'a> {
    Records {
        text,
        dialect,
        at: 0,
        line: first_line,
    }
}

/// As much of a text as a proposal looks at.
pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 17)]
}

/// The first rows that are neither blank nor comments.
pub fn sample<'a>(text: &'a str, dialect: Dialect<'a>) -> Vec<Record<'a>> {
    records(head(text), 1, dialect)
        .filter(|record| record.width() > 0 && !record.is_comment)
        .take(SAMPLE_ROWS)
        .collect()
}

/// What more separators than columns mean in this list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Each one starts a column.
    Table,
    /// The list has two columns, and any further separator is part of a text.
    TwoColumns,
    /// Several in a row line the columns up, and count as one.
    LinedUp,
}

impl Shape {
    fn of(sample: &[Record], separator: &str, may_join: bool) -> Self {
        let rows: Vec<&Record> = sample.iter().filter(|it| it.filled() > 1).collect();
        let share = |test: &dyn Fn(&Record) -> bool| {
            rows.iter().filter(|row| test(row)).count() as f64 / rows.len() as f64
        };
        let Some(first) = rows.first() else {
            return Self::Table;
        };
        let is_blank = separator.trim().is_empty();
        let is_lined_up = is_blank
            && rows.iter().all(|row| row.filled() == first.filled())
            && rows.iter().any(|row| row.width() != first.width());
        let splits_once = |row: &Record| row.width() == 2 || row.tight_fields().count() == 1;
        let has_two_columns = match separator {
            "\t" | "|" => false,
            "," | ";" => splits_once(first) && share(&splits_once) > 0.6,
            _ => first.width() == 2 || share(&|row| row.width() == first.width()) < 0.9,
        };
        if is_lined_up {
            Self::LinedUp
        } else if has_two_columns && may_join {
            Self::TwoColumns
        } else {
            Self::Table
        }
    }
}

#[derive(Default)]
pub struct Split {
    pub table: Table,
    /// The lines that were taken for the rest of the card above.
    pub continued: Vec<usize>,
    /// The lines that were cut at only one of their separators.
    pub cut_once: Vec<usize>,
}

/// `text` begins at `first_line` of its file. Unless it `may_join`, every separator starts a column.
pub fn split(
    text: &str,
    first_line: usize,
    dialect: Dialect,
    may_join: bool,
) -> Result<Split, DeckProblem> {
    let separator = dialect.separator;
    if separator == NEW_LINE {
        return alternating(text, first_line);
    }
    let shape = Shape::of(&sample(text, dialect), separator, may_join);
    let mut split = Split::default();
    let mut is_card_open = false;
    for record in records(text, first_line, dialect) {
        let line = record.line;
        let cells = record.fields.iter().map(|field| record.cell(field));
        let is_bare = |field: &Field| !text[field.span.end..].starts_with(separator);
        if let [only] = &record.fields[..]
            && is_card_open
            && is_bare(only)
            && !record.is_comment
        {
            split.table.continue_last_cell(record.raw(only))?;
            split.continued.push(line);
            continue;
        }
        is_card_open = dialect.continues && record.filled() > 1;
        match (shape, record.halves(separator)) {
            (Shape::TwoColumns, Some(halves)) => {
                split.table.push(line, halves)?;
                split.cut_once.push(line);
            }
            (Shape::LinedUp, _) => {
                let filled = cells.filter(|cell| !cell.trim().is_empty());
                split.table.push(line, filled)?;
            }
            _ => split.table.push(line, cells)?,
        }
    }
    Ok(split)
}

/// A blank line ends a card, so that one without a back does not shift all that follow.
fn alternating(text: &str, first_line: usize) -> Result<Split, DeckProblem> {
    let mut split = Split::default();
    let mut lines = (first_line..).zip(text.lines());
    while let Some((line, front)) = lines.find(|(_, text)| !text.trim().is_empty()) {
        let back = lines.next().map_or("", |(_, back)| back);
        split.table.push(line, [front, back])?;
    }
    Ok(split)
}
