//! One line of the settings file: `key = value`, perhaps with quotes, perhaps with a comment.

const COMMENT_MARKS: [char; 2] = ['#', ';'];
const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

pub struct SettingLine<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub comment: &'a str,
}

/// At line ends of any of the three kinds.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_end_matches('\r'));
    lines.flat_map(|line| line.split('\r'))
}

/// Blank lines count too.
pub fn is_comment(text: &str) -> bool {
    text.trim().is_empty() || text.trim_start().starts_with(COMMENT_MARKS)
}

impl<'a> SettingLine<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (key, rest) = text.split_once('=').filter(|_| !is_comment(text))?;
        let (value, comment) = quoted(rest.trim()).unwrap_or_else(|| plain(rest.trim()));
        let key = key.trim();
        Some(Self {
            key,
            value,
            comment,
        })
    }

    /// The value gets quotes if it would not read back without them.
    pub fn write(&self) -> String {
        let Self { key, comment, .. } = self;
        let value = self.value.replace(['\r', '\n'], " ");
        let line = |value: &str| format!("{key} = {value} {comment}").trim_end().to_owned();
        let quoted = QUOTES.map(|(open, close)| line(&format!("{open}{value}{close}")));
        let reads_back =
            |text: &String| SettingLine::parse(text).is_some_and(|line| line.value == value);
        let mut forms = [line(&value)].into_iter().chain(quoted);
        forms.find(reads_back).unwrap_or_else(|| line(&value))
    }
}

fn quoted(text: &str) -> Option<(&str, &str)> {
    QUOTES.iter().find_map(|&(open, close)| {
        let inner = text.strip_prefix(open)?;
        inner
            .match_indices(close)
            .map(|(at, mark)| (&inner[..at], inner[at + mark.len()..].trim()))
            .find(|(_, rest)| is_comment(rest))
    })
}

/// A mark inside a word starts no comment, since a path may hold one.
fn plain(text: &str) -> (&str, &str) {
    let mut marks = text.match_indices(COMMENT_MARKS).map(|(at, _)| at);
    let start = marks.find(|&at| at == 0 || text[..at].ends_with(char::is_whitespace));
    let (value, comment) = text.split_at(start.unwrap_or(text.len()));
    (value.trim_end(), comment)
}
