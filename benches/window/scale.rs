//! Redrawing on a scaled screen, in a sway that is nested in the X display.

use std::process::{Command, Stdio};

use crate::harness::{App, Desktop, Process, wait_for};
use crate::measure;
use crate::program::Program;

/// Few enough to fit among the places that are pressed.
const PRESSES: usize = 60;

/// Without both of these, a fractional scale is drawn as the next whole one.
pub fn check() -> Result<(), &'static str> {
    let output = Command::new("sway").arg("--version").output();
    let text = output.map_or(String::new(), |it| {
        String::from_utf8_lossy(&it.stdout).into()
    });
    let version = text
        .split([' ', '.', '-', '\n'])
        .flat_map(str::parse::<u32>);
    if version.take(2).lt([1, 9]) {
        return Err("it needs sway 1.9 or later");
    }
    if gtk::minor_version() >= 14 || std::env::var_os("FACEDOWN_GTK_LIBRARIES").is_some() {
        Ok(())
    } else {
        Err("it needs GTK 4.14 or later, or FACEDOWN_GTK_LIBRARIES")
    }
}

/// Milliseconds for the pointer to come to a cell and flag it, on 1920x1200 pixels at any scale.
pub fn cpu_for_a_redraw(program: &Program, percent: u16) -> f64 {
    let desktop = Desktop::maximising(1920, 1200);
    let scale = f64::from(percent) / 100.0;
    let config = format!("xwayland disable\ndefault_border none\noutput * scale {scale}\n");
    let mut sway = desktop.command("sway");
    sway.args(["--config", &desktop.write("sway.conf", config)]);
    let _sway = Process::start(sway.env("WLR_RENDERER", "pixman").stderr(Stdio::null()));
    let socket = desktop.home().join("run/wayland-1");
    wait_for("sway", || socket.exists().then_some(()));

    let mut game = program.command(&desktop);
    game.env_remove("DISPLAY").env("WAYLAND_DISPLAY", socket);
    let app = App::spawn(&desktop, game);
    measure::wait_for_first_frame(&app);
    measure::rest(&app);
    let places = measure::places().into_iter();
    let on_the_board = places.map(|(x, y)| (x + 450, y + 250)).collect();
    let before = app.cpu_time();
    measure::right_presses(&app, on_the_board, PRESSES, measure::CALM);
    measure::milliseconds(app.cpu_time() - before) / PRESSES as f64
}
