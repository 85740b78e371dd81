//! The programs that are measured.

use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::time::Instant;

use crate::harness::{App, Desktop, Point};
use crate::{bare, measure};

#[derive(Clone, Copy, PartialEq)]
enum Binary {
    Facedown,
    Peer(&'static str),
    Bare,
}

#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    binary: Binary,
    arguments: &'static str,
}

impl Program {
    pub const BARE: Self = Self {
        name: "A bare GTK window",
        binary: Binary::Bare,
        arguments: bare::ARGUMENT,
    };

    pub const fn facedown(name: &'static str, arguments: &'static str) -> Self {
        Self {
            name,
            binary: Binary::Facedown,
            arguments,
        }
    }

    pub const fn peer(name: &'static str, binary: &'static str, arguments: &'static str) -> Self {
        Self {
            name,
            binary: Binary::Peer(binary),
            arguments,
        }
    }

    pub fn command(&self, desktop: &Desktop) -> Command {
        let mut command = match self.binary {
            Binary::Facedown => desktop.facedown(&["mines"]),
            Binary::Peer(binary) => desktop.command(Path::new("/usr/games").join(binary)),
            Binary::Bare => {
                let mut command = desktop.command(std::env::current_exe().expect("this program"));
                command.envs([("GSK_RENDERER", "cairo"), ("GDK_DEBUG", "gl-disable")]);
                command
            }
        };
        command.args(self.arguments.split(' '));
        command
    }

    /// Also gives the milliseconds to the first frame.
    pub fn start(&self, desktop: &Rc<Desktop>) -> (App, f64) {
        let command = self.command(desktop);
        desktop.display.move_pointer((0, 0));
        measure::wait_for_empty_screen(&desktop.display);
        let start = Instant::now();
        let app = App::spawn(desktop, command).allowing_complaints(self.binary != Binary::Facedown);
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
        if self.binary != Binary::Bare {
            measure::open_a_cell(&app);
        }
        app
    }

    /// Where to press, one place after another.
    pub fn targets(&self, desktop: &Desktop) -> Vec<Point> {
        let places = measure::places();
        match self.binary {
            Binary::Bare => vec![desktop.display.screen().centre(); places.len()],
            Binary::Facedown | Binary::Peer(_) => places,
        }
    }
}
