//! What differs between Linux, Windows and macOS.

use std::fs;

use crate::support::{command, finish};

#[test]
fn the_c_locale_gives_english_whatever_the_list_of_languages() {
    let home = tempfile::tempdir().unwrap();
    let help = |locale| {
        let mut command = command(home.path());
        command.env("LANGUAGE", "de").env("LC_ALL", locale);
        finish(command.arg("--help")).stdout
    };
    assert!(help("C").contains("Play Minesweeper"));
    assert!(!help("de_DE.UTF-8").contains("Play Minesweeper"));
}

/// Elsewhere the shell has expanded it, so what arrives is a file's name.
#[test]
fn a_wildcard_is_expanded_on_windows_alone() {
    let home = tempfile::tempdir().unwrap();
    for name in ["a.txt", "b.txt", "c.mine"] {
        fs::write(home.path().join(name), "8x2:uff00").unwrap();
    }
    let mut command = command(home.path());
    command.current_dir(home.path());
    let ran = finish(command.args(["inspect", "--json", "*.txt"]));
    let expected = if cfg!(windows) { (0, 2) } else { (1, 0) };
    assert_eq!((ran.code.unwrap(), ran.stdout.lines().count()), expected);
}

#[test]
fn finder_and_linux_desktops_are_told_of_the_same_files() {
    let read = |path| fs::read_to_string(path).unwrap();
    let mime = read("resources/desktop/io.github.facedown.Facedown.mime.xml");
    let mime = roxmltree::Document::parse(&mime).unwrap();
    let patterns = mime.descendants().filter_map(|it| it.attribute("pattern"));
    let mut linux: Vec<&str> = patterns.map(|it| it.trim_start_matches("*.")).collect();

    let plist = read("packaging/macos/Info.plist");
    let plist = roxmltree::Document::parse(&plist).unwrap();
    let keys = plist.descendants().filter(|node| node.is_element());
    let mut finder: Vec<&str> = keys
        .filter(|key| key.text() == Some("CFBundleTypeExtensions"))
        .flat_map(|key| key.next_sibling_element().unwrap().children())
        .filter(|node| node.is_element())
        .filter_map(|extension| extension.text())
        .collect();
    linux.sort();
    finder.sort();
    assert!(linux.contains(&"rawvf"));
    assert_eq!(finder, linux);
}
