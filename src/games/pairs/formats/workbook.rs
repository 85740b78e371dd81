//! The first sheet of an `.xlsx`, `.xls` or `.ods` workbook that holds a list.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::table::Table;
use super::{DeckProblem, MOST_COLUMNS, MOST_UNPACKED_BYTES};

/// For `.xls` and `.ods`, calamine fills in every cell up to the last row and column in use.
const MOST_CELLS: usize = 2_000_000;
const ODS_SHEETS: &str = "content.xml";

type File<'a> = Cursor<&'a [u8]>;

#[derive(Default)]
pub struct Sheet {
    pub table: Table,
    /// Only if the workbook has others.
    pub name: Option<String>,
}

/// `None` if the bytes are no workbook. The file's name does not count: many an `.xls` is text.
pub fn read(bytes: &[u8]) -> Option<Result<Sheet, DeckProblem>> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => Some(read_archive(Cursor::new(bytes))),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(read_xls(Cursor::new(bytes))),
        _ => None,
    }
}

fn damaged(cause: impl ToString) -> DeckProblem {
    DeckProblem::BadWorkbook(cause.to_string())
}

fn read_xls(file: File) -> Result<Sheet, DeckProblem> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    let workbook = Xls::new_with_options(file, options).map_err(damaged)?;
    first_list(workbook, whole_sheet)
}

fn read_archive(file: File) -> Result<Sheet, DeckProblem> {
    let mut archive = ZipArchive::new(file.clone()).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(sheets) = archive.by_name(ODS_SHEETS) {
        check_ods_extent(sheets)?;
        first_list(Ods::new(file).map_err(damaged)?, whole_sheet)
    } else if archive.index_for_name("xl/workbook.xml").is_some() {
        first_list(Xlsx::new(file).map_err(damaged)?, streamed_sheet)
    } else {
        Err(DeckProblem::NotText)
    }
}

/// Unpacks it to nowhere, because the sizes that an archive states need not be true.
fn check_unpacked_size(archive: &mut ZipArchive<File>) -> Result<(), DeckProblem> {
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > room {
            return Err(DeckProblem::UnpacksTooLarge);
        }
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(DeckProblem::UnpacksTooLarge)?;
    }
    Ok(())
}

/// A few bytes of ODS can put a cell a million rows down, or repeat it that often.
fn check_ods_extent(sheets: impl Read) -> Result<(), DeckProblem> {
    let repeats = |tag: &BytesStart, name: &str| -> usize {
        let count = tag.try_get_attribute(name).ok().flatten();
        count.and_then(|it| it.value.parse().ok()).unwrap_or(1)
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(sheets));
    let mut buffer = Vec::new();
    let [mut row, mut column, mut width, mut cells, mut earlier_cells] = [0_usize; 5];
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                earlier_cells += std::mem::take(&mut cells);
                row = 0;
                width = 0;
            }
            "table:table-row" => {
                row = row.saturating_add(repeats(&tag, "table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats(&tag, "table:number-columns-repeated"));
                if let Ok(Some(_)) = tag.try_get_attribute("office:value-type") {
                    width = width.max(column);
                    cells = row.saturating_mul(width);
                }
            }
            _ => {}
        }
        if earlier_cells.saturating_add(cells) > MOST_CELLS {
            return Err(DeckProblem::UnpacksTooLarge);
        }
    }
}

fn first_list<'a, W: Reader<File<'a>>>(
    mut workbook: W,
    read: fn(&mut W, &str) -> Result<Table, DeckProblem>,
) -> Result<Sheet, DeckProblem> {
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let mut first = None;
    for about in &sheets {
        let sheet = Sheet {
            table: read(&mut workbook, &about.name)?,
            name: (sheets.len() > 1).then(|| about.name.clone()),
        };
        let rows = sheet.table.rows().filter(|row| row.filled().count() > 1);
        if rows.count() > 1 {
            return Ok(sheet);
        }
        first.get_or_insert(sheet);
    }
    Ok(first.unwrap_or_default())
}

fn whole_sheet<'a, W>(workbook: &mut W, name: &str) -> Result<Table, DeckProblem>
where
    W: Reader<File<'a>, Error: ToString>,
{
    let range = workbook.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut table = Table::default();
    for (line, row) in (top as usize + 1..).zip(range.rows()) {
        let margin = std::iter::repeat_n(String::new(), left as usize);
        table.push(line, margin.chain(row.iter().map(text_of)))?;
    }
    Ok(table)
}

/// Cell by cell, so that a stray one in a far corner costs nothing.
fn streamed_sheet(workbook: &mut Xlsx<File>, name: &str) -> Result<Table, DeckProblem> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut table = Table::default();
    let mut line = 0;
    let mut cells: Vec<String> = Vec::new();
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        if row as usize + 1 != line {
            table.push(line, cells.drain(..))?;
            line = row as usize + 1;
        }
        if (cells.len()..MOST_COLUMNS).contains(&(column as usize)) {
            cells.resize(column as usize, String::new());
            cells.push(text_of(&cell.get_value().clone().into()));
        }
    }
    table.push(line, cells)?;
    Ok(table)
}

fn text_of(value: &Data) -> String {
    match value {
        // A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3.
        Data::Float(number) => {
            let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(*number);
            rounded.to_string()
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match (time.as_f64() < 1.0, hour, minute) {
                (true, ..) => format!("{hour}:{minute:02}"),
                (false, 0, 0) => date,
                (false, ..) => format!("{date} {hour}:{minute:02}"),
            }
        }
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
