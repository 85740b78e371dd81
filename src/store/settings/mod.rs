//! The settings: read once at the start, and written by a thread of their own.

mod file;
mod line;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::{Notice, Pending};
use crate::base::io::shown;
use crate::base::setting::{Key, Setting, is_key_name, key};
use crate::i18n::tr;
use file::{Change, Request};
use line::SettingLine;

const FILE_NAME: &str = "settings.conf";
const VERSION: Key<u32> = key!("version", 1);
/// Keys that only earlier releases wrote. They stay in the file, and are no mistake of the user's.
const RETIRED: &[&str] = &["learn-window", "replay-window", "train-window"];
const MOST_LINES_NAMED: usize = 5;

pub struct Settings {
    /// By key, in lower case.
    values: RefCell<HashMap<String, String>>,
    refused: RefCell<HashSet<&'static str>>,
    writer: Sender<Request>,
    notify: Arc<dyn Fn(Notice) + Send + Sync>,
}

impl Settings {
    /// Whatever cannot be read is named once, and the defaults apply. `notify` is called on any thread.
    pub fn open(folder: Option<PathBuf>, notify: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        let mut values = HashMap::new();
        if let Some(path) = &path {
            let problem = match file::read(path) {
                Ok(text) => {
                    values = line::split(&text).filter_map(entry).collect();
                    lines_not_understood(&text, &values).map(|lines| {
                        tr!(
                            "These lines of {file} are not understood, and are left as they are. A setting is written “key = value”.",
                            file = shown(path)
                        ) + &lines
                    })
                }
                Err(cause) => Some(tr!(
                    "The settings in {file} cannot be read: {cause}",
                    file = shown(path),
                    cause = cause
                )),
            };
            if let Some(problem) = problem {
                notify(Notice::BadSettings(problem));
            }
        }
        let notify = Arc::new(notify);
        let (writer, requests) = mpsc::channel();
        let from_writer = notify.clone();
        thread::Builder::new()
            .name("settings".into())
            .spawn(move || file::serve(path.as_deref(), &requests, &*from_writer))
            .expect("a thread for the settings");
        Self {
            values: values.into(),
            refused: RefCell::default(),
            writer,
            notify,
        }
    }

    pub fn get<T: Setting>(&self, key: &Key<T>) -> T {
        let Some(text) = self.values.borrow().get(key.name).cloned() else {
            return key.default.clone();
        };
        parse(&text).unwrap_or_else(|| {
            if self.refused.borrow_mut().insert(key.name) {
                (self.notify)(Notice::BadSettings(tr!(
                    "The setting “{key}” cannot be “{value}”, so it is “{default}” for now.",
                    key = key.name,
                    value = excerpt(&text),
                    default = key.default.write(),
                )));
            }
            key.default.clone()
        })
    }

    /// Only a change is written, so what others have put in the file meanwhile stays.
    pub fn set<T: Setting>(&self, key: &Key<T>, value: &T) {
        let value = value.write();
        if value == self.get(key).write() {
            return;
        }
        self.values
            .borrow_mut()
            .insert(key.name.into(), value.clone());
        // The thread outlives this handle.
        let _ = self.writer.send(Request::Change(Change {
            key: key.name,
            value,
            is_valid: |text| parse::<T>(text).is_some(),
        }));
    }

    /// Ready when every change is on the disk, or has failed to get there, and says which.
    pub fn flush(&self) -> Pending<bool> {
        let (answer, pending) = Pending::new();
        let _ = self.writer.send(Request::Flush(answer));
        pending
    }
}

fn parse<T: Setting>(text: &str) -> Option<T> {
    if T::KEEPS_CASE {
        T::read(text)
    } else {
        T::read(&text.to_lowercase())
    }
}

fn entry(text: &str) -> Option<(String, String)> {
    SettingLine::parse(text).map(|line| (line.key.to_ascii_lowercase(), line.value.into()))
}

/// A list with line numbers. A file from a later version is expected to have keys of its own.
fn lines_not_understood(text: &str, values: &HashMap<String, String>) -> Option<String> {
    let version = values.get(VERSION.name).and_then(|text| parse(text));
    let is_later = version.is_some_and(|version: u32| version > VERSION.default);
    let is_understood = |text| match SettingLine::parse(text) {
        Some(line) => is_later || is_known(line.key),
        None => line::is_comment(text),
    };
    let mut others = (1..)
        .zip(line::split(text))
        .filter(|(_, text)| !is_understood(*text));
    let named = others.by_ref().take(MOST_LINES_NAMED);
    let list: String = named
        .map(|(number, text)| format!("\n{number}: {}", excerpt(text.trim())))
        .collect();
    let more = others.next().map_or("", |_| "\n…");
    (!list.is_empty()).then(|| list + more)
}

fn is_known(key: &str) -> bool {
    is_key_name(key) || RETIRED.iter().any(|old| old.eq_ignore_ascii_case(key))
}

fn excerpt(text: &str) -> String {
    text.chars()
        .take(60)
        .collect::<String>()
        .replace(char::is_control, " ")
}
