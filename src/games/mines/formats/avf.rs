//! Minesweeper Arbiter's replays. They have no signature, and filler between their parts.

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::binary::Reader;
use super::board::CellBytes;
use super::replay::{self, ReplayBuilder};
use super::{Loaded, Parsed, name};
use crate::base::grid::Size;
use crate::games::mines::rules::{Layout, Level, MouseEvent, Start};

const CELL_SIZE: u32 = 16;
const MARKS_ON: u8 = 17;
const MARKS_OFF: u8 = 127;

pub fn recognises(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes);
    layout(&mut reader).is_ok() && summary(&mut reader).is_ok()
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut reader = Reader::new(bytes);
    let layout = layout(&mut reader)?;
    let (question_marks, played) = summary(&mut reader)?;
    skip_filler(&mut reader, layout.size())?;
    let mut builder = ReplayBuilder::new(layout, question_marks, CELL_SIZE);
    events(&mut reader, &mut builder)?;
    reader.until(b"cs=")?;
    Ok(builder.finish(player(&mut reader), played))
}

fn layout(reader: &mut Reader) -> Parsed<Layout> {
    reader.skip(5)?; // The version, and noise.
    let standard = |level: Level| {
        let board = level.board(Start::Safe);
        (board.size, board.mines)
    };
    let (size, mines) = match reader.u8()? {
        3 => standard(Level::Classic),
        4 => standard(Level::Intermediate),
        5 => standard(Level::Expert),
        6 => {
            let [columns, rows] = reader.array()?.map(|side| u64::from(side) + 1);
            (
                Size::new(columns, rows).map_err(|size| reader.fault(size))?,
                reader.u16()?,
            )
        }
        level => return Err(reader.bad_value(level)),
    };
    CellBytes::RowColumnFrom1.layout(reader, size, mines)
}

/// Reads whether question marks are on, and the date from the summary in square brackets. The
/// summary's other figures can be wrong, so they are not used.
fn summary(reader: &mut Reader) -> Parsed<(bool, Option<Timestamp>)> {
    let opens = |window: &[u8]| matches!(window, [_, _, b'[', b'0'..=b'3', b'|']);
    let start = reader.rest().windows(5).position(opens);
    reader.skip(start.ok_or_else(|| reader.ends_early())?)?;
    let question_marks = match reader.array()? {
        [MARKS_ON, _] => true,
        [MARKS_OFF, _] => false,
        [other, _] => return Err(reader.bad_value(other)),
    };
    let mut fields = reader.until(b"]")?.split(|&byte| byte == b'|');
    Ok((question_marks, fields.find_map(date)))
}

pub fn date(text: &[u8]) -> Option<Timestamp> {
    replay::local_time(DateTime::strptime("%d.%m.%Y.%H:%M:%S:%f", text).ok()?)
}

/// Skips to the first event. Nothing marks it, so this looks for its second and third bytes: the
/// high byte of an `x` on the board, then a seconds field of 1.
fn skip_filler(reader: &mut Reader, size: Size) -> Parsed<()> {
    let highest = (u32::from(size.columns()) * CELL_SIZE / 256).max(1);
    let begins = |window: &[u8]| u32::from(window[1]) <= highest && window[2] == 1;
    let start = reader.rest().windows(3).position(begins);
    reader.skip(start.ok_or_else(|| reader.ends_early())?)
}

fn events(reader: &mut Reader, builder: &mut ReplayBuilder) -> Parsed<()> {
    loop {
        let [
            code,
            x_high,
            second_low,
            x_low,
            hundredths,
            y_high,
            second_high,
            y_low,
        ] = reader.array()?;
        // Arbiter's clock starts at 1, so 0 ends the list.
        let Some(second) = u16::from_be_bytes([second_high, second_low]).checked_sub(1) else {
            return Ok(());
        };
        let event = match code {
            1 => MouseEvent::Move,
            3 => MouseEvent::LeftDown,
            11 => MouseEvent::ShiftLeftDown,
            5 | 21 => MouseEvent::LeftUp,
            9 => MouseEvent::RightDown,
            17 | 145 => MouseEvent::RightUp,
            33 => MouseEvent::MiddleDown,
            65 | 193 => MouseEvent::MiddleUp,
            _ => return Err(reader.bad_value(code)),
        };
        let time = i64::from(second) * 1000 + i64::from(hundredths) * 10;
        let pixel = |high, low| i64::from(i16::from_be_bytes([high, low]));
        builder
            .push_mouse(time, event, (pixel(x_high, x_low), pixel(y_high, y_low)))
            .map_err(|cause| reader.fault(cause))?;
    }
}

/// The name is on the line after `Skin:`. Versions before 0.47 have no such line, and put the name
/// on the line after the checksum.
fn player(reader: &mut Reader) -> Option<String> {
    const CHECKSUM: usize = 16;
    if reader.until(b"\rSkin:").is_err() {
        reader.skip(CHECKSUM).ok()?;
    }
    reader.until(b"\r").ok()?;
    name::decode(reader.until(b"\r").ok()?)
}
