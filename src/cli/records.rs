//! Exporting the records.

use std::io::{self, BufWriter, Write};

use jiff::tz::TimeZone;

use super::Failure;
use crate::base::io::printable;
use crate::games::Category;
use crate::i18n::{seconds_with_unit, tr};
use crate::play::decks::deck_names;
use crate::store::text::unusable;
use crate::store::{self, Player, PlayerName, Record, export};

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
    pub fn run(self, player: Option<PlayerName>) -> Result<(), Failure> {
        let Self::Records { json, csv } = self;
        let (mut records, mut players) = match store::data_folder() {
            Some(folder) => store::read_records(&folder)
                .and_then(|records| Ok((records, store::read_players(&folder)?)))
                .map_err(|fault| Failure::Input(unusable(&store::file_in(&folder), &fault)))?,
            None => Default::default(),
        };
        if let Some(name) = player {
            players.retain(|player| name.is(&player.name));
            let Some(player) = players.first() else {
                let name = String::from(name);
                return Err(Failure::Input(tr!(
                    "No player is called “{name}”.",
                    name = name
                )));
            };
            records.retain(|record| record.player == player.id);
        }
        let write = match (json, csv) {
            (true, _) => export::json,
            (_, true) => export::csv,
            _ => table,
        };
        let mut out = BufWriter::new(io::stdout().lock());
        write(&records, &players, &mut out)?;
        Ok(out.flush()?)
    }
}

fn table(records: &[Record], players: &[Player], out: &mut dyn Write) -> io::Result<()> {
    if records.is_empty() {
        return writeln!(out, "{}", tr!("No games yet"));
    }
    let zone = TimeZone::system();
    let decks = store::data_folder().and_then(|folder| store::read_decks(&folder).ok());
    let names = deck_names(decks.unwrap_or_default());
    let mut rows = vec![[
        tr!("Date"),
        tr!("Game"),
        tr!("Level"),
        tr!("Result"),
        tr!("Time"),
        tr!("Name"),
    ]];
    rows.extend(records.iter().map(|record| {
        [
            zone.to_datetime(record.ended).strftime("%F %R").to_string(),
            record.kind.name(),
            Category::new(record.kind, &record.summary.category)
                .with_deck_names(&names)
                .name(),
            record.summary.result(),
            seconds_with_unit(record.summary.time),
            printable(record.player.name_among(players).unwrap_or("")).collect(),
        ]
    }));
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let widths: [usize; 5] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    for row in &rows {
        let gap = |column: usize| " ".repeat(widths[column] - width(&row[column]));
        for (column, text) in row[..4].iter().enumerate() {
            write!(out, "{text}{}  ", gap(column))?;
        }
        let name = (players.len() > 1).then(|| format!("  {}", row[5]));
        writeln!(
            out,
            "{}{}{}",
            gap(4),
            row[4],
            name.unwrap_or_default().trim_end()
        )?;
    }
    Ok(())
}

/// The width in terminal columns. Of the scripts that we ship, only Chinese takes two a character.
fn width(text: &str) -> usize {
    let columns = |letter| if letter >= '\u{2e80}' { 2 } else { 1 };
    text.chars().map(columns).sum()
}
