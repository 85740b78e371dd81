// Without this, Windows opens a console beside the game. `platform::prepare` lets commands print.
#![cfg_attr(feature = "gui", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    facedown::run()
}
