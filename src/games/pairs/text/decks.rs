//! What is wrong with a deck, and what was left out of one.

use std::fmt;

use crate::base::io::shown;
use crate::games::pairs::formats::{
    DeckProblem, Error, LONGEST_TEXT, LeftOut, MOST_BYTES, MOST_ROWS,
};
use crate::i18n::{list, tr, trn};

/// Enough of a cell to find it by.
const LONGEST_QUOTE: usize = 60;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = shown(&self.path);
        let problem = self.problem.sentence();
        f.write_str(&match self.line {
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

impl DeckProblem {
    fn sentence(&self) -> String {
        let quote = |text: &str| text.chars().take(LONGEST_QUOTE).collect::<String>();
        match self {
            Self::Unreadable(cause) => cause.to_string(),
            Self::NotAFile => tr!("A deck must be a file."),
            Self::TooLarge => tr!(
                "A deck can be at most {megabytes} MB. Split it into several files.",
                megabytes = MOST_BYTES / 1_000_000
            ),
            Self::NotText => tr!(
                "This is not a text file. Save the deck as CSV, or export it from Anki as notes in plain text."
            ),
            Self::TooManyRows => tr!(
                "A deck can have at most {most} rows. Split it into several files.",
                most = MOST_ROWS
            ),
            Self::OpenQuote => tr!("A quotation mark opens here and is never closed."),
            Self::OneColumn => tr!(
                "There is only one column. A deck needs two columns, with a comma, a semicolon or a tab between them."
            ),
            Self::NoPartner(text) => tr!(
                "“{text}” has no partner. Fill in both columns, or delete the line.",
                text = quote(text)
            ),
            Self::ExtraCell(text) => tr!(
                "“{text}” is in a third column. Put a text in quotation marks if it holds the separator.",
                text = quote(text)
            ),
            Self::TooLong => tr!(
                "A tile holds at most {most} characters.",
                most = LONGEST_TEXT
            ),
            Self::PictureOutside(name) => tr!(
                "The picture “{name}” is outside the deck’s folder. Copy it into that folder, and give its name alone.",
                name = quote(name)
            ),
            Self::PictureMissing(name) => tr!(
                "The picture “{name}” is not in the deck’s folder.",
                name = quote(name)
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
        }
    }
}

impl LeftOut {
    pub fn sentences(&self) -> Vec<String> {
        let lines = list(self.headings.iter().map(usize::to_string));
        let sentences = [
            (!lines.is_empty()).then(|| tr!("Taken for a heading: line {lines}.", lines = lines)),
            self.has_more_columns
                .then(|| tr!("Only the first two columns are played.")),
            (self.blank_notes > 0).then(|| {
                tr!(
                    "Notes left out for an empty side: {count}.",
                    count = self.blank_notes
                )
            }),
        ];
        sentences.into_iter().flatten().collect()
    }
}
