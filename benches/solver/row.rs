//! What a measurement reports, and the command that most of them run.

use std::process::Command;

pub struct Row {
    pub result: String,
    pub target: String,
    pub met: bool,
}

pub fn facedown() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_facedown"));
    command.env("RAYON_NUM_THREADS", "1");
    command
}
