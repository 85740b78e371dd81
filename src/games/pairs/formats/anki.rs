//! The lines before a deck's rows, and the HTML in Anki's notes.

use std::borrow::Cow;

const SEPARATORS: [(&str, u8); 6] = [
    ("tab", b'\t'),
    ("comma", b','),
    ("semicolon", b';'),
    ("space", b' '),
    ("pipe", b'|'),
    ("colon", b':'),
];
const BREAKS: [&str; 5] = ["br", "div", "p", "li", "td"];

#[derive(Default)]
pub struct AnkiHeader {
    pub lines: usize,
    pub separator: Option<u8>,
    /// Anki writes no heading, and says here which columns are not fields.
    pub is_ankis: bool,
    is_html: bool,
    /// From 1: the columns with a note's ID, type, deck or tags.
    other_columns: Vec<usize>,
}

impl AnkiHeader {
    /// Reads Anki's `#key:value` lines, Excel's `sep=;` and comments. The rest is the rows.
    pub fn read(mut text: &str) -> (Self, &str) {
        let mut header = Self::default();
        while let Some((line, rest)) = text.split_once('\n') {
            if let Some(separator) = line.strip_prefix("sep=") {
                header.separator = separator.bytes().next().filter(u8::is_ascii);
            } else if let Some(comment) = line.strip_prefix('#') {
                // A row may start with the sign too, as one does that heads a column of numbers.
                let is_row = !comment.starts_with(' ') && comment.contains([',', ';', '\t']);
                if !header.heed(&comment.to_lowercase()) && is_row {
                    break;
                }
            } else if !line.trim().is_empty() {
                break;
            }
            header.lines += 1;
            text = rest;
        }
        (header, text)
    }

    /// Whether the line is one of Anki's.
    fn heed(&mut self, line: &str) -> bool {
        let (key, value) = line.split_once(':').unwrap_or_default();
        match (key.trim(), value.trim()) {
            ("separator", name) => {
                let is_meant =
                    |(known, byte): &(&str, u8)| name == *known || value.as_bytes() == [*byte];
                self.separator = SEPARATORS.into_iter().find(is_meant).map(|(_, byte)| byte);
            }
            ("html", value) => self.is_html = value.starts_with("true"),
            ("guid column" | "notetype column" | "deck column" | "tags column", number) => {
                self.other_columns.extend(number.parse::<usize>());
            }
            ("columns" | "deck" | "notetype" | "tags" | "if matches", _) => {}
            _ => return false,
        }
        self.is_ankis = true;
        true
    }

    /// A record's fields as plain text.
    pub fn fields<'a>(&self, record: &'a csv::StringRecord) -> impl Iterator<Item = Cow<'a, str>> {
        let fields = (1..)
            .zip(record)
            .filter(|(column, _)| !self.other_columns.contains(column));
        fields.map(|(_, field)| match (self.is_ankis, self.is_html) {
            (false, _) => field.into(),
            (true, false) => without_sounds(field).into(),
            (true, true) => plain_text(&without_sounds(field)).into(),
        })
    }
}

fn without_sounds(field: &str) -> String {
    let mut pieces = field.split("[sound:");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest)))
        .collect()
}

/// The text without its tags, or the picture's file if there is nothing else.
fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let mut picture = None;
    for piece in pieces {
        let is_tag =
            piece.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/' || it == '!');
        let Some((tag, after)) = piece.split_once('>').filter(|_| is_tag) else {
            text.extend(["<", piece]);
            continue;
        };
        let name = tag
            .trim_matches('/')
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        if name == "img" {
            picture = picture.or(source(tag));
        } else if BREAKS.contains(&name.as_str()) {
            text.push(' ');
        }
        text.push_str(after);
    }
    let text = html_escape::decode_html_entities(&text);
    let picture = picture.filter(|_| text.trim().is_empty());
    picture
        .map_or(text, html_escape::decode_html_entities)
        .into_owned()
}

fn source(tag: &str) -> Option<&str> {
    let (_, value) = tag.split_once("src=")?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split(' ').next(),
    }
}
