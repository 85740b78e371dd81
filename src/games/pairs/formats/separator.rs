//! Proposing the separator of a list.

use std::collections::HashMap;

use super::split::{Dialect, Quoting, Record, is_punctuation, sample};

/// Where two split a list equally well, the later one is less likely to be part of a text.
const USUAL: [&str; 18] = [
    "=", "；", "：", "\u{3000}", "—", " : ", " / ", " = ", " — ", " – ", " - ", " -- ", "→", "->",
    "=>", "::", "---", "|",
];
/// These are in most prose, so they are proposed only where nothing else is in every row.
const LAST_RESORTS: [&str; 7] = [" ", "-", "–", "/", "，", ":", "  "];

pub fn is_last_resort(separator: &str) -> bool {
    LAST_RESORTS.contains(&separator)
}

/// `None` if nothing splits enough of the rows. One that the file has `declared` holds, unless a
/// spreadsheet has saved the file again with another.
pub fn propose<'a>(text: &str, declared: Option<&'a str>) -> Option<&'a str> {
    let rows = |separator| {
        let dialect = Dialect {
            separator,
            quoting: Quoting::Csv,
            continues: false,
        };
        sample(text, dialect)
    };
    if let Some(declared) = declared
        && rows(declared).iter().any(|row| row.width() > 1)
    {
        return Some(declared);
    }
    let candidates = LAST_RESORTS
        .into_iter()
        .chain(USUAL)
        .chain([",", ";", "\t"]);
    let scored = candidates.filter_map(|it| Some((it, score(it, &rows(it))?)));
    Some(scored.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

/// Highest for one that every row has equally often.
fn score(separator: &str, rows: &[Record]) -> Option<f64> {
    let share = |count: usize| count as f64 / rows.len().max(1) as f64;
    let split: Vec<&Record> = rows.iter().filter(|row| row.filled() > 1).collect();
    let mut by_width: HashMap<usize, usize> = HashMap::new();
    for row in &split {
        *by_width.entry(row.filled()).or_default() += 1;
    }
    let coverage = share(split.len());
    let evenness = share(by_width.into_values().max()?);
    let strays = share(rows.iter().filter(|row| row.has_stray_quote()).count());
    let tight = split.iter().filter(|it| it.tight_fields().next().is_some());
    let is_tight = 2 * tight.count() > split.len();
    let (least_coverage, bonus) = match separator {
        // Nobody types a tab within a text.
        "\t" => (0.2, 0.8),
        "|" => (0.3, 0.2),
        // With no space after it, it is a program's; with one, it may be the writer's.
        _ if is_punctuation(separator) && is_tight => (0.3, 0.15),
        _ if is_punctuation(separator) => (0.3, -0.1),
        " " => (0.8, -0.6),
        _ if is_last_resort(separator) => (0.8, -0.35),
        _ => (0.3, 0.0),
    };
    (coverage >= least_coverage).then_some(0.7 * coverage + 0.3 * evenness - strays + bonus)
}
