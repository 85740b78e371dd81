//! The programs that are measured.

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use crate::harness::{App, Desktop};
use crate::measure;

#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    peer: Option<&'static str>,
    arguments: &'static str,
}

impl Program {
    pub const fn facedown(name: &'static str, arguments: &'static str) -> Self {
        Self {
            name,
            peer: None,
            arguments,
        }
    }

    pub const fn peer(name: &'static str, binary: &'static str, arguments: &'static str) -> Self {
        Self {
            name,
            peer: Some(binary),
            arguments,
        }
    }

    /// Also gives the milliseconds to the first frame.
    pub fn start(&self, desktop: &Rc<Desktop>) -> (App, f64) {
        let mut command = match self.peer {
            Some(binary) => desktop.command(Path::new("/usr/games").join(binary)),
            None => desktop.facedown(&["mines"]),
        };
        command.args(self.arguments.split(' '));
        desktop.display.move_pointer((0, 0));
        measure::wait_for_empty_screen(&desktop.display);
        let start = Instant::now();
        let app = App::spawn(desktop, command).allowing_complaints(self.peer.is_some());
        measure::wait_for_first_frame(&app);
        let time = measure::milliseconds(start.elapsed());
        measure::rest(&app);
        let screen = desktop.display.screen();
        assert_eq!(app.window_place(), screen, "the window of {}", self.name);
        (app, time)
    }

    /// Starts the program and opens a first cell, so that its clock runs.
    pub fn begin_game(&self, desktop: &Rc<Desktop>) -> App {
        let (app, _) = self.start(desktop);
        measure::open_a_cell(&app);
        app
    }
}
