//! A file or pasted text, held so that it can be read in several ways.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::anki::AnkiHeader;
use super::list::List;
use super::media::{Folder, Media};
use super::split::{self, Dialect, Quoting};
use super::workbook::{self, Sheet};
use super::{DeckProblem, Error, MOST_BYTES, Reading, has_extension, separator};
use crate::base::io::{guess_encoding, user_country};

pub struct Source {
    /// `None` for pasted text.
    path: Option<PathBuf>,
    content: Content,
}

enum Content {
    Text {
        bytes: Vec<u8>,
        /// The likeliest.
        encoding: &'static Encoding,
    },
    Sheet(Sheet),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let content = Content::load(path).map_err(|problem| Error {
            path: path.into(),
            line: None,
            problem,
        })?;
        Ok(Self {
            path: Some(path.into()),
            content,
        })
    }

    pub fn pasted(text: String) -> Self {
        Self {
            path: None,
            content: Content::Text {
                bytes: text.into_bytes(),
                encoding: UTF_8,
            },
        }
    }

    /// Where its pictures and sounds are.
    fn folder(&self) -> Option<&Path> {
        let parent = self.path.as_deref()?.parent()?;
        let is_here = parent.as_os_str().is_empty();
        Some(if is_here { Path::new(".") } else { parent })
    }

    pub fn is_workbook(&self) -> bool {
        matches!(self.content, Content::Sheet(_))
    }

    /// Whether it is in UTF-8 and not plain ASCII, which no code page is by chance.
    pub fn is_surely_utf_8(&self) -> bool {
        matches!(&self.content, Content::Text { bytes, encoding } if *encoding == UTF_8 && !bytes.is_ascii())
    }

    /// Whether it reads as pairs throughout, which prose or a damaged board does not.
    pub fn is_plainly_a_list(&self) -> bool {
        self.read(&Reading::default()).is_ok_and(|list| {
            let separator = list.reading.separator.as_deref();
            !separator.is_some_and(separator::is_last_resort)
                && list.check_playable().is_ok()
                && list.left_out.len() <= list.deck.pairs.len()
        })
    }

    pub fn read(&self, choices: &Reading) -> Result<List, Error> {
        self.read_with(choices, &Media::default())
    }

    pub fn read_with(&self, choices: &Reading, media: &Media) -> Result<List, Error> {
        let path = self.path.clone().unwrap_or_default();
        let folder = Folder::new(self.folder(), media);
        let list = match &self.content {
            Content::Text { bytes, encoding } => self.read_text(bytes, encoding, choices, &folder),
            Content::Sheet(sheet) => {
                let list = List::read(&sheet.table, &AnkiHeader::default(), choices, &folder);
                list.map(|list| List {
                    sheet: sheet.name.clone(),
                    ..list
                })
            }
        };
        match list {
            Ok(list) => Ok(List { path, ..list }),
            Err((line, problem)) => Err(Error {
                path,
                line,
                problem,
            }),
        }
    }

    fn read_text(
        &self,
        bytes: &[u8],
        likeliest: &'static Encoding,
        choices: &Reading,
        folder: &Folder,
    ) -> Result<List, (Option<usize>, DeckProblem)> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err((None, DeckProblem::TooLarge));
        }
        let label = choices.encoding.as_deref().unwrap_or_default();
        let encoding = Encoding::for_label(label.as_bytes()).unwrap_or(likeliest);
        let (mut text, encoding, _) = encoding.decode(bytes);
        if text.contains('\0') {
            return Err((None, DeckProblem::NotText));
        }
        if text.contains('\r') {
            text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        if text.contains('\u{a0}') {
            text = Cow::Owned(text.replace('\u{a0}', " "));
        }
        let (mut anki, body) = AnkiHeader::read(&text);
        let chosen = choices.separator.as_deref().filter(|it| !it.is_empty());
        let declared = anki.separator.take();
        let proposed = || separator::propose(body, declared.as_deref());
        let separator = chosen.or_else(proposed).unwrap_or(",");
        if separator == "\t" {
            anki.look_for_markup(body);
        }
        let is_table = self
            .path
            .as_ref()
            .is_some_and(|it| has_extension(it, &["csv", "tsv"]));
        let quotes_all =
            body.starts_with('"') && body.lines().take(2).all(|it| it.contains("\"\t\""));
        let is_typed = separator == "\t" && !is_table && !anki.has_markup && !quotes_all;
        let quoting = if !is_typed {
            Quoting::Csv
        } else if encoding == UTF_8 {
            Quoting::OnlyEscaped
        } else {
            // Only a spreadsheet still saves text in UTF-16 or a code page, and it quotes.
            Quoting::WithinCell
        };
        let dialect = Dialect {
            separator,
            quoting,
            continues: is_typed,
        };
        let may_join = !anki.is_ankis && choices.columns.is_none_or(|[a, b]| a.max(b) < 2);
        let body = separator::with_one_dash(body, separator);
        let split = split::split(&body, anki.lines + 1, dialect, may_join);
        let split = split.map_err(|problem| (None, problem))?;
        let mut list = List::read(&split.table, &anki, choices, folder)?;
        let is_marked = Encoding::for_bom(bytes).is_some();
        let is_unicode = is_marked || encoding == UTF_8 && likeliest == UTF_8;
        list.reading.encoding = (!is_unicode).then(|| encoding.name().to_owned());
        list.reading.separator = Some(separator.to_owned());
        list.continued = split.continued;
        list.cut_once = split.cut_once;
        Ok(list)
    }
}

impl Content {
    fn load(path: &Path) -> Result<Self, DeckProblem> {
        let bytes = match fs::metadata(path).map_err(DeckProblem::Unreadable)? {
            about if !about.is_file() => return Err(DeckProblem::NotAFile),
            about if about.len() > MOST_BYTES => return Err(DeckProblem::TooLarge),
            _ => fs::read(path).map_err(DeckProblem::Unreadable)?,
        };
        if let Some(sheet) = workbook::read(&bytes) {
            return sheet.map(Self::Sheet);
        }
        let encoding = guess_encoding(&bytes, user_country());
        Ok(Self::Text { bytes, encoding })
    }
}
