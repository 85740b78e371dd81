//! The records for other programs. Nothing here changes with the language.

use std::borrow::Cow;
use std::io::{self, Write};

use csv::Terminator;
use serde::Serialize;

use super::{Player, Record};
use crate::base::game::Contestant;
use crate::i18n::in_english;

/// Spelled out so that an empty export has them too. A test keeps them in step with [`ExportRow`].
const HEADINGS: [&str; 17] = [
    "game",
    "outcome",
    "time_ms",
    "category",
    "ended",
    "origin",
    "daily",
    "assisted",
    "moves",
    "bbbv",
    "solved_bbbv",
    "slips",
    "paused",
    "no_flags",
    "winner",
    "score",
    "player",
];

#[derive(Serialize)]
struct ExportRow<'a> {
    game: &'static str,
    outcome: &'static str,
    time_ms: u32,
    category: Cow<'a, str>,
    ended: String,
    origin: &'static str,
    daily: Option<String>,
    assisted: bool,
    moves: u32,
    bbbv: Option<u32>,
    solved_bbbv: Option<u32>,
    slips: Option<u32>,
    paused: bool,
    no_flags: bool,
    winner: Option<String>,
    score: Option<String>,
    player: Option<String>,
}

impl<'a> ExportRow<'a> {
    fn of(record: &'a Record, players: &[Player]) -> Self {
        let summary = &record.summary;
        let midnight = |day| jiff::Timestamp::from_second(i64::from(day) * 86_400).ok();
        let daily = summary.origin.day().and_then(midnight);
        Self {
            game: record.kind.id(),
            outcome: summary.outcome.id(),
            time_ms: summary.time,
            category: Cow::Borrowed(&summary.category),
            ended: format!("{:.0}", record.ended),
            origin: summary.origin.id(),
            daily: daily.map(|day| day.strftime("%F").to_string()),
            assisted: summary.assisted,
            moves: summary.moves,
            bbbv: summary.bbbv.map(|(all, _)| all),
            solved_bbbv: summary.bbbv.map(|(_, solved)| solved),
            slips: summary.slips,
            paused: summary.paused,
            no_flags: summary.no_flags,
            player: record.player.name_among(players).map(str::to_owned),
            winner: in_english(|| summary.winner().map(Contestant::name)),
            score: (!summary.scores.is_empty()).then(|| in_english(|| summary.score())),
        }
    }
}

/// One object a line.
pub fn json(records: &[Record], players: &[Player], out: &mut dyn Write) -> io::Result<()> {
    for record in records {
        serde_json::to_writer(&mut *out, &ExportRow::of(record, players))?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// For a pipe, whose tools expect LF.
pub fn csv(records: &[Record], players: &[Player], out: &mut dyn Write) -> io::Result<()> {
    write_csv(records, players, out, Terminator::Any(b'\n'))
}

/// With CRLF, as RFC 4180 has it, and the byte-order mark by which Excel knows UTF-8.
pub fn csv_file(records: &[Record], players: &[Player], out: &mut dyn Write) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    write_csv(records, players, out, Terminator::CRLF)
}

fn write_csv(
    records: &[Record],
    players: &[Player],
    out: &mut dyn Write,
    line_end: Terminator,
) -> io::Result<()> {
    // The crate's own conversion would hide that a pipe was closed.
    let unwrap = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(line_end)
        .from_writer(out);
    writer.write_record(HEADINGS).map_err(unwrap)?;
    for record in records {
        let mut line = ExportRow::of(record, players);
        line.category = defuse(&record.summary.category);
        for text in [&mut line.winner, &mut line.score, &mut line.player]
            .into_iter()
            .flatten()
        {
            *text = defuse(text).into_owned();
        }
        writer.serialize(line).map_err(unwrap)?;
    }
    writer.flush()
}

/// Puts an apostrophe before whatever a spreadsheet could take for the start of a formula: at
/// the front, and after anything that its locale may take for the end of a cell.
pub fn defuse(text: &str) -> Cow<'_, str> {
    const STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let mut safe = String::with_capacity(text.len());
    let mut is_at_start = true;
    for letter in text.chars() {
        if is_at_start && STARTS.contains(&letter) {
            safe.push('\'');
        }
        is_at_start = matches!(letter, ',' | ';')
            || letter.is_control()
            || is_at_start && (letter.is_whitespace() || letter == '"');
        safe.push(letter);
    }
    safe.into()
}

#[cfg(test)]
mod tests {
    use super::defuse;

    #[test]
    fn no_cell_starts_a_formula() {
        for (text, safe) in [
            ("9x9/10/no-guess", "9x9/10/no-guess"),
            ("=1+1", "'=1+1"),
            ("  @SUM(A1)", "  '@SUM(A1)"),
            ("\t-1", "\t'-1"),
            ("a;+1", "a;'+1"),
            ("a\n\"=1", "a\n\"'=1"),
        ] {
            assert_eq!(defuse(text), safe);
        }
    }
}
