//! Exporting the records.

use std::io::{self, BufWriter, Write};

use jiff::tz::TimeZone;

use super::Failure;
use crate::games::Category;
use crate::i18n::{seconds_with_unit, tr};
use crate::store::text::unusable;
use crate::store::{self, Record, export};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List every finished game
    Records {
        /// Print one JSON object a line
        #[arg(long, conflicts_with = "csv")]
        json: bool,
        /// Print comma-separated values
        #[arg(long)]
        csv: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        let Self::Records { json, csv } = self;
        let records = match store::data_folder() {
            Some(folder) => store::read_records(&folder)
                .map_err(|fault| Failure::Input(unusable(&store::file_in(&folder), &fault)))?,
            None => Vec::new(),
        };
        let write = match (json, csv) {
            (true, _) => export::json,
            (_, true) => export::csv,
            _ => table,
        };
        let mut out = BufWriter::new(io::stdout().lock());
        write(&records, &mut out)?;
        Ok(out.flush()?)
    }
}

fn table(records: &[Record], out: &mut dyn Write) -> io::Result<()> {
    if records.is_empty() {
        return writeln!(out, "{}", tr!("No games yet"));
    }
    let zone = TimeZone::system();
    let mut rows = vec![[
        tr!("Date"),
        tr!("Game"),
        tr!("Level"),
        tr!("Result"),
        tr!("Time"),
    ]];
    rows.extend(records.iter().map(|record| {
        [
            zone.to_datetime(record.ended).strftime("%F %R").to_string(),
            record.kind.name(),
            Category::new(record.kind, &record.summary.category).name(),
            record.summary.result(),
            seconds_with_unit(record.summary.time),
        ]
    }));
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let widths: [usize; 5] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    for row in &rows {
        let gap = |column: usize| " ".repeat(widths[column] - width(&row[column]));
        for (column, text) in row[..4].iter().enumerate() {
            write!(out, "{text}{}  ", gap(column))?;
        }
        writeln!(out, "{}{}", gap(4), row[4])?;
    }
    Ok(())
}

/// In a terminal's columns, for the scripts of our translations: Chinese takes two a letter.
fn width(text: &str) -> usize {
    let columns = |letter| if letter >= '\u{2e80}' { 2 } else { 1 };
    text.chars().map(columns).sum()
}
