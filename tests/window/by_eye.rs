//! Play with no bus of any kind, as on macOS and Windows. No widget can be read there, so these
//! tests press keys, and look at windows, colours and the records.
//!
//! `.ci/run windows` runs them on the Windows build too, but for Wayland's.

use std::process::Command;
use std::rc::Rc;

use crate::field::id;
use crate::harness::{App, Button, Desktop, Process, Test, wait_for};

pub const TESTS: &[Test] = tests![
    minesweeper_is_flagged_saved_resumed_and_won,
    animal_pairs_is_won,
    card_table_refuses_a_size_and_is_won,
    hints_win_a_game_and_its_replay_plays,
    a_lesson_is_solved,
    hints_win_a_game_under_wayland,
];

/// One click opens each side of the wall.
pub const WALL: &str = "
    . . * . . . . . .
    . . * . . . . . .
    . . * . . . . . .
    . . * . . . . . .
    . . * . . . . . .";

pub struct Player(pub App);

pub fn without_buses(desktop: &Desktop, arguments: &[&str]) -> Command {
    let mut command = desktop.facedown(arguments);
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command.env_remove("AT_SPI_BUS_ADDRESS");
    command
}

impl Player {
    pub fn start(desktop: &Rc<Desktop>, arguments: &[&str]) -> Self {
        let player = Self(App::spawn(desktop, without_buses(desktop, arguments)));
        player.sees_windows(1);
        player.0.wait_until("the window to be drawn", || {
            let picture = desktop.display.capture(player.0.window_place());
            picture
                .pixels
                .windows(2)
                .filter(|it| it[0] != it[1])
                .count()
                > 5000
        });
        player
    }

    #[track_caller]
    pub fn sees_windows(&self, count: usize) {
        let what = format!("{count} windows");
        self.0.wait_until(&what, || self.0.windows().len() == count);
    }

    pub fn press(&self, keys: &str) {
        let app = &self.0;
        let display = &self.0.desktop.display;
        for combination in keys.split(' ') {
            app.wait_until("the top window to get the keyboard", || {
                app.windows().pop().is_some_and(|top| app.has_keyboard(top))
            });
            display.holding(combination, || ());
            app.sync();
        }
    }

    #[track_caller]
    pub fn dismisses_a_dialog(&self) {
        self.sees_windows(2);
        self.press("Escape");
        self.sees_windows(1);
    }

    /// The pixels of a flag's colour in the right part of the top window.
    pub fn red(&self) -> usize {
        let top = self.0.windows().pop();
        let display = &self.0.desktop.display;
        let Some(mut area) = top.and_then(|top| display.place(top)) else {
            return 0;
        };
        area.x += area.width * 11 / 20;
        area.width = area.width * 9 / 20;
        let pixels = display.capture(area).pixels;
        let is_red = |&&[red, green, blue]: &&[u8; 3]| red > 200 && green < 70 && blue < 70;
        pixels.iter().filter(is_red).count()
    }

    /// Clicks half way down the board, this many percent from the window's left edge.
    fn clicks(&self, button: Button, percent: i32) {
        let place = self.0.window_place();
        let x = place.width * percent / 100;
        let y = place.height * 3 / 5;
        // A window that opened under the pointer may not know of it until it moves. A busy Wine
        // would merge the way there and back into no move at all.
        self.0.point_at((place.x + x - 1, place.y + y));
        self.0.click_at(button, (place.x + x, place.y + y));
    }

    /// Some cell on the right side of the wall.
    pub fn flags(&self) {
        self.clicks(Button::Right, 75);
    }

    #[track_caller]
    pub fn sees_a_flag(&self, wanted: bool) {
        let what = if wanted { "a flag" } else { "no flag" };
        self.0.wait_until(what, || (self.red() > 50) == wanted);
    }

    /// The game and outcome of each record.
    fn records(&self) -> Vec<String> {
        let output = without_buses(&self.0.desktop, &["records", "--json"]).output();
        let lines = String::from_utf8(output.unwrap().stdout).unwrap();
        let summary = |line| {
            let record: serde_json::Value = serde_json::from_str(line).unwrap();
            format!("{} {}", record["game"], record["outcome"]).replace('"', "")
        };
        lines.lines().map(summary).collect()
    }

    #[track_caller]
    pub fn has_only_won(&self, game: &str) {
        self.0.wait_until("a record", || !self.records().is_empty());
        assert_eq!(self.records(), [format!("{game} won")]);
    }
}

