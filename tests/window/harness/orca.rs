//! The real Orca on a test's desktop, and what it says.

use std::cell::Cell;
use std::fs::File;
use std::path::PathBuf;
use std::process::Stdio;

use super::desktop::at_spi_program;
use super::process::Process;
use super::widgets::fits;
use super::{Desktop, poll, wait_for};

/// Orca runs this at its start. Its own log is buffered; this one gets each utterance at once.
/// The file `idle.txt` grows only while Orca has no event to handle.
const CUSTOMISATIONS: &str = r#"
import logging, orca.settings
orca.settings.speechFactoryModules = []
logging.getLogger("speech").addHandler(logging.FileHandler("spoken.txt", encoding="utf-8"))

from gi.repository import GLib
idle = open("idle.txt", "wb", buffering=0)
GLib.timeout_add(40, lambda: idle.write(b"."), priority=GLib.PRIORITY_LOW)
"#;

/// No synthesiser is named, so Orca needs no sound card and starts no speech service.
const SETTINGS: &str = r#"{
  "general": {"enableKeyEcho": false, "enableBraille": false, "enableSound": false, "speechServerFactory": null},
  "profiles": {"default": {"profile": ["Default", "default"]}},
  "pronunciations": {}, "keybindings": {}
}"#;

pub struct Orca {
    process: Process,
    _launcher: Process,
    log: PathBuf,
    /// How many utterances have been waited for or passed over.
    read: Cell<usize>,
    _turn: File,
}

impl Orca {
    /// A user can run only one Orca, so this waits until no other test has one.
    pub fn start(desktop: &Desktop) -> Self {
        let turn = concat!(env!("CARGO_TARGET_TMPDIR"), "/orca.lock");
        let turn = File::create(turn).expect("a lock file");
        turn.lock().expect("the file can be locked");

        // Orca asks it whether accessibility is on.
        let mut launcher = desktop.command(at_spi_program("at-spi-bus-launcher"));
        let launcher = Process::start(launcher.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for("the AT-SPI launcher", || {
            desktop.bus.ask("GetNameOwner", ("org.a11y.Bus",))
        });
        desktop.write("data/orca/orca-customizations.py", CUSTOMISATIONS);
        desktop.write("data/orca/user-settings.conf", SETTINGS);
        let mut orca = Self {
            process: Process::start(desktop.command("orca").stderr(Stdio::null())),
            _launcher: launcher,
            log: desktop.home().join("spoken.txt"),
            read: Cell::default(),
            _turn: turn,
        };
        wait_for("Orca to start", || {
            let ended = orca.process.ended();
            assert!(ended.is_none(), "Orca is missing, or is running already");
            (!orca.utterances().is_empty()).then_some(())
        });
        orca
    }

    /// All that it has said.
    pub fn utterances(&self) -> Vec<String> {
        let log = std::fs::read_to_string(&self.log).unwrap_or_default();
        let entries = log.split("SPEECH OUTPUT: '").filter_map(|entry| {
            // The voice follows the words, in braces.
            let (text, _) = entry.split('{').next()?.rsplit_once('\'')?;
            Some(text.trim().replace('\n', " "))
        });
        entries.collect()
    }

    /// Waits until it has handled every event so far. Once it falls behind, it drops some.
    pub fn catch_up(&self) {
        let idle = self.log.with_file_name("idle.txt");
        let length = || std::fs::metadata(&idle).map_or(0, |file| file.len());
        let before = length();
        wait_for("Orca to catch up", || (length() > before + 2).then_some(()));
    }

    /// What it has said since the last wait, or the last call of this.
    pub fn take_unread(&self) -> Vec<String> {
        let mut said = self.utterances();
        said.split_off(self.read.replace(said.len()))
    }

    /// Waits until it says these words, where `*` is any text. Returns all that it has said since
    /// the last wait, up to and including them.
    #[track_caller]
    pub fn says(&self, words: &str) -> Vec<String> {
        let pattern = format!("*{words}*");
        let unread = || self.utterances().split_off(self.read.get());
        let said = poll(|| {
            let mut said = unread();
            said.truncate(said.iter().position(|text| fits(&pattern, text))? + 1);
            Some(said)
        });
        let Some(said) = said else {
            panic!("Orca did not say {words:?}, but {:#?}", unread());
        };
        self.read.set(self.read.get() + said.len());
        self.catch_up();
        said
    }
}

impl Drop for Orca {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("Orca said {:?}", self.utterances());
        }
        // Asked to end, it can take seconds over it.
        self.process.kill();
    }
}
