//! The settings file on the disk. Each write reads it anew, and touches only the changed keys.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::line::{self, SettingLine};
use super::{VERSION, parse};
use crate::base::io::{decode, shown, write_atomically};
use crate::base::setting::{Key, Setting};
use crate::store::Notice;
use crate::store::files::FolderLock;
use crate::store::sqlite::PATIENCE;

pub const MOST_BYTES: u64 = 1 << 20;

pub struct Change {
    key: &'static str,
    value: String,
    /// Whether a text is a value for this key.
    is_valid: fn(&str) -> bool,
}

impl Change {
    pub fn new<T: Setting>(key: &Key<T>, value: &T) -> Self {
        Self {
            key: key.name,
            value: value.write(),
            is_valid: |text| parse::<T>(text).is_some(),
        }
    }
}

/// The file, and the changes that are still to be written to it.
#[derive(Default)]
pub struct SettingsFile {
    /// With none, changes last for the run.
    path: Option<PathBuf>,
    changes: Vec<Change>,
    failure: Option<String>,
}

impl SettingsFile {
    pub fn in_folder(folder: Option<&Path>) -> Self {
        Self {
            path: folder.map(|folder| folder.join(super::FILE_NAME)),
            ..Self::default()
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(in crate::store) fn change(&mut self, change: Change) {
        self.changes.retain(|earlier| earlier.key != change.key);
        self.changes.push(change);
    }

    pub fn is_failing(&self) -> bool {
        self.failure.is_some()
    }

    pub fn trouble(&self) -> Option<Notice> {
        self.is_failing()
            .then(|| Notice::UnsavedSettings(self.failure.clone()))
    }

    /// Changes that fail stay for the next call. It gives a notice when failing starts or stops.
    pub fn write(&mut self) -> Option<Notice> {
        let path = self.path().filter(|_| !self.changes.is_empty());
        let failure = path.and_then(|path| {
            let cause = rewrite(path, || self.text()).err()?;
            Some(format!("{}: {cause}", shown(path)))
        });
        if failure.is_none() {
            self.changes.clear();
        }
        (failure != self.failure).then(|| {
            self.failure = failure;
            Notice::UnsavedSettings(self.failure.clone())
        })
    }

    /// The file's text, with the changes that are still to be written.
    pub fn text(&self) -> io::Result<String> {
        let text = self.path().map(read).transpose()?.unwrap_or_default();
        if self.changes.is_empty() {
            return Ok(text);
        }
        let mut lines: Vec<String> = line::split(&text).map(str::to_owned).collect();
        if place_of(&lines, VERSION.name).is_none() {
            lines.insert(0, format!("{} = {}", VERSION.name, VERSION.default));
        }
        for change in &self.changes {
            apply(&mut lines, change);
        }
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Ok(lines.join(end) + end)
    }

    /// A key's value, or its default if the file has no good one. Nothing is reported.
    pub fn get<T: Setting>(&self, key: &Key<T>) -> T {
        let values = super::values(&self.text().unwrap_or_default());
        let value = values.get(key.name).and_then(|text| parse(text));
        value.unwrap_or_else(|| key.default.clone())
    }

    /// Puts in another text. The earlier one, if it differs, is copied to `aside`.
    pub fn replace(&mut self, text: &str, aside: &Path) -> io::Result<()> {
        let Some(path) = self.path() else {
            return Ok(());
        };
        let earlier = self.text()?;
        if !earlier.is_empty() && earlier != text {
            write_atomically(aside, earlier.as_bytes())?;
        }
        rewrite(path, || Ok(text.into()))?;
        self.changes.clear();
        Ok(())
    }
}

pub fn read(path: &Path) -> io::Result<String> {
    use io::ErrorKind::{FileTooLarge, InvalidInput, NotADirectory, NotFound};
    match fs::metadata(path) {
        Ok(found) if found.len() > MOST_BYTES => Err(FileTooLarge.into()),
        Ok(found) if !found.is_file() => Err(InvalidInput.into()),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(String::new()),
        _ => Ok(decode(&fs::read(path)?).into()),
    }
}

fn rewrite(path: &Path, text: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    // Without the lock, only a write in the same instant could be lost.
    let _lock = FolderLock::to_replace(&folder, PATIENCE);
    write_atomically(path, text()?.as_bytes())
}

/// The last line for a key is the one that counts.
fn place_of(lines: &[String], key: &str) -> Option<usize> {
    let has_key = |line: SettingLine<'_>| line.key.eq_ignore_ascii_case(key);
    lines
        .iter()
        .rposition(|text| SettingLine::parse(text).is_some_and(has_key))
}

/// A comment stays on its line. A line with a bad value stays whole, and the new one overrules it.
fn apply(lines: &mut Vec<String>, change: &Change) {
    let Change { key, value, .. } = change;
    let write = |comment| {
        SettingLine {
            key,
            value,
            comment,
        }
        .write()
    };
    let old =
        place_of(lines, key).and_then(|place| Some((place, SettingLine::parse(&lines[place])?)));
    match old {
        Some((place, old)) if (change.is_valid)(old.value) => lines[place] = write(old.comment),
        _ => lines.push(write("")),
    }
}
