use std::fs;
use std::sync::mpsc::{self, Receiver};

use tempfile::TempDir;

use super::*;
use crate::base::game::Kind;
use crate::games::mines::preferences::{BOARD, QUESTION_MARKS as MARKS};
use crate::games::mines::rules::{Level, Start};

const GAME: Key<Kind> = key!("game", Kind::Mines);

fn open(folder: &TempDir) -> (Settings, Receiver<Notice>) {
    let (sender, notices) = mpsc::channel();
    let notify = move |notice| drop(sender.send(notice));
    let store = Store::open_in(Some(folder.path().join("data")), notify.clone());
    (
        Settings::open(Some(folder.path().into()), &store, notify),
        notices,
    )
}

fn folder_with(bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
    folder
}

fn written(settings: &Settings, folder: &TempDir) -> String {
    assert!(settings.flush().wait());
    fs::read_to_string(folder.path().join(FILE_NAME)).unwrap()
}

fn told(notices: &Receiver<Notice>) -> Vec<String> {
    notices
        .try_iter()
        .map(|notice| notice.to_string())
        .collect()
}

#[test]
fn a_change_leaves_the_rest_of_the_file_alone() {
    for (before, after) in [
        ("", "version = 1\ngame = cards\n"),
        (
            "version = 7\n# mine\nfuture = 3\n",
            "version = 7\n# mine\nfuture = 3\ngame = cards\n",
        ),
        (
            "Game='pairs'  # mostly\r\n\r\n",
            "version = 1\r\ngame = cards # mostly\r\n\r\n",
        ),
    ] {
        let folder = folder_with(before);
        let (settings, notices) = open(&folder);
        settings.set(&GAME, &Kind::Cards);
        settings.set(&MARKS, &MARKS.default);
        assert_eq!(written(&settings, &folder), after);
        assert_eq!(open(&folder).0.get(&GAME), Kind::Cards);
        assert_eq!(told(&notices), [""; 0]);
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let text =
        "\u{feff}Question-Marks=\"Yes\" # why  \r\n\r\n; so\n  MINES-BOARD = 30X16/99/Safe ; big\r";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (settings, notices) = open(&folder_with(bytes));
        assert_eq!(
            (settings.get(&MARKS), settings.get(&BOARD)),
            (true, Level::Expert.board(Start::Safe))
        );
        assert_eq!(told(&notices), [""; 0]);
    }
}

#[test]
fn a_value_reads_back_whatever_marks_it_holds() {
    for value in [
        "",
        "a#b",
        "trip #1",
        "# x",
        " x ",
        "\"x\"",
        "it's \" #",
        "a = b",
    ] {
        for comment in ["", "# \"so\""] {
            let key = "key";
            let text = SettingLine {
                key,
                value,
                comment,
            }
            .write();
            let line = SettingLine::parse(&text).unwrap();
            assert_eq!((line.value, line.comment), (value, comment), "{text}");
        }
    }
}

#[test]
fn what_is_not_understood_is_named_once_and_kept() {
    let before = "version = 1\ngame: cards\nmutd = true\ngame = chess\n";
    let folder = folder_with(before);
    let (settings, notices) = open(&folder);
    settings.set(&GAME, &settings.get(&GAME));
    assert_eq!(written(&settings, &folder), before);
    settings.set(&GAME, &Kind::Cards);
    settings.set(&GAME, &Kind::Pairs);
    assert_eq!(
        written(&settings, &folder),
        format!("{before}game = pairs\n")
    );
    let [lines, value] = &told(&notices)[..] else {
        panic!("not two notices")
    };
    assert!(
        lines.ends_with("\n2: game: cards\n3: mutd = true"),
        "{lines}"
    );
    assert!(value.contains("chess"), "{value}");
}

#[test]
fn each_process_writes_only_what_it_changed() {
    let folder = folder_with("");
    let first = open(&folder).0;
    let second = open(&folder).0;
    fs::write(folder.path().join(FILE_NAME), "lesson = 3 # by hand").unwrap();
    first.set(&GAME, &Kind::Cards);
    second.set(&MARKS, &true);
    second.set(&GAME, &second.get(&GAME));
    assert!(first.flush().wait());
    let text = written(&second, &folder);
    for line in [
        "lesson = 3 # by hand",
        "game = cards",
        "question-marks = true",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone_until_it_can() {
    let folder = folder_with(vec![b'#'; file::MOST_BYTES as usize + 1]);
    let path = folder.path().join(FILE_NAME);
    let (settings, notices) = open(&folder);
    settings.set(&MARKS, &true);
    assert!(settings.get(&MARKS) && !settings.flush().wait());
    assert_eq!(fs::metadata(&path).unwrap().len(), file::MOST_BYTES + 1);
    assert_eq!(told(&notices).len(), 2);
    fs::remove_file(&path).unwrap();
    assert_eq!(notices.recv(), Ok(Notice::UnsavedSettings(None)));
    assert!(open(&folder).0.get(&MARKS));
}

/// A key that the program stops using belongs in `RETIRED`.
#[cfg(feature = "gui")]
#[test]
fn no_key_of_an_earlier_release_is_called_a_mistake() {
    let released = "cards-cell-size cards-size chooser-folder classic-look click-chords colour-scheme \
        flag-mode game help-window ignore-repeats-ms keys-at-pointer learn-window hide-clock \
        large-index lesson lock-size long-press-flags mines-board mines-cell-size mines-custom \
        mines-details muted odds pairs-cell-size pairs-deck pairs-options pairs-partners \
        pairs-photos player question-marks records-descending records-filter records-history \
        records-sort records-window replay-speed replay-window result-in-frame system-was-dark \
        system-was-light train-mode train-window untimed version window-full-screen \
        window-height window-maximised window-width";
    let unknown: Vec<_> = released.split(' ').filter(|key| !is_known(key)).collect();
    assert_eq!(unknown, [""; 0]);
}
