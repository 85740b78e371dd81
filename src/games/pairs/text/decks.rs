//! What is wrong with a deck, and what was left out of one.

use std::fmt;

use crate::base::io::shown;
use crate::games::pairs::formats::{
    DeckProblem, Error, LONGEST_TEXT, LeftOut, List, MOST_BYTES, MOST_MEDIA_BYTES, MOST_ROWS,
    MOST_UNPACKED_BYTES, Reason,
};
use crate::i18n::{list, tr, trn};

/// More lines than this are counted, and not named.
const MOST_LINES_NAMED: usize = 12;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = shown(&self.path);
        let problem = &self.problem;
        f.write_str(&match self.line {
            _ if file.is_empty() => problem.to_string(),
            Some(line) => tr!(
                "{file}, line {line}: {problem}",
                file = file,
                line = line,
                problem = problem
            ),
            None => tr!("{name}: {value}", name = file, value = problem),
        })
    }
}

impl fmt::Display for DeckProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unreadable(cause) => cause.to_string(),
            Self::NotAFile => tr!("A deck must be a file."),
            Self::TooLarge => tr!(
                "A deck can be at most {megabytes} MB. Split it into several files.",
                megabytes = MOST_BYTES / 1_000_000
            ),
            Self::NotText => tr!(
                "This is not a text file or a workbook. From Anki, export the deck as notes in plain text."
            ),
            Self::BadWorkbook(cause) => tr!("The workbook cannot be read: {cause}", cause = shown(cause)),
            Self::UnpacksTooLarge => tr!(
                "A workbook can unpack to at most {megabytes} MB. Copy the list alone into a new one.",
                megabytes = MOST_UNPACKED_BYTES / 1_000_000
            ),
            Self::TooManyRows => tr!(
                "A deck can have at most {most} rows. Split it into several files.",
                most = MOST_ROWS
            ),
            Self::TooMuchMedia => tr!(
                "A deck’s pictures and sounds can be at most {megabytes} MB together. Make them smaller, or split the deck.",
                megabytes = MOST_MEDIA_BYTES / 1_000_000
            ),
            Self::OutOfReach => tr!("The file of games and records is locked, or the disk is full or failing."),
            Self::OneColumn => tr!(
                "There is only one column. A deck needs two, with a separator such as a comma or a tab between them."
            ),
            Self::NoSuchColumn { asked, columns } => trn!(
                "There is no column {asked}: the list has {n} column.",
                "There is no column {asked}: the list has {n} columns.",
                *columns,
                asked = asked
            ),
            Self::TooFew {
                pairs,
                usable,
                needed,
            } => {
                let too_few = trn!(
                    "Too few pairs: the deck ends here with {n} pair, and the board needs {needed}.",
                    "Too few pairs: the deck ends here with {n} pairs, and the board needs {needed}.",
                    *usable,
                    needed = needed,
                );
                let repeats =
                    (usable < pairs).then(|| tr!("Pairs that share a text count as one."));
                [too_few]
                    .into_iter()
                    .chain(repeats)
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        })
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = &self.text;
        let cause = match self.reason {
            Reason::Title => tr!("“{text}” is a title.", text = text),
            Reason::NoPartner => tr!("“{text}” has no partner.", text = text),
            Reason::TooLong => tr!(
                "“{text}…” has more than {most} characters.",
                text = text,
                most = LONGEST_TEXT
            ),
            Reason::PictureMissing => tr!(
                "The picture “{name}” is not in the deck’s folder.",
                name = text
            ),
            Reason::SoundMissing => tr!(
                "The sound “{name}” is not in the deck’s folder.",
                name = text
            ),
            Reason::PictureOutside => tr!(
                "The picture “{name}” is outside the deck’s folder. Copy it into that folder, and give its name alone.",
                name = text
            ),
        };
        f.write_str(&tr!(
            "Left out, line {line}: {cause}",
            line = self.line,
            cause = cause
        ))
    }
}

/// The usual separators have names, and any other is quoted.
pub fn separator_name(separator: &str) -> String {
    match separator {
        // Translators: the tabulator character.
        "\t" => tr!("Tab character"),
        "\n" => tr!("New line"),
        "," => tr!("Comma"),
        ";" => tr!("Semicolon"),
        "|" => tr!("Vertical bar"),
        " " => tr!("Space character"),
        // Translators: a separator in quotation marks, such as “ - ”.
        _ => tr!("“{text}”", text = shown(separator)),
    }
}

impl List {
    /// What was done to the source that its pairs do not show, but for the rows left out.
    pub fn remarks(&self) -> Vec<String> {
        let lines = |lines: &[usize]| {
            let named = lines.iter().take(MOST_LINES_NAMED).map(usize::to_string);
            let more = lines.len().saturating_sub(MOST_LINES_NAMED);
            let rest = (more > 0).then(|| tr!("and {count} more", count = more));
            Some(list(named.chain(rest))).filter(|it| !it.is_empty())
        };
        let sheet = self.sheet.as_ref();
        let remarks = [
            sheet.map(|name| tr!("Only the sheet “{name}” is read.", name = shown(name))),
            lines(&self.continued).map(|lines| {
                tr!(
                    "Read as part of the pair above: line {lines}.",
                    lines = lines
                )
            }),
            lines(&self.cut_once).map(|lines| {
                tr!(
                    "A further separator was read as text: line {lines}.",
                    lines = lines
                )
            }),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// The encodings that are offered: each one's name in `encoding_rs`, and what it is used for.
pub fn encodings() -> [(&'static str, String); 18] {
    [
        ("windows-1252", tr!("Western European")),
        ("windows-1250", tr!("Central European")),
        ("ISO-8859-2", tr!("Central European")),
        ("windows-1257", tr!("Baltic")),
        ("windows-1251", tr!("Cyrillic")),
        ("KOI8-U", tr!("Cyrillic")),
        ("windows-1253", tr!("Greek")),
        ("windows-1254", tr!("Turkish")),
        ("windows-1255", tr!("Hebrew")),
        ("windows-1256", tr!("Arabic")),
        ("windows-874", tr!("Thai")),
        ("windows-1258", tr!("Vietnamese")),
        ("GBK", tr!("Chinese")),
        ("Big5", tr!("Chinese")),
        ("Shift_JIS", tr!("Japanese")),
        ("EUC-JP", tr!("Japanese")),
        ("EUC-KR", tr!("Korean")),
        ("macintosh", tr!("Western European")),
    ]
}

/// The languages that a side of a deck can be given: each one's tag, and its name for itself.
pub const LANGUAGES: [(&str, &str); 35] = [
    ("id", "Bahasa Indonesia"),
    ("ca", "Català"),
    ("cs", "Čeština"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("la", "Latina"),
    ("hu", "Magyar"),
    ("nl", "Nederlands"),
    ("no", "Norsk"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("ro", "Română"),
    ("fi", "Suomi"),
    ("sv", "Svenska"),
    ("vi", "Tiếng Việt"),
    ("tr", "Türkçe"),
    ("el", "Ελληνικά"),
    ("ru", "Русский"),
    ("uk", "Українська"),
    ("he", "עברית"),
    ("ur", "اردو"),
    ("ar", "العربية"),
    ("fa", "فارسی"),
    ("hi", "हिन्दी"),
    ("bn", "বাংলা"),
    ("th", "ไทย"),
    ("ko", "한국어"),
    ("ja", "日本語"),
    ("zh-cn", "简体中文"),
    ("zh-tw", "繁體中文"),
    ("yue", "粵語"),
];
