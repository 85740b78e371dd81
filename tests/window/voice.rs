//! The game's own voice, heard through Speech Dispatcher and eSpeak NG, and a deck's sounds.

use std::process::Stdio;
use std::rc::Rc;
use std::time::Duration;

use crate::by_eye::Player;
use crate::field::desktop_with;
use crate::harness::{Desktop, Process, Test, wait_for};
use crate::pairs::learn;
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![
    once_turned_on_it_reads_each_word_in_its_language_the_turn_and_the_result,
    it_stands_in_for_a_screen_reader,
    with_no_speech_service_the_game_says_so_once_and_plays_on,
    a_language_with_no_voice_is_named_and_left_unspoken,
    a_tile_can_be_a_sound_alone_and_a_bad_sound_is_named,
];

const SERVICE_SETTINGS: &str = "config/speech-dispatcher/speechd.conf";
const SERVICE: &str = r#"
LogLevel 5
AudioOutputMethod "libao"
DisableAutoSpawn
"#;

/// A real service on a test's desktop, which speaks to no device.
struct Service {
    _process: Process,
    desktop: Rc<Desktop>,
}

impl Service {
    fn start(desktop: &Rc<Desktop>) -> Self {
        Self::with(desktop, r#""espeak-ng" "sd_espeak-ng" "espeak-ng.conf""#)
    }

    fn with(desktop: &Rc<Desktop>, module: &str) -> Self {
        desktop.write(SERVICE_SETTINGS, format!("{SERVICE}AddModule {module}\n"));
        desktop.write(".libao", "default_driver=null");
        let mut command = desktop.command("speech-dispatcher");
        command.args(["--run-single", "--timeout", "0", "--log-dir", "."]);
        let process = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        let socket = desktop.home().join("run/speech-dispatcher/speechd.sock");
        wait_for("Speech Dispatcher", || socket.exists().then_some(()));
        Self {
            _process: process,
            desktop: desktop.clone(),
        }
    }

    fn log(&self) -> String {
        let log = std::fs::read(self.desktop.home().join("speech-dispatcher.log"));
        String::from_utf8_lossy(&log.unwrap_or_default()).into_owned()
    }

    /// What it has taken on to say, each as `language: words`.
    fn queued(&self) -> Vec<String> {
        let log = self.log();
        let mut language = "";
        let mut queued = Vec::new();
        for line in log.lines() {
            if let Some((_, tag)) = line.split_once("SET self LANGUAGE ") {
                language = tag.trim();
            } else if let Some((_, rest)) = line.split_once("Queueing message |") {
                let words = rest.split('|').next().unwrap_or_default();
                queued.push(format!("{language}: {words}"));
            }
        }
        queued
    }

    #[track_caller]
    fn says(&self, start: &str) {
        wait_for(&format!("the voice to say {start:?}"), || {
            self.queued().into_iter().find(|it| it.starts_with(start))
        });
    }
}

fn once_turned_on_it_reads_each_word_in_its_language_the_turn_and_the_result() {
    let options = "untimed = true\npairs-options = 2x2/animals/3/normal/two/named-de";
    let desktop = desktop_with(options);
    let service = Service::start(&desktop);
    let app = desktop.launch(&["pairs"]);
    app.click("Start Game");
    let table = learn(&app);
    let [first, second] = table.miss();
    table.click(&[first]);
    app.wait_until_idle();
    assert!(!service.log().contains("facedown"), "it is off at first");

    app.key("ctrl+comma");
    app.click("Read Aloud");
    app.key("Escape");
    app.no_dialog();
    app.rest();
    table.click(&[second]);
    service.says("en: Turn: Player 2");
    let word = format!("de: {}", table.faces[second]);
    assert_eq!(service.queued(), [&word, "en: Turn: Player 2"]);
    table.click(&[first]);
    table.click_all_pairs();
    service.says("en: Player 2 won!");

    app.key("ctrl+3");
    let cards = Table::read(&app);
    app.rest();
    cards.click(&[0, 0]);
    service.says(&format!("en: {}", cards.faces[0]));
}

/// With no accessibility bus, as on Windows and macOS.
fn it_stands_in_for_a_screen_reader() {
    let desktop = Desktop::new();
    let service = Service::start(&desktop);
    let player = Player::start(&desktop, &["mines"]);
    for (keys, words) in [
        (
            "ctrl+shift+a",
            "Minesweeper – Facedown. Row 1, column 1: covered",
        ),
        ("Right", "Row 1, column 2: covered"),
        ("r", "Row 1, column 2: covered, The row: covered 9 times"),
        ("ctrl+comma", "Preferences. Follow the system, ticked"),
        ("Tab", "Mute Sounds, not ticked"),
        ("space", "Mute Sounds, ticked"),
        ("Escape", "Minesweeper – Facedown. Row 1, column 2: covered"),
        ("ctrl+q", "Exit Facedown?, A game in progress is kept"),
    ] {
        player.press(keys);
        service.says(&format!("en: {words}"));
    }
}

fn with_no_speech_service_the_game_says_so_once_and_plays_on() {
    const NO_SERVICE: &str = "Nothing can be read aloud: no speech service answers.";
    let desktop = desktop_with("read-aloud = true");
    desktop.write(SERVICE_SETTINGS, SERVICE);
    let app = desktop.launch(&["cards"]);
    let table = Table::read(&app);
    app.key("t");
    app.rest();
    let pairs = table.pairs();
    table.click(&pairs[0]);
    app.find(NO_SERVICE);
    app.advance(Duration::from_secs(5));
    app.gone(NO_SERVICE);
    table.click(&pairs[1]);
    app.dialog("The game is over");
    app.wait_until_idle();
    assert!(!app.has(NO_SERVICE));
}

fn a_language_with_no_voice_is_named_and_left_unspoken() {
    let options = "pairs-options = 2x2/animals/3/normal/alone/named-de";
    let desktop = desktop_with(&format!("read-aloud = true\nuntimed = true\n{options}"));
    let english = "GenericExecuteSynth \"true\"\nAddVoice \"en\" \"MALE1\" \"one\"\n";
    let english = desktop.write("english.conf", english);
    let service = Service::with(&desktop, &format!("english sd_generic {english:?}"));
    let app = desktop.launch(&["pairs"]);
    app.click("Start Game");
    let table = learn(&app);
    let _stopped = app.stop_clock();
    let pairs = table.pairs();
    table.click(&pairs[0]);
    app.find("No voice is installed for the language “de”.");
    table.click(&pairs[1]);
    service.says("en: You found all the pairs!");
    assert_eq!(service.queued().len(), 1);
}

fn a_tile_can_be_a_sound_alone_and_a_bad_sound_is_named() {
    let desktop = desktop_with("untimed = true\nmuted = true");
    let played = desktop.home().join("played.raw");
    let device = format!("pcm.default {{ type file slave.pcm {{ type null }} file {played:?} }}");
    desktop.set_variable("ALSA_CONFIG_PATH", desktop.write("asound.conf", device));
    desktop.write(
        "deck/tone.mp3",
        include_bytes!("../samples/sounds/tone.mp3"),
    );
    desktop.write("deck/page.mp3", "<html>Not found</html>");
    let deck = desktop.write("deck/words.csv", "tone.mp3,hum\npage.mp3,hush\n");
    let app = desktop.launch(&["pairs", "--deck", &deck]);
    app.click("Play This Deck");
    app.find("Options, words*");
    app.rest();
    app.click("Start Game");
    let table = learn(&app);
    let mut faces = table.faces.clone();
    faces.sort();
    assert_eq!(faces, ["Sound", "Sound", "hum", "hush"]);
    assert!(!played.exists());

    for place in (0..4).filter(|&place| table.faces[place] == "Sound") {
        table.click(&[place]);
        app.wait_until_idle();
    }
    app.find("The sound “page.mp3” cannot be played*");
    app.wait_until("the tone to reach the device", || {
        std::fs::read(&played).is_ok_and(|bytes| bytes.iter().any(|&byte| byte != 0))
    });
}
