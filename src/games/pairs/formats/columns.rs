//! Proposing the two columns that hold the pairs.

use std::collections::HashSet;

use super::heading::Name;
use super::media;
use super::table::Row;

/// Parts of speech, genders and articles.
const GRAMMAR: &str = "n v a m f nf nm vt vi adj adv prep conj pron det art num int interj phr \
    noun verb adjective adverb preposition conjunction pronoun phrase masculine feminine neuter \
    der die das el la le";

/// How fit a column is to be a side of the pairs, the fittest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    /// The heading calls it a side or a language.
    Named,
    Plain,
    /// By its heading or its looks: an example, a pronunciation, a sound.
    Extra,
    Id,
    Repetitive,
    Sparse,
    Empty,
}

/// `rows` are some of those below the `heading`. The `barred` columns are never proposed.
pub fn propose(heading: Option<Row>, rows: &[Row], width: usize, barred: &[usize]) -> [usize; 2] {
    let name = |column| Name::of(heading?.cell(column));
    let is_front = |column| matches!(name(column), Some(Name::Front(_)));
    let is_back = |column| matches!(name(column), Some(Name::Back(_)));
    // Two empty ones past the end make sure that there are two.
    let mut ranked: Vec<(Fitness, usize)> = (0..width + barred.len() + 2)
        .filter(|column| !barred.contains(column))
        .map(|column| (fitness(name(column), rows, column), column))
        .collect();
    ranked.sort();
    let in_use = ranked.iter().filter(|it| it.0 != Fitness::Empty).count();
    let named = || {
        ranked
            .iter()
            .filter(|it| it.0 == Fitness::Named)
            .map(|it| it.1)
    };
    let first = named().find(|&it| is_front(it)).unwrap_or(ranked[0].1);
    let fittest = ranked[usize::from(ranked[0].1 == first)].1;
    let second = named().find(|&it| it != first && !is_front(it));
    let second = second.unwrap_or(fittest);
    if in_use > 2 && is_front(first) && is_back(second) {
        [first, second]
    } else {
        [first.min(second), first.max(second)]
    }
}

fn fitness(name: Option<Name>, rows: &[Row], column: usize) -> Fitness {
    let cells = rows.iter().map(|row| row.cell(column));
    let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    let mostly = |test: fn(&str) -> bool| {
        5 * cells.iter().filter(|cell| test(cell)).count() >= 4 * cells.len()
    };
    let distinct = cells.iter().collect::<HashSet<_>>().len();
    match name {
        _ if cells.is_empty() => Fitness::Empty,
        _ if 2 * cells.len() <= rows.len() => Fitness::Sparse,
        Some(Name::Front(_) | Name::Back(_) | Name::Language(_)) if distinct > 1 => Fitness::Named,
        _ if 2 * distinct <= cells.len() || mostly(is_grammar) => Fitness::Repetitive,
        _ if counts_up(&cells) || column == 0 && mostly(is_code) => Fitness::Id,
        Some(Name::Extra(_)) => Fitness::Extra,
        _ if mostly(is_aside) => Fitness::Extra,
        _ => Fitness::Plain,
    }
}

fn is_grammar(cell: &str) -> bool {
    let mut words = cell.split(['.', ',', '/', '&', ' ', '(', ')']);
    words.all(|word| word.is_empty() || GRAMMAR.split(' ').any(|it| it.eq_ignore_ascii_case(word)))
}

/// Whether the cells are numbers such as `7` or `7.` that mostly go up by one.
fn counts_up(cells: &[&str]) -> bool {
    let number = |cell: &&str| cell.trim_matches(['.', '(', ')', '#']).parse::<u32>().ok();
    let Some(numbers) = cells.iter().map(number).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let steps = numbers
        .windows(2)
        .filter(|two| two[1].checked_sub(two[0]) == Some(1));
    2 * steps.count() >= numbers.len()
}

/// Such as `1042`, `w017` or `3f2a-9c41`, but not `H2O` or `7x6`.
fn is_code(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let is_one_word = cell
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it));
    let is_number = cell.parse::<f64>().is_ok();
    is_one_word && digits > 0 && (is_number || digits > 2 || cell.contains(['-', '_']))
}

/// A pronunciation, an address or a sound.
fn is_aside(cell: &str) -> bool {
    cell.starts_with(['/', '[']) && cell.ends_with(['/', ']'])
        || cell.contains(['ˈ', 'ˌ', 'ː'])
        || cell.starts_with("http") && cell.contains("://")
        || media::is_sound_name(cell)
}
