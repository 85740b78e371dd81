//! The settings: read once at the start, and written by the store's thread.

mod file;
mod line;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::{Notice, Store};
use crate::base::io::shown;
use crate::base::setting::{Key, Setting, is_key_name, key};
use crate::i18n::tr;
pub(super) use file::Change;
pub use file::SettingsFile;
use line::SettingLine;

const FILE_NAME: &str = "settings.conf";
const VERSION: Key<u32> = key!("version", 1);
/// Keys that only earlier releases wrote. They stay in the file, and are no mistake of the user's.
const RETIRED: &[&str] = &[
    "learn-window",
    "pairs-deck",
    "replay-window",
    "train-window",
];
const MOST_LINES_NAMED: usize = 5;

pub struct Settings {
    /// By key, in lower case.
    values: RefCell<HashMap<String, String>>,
    refused: RefCell<HashSet<&'static str>>,
    store: Store,
    notify: Box<dyn Fn(Notice)>,
}

impl Settings {
    /// Whatever cannot be read is named once, and the defaults apply.
    pub fn open(folder: Option<PathBuf>, store: &Store, notify: impl Fn(Notice) + 'static) -> Self {
        let file = SettingsFile::in_folder(folder.as_deref());
        let mut values = HashMap::new();
        if let Some(path) = file.path() {
            let problem = match file::read(path) {
                Ok(text) => {
                    values = self::values(&text);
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
        store.send(move |worker| worker.settings = file);
        Self {
            values: values.into(),
            refused: RefCell::default(),
            store: store.clone(),
            notify: Box::new(notify),
        }
    }

    /// Takes on the file's text after a restore has replaced it.
    pub fn reload(&self, text: &str) {
        self.values.replace(values(text));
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
        let text = value.write();
        if text == self.get(key).write() {
            return;
        }
        self.values.borrow_mut().insert(key.name.into(), text);
        let change = Change::new(key, value);
        self.store.send(|worker| worker.settings.change(change));
    }

    /// Ready when every change is on the disk, or has failed to get there, and says which.
    #[cfg(test)]
    pub fn flush(&self) -> super::Pending<bool> {
        self.store.ask(|worker| worker.write_settings())
    }
}

fn parse<T: Setting>(text: &str) -> Option<T> {
    if T::KEEPS_CASE {
        T::read(text)
    } else {
        T::read(&text.to_lowercase())
    }
}

fn values(text: &str) -> HashMap<String, String> {
    line::split(text)
        .filter_map(SettingLine::parse)
        .map(|line| (line.key.to_ascii_lowercase(), line.value.into()))
        .collect()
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
