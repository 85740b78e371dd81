//! Translations, and what the command line says about itself.

mod catalogues;
mod extract;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use polib::catalog::Catalog;
use polib::message::Message;

use crate::support::{command, facedown, finish};

/// Each language and its number of plural forms.
const SHIPPED: [(&str, usize); 5] = [("ar", 6), ("de", 2), ("es", 2), ("fr", 2), ("zh_CN", 1)];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &str, extension: &str) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|found| found == extension))
        .collect()
}

fn catalogue(language: &str) -> Catalog {
    polib::po_file::parse(&root().join(format!("resources/po/{language}.po"))).unwrap()
}

/// The name in each `{place}`.
fn places(text: &str) -> BTreeSet<String> {
    let opened = text.split('{').skip(1);
    opened
        .filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()))
        .collect()
}

#[test]
fn help_speaks_the_language_of_a_locale_that_is_not_installed() {
    let home = tempfile::tempdir().unwrap();
    let english = facedown(&["--help"]).stdout;
    let about = english.lines().next().unwrap();
    for (locale, language) in [
        ("ar_EG.UTF-8", "ar"),
        ("de_AT", "de"),
        ("es_MX.UTF-8", "es"),
        ("fr_CA", "fr"),
        ("zh-Hans", "zh_CN"),
    ] {
        let mut command = command(home.path());
        let help = finish(
            command
                .env("LANGUAGE", "xx")
                .env("LC_ALL", locale)
                .arg("--help"),
        )
        .stdout;
        let catalogue = catalogue(language);
        let translated = catalogue.find_message(None, about, None).expect(about);
        assert_ne!(help, english);
        assert_eq!(help.lines().next(), translated.msgstr().ok());
    }
}

#[test]
fn a_catalogue_beside_the_binary_is_used_unless_it_is_damaged() {
    // A link, since a copy could still be open for writing in another test's child process.
    let prefix = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = Path::new(env!("CARGO_BIN_EXE_facedown"));
    let binary = prefix.path().join("bin").join(built.file_name().unwrap());
    let file = prefix
        .path()
        .join("share/locale/it/LC_MESSAGES/facedown.mo");
    for path in [&binary, &file] {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
    }
    fs::hard_link(built, &binary).unwrap();
    let help = || {
        let mut command = std::process::Command::new(&binary);
        finish(command.env("LANGUAGE", "it_CH:en").arg("--help")).stdout
    };

    let mut italian = Catalog::new(Default::default());
    let mut usage = Message::build_singular();
    italian.append_or_update(
        usage
            .with_msgid("Usage:".into())
            .with_msgstr("Uso:".into())
            .done(),
    );
    polib::mo_file::write(&italian, &file).unwrap();
    assert!(help().contains("Uso: facedown"), "{}", help());

    fs::write(&file, &fs::read(&file).unwrap()[..30]).unwrap();
    assert!(help().contains("Usage: facedown"), "{}", help());
}

#[test]
fn json_is_the_same_in_every_language() {
    let home = tempfile::tempdir().unwrap();
    let position = home.path().join("position.mine");
    fs::write(&position, "4x2x1\n01HH\n01HH\n").unwrap();
    for name in ["analyse", "hint"] {
        let print = |language| {
            let mut command = command(home.path());
            finish(
                command
                    .env("LANGUAGE", language)
                    .args([name, "--json"])
                    .arg(&position),
            )
            .stdout
        };
        let english = print("en");
        assert!(english.starts_with('{'), "{english}");
        for (language, _) in SHIPPED {
            assert_eq!(print(language), english);
        }
    }
}

#[test]
fn the_manual_covers_every_command_that_help_lists() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        facedown(&["write-manual", folder.path().to_str().unwrap()]).code,
        Some(0)
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).expect(name);
    let help = facedown(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut names: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(names.pop(), Some("help"));
    assert!(names.contains(&"generate"), "{help}");
    for name in &names {
        assert!(read(&format!("facedown-{name}.6")).contains(name));
    }
    for file in ["facedown.6", "facedown.bash", "_facedown", "facedown.fish"] {
        let text = read(file);
        assert!(names.iter().all(|name| text.contains(name)), "{file}");
        assert!(!text.contains("write-manual"), "{file}");
    }
}
