//! `import`: adding replays to the records.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::failure::{Failure, complain};
use crate::play::import::Import;
use crate::store::{PlayerName, Store};

pub fn run(paths: &[PathBuf], player: Option<PlayerName>) -> Result<(), Failure> {
    let store = Store::open(complain);
    if let Some(name) = player {
        store.play_as_named(name);
    }
    let mut import = Import::new(paths, store.current_player().wait());
    while !import.is_finished() {
        let (done, total) = import.progress();
        let line = format!("{done} / {total}");
        show_progress(&line);
        let complaints = import.step(&store);
        show_progress(&" ".repeat(line.len()));
        for complaint in complaints.map_err(Failure::Input)? {
            complain(complaint.text);
        }
    }
    writeln!(io::stdout(), "{}", import.text())?;
    match import.bad {
        0 => Ok(()),
        _ => Err(Failure::Batch),
    }
}

fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{line}\r");
    }
}
