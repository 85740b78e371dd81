//! The settings file: `key = value` lines that a person may edit.

use std::cell::RefCell;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::io::{decode, write_atomically};
use crate::base::setting::{Key, Setting};

use crate::i18n::tr;

const FILE_NAME: &str = "settings.conf";
const VERSION: Key<u32> = Key::new("version", 1);
const MOST_BYTES: u64 = 1 << 20;

/// Comments and unknown keys are kept, so a later version's settings survive this one.
pub struct Settings {
    /// `None` if the file must be left alone.
    path: Option<PathBuf>,
    lines: RefCell<Vec<String>>,
    told: RefCell<Vec<String>>,
    complain: Box<dyn Fn(String)>,
}

impl Settings {
    /// Each problem goes to `complain` once, and the defaults apply.
    pub fn open(folder: Option<PathBuf>, complain: impl Fn(String) + 'static) -> Self {
        let mut path = folder.map(|folder| folder.join(FILE_NAME));
        let lines = path.clone().map_or_else(Vec::new, |file| {
            read_lines(&file).unwrap_or_else(|cause| {
                complain(tr!(
                    "The settings in {file} cannot be read: {cause}",
                    file = file.display(),
                    cause = cause
                ));
                path = None;
                Vec::new()
            })
        });
        Self {
            path,
            lines: lines.into(),
            told: RefCell::default(),
            complain: Box::new(complain),
        }
    }

    pub fn get<T: Setting>(&self, key: &Key<T>) -> T {
        let found = self
            .lines
            .borrow()
            .iter()
            .rev()
            .find_map(|line| value_of(line, key.name));
        let Some(text) = found else {
            return key.default.clone();
        };
        T::read(&if T::KEEPS_CASE {
            text.clone()
        } else {
            text.to_lowercase()
        })
        .unwrap_or_else(|| {
            self.complain_once(tr!(
                "The setting “{key}” cannot be “{value}”, so it is “{default}” for now.",
                key = key.name,
                value = text.chars().take(40).collect::<String>(),
                default = key.default.write(),
            ));
            key.default.clone()
        })
    }

    pub fn set<T: Setting>(&self, key: &Key<T>, value: &T) {
        let line = format!("{} = {}", key.name, value.write());
        let mut lines = self.lines.borrow().clone();
        match lines
            .iter()
            .rposition(|line| value_of(line, key.name).is_some())
        {
            Some(place) if lines[place] == line => return,
            Some(place) => lines[place] = line,
            None if value.write() == key.default.write() => return,
            None => lines.push(line),
        }
        if lines
            .iter()
            .all(|line| value_of(line, VERSION.name).is_none())
        {
            lines.insert(0, format!("{} = {}", VERSION.name, VERSION.default));
        }
        let saved = self
            .path
            .as_ref()
            .map(|file| (file, write_lines(file, &lines)));
        self.lines.replace(lines);
        if let Some((file, Err(cause))) = saved {
            self.complain_once(tr!(
                "Settings will not be kept. {file}: {cause}",
                file = file.display(),
                cause = cause
            ));
        }
    }

    fn complain_once(&self, problem: String) {
        if !self.told.borrow().contains(&problem) {
            self.told.borrow_mut().push(problem.clone());
            (self.complain)(problem);
        }
    }
}

fn value_of(line: &str, name: &str) -> Option<String> {
    let (key, value) = line.split_once('=')?;
    key.trim()
        .eq_ignore_ascii_case(name)
        .then(|| value.trim().trim_matches('"').to_owned())
}

fn read_lines(file: &Path) -> io::Result<Vec<String>> {
    let mut bytes = Vec::new();
    match fs::metadata(file) {
        Ok(found) if found.len() > MOST_BYTES => return Err(io::ErrorKind::FileTooLarge.into()),
        Ok(found) if !found.is_file() => return Err(io::ErrorKind::InvalidInput.into()),
        Ok(_) => _ = fs::File::open(file)?.read_to_end(&mut bytes)?,
        // If the folder is at fault, the first write will say so.
        Err(_) => {}
    }
    Ok(decode(&bytes)
        .replace("\r\n", "\n")
        .split_terminator(['\n', '\r'])
        .map(str::to_owned)
        .collect())
}

fn write_lines(file: &Path, lines: &[String]) -> io::Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    write_atomically(file, (lines.join("\n") + "\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::games::mines::rules::BoardSpec;
    use crate::games::mines::rules::{Level, Start};

    const MARKS: Key<bool> = Key::new("question-marks", false);
    const BOARD: Key<BoardSpec> = Key::new("mines-board", Level::Beginner.board(Start::NoGuess));

    fn open(folder: &Path) -> (Settings, Rc<RefCell<Vec<String>>>) {
        let problems = Rc::<RefCell<Vec<String>>>::default();
        let heard = problems.clone();
        (
            Settings::open(Some(folder.into()), move |problem| {
                heard.borrow_mut().push(problem)
            }),
            problems,
        )
    }

    fn folder_with(bytes: impl AsRef<[u8]>) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
        folder
    }

    #[test]
    fn a_setting_lasts_and_other_lines_are_kept() {
        let folder = folder_with("version = 7\n# mine\nfuture = 3\n");
        open(folder.path()).0.set(&MARKS, &true);
        assert!(open(folder.path()).0.get(&MARKS));
        let text = fs::read_to_string(folder.path().join(FILE_NAME)).unwrap();
        assert_eq!(
            text,
            "version = 7\n# mine\nfuture = 3\nquestion-marks = true\n"
        );
    }

    #[test]
    fn a_new_file_carries_the_version() {
        let folder = tempfile::tempdir().unwrap();
        open(&folder.path().join("new")).0.set(&MARKS, &true);
        let text = fs::read_to_string(folder.path().join("new").join(FILE_NAME)).unwrap();
        assert_eq!(text, "version = 1\nquestion-marks = true\n");
    }

    #[test]
    fn files_as_people_save_them_read_alike() {
        let text = "\u{feff}Question-Marks=\"Yes\"  \r\n\r\n  MINES-BOARD = 30X16/99/Safe\r";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let (settings, problems) = open(folder_with(bytes).path());
            assert_eq!(
                (settings.get(&MARKS), settings.get(&BOARD)),
                (true, Level::Expert.board(Start::Safe))
            );
            assert_eq!(*problems.borrow(), [""; 0]);
        }
    }

    #[test]
    fn a_bad_value_is_named_once_and_the_default_applies() {
        let (settings, problems) = open(folder_with("mines-board = 9x9/81/safe").path());
        assert_eq!(
            [settings.get(&BOARD), settings.get(&BOARD)],
            [BOARD.default; 2]
        );
        assert!(matches!(&problems.borrow()[..], [only] if only.contains("9x9/81/safe")));
    }

    #[test]
    fn an_oversized_file_is_refused_and_left_alone() {
        let folder = folder_with(vec![b'#'; MOST_BYTES as usize + 1]);
        let (settings, problems) = open(folder.path());
        settings.set(&MARKS, &true);
        assert!(settings.get(&MARKS));
        assert_eq!(problems.borrow().len(), 1);
        assert_eq!(
            fs::metadata(folder.path().join(FILE_NAME)).unwrap().len(),
            MOST_BYTES + 1
        );
    }
}
