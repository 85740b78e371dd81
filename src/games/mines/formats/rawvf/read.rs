//! Reading RAWVF.

use std::num::NonZeroU16;

use jiff::Timestamp;

use super::{MARKS_TOGGLED, MOUSE_KINDS};
use crate::base::game::{Game, Origin, Recording};
use crate::base::grid::Size;
use crate::games::mines::formats::replay::{self, ReplayBuilder};
use crate::games::mines::formats::text::{Lines, TextLine, printable};
use crate::games::mines::formats::{Cause, Loaded, Parsed, Place, avf, board, name};
use crate::games::mines::rules::{Grade, Input, Layout, Minesweeper, Start};

pub fn recognises(bytes: &[u8]) -> bool {
    let mut lines = Lines::head(bytes);
    let mut width = false;
    let mut mines = false;
    while let Some(line) = lines.next() {
        match entry(&line).0.as_str() {
            "rawvf_version" => return true,
            "width" => width = true,
            "mines" | "board" => mines = true,
            _ => {}
        }
    }
    width && mines
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut lines = Lines::new(bytes);
    let (header, board_line) = RawvfHeader::read(&mut lines)?;
    let layout = layout(&mut lines, &header, board_line)?;
    let cell_size = header.cell_size.map_or(16, NonZeroU16::get);
    let mut events = Events {
        builder: ReplayBuilder::new(layout, header.question_marks, cell_size.into()),
        question_marks: header.question_marks,
        start: None,
    };
    let setup = events.builder.setup();
    setup.click_chords = header.click_chords;
    setup.board.start = header.start.unwrap_or(Start::Safe);
    setup.board.strict = header.is_strict;
    setup.board = setup.board.graded(header.grade);
    if header.is_known {
        setup.origin = Origin::Given;
    }
    while let Some(line) = lines.next() {
        events.take(&line)?;
    }
    let mut loaded = events.builder.finish(header.player, header.played);
    if let Loaded::Replay { recording, .. } = &mut loaded
        && header.was_paused
    {
        add_pause(recording);
    }
    Ok(loaded)
}

/// The file does not say when the pause was, so it goes where it changes nothing else.
fn add_pause(recording: &mut Recording<Minesweeper>) {
    let mut game = Minesweeper::new(&recording.setup);
    let place = recording.inputs.iter().position(|(now, input)| {
        game.play(*now, input);
        game.elapsed(*now).is_some() && game.mouse().is_idle()
    });
    if let Some(place) = place {
        let pause = (recording.inputs[place].0, Input::Pause);
        recording.inputs.insert(place + 1, pause);
    }
}

/// The key of a header line in lower case, and its value.
fn entry<'a>(line: &'a TextLine) -> (String, &'a str) {
    let (key, value) = line.text.split_once(':').unwrap_or_default();
    (key.trim().to_ascii_lowercase(), value.trim())
}

#[derive(Default)]
struct RawvfHeader {
    columns: Option<u64>,
    rows: Option<u64>,
    mines: Option<u64>,
    cell_size: Option<NonZeroU16>,
    question_marks: bool,
    click_chords: bool,
    start: Option<Start>,
    grade: Option<Grade>,
    is_strict: bool,
    was_paused: bool,
    /// The player had seen the board before, or had help.
    is_known: bool,
    player: Option<String>,
    played: Option<Timestamp>,
}

impl RawvfHeader {
    /// Reads up to the line `Board:`, whose place is returned too.
    fn read(lines: &mut Lines) -> Parsed<(Self, Place)> {
        let mut header = Self::default();
        loop {
            let line = lines
                .expect()
                .map_err(|end| Cause::Missing("Board:").at(end.place))?;
            let (key, value) = entry(&line);
            match (key.as_str(), value.to_ascii_lowercase().as_str()) {
                ("board", _) => return Ok((header, line.place)),
                (_, "") => {}
                ("width", _) => header.columns = Some(line.number(value)?),
                ("height", _) => header.rows = Some(line.number(value)?),
                ("mines", _) => header.mines = Some(line.number(value)?),
                ("squaresize", _) => header.cell_size = Some(line.number(value)?),
                ("marks" | "questionmarks", state @ ("on" | "off")) => {
                    header.question_marks = state == "on";
                }
                ("superclick", state @ ("on" | "off")) => header.click_chords = state == "on",
                ("marks" | "questionmarks" | "superclick", _) => return Err(line.unexpected()),
                ("startrule", rule) => header.start = rule.parse::<Start>().ok(),
                ("grade", grade) => header.grade = grade.parse().ok(),
                ("strict", state) => header.is_strict = state == "on",
                ("paused", state) => header.was_paused = state == "on",
                ("timestamp", _) => header.played = timestamp(value),
                ("player", _) => header.player = name::decode(value.as_bytes()),
                ("mode", "cheat") | ("level", "marathon") => {
                    return Err(line.fault(Cause::Rules(printable(line.text, 40))));
                }
                // Llama Sweeper's name for a no-guess game.
                ("mode", "classic ng") => header.start = Some(Start::NoGuess),
                ("mode", mode) => header.is_known = !["classic", "density"].contains(&mode),
                _ => {}
            }
        }
    }
}

