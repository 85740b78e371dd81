//! The lines before a list's rows, and the markup in Anki's notes.

use std::collections::BTreeSet;

use super::deck::tidy;

const SEPARATORS: [(&str, &str); 6] = [
    ("tab", "\t"),
    ("comma", ","),
    ("semicolon", ";"),
    ("space", " "),
    ("pipe", "|"),
    ("colon", ":"),
];
const BREAKS: [&str; 7] = ["br", "div", "p", "li", "td", "tr", "hr"];
/// Elements that are dropped with their content. `rt` and `rp` are the readings above ruby text.
const UNSEEN: [&str; 4] = ["style", "script", "rt", "rp"];
/// Plain characters, and each one's raised or lowered form.
const RAISED: [&str; 2] = [
    "0123456789+-−=()abcdefghijklmnoprstuvwxyz",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
];
const LOWERED: [&str; 2] = [
    "0123456789+-−=()aehijklmnoprstuvx",
    "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
];
/// A note with more cloze numbers gives no further pairs.
const MOST_CLOZES: usize = 20;

#[derive(Default)]
pub struct AnkiHeader {
    pub lines: usize,
    pub separator: Option<String>,
    /// Anki writes no heading, and says here which columns are not fields.
    pub is_ankis: bool,
    /// Whether the cells hold clozes.
    pub has_markup: bool,
    is_html: bool,
    /// From 0: the columns with a note's ID, type, deck or tags.
    pub other_columns: Vec<usize>,
}

