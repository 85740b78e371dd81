//! Finding a deck, and checking or listing it before any window opens.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::builder::BoolishValueParser;
use encoding_rs::Encoding;

use super::Failure;
use crate::base::grid::Size;
use crate::games::pairs::formats::{Deck, List, MOST_COLUMNS, Media, Reading, Source};
use crate::games::pairs::rules::Options;
use crate::games::pairs::text::decks::separator_name;
use crate::i18n::tr;
use crate::play::decks;
use crate::store;

/// More rows than this that are left out are only counted.
const MOST_ROWS_NAMED: usize = 100;

#[derive(clap::Args, Clone)]
pub struct ReadingArgs {
    /// The deck's two columns, counted from 1
    #[arg(long, value_name = "A,B", requires = "deck", value_parser = parse_columns)]
    columns: Option<[usize; 2]>,
    /// What stands between the deck's columns: any text, or tab or newline
    #[arg(long, value_name = "TEXT", requires = "deck", allow_hyphen_values = true, value_parser = parse_separator)]
    separator: Option<String>,
    /// Whether the deck's first row is a heading
    #[arg(long, value_name = "yes|no", requires = "deck", hide_possible_values = true, value_parser = BoolishValueParser::new())]
    heading: Option<bool>,
    /// The deck's encoding, such as windows-1253 or macintosh
    #[arg(long, value_name = "NAME", requires = "deck", value_parser = parse_encoding)]
    encoding: Option<String>,
}

impl From<ReadingArgs> for Reading {
    fn from(args: ReadingArgs) -> Self {
        Self {
            columns: args.columns,
            separator: args.separator,
            heading: args.heading,
            encoding: args.encoding,
        }
    }
}

/// Numbers, or a spreadsheet's letters.
fn parse_columns(text: &str) -> Result<[usize; 2], String> {
    let column = |text: &str| match text.trim().to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => text.trim().parse::<usize>().ok()?.checked_sub(1),
    };
    match text.split_once(',').map(|(a, b)| [column(a), column(b)]) {
        Some([Some(a), Some(b)]) if a != b && a.max(b) < MOST_COLUMNS => Ok([a, b]),
        _ => Err(format!(
            "give two different columns from 1 to {MOST_COLUMNS}, such as 2,3"
        )),
    }
}

fn parse_separator(text: &str) -> Result<String, &'static str> {
    match text {
        "tab" | "\\t" => Ok("\t".into()),
        "newline" | "\\n" | "\n" => Ok("\n".into()),
        _ if text.is_empty() || text.contains(['\n', '\r']) => {
            Err("give what stands between the columns, such as ';' or ' - '")
        }
        _ => Ok(text.into()),
    }
}

fn parse_encoding(text: &str) -> Result<String, &'static str> {
    // Common names that the web's standard lacks.
    let label = match text.to_ascii_lowercase().as_str() {
        "macroman" | "mac-roman" | "mac_roman" => "macintosh",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        _ => text,
    };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    let encoding = encoding.ok_or("give a name such as windows-1252, gbk, euc-kr or macintosh")?;
    Ok(encoding.name().into())
}

pub enum Checked {
    File(Source, Box<List>),
    /// A stored deck that has no file.
    Stored(Deck),
}

/// The file at `path`, or else the stored deck called `name`. It must fill a size that was asked
/// for. Otherwise the board is made to fit it.
pub fn load(
    path: &Path,
    name: Option<&str>,
    choices: &Reading,
    size: Option<Size>,
) -> Result<Checked, Failure> {
    let needed = size.map_or(Options::FEWEST_PAIRS, |size| size.cells() / 2);
    let data = store::data_folder();
    let stored = data.as_ref().and_then(|data| store::read_decks(data).ok());
    let about = decks::find(stored.as_deref().unwrap_or_default(), path, name);
    let Some((about, data)) = about.zip(data) else {
        let source = Source::open(path).map_err(Failure::input)?;
        let list = source.read(choices).map_err(Failure::input)?;
        return filling(source, list, needed);
    };
    let (pairs, copied) = store::read_deck_content(&data, &about.id).unwrap_or_default();
    let Some(path) = about.path.as_deref().filter(|path| path.is_file()) else {
        let deck = decks::from_stored(about, pairs);
        deck.check_enough(needed).map_err(Failure::input)?;
        return Ok(Checked::Stored(deck));
    };
    let source = Source::open(path).map_err(Failure::input)?;
    let choices = choices
        .clone()
        .or(decks::remembered_reading(about, &source));
    let folder = about.folder.clone();
    let list = source.read_with(&choices, &Media { folder, copied });
    filling(source, list.map_err(Failure::input)?, needed)
}

fn filling(source: Source, list: List, needed: usize) -> Result<Checked, Failure> {
    if let Err(error) = list.check_enough(needed) {
        explain(&list)?;
        return Err(Failure::input(error));
    }
    Ok(Checked::File(source, Box::new(list)))
}

pub fn list(checked: &Checked) -> Result<(), Failure> {
    let deck = match checked {
        Checked::File(_, list) => &list.deck,
        Checked::Stored(deck) => deck,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    for [front, back] in &deck.pairs {
        writeln!(out, "{}\t{}", front.text, back.text)?;
    }
    out.flush()?;
    if let Checked::File(_, list) = checked {
        explain(list)?;
    }
    Ok(())
}

/// Tells on standard error how the file was read, and which option changes that.
fn explain(list: &List) -> io::Result<()> {
    let reading = &list.reading;
    let columns = reading.columns.map(|[front, back]| {
        tr!(
            "Columns: {front} and {back} of {count}. Change with --columns.",
            front = front + 1,
            back = back + 1,
            count = list.column_names.len()
        )
    });
    let separator = reading.separator.as_deref().map(separator_name);
    let encoding = reading.encoding.as_ref();
    let choices = [
        encoding.map(|name| tr!("Encoding: {name}. Change with --encoding.", name = name)),
        separator.map(|name| tr!("Separator: {name}. Change with --separator.", name = name)),
        Some(match list.heading_line {
            Some(line) => tr!(
                "Heading: line {line}. Change with --heading no.",
                line = line
            ),
            None => tr!("Heading: none. Change with --heading yes."),
        }),
        columns,
    ];
    let left_out = list
        .left_out
        .iter()
        .take(MOST_ROWS_NAMED)
        .map(ToString::to_string);
    let more = list.left_out.len().saturating_sub(MOST_ROWS_NAMED);
    let rest = (more > 0).then(|| tr!("and {count} more", count = more));
    let lines = choices.into_iter().flatten().chain(list.remarks());
    for line in lines.chain(left_out).chain(rest) {
        writeln!(io::stderr(), "{line}")?;
    }
    Ok(())
}