fn minesweeper_is_flagged_saved_resumed_and_won() {
    let player = Player::start(&Desktop::new(), &["mines", "--board", &id(WALL)]);
    player.press("ctrl+Home Return");
    player.sees_a_flag(false);
    player.flags();
    player.sees_a_flag(true);

    let player = Player::start(&player.0.close(), &[]);
    // Until the save has been read, and again after Resume, this key opens nothing new.
    player.0.wait_until("the saved flag", || {
        player.press("Return");
        player.red() > 50
    });
    player.flags();
    player.sees_a_flag(false);
    player.press("ctrl+End Return");
    player.dismisses_a_dialog();
    player.has_only_won("mines");
    player.0.close();
}

fn animal_pairs_is_won() {
    let arguments = ["pairs", "--size", "2x2", "--seed", "1"];
    let player = Player::start(&Desktop::new(), &arguments);
    player.press("F2");
    // Presses during the preview, or while a miss shows, may be lost. So every pair is tried again.
    let tiles = ["ctrl+Home", "ctrl+Home End", "ctrl+End Home", "ctrl+End"];
    let mut picks = [0, 1, 0, 2, 0, 3, 1, 2, 1, 3, 2, 3, 2].into_iter().cycle();
    player.0.wait_until("the end dialog", || {
        for tile in picks.by_ref().take(13) {
            if player.0.windows().len() == 1 {
                player.press(&format!("{} Return", tiles[tile]));
            }
        }
        !player.records().is_empty()
    });
    assert_eq!(player.records()[0], "pairs won");
}

fn card_table_refuses_a_size_and_is_won() {
    let arguments = ["cards", "--rows", "1", "--columns", "2"];
    let player = Player::start(&Desktop::new(), &arguments);
    // Turn Over is the last control before the board.
    player.press("shift+Tab space");
    for percent in [45, 80] {
        player.clicks(Button::Left, percent);
    }
    player.dismisses_a_dialog();
    player.has_only_won("cards");

    // The entries come before the board, and Tab selects their text.
    player.press(&["shift+Tab BackSpace"; 4].join(" "));
    player.press("F2");
    player.dismisses_a_dialog();
    player.has_only_won("cards");
}

/// Hints alone win it.
fn hinted_board() -> String {
    id(". . * .\n. . . .\n. . . .").replace(':', ":0,0,")
}

fn hints_win_a_game_and_its_replay_plays() {
    let player = Player::start(&Desktop::new(), &["mines", "--board", &hinted_board()]);
    player.press("c n");
    player.0.wait_until("the end dialog", || {
        player.press("h");
        player.0.windows().len() == 2
    });
    player.dismisses_a_dialog();
    player.has_only_won("mines");

    player.press("ctrl+e");
    player.sees_a_flag(true);
    player
        .0
        .wait_until("the replay to go back to before the flags", || {
            player.press("comma");
            player.red() <= 50
        });
    player.press("period p Escape");
    player.sees_a_flag(true);
    player.0.close();
}

fn a_lesson_is_solved() {
    let player = Player::start(&Desktop::new(), &["mines"]);
    player.press("ctrl+l");
    player.sees_a_flag(false);
    player
        .0
        .wait_until("the flag that the lesson asks for", || {
            let has_flag = player.red() > 50;
            if !has_flag {
                // Enter opens the first cell, and later presses Continue.
                player.press("Return h h h");
            }
            has_flag
        });
    player.press("ctrl+p");
    player.sees_a_flag(false);
    player.0.close();
}

/// The compositor is a window of the X display, and passes the keys on.
fn hints_win_a_game_under_wayland() {
    let desktop = Desktop::new();
    let mut weston = desktop.command("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--shell=kiosk-shell.so",
    ]);
    weston.args(["--socket=wayland", "--no-config", "--log=weston.log"]);
    let _weston = Process::start(&mut weston);
    let socket = desktop.home().join("run/wayland");
    wait_for("weston", || socket.exists().then_some(()));

    let mut game = without_buses(&desktop, &["mines", "--board", &hinted_board()]);
    game.env_remove("DISPLAY").env("WAYLAND_DISPLAY", socket);
    let player = Player(App::spawn(&desktop, game));
    player.0.wait_until("a record", || {
        desktop.display.holding("h", || ());
        !player.records().is_empty()
    });
    player.has_only_won("mines");
}
