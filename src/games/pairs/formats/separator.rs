//! Proposing the separator of a list.

use std::borrow::Cow;
use std::collections::HashMap;

use super::split::{Dialect, NEW_LINE, Quoting, Record, head, is_punctuation, sample};

/// Where two split a list equally well, the later one is less likely to be part of a text.
const USUAL: [&str; 18] = [
    "=", "；", "：", "\u{3000}", "—", " : ", " / ", " = ", " — ", " – ", " - ", " -- ", "→", "->",
    "=>", "::", "---", "|",
];
/// These are in most prose, so they are proposed only where nothing else is in every row.
const LAST_RESORTS: [&str; 7] = [" ", "-", "–", "/", "，", ":", "  "];

/// A word processor turns some of those that are typed into another.
const DASHES: [&str; 3] = [" - ", " – ", " — "];

/// If the separator is a dash, gives it to each line that has another dash instead.
pub fn with_one_dash<'a>(text: &'a str, separator: &str) -> Cow<'a, str> {
    if !DASHES.contains(&separator) {
        return text.into();
    }
    let lines = text.split_inclusive('\n');
    let unified = lines.map(|line| match DASHES.iter().find(|it| line.contains(**it)) {
        Some(other) if !line.contains(separator) => line.replacen(other, separator, 1).into(),
        _ => Cow::Borrowed(line),
    });
    unified.collect::<String>().into()
}

pub fn is_last_resort(separator: &str) -> bool {
    LAST_RESORTS.contains(&separator)
}

/// `None` if nothing splits enough of the rows. One that the file has `declared` holds, unless a
/// spreadsheet has saved the file again with another.
pub fn propose<'a>(text: &str, declared: Option<&'a str>) -> Option<&'a str> {
    let text = head(text);
    if let Some(declared) = declared
        && sample(text, dialect(declared))
            .iter()
            .any(|row| row.width() > 1)
    {
        return Some(declared);
    }
    if alternates(text) {
        return Some(NEW_LINE);
    }
    let candidates = LAST_RESORTS
        .into_iter()
        .chain(USUAL)
        .chain([",", ";", "\t"]);
    let scored = candidates.filter_map(|it| {
        let text = with_one_dash(text, it);
        Some((it, score(it, &sample(&text, dialect(it)))?))
    });
    Some(scored.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

fn dialect(separator: &str) -> Dialect<'_> {
    Dialect {
        separator,
        quoting: Quoting::Csv,
        continues: false,
    }
}

/// Whether every other line is a question, and those between are not.
fn alternates(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let asks: Vec<bool> = lines.take(20).map(|it| it.ends_with(['?', '？'])).collect();
    let is_split = text
        .lines()
        .next()
        .is_some_and(|it| it.contains(['\t', ';', ',', '|']));
    !is_split && asks.len() > 3 && asks.chunks(2).all(|two| two == [true, false])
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
        _ if is_punctuation(separator) => (0.3, -0.3),
        " " => (0.8, -0.6),
        _ if is_last_resort(separator) => (0.8, -0.4),
        _ => (0.3, 0.0),
    };
    (coverage >= least_coverage).then_some(0.7 * coverage + 0.3 * evenness - strays + bonus)
}
