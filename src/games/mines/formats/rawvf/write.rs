//! Writing RAWVF. Its 16 pixels to a cell are the sixteenths of a [`Point`].

use std::fmt::{self, Write};

use super::shortcuts::without_shortcuts;
use super::{MARKS_TOGGLED, MOUSE_KINDS, plain_mouse};
use crate::base::game::{Game, Millis, Recording};
use crate::base::grid::Point;
use crate::games::mines::formats::{MOST_BYTES, Problem, name};
use crate::games::mines::rules::{Input, Layout, Level, Minesweeper, Start};

const SHORTEST_EVENT: &str = "0.000 mv 1 1 (0 0)\n";

pub fn write(recording: &Recording<Minesweeper>, player: Option<&str>) -> Result<Vec<u8>, Problem> {
    if recording.inputs.len() > MOST_BYTES / SHORTEST_EVENT.len() {
        return Err(Problem::TooLarge);
    }
    let game = recording.play_back();
    if game.filed_shortcut().is_some() {
        return write(&without_shortcuts(recording), player);
    }
    let layout = game.field().layout().ok_or(Problem::MinesUnknown)?;
    let end = recording.duration();
    let plain = plain_mouse::rewrite(recording, layout);

    let mut text = Bounded::default();
    header(
        &mut text,
        &game,
        end,
        recording.setup.question_marks,
        player,
    )
    .and_then(|()| board(&mut text, layout))
    .and_then(|()| events(&mut text, &plain.inputs, plain.clock_start))
    .map_err(|fmt::Error| Problem::TooLarge)?;
    Ok(text.0.into_bytes())
}

/// Text that refuses to grow beyond what can be read back.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MOST_BYTES {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

fn header(
    text: &mut Bounded,
    game: &Minesweeper,
    end: Millis,
    question_marks: bool,
    player: Option<&str>,
) -> fmt::Result {
    let board = game.board();
    let figures = game.figures(end);
    let player = player.and_then(|player| name::decode(player.as_bytes()));
    let level = match board.level() {
        Some(Level::Classic) => "Beginner",
        Some(Level::Intermediate) => "Intermediate",
        Some(Level::Expert) => "Expert",
        Some(Level::Beginner) | None => "Custom",
    };
    let entries: [(&str, &dyn fmt::Display); _] = [
        ("RawVF_Version", &"Rev6"),
        ("Program", &"Facedown"),
        ("Version", &env!("CARGO_PKG_VERSION")),
        ("Player", &player.unwrap_or_default()),
        ("Level", &level),
        ("Width", &board.size.columns()),
        ("Height", &board.size.rows()),
        ("Mines", &board.mines),
        ("Marks", &if question_marks { "On" } else { "Off" }),
        ("Time", &Seconds(figures.time.into())),
        ("BBBV", &figures.difficulty.bbbv),
        // "Unfair prior knowledge" keeps a game that had help out of the rankings.
        ("Mode", &if game.is_assisted() { "UPK" } else { "Classic" }),
    ];
    for (key, value) in entries {
        writeln!(text, "{key}: {value}")?;
    }
    // Our own keys. Without them, the game would be imported at another level, or as unpaused.
    if board.start != Start::Safe {
        writeln!(text, "StartRule: {}", board.start.id())?;
    }
    if let Some(grade) = board.grade {
        writeln!(text, "Grade: {}", grade.id())?;
    }
    if board.strict {
        writeln!(text, "Strict: On")?;
    }
    if game.summary(end).paused {
        writeln!(text, "Paused: On")?;
    }
    Ok(())
}

fn board(text: &mut Bounded, layout: &Layout) -> fmt::Result {
    text.write_str("Board:")?;
    for at in layout.size().positions() {
        if at.x == 0 {
            text.write_char('\n')?;
        }
        text.write_char(if layout.is_mine(at) { '*' } else { '0' })?;
    }
    text.write_char('\n')
}

fn events(text: &mut Bounded, inputs: &[(Millis, Input)], clock_start: Millis) -> fmt::Result {
    text.write_str("Events:\n")?;
    let mut pointer = Point::default();
    for (now, input) in inputs {
        pointer = Minesweeper::pointer(input).unwrap_or(pointer);
        let kind = MOUSE_KINDS
            .iter()
            .find(|&&(_, event)| *input == Input::Mouse(event, pointer))
            .map_or(MARKS_TOGGLED, |&(kind, _)| kind);
        let time = Seconds(i64::from(*now) - i64::from(clock_start));
        let Point(x, y) = pointer;
        let [column, row] = [x, y].map(|pixel| pixel.div_euclid(Point::PER_CELL) + 1);
        writeln!(text, "{time} {kind} {column} {row} ({x} {y})")?;
    }
    Ok(())
}

/// Shows milliseconds.
struct Seconds(i64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(
            f,
            "{sign}{}.{:03}",
            self.0.abs() / 1000,
            self.0.abs() % 1000
        )
    }
}
