//! The life of the Windows installer, under Wine: `.ci/run installer` runs this.
//!
//! `FACEDOWN_BINARY` is then `.ci/wine/facedown`, which runs whatever `WINE_PROGRAM` names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use crate::by_eye::{Player, WALL, without_buses};
use crate::field::id;
use crate::harness::{App, Desktop, wait_for};

const CLASSES: &str = r"HKCU\Software\Classes";

/// It flags the last cell at once, and never ends.
const REPLAY: &str = "Width: 3\nHeight: 1\nBoard:\n00*\n0 rc (40 8)\n0.01 rr (40 8)\n";

struct Windows {
    desktop: Rc<Desktop>,
    setup: String,
}

impl Windows {
    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = without_buses(&self.desktop, arguments);
        command.env("WINE_PROGRAM", program);
        command
    }

    fn exit_code(&self, program: &str, arguments: &[&str]) -> Option<i32> {
        self.command(program, arguments).status().unwrap().code()
    }

    fn reg(&self, arguments: &[&str]) -> String {
        let output = self.command("reg", arguments).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The text of a registry key's default value, or with `/v NAME` of another.
    #[track_caller]
    fn value(&self, key: &str, which: &[&str]) -> String {
        let answer = self.reg(&[&["query", key], which].concat());
        let (_, text) = answer.split_once("REG_SZ").expect("such a value");
        text.trim().to_owned()
    }

    fn drive(&self) -> PathBuf {
        self.desktop.home().join("windows/drive_c")
    }

    /// Every file of the user's.
    fn files(&self) -> BTreeSet<PathBuf> {
        fn collect(folder: &Path, files: &mut BTreeSet<PathBuf>) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    collect(&entry.path(), files);
                } else {
                    files.insert(entry.path());
                }
            }
        }
        let mut files = BTreeSet::new();
        collect(&self.drive().join("users"), &mut files);
        files
    }

    #[track_caller]
    fn file(&self, ending: &str) -> PathBuf {
        let found = self.files().into_iter().find(|path| path.ends_with(ending));
        found.unwrap_or_else(|| panic!("there is no {ending}"))
    }

    /// A shortcut holds its target's whole path as a C string.
    fn shortcut_target(&self) -> String {
        let link = fs::read(self.file("Start Menu/Programs/Facedown.lnk")).unwrap();
        let link = String::from_utf8_lossy(&link);
        let mut strings = link.split('\0');
        let target = strings.find(|text| text.starts_with(r"C:\") && text.ends_with(".exe"));
        target.expect("a target").to_owned()
    }

    /// Starts the command of the file's type. Wine 8's `start` does not know a user's own types.
    fn open(&self, file: &str, extension: &str) -> Player {
        let kind = self.value(&format!(r"{CLASSES}\{extension}"), &["/ve"]);
        let command = self.value(&format!(r"{CLASSES}\{kind}\shell\open\command"), &["/ve"]);
        let (program, arguments) = command[1..].split_once("\" ").expect("a quoted program");
        let arguments: Vec<&str> = arguments
            .split(' ')
            .map(|word| if word == "\"%1\"" { file } else { word })
            .collect();
        self.desktop.set_variable("WINE_PROGRAM", program);
        Player::start(&self.desktop, &arguments)
    }

    /// Presses Retry, and Finish when that is offered, which starts the game. Then closes that.
    fn finish(&self, setup: Player) {
        let display = &self.desktop.display;
        let setup = setup.0.may_quit();
        setup.wait_until("the installer to finish", || {
            if setup
                .windows()
                .pop()
                .is_some_and(|top| setup.has_keyboard(top))
            {
                display.holding("Return", || ());
            }
            setup.ended().is_some()
        });
        let windows = || display.numbers(display.root, "_NET_CLIENT_LIST");
        let game = wait_for("the game that Finish starts", || {
            let mut windows = windows().into_iter();
            windows.find(|&window| display.text(window, "_NET_WM_NAME").ends_with("– Facedown"))
        });
        display.ask_manager(game, "_NET_CLOSE_WINDOW", [0; 5]);
        wait_for("the game to close", || windows().is_empty().then_some(()));
    }
}

pub fn run(setup: &str) {
    let windows = Windows {
        desktop: Desktop::new(),
        setup: setup.into(),
    };
    let desktop = &windows.desktop;
    let arbiter_s = format!(r"{CLASSES}\.avf");
    windows.reg(&["add", &arbiter_s, "/ve", "/d", "Arbiter.Replay", "/f"]);
    let classes_before = windows.reg(&["query", CLASSES, "/s"]);
    let files_before = windows.files();

    println!("Installing silently");
    assert_eq!(windows.exit_code(&windows.setup, &["/S"]), Some(0));
    assert_eq!(windows.value(&arbiter_s, &["/ve"]), "Arbiter.Replay");
    let game = windows.shortcut_target();
    desktop.set_variable("WINE_PROGRAM", &game);

    println!("Playing {game}");
    let player = Player::start(desktop, &["mines", "--board", &id(WALL)]);
    player.press("ctrl+Home Return");
    player.sees_a_flag(false);
    player.flags();
    player.sees_a_flag(true);

    println!("Installing over the running game");
    let notices = windows.file("doc/facedown/copyright");
    fs::write(&notices, "older").unwrap();
    let is_older = || fs::read(&notices).unwrap() == b"older";
    assert_eq!(windows.exit_code(&windows.setup, &["/S"]), Some(2));
    let setup = Player(App::spawn(desktop, windows.command(&windows.setup, &[])));
    setup.sees_windows(1);
    setup.press("Return");
    setup.sees_windows(2);
    assert!(is_older(), "files were replaced under the running game");
    player.0.close();
    windows.finish(setup);
    assert!(!is_older(), "the files were not replaced");

    println!("Winning the game that was left");
    let player = Player::start(desktop, &[]);
    player.0.wait_until("the saved flag", || {
        player.press("Return");
        player.red() > 50
    });
    player.flags();
    player.sees_a_flag(false);
    player.press("ctrl+End Return");
    player.has_only_won("mines");
    let store = windows.file("facedown/facedown.sqlite");
    player.dismisses_a_dialog();
    player.0.close();

    println!("Opening a replay through its file type");
    let replay = desktop.write("my game.rawvf", REPLAY);
    let player = windows.open(&format!("Z:{replay}"), ".rawvf");
    player.sees_a_flag(true);
    player.0.close();

    println!("Installing again, and uninstalling");
    assert_eq!(windows.exit_code(&windows.setup, &["/S"]), Some(0));
    let key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Facedown";
    let uninstall = windows.value(key, &["/v", "QuietUninstallString"]);
    let (program, option) = uninstall[1..].split_once("\" ").expect("a quoted program");
    let folder = windows.file("uninstall.exe").with_file_name("");
    assert_eq!(windows.exit_code(program, &[option]), Some(0));
    // It runs on from a copy in the temporary folder, which Windows deletes at its next start.
    wait_for("the folder to go", || (!folder.exists()).then_some(()));

    assert_eq!(windows.reg(&["query", CLASSES, "/s"]), classes_before);
    let registry = windows.reg(&["query", "HKCU", "/s"]);
    assert!(!registry.to_lowercase().contains("facedown"), "{registry}");
    let mut left = &windows.files() - &files_before;
    left.retain(|path| !path.starts_with(store.with_file_name("")));
    left.retain(|path| !path.iter().any(|name| name == "Temp"));
    assert!(left.is_empty(), "{left:#?}");

    // The staged game, which is what the portable zip holds, still finds the win.
    let mut records = without_buses(desktop, &["records", "--json"]);
    let records = records.env_remove("WINE_PROGRAM").output().unwrap().stdout;
    let record: serde_json::Value = serde_json::from_slice(&records).expect("one record");
    assert_eq!(record["outcome"], "won");
}