impl AnkiHeader {
    /// Reads Anki's `#key:value` lines, Excel's `sep=;` and comments. The rest is the rows.
    pub fn read(mut text: &str) -> (Self, &str) {
        let mut header = Self::default();
        while let Some((line, rest)) = text.split_once('\n') {
            if let Some(separator) = line.trim_start_matches('"').strip_prefix("sep=") {
                header.separator = separator.chars().next().map(String::from);
            } else if let Some(comment) = line.strip_prefix('#') {
                // A row may start with the sign too, as one does that heads a column of numbers.
                let is_row = !comment.starts_with(' ') && comment.contains([',', ';', '\t', '|']);
                if !header.apply(&comment.to_lowercase()) && is_row {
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
    fn apply(&mut self, line: &str) -> bool {
        let (key, value) = line.split_once(':').unwrap_or_default();
        // A spreadsheet pads these lines to the width of the rows.
        let word = value.trim_matches([' ', '\t', ',', ';']);
        match key.trim() {
            "separator" => {
                let mut known = SEPARATORS.into_iter();
                let meant = known.find(|&(name, separator)| word == name || value == separator);
                self.separator = meant.map(|(_, separator)| separator.to_owned());
            }
            "html" => self.is_html = word == "true",
            "guid column" | "notetype column" | "deck column" | "tags column" => {
                let column = word.parse().ok().and_then(|it: usize| it.checked_sub(1));
                self.other_columns.extend(column);
            }
            "columns" | "deck" | "notetype" | "tags" | "if matches" => {}
            _ => return false,
        }
        self.is_ankis = true;
        self.has_markup = true;
        true
    }

    /// Anki before 2.1.54 wrote no header, and always HTML.
    pub fn look_for_markup(&mut self, rows: &str) {
        let signs = ["{{c1::", "[sound:", "<img src=", "</div><div>"];
        if !self.is_ankis && signs.iter().any(|sign| rows.contains(sign)) {
            self.has_markup = true;
            self.is_html = true;
        }
    }

    /// A field as plain text, and the first sound that it names. Lists that are made to be
    /// imported into Anki name sounds too, and have no header.
    pub fn plain(&self, field: &str) -> (String, Option<String>) {
        let (text, sound) = take_sounds(field);
        let text = if self.is_html {
            plain_text(&text)
        } else {
            text
        };
        (tidy(&text), sound.map(tidy))
    }
}

fn take_sounds(field: &str) -> (String, Option<&str>) {
    let mut pieces = field.split("[sound:");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let mut first = None;
    for piece in pieces {
        if let Some((sound, rest)) = piece.split_once(']') {
            first = first.or(Some(sound));
            text.push_str(rest);
        } else {
            text.push_str("[sound:");
            text.push_str(piece);
        }
    }
    (text, first)
}

/// The text without its tags, or the picture's file if there is nothing else.
fn plain_text(html: &str) -> String {
    let decoded = html_escape::decode_html_entities;
    let mut pieces = html.split('<');
    let mut text = decoded(pieces.next().unwrap_or_default()).into_owned();
    let mut picture = None;
    // Where the content of the open element begins, of those whose content is changed.
    let mut opened = None;
    for piece in pieces {
        let is_tag =
            piece.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/' || it == '!');
        let Some((tag, after)) = piece.split_once('>').filter(|_| is_tag) else {
            text.extend(["<", &decoded(piece)]);
            continue;
        };
        let name = tag.trim_matches('/').split_whitespace().next();
        let name = name.unwrap_or_default().to_lowercase();
        let name = name.as_str();
        if name == "img" {
            picture = picture.or(source(tag));
        } else if BREAKS.contains(&name) {
            text.push(' ');
        } else if UNSEEN.contains(&name) || matches!(name, "sup" | "sub" | "ruby") {
            if !tag.starts_with('/') {
                opened = opened.or((name != "ruby").then_some(text.len()));
            } else if let Some(start) = opened.take() {
                let content = text.split_off(start);
                match name {
                    "sup" => text.push_str(&shifted(&content, RAISED, '^')),
                    "sub" => text.push_str(&shifted(&content, LOWERED, '_')),
                    _ => {}
                }
            }
        }
        text.push_str(&decoded(after));
    }
    match picture {
        Some(picture) if text.trim().is_empty() => decoded(picture).into_owned(),
        _ => text,
    }
}

/// In raised or lowered characters, or else after `sign`, as in `e^(iπ)`.
fn shifted(text: &str, [plain, forms]: [&str; 2], sign: char) -> String {
    let form = |symbol| {
        forms
            .chars()
            .nth(plain.chars().position(|it| it == symbol)?)
    };
    let text = text.trim();
    match text.chars().map(form).collect() {
        Some(shifted) => shifted,
        None if text.chars().count() == 1 => format!("{sign}{text}"),
        None => format!("{sign}({text})"),
    }
}

fn source(tag: &str) -> Option<&str> {
    let (_, value) = tag.split_once("src=")?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split(' ').next(),
    }
}

/// For each cloze number in the text, the text with that gap and its answer: Anki's cards.
pub fn clozes(text: &str) -> Vec<[String; 2]> {
    let mut pieces = text.split("{{c");
    let start = pieces.next().unwrap_or_default();
    let parts: Vec<_> = pieces.map(|piece| (piece, cloze(piece))).collect();
    let numbers: BTreeSet<u32> = parts.iter().filter_map(|(_, it)| Some((*it)?.0)).collect();
    let card = |wanted| {
        let mut front = start.to_owned();
        let mut answers = Vec::new();
        for &(piece, cloze) in &parts {
            match cloze {
                Some((number, answer, after)) if number == wanted => {
                    front.extend(["…", after]);
                    answers.push(answer.trim());
                }
                Some((_, answer, after)) => front.extend([answer, after]),
                None => front.extend(["{{c", piece]),
            }
        }
        [front, answers.join(", ")]
    };
    numbers.into_iter().take(MOST_CLOZES).map(card).collect()
}

/// The number, the answer and what follows, from `1::answer::hint}} follows`.
fn cloze(piece: &str) -> Option<(u32, &str, &str)> {
    let (inside, after) = piece.split_once("}}")?;
    let mut parts = inside.split("::");
    Some((parts.next()?.parse().ok()?, parts.next()?, after))
}

/// A card's back shows its front again, above the answer.
pub fn without_repeat(front: &str, back: String) -> String {
    match back.strip_prefix(front).and_then(|it| it.strip_prefix(' ')) {
        Some(answer) => answer.to_owned(),
        None => back,
    }
}