/// Each program has its own form. Those that cannot be mistaken are read.
fn timestamp(text: &str) -> Option<Timestamp> {
    let unix = || match text.parse::<i64>().ok()? {
        seconds @ ..100_000_000_000 => replay::unix_time(seconds.checked_mul(1_000_000)?),
        microseconds @ 100_000_000_000_000.. => replay::unix_time(microseconds),
        milliseconds => replay::unix_time(milliseconds * 1000),
    };
    let local = || replay::local_time(text.parse().ok()?);
    text.parse()
        .ok()
        .or_else(local)
        .or_else(|| avf::date(text.as_bytes()))
        .or_else(unix)
}

fn layout(lines: &mut Lines, header: &RawvfHeader, place: Place) -> Parsed<Layout> {
    let needed = |value: Option<u64>, key| value.ok_or(Cause::Missing(key).at(place));
    let size = Size::new(
        needed(header.columns, "Width:")?,
        needed(header.rows, "Height:")?,
    )
    .map_err(|size| Cause::Size(size).at(place))?;
    let mined = lines.board(size, |symbol| match symbol {
        '*' => Some(true),
        '0'..='8' => Some(false),
        _ => None,
    })?;
    let layout = Layout::from_fn(size, |at| mined[size.index(at)]);
    if let Some(mines) = header.mines {
        board::check_total(&layout, mines).map_err(|cause| cause.at(place))?;
    }
    Ok(layout)
}

struct Events {
    builder: ReplayBuilder,
    question_marks: bool,
    /// The file's time at the recording's 0. Events before the first release may be negative.
    start: Option<i64>,
}

impl Events {
    fn take(&mut self, line: &TextLine) -> Parsed<()> {
        match line.text.as_bytes()[0] {
            b'0'..=b'9' | b'-' => {}
            b'*' => return Err(line.unexpected()),
            // What the cells did, which the rules work out for themselves.
            _ => return Ok(()),
        }
        let (words, brackets) = line.text.split_once('(').unwrap_or((line.text, ""));
        let mut words = words.split_ascii_whitespace();
        let time = words
            .next()
            .and_then(millis)
            .ok_or_else(|| line.unexpected())?;
        let kind = words.next().unwrap_or_default();
        let mouse = MOUSE_KINDS
            .iter()
            .find(|(name, _)| kind.eq_ignore_ascii_case(name));
        let toggles = kind.eq_ignore_ascii_case(MARKS_TOGGLED);
        // Such as `start` and `won`. Anything shorter is a line that was cut off.
        if mouse.is_none() && !toggles && brackets.is_empty() && kind.len() > 1 {
            return Ok(());
        }

        let time = time - *self.start.get_or_insert(time.min(0));
        match (mouse, pixel(brackets)) {
            (Some(&(_, event)), Some(pixel)) => self.builder.push_mouse(time, event, pixel),
            _ if toggles => {
                self.question_marks ^= true;
                self.builder
                    .push(time, Input::QuestionMarks(self.question_marks))
            }
            _ => return Err(line.unexpected()),
        }
        .map_err(|cause| line.fault(cause))
    }
}

/// Reads seconds as a decimal, since a float would round some milliseconds down.
fn millis(seconds: &str) -> Option<i64> {
    let (sign, seconds) = seconds
        .strip_prefix('-')
        .map_or((1, seconds), |rest| (-1, rest));
    let (whole, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let digits = fraction.bytes().chain(*b"000").take(3);
    let whole = i64::from(whole.parse::<u32>().ok()?);
    Some(sign * digits.fold(whole, |sum, digit| sum * 10 + i64::from(digit - b'0')))
}

/// Reads `PX PY)`. Minesweeper X lists the held buttons after it.
fn pixel(text: &str) -> Option<(i64, i64)> {
    let (x, y) = text.split_once(')')?.0.trim().split_once([' ', '\t'])?;
    Some((x.parse().ok()?, y.trim().parse().ok()?))
}
