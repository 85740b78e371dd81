//! The settings file on the disk. Each write reads it anew, and touches only the changed keys.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io};

use super::VERSION;
use super::line::{self, SettingLine};
use crate::base::io::{decode, shown, write_atomically};
use crate::store::Notice;
use crate::store::files::FolderLock;
use crate::store::sqlite::PATIENCE;

pub const MOST_BYTES: u64 = 1 << 20;
const RETRY: Duration = Duration::from_secs(1);

pub enum Request {
    Change(Change),
    Flush(async_channel::Sender<bool>),
}

pub struct Change {
    pub key: &'static str,
    pub value: String,
    /// Whether a text is a value for this key.
    pub is_valid: fn(&str) -> bool,
}

/// With no `path`, changes last for the run. Those that fail are tried again.
pub fn serve(path: Option<&Path>, requests: &Receiver<Request>, notify: &dyn Fn(Notice)) {
    let mut changes = Vec::<Change>::new();
    let mut failure = None;
    loop {
        let pause = if failure.is_some() {
            RETRY
        } else {
            Duration::MAX
        };
        let first = match requests.recv_timeout(pause) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let mut waiting = Vec::new();
        for request in first.into_iter().chain(requests.try_iter()) {
            match request {
                Request::Change(change) => {
                    changes.retain(|earlier| earlier.key != change.key);
                    changes.push(change);
                }
                Request::Flush(answer) => waiting.push(answer),
            }
        }
        let now = path.filter(|_| !changes.is_empty()).and_then(|path| {
            let cause = write(path, &changes).err()?;
            Some(format!("{}: {cause}", shown(path)))
        });
        if now.is_none() {
            changes.clear();
        }
        if now != failure {
            failure = now;
            notify(Notice::UnsavedSettings(failure.clone()));
        }
        for answer in waiting {
            let _ = answer.try_send(failure.is_none());
        }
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

fn write(path: &Path, changes: &[Change]) -> io::Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    // Without the lock, only a write in the same instant could be lost.
    let _lock = FolderLock::to_replace(&folder, PATIENCE);
    let text = read(path)?;
    let mut lines: Vec<String> = line::split(&text).map(str::to_owned).collect();
    if place_of(&lines, VERSION.name).is_none() {
        lines.insert(0, format!("{} = {}", VERSION.name, VERSION.default));
    }
    for change in changes {
        apply(&mut lines, change);
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    write_atomically(path, (lines.join(end) + end).as_bytes())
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
