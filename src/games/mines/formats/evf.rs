//! Metasweeper's replays, versions 0 to 4. They have no signature.

use jiff::Timestamp;

use super::binary::Reader;
use super::replay::{self, ReplayBuilder};
use super::{Cause, Loaded, Parsed, Place, board, name};
use crate::base::game::Button;
use crate::base::grid::Size;
use crate::games::mines::rules::{Input, MouseEvent, Move};

const LATEST: u8 = 4;
const CONVERTED: u8 = 0x08;
const LEAST_CELL_SIZE: u8 = 5;

pub fn recognises(bytes: &[u8]) -> bool {
    EvfHeader::read(&mut Reader::new(bytes)).is_ok_and(|header| {
        usize::from(header.mines) <= header.size.cells() && matches!(header.mode, ..256 | u16::MAX)
    })
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let reader = &mut Reader::new(bytes);
    let header = EvfHeader::read(reader)?;
    let mode_place = Place::Byte(reader.offset() - 2);
    let (player, played) = player_and_date(reader, &header)?;
    let size = header.size;
    let layout = board::unpack(size, reader.take(size.cells().div_ceil(8))?);
    board::check_total(&layout, header.mines.into()).map_err(|cause| reader.fault(cause))?;

    // The question-mark bit is ignored: the specification and Metasweeper disagree on its meaning.
    let mut builder = ReplayBuilder::new(layout, false, header.cell_size.into());
    builder
        .set_mode(header.mode)
        .map_err(|cause| cause.at(mode_place))?;
    if header.version == LATEST {
        let metrics = reader.u16()?;
        skip_strings(reader, metrics)?;
        relative_events(reader, &mut builder, size)?;
    } else {
        absolute_events(reader, &mut builder, size)?;
    }
    Ok(builder.finish(player, played))
}

struct EvfHeader {
    version: u8,
    converted: bool,
    size: Size,
    mines: u16,
    cell_size: u8,
    mode: u16,
}

impl EvfHeader {
    fn read(reader: &mut Reader) -> Parsed<Self> {
        let version = reader.u8()?;
        if version > LATEST {
            return Err(reader.fault(Cause::Version(version.into())));
        }
        let converted = reader.u8()? & CONVERTED != 0;
        reader.skip(usize::from(version >= 3))?; // Settings.
        let [rows, columns] = reader.array()?.map(u64::from);
        Ok(Self {
            version,
            converted,
            size: Size::new(columns, rows).map_err(|size| reader.fault(size))?,
            mines: reader.u16()?,
            cell_size: match reader.u8()? {
                cell_size @ LEAST_CELL_SIZE.. => cell_size,
                cell_size => return Err(reader.bad_value(cell_size)),
            },
            mode: reader.u16()?,
        })
    }
}

/// Reads the fields between the header and the mines, and keeps the name and the date.
fn player_and_date(
    reader: &mut Reader,
    header: &EvfHeader,
) -> Parsed<(Option<String>, Option<Timestamp>)> {
    let mut microseconds = None;
    if header.version == LATEST {
        reader.skip(16)?; // Figures, the country and the start.
        microseconds = Some(i64::from_be_bytes(reader.array()?));
        skip_strings(reader, if header.converted { 3 } else { 1 })?;
    } else {
        reader.skip(5)?; // Figures.
        skip_strings(reader, 1)?;
    }
    let player = name::decode(reader.until(&[0])?);
    skip_strings(reader, 2)?;
    if header.version == LATEST {
        skip_length_prefixed(reader)?; // The device.
    } else {
        skip_strings(reader, 1)?; // The start.
        microseconds = String::from_utf8_lossy(reader.until(&[0])?).parse().ok();
        skip_strings(reader, if header.version < 2 { 1 } else { 2 })?;
    }
    Ok((player, microseconds.and_then(replay::unix_time)))
}

fn skip_strings(reader: &mut Reader, count: u16) -> Parsed<()> {
    (0..count).try_for_each(|_| reader.until(&[0]).map(drop))
}

fn skip_length_prefixed(reader: &mut Reader) -> Parsed<()> {
    let length = reader.u16()?;
    reader.skip(length.into())
}

/// Versions 0 to 3 give each event's time and place in full.
fn absolute_events(reader: &mut Reader, builder: &mut ReplayBuilder, size: Size) -> Parsed<()> {
    const CHECKSUM: usize = 32;
    loop {
        match reader.u8()? {
            0 => return reader.skip(CHECKSUM),
            255 => return Ok(()),
            code @ 1..=12 => {
                let time = reader.u24()?.into();
                let pixel = (reader.u16()?.into(), reader.u16()?.into());
                push(builder, size, time, code, pixel).map_err(|cause| reader.fault(cause))?;
            }
            code => return Err(reader.bad_value(code)),
        }
    }
}

/// Version 4 gives each event's time and place as the change since the event before.
fn relative_events(reader: &mut Reader, builder: &mut ReplayBuilder, size: Size) -> Parsed<()> {
    let mut time = 0;
    let mut pixel = (0, 0);
    loop {
        match reader.u8()? {
            0 => return skip_length_prefixed(reader),
            255 => time += i64::from(reader.u16()?),
            // End-of-game markers. Only their time is used, since the rules decide the outcome.
            81..=83 | 99 => time += i64::from(reader.u8()?),
            code @ 1..=12 => {
                time += i64::from(reader.u8()?);
                pixel.0 += i64::from(reader.i16()?);
                pixel.1 += i64::from(reader.i16()?);
                push(builder, size, time, code, pixel).map_err(|cause| reader.fault(cause))?;
            }
            code => return Err(reader.bad_value(code)),
        }
    }
}

/// Codes 1 to 7 are plain mouse events, 8 is a flag that was placed before the clock started, 9
/// presses both buttons, and 10 to 12 toggle one button each.
fn push(
    builder: &mut ReplayBuilder,
    size: Size,
    time: i64,
    code: u8,
    pixel: (i64, i64),
) -> Result<(), Cause> {
    use MouseEvent::{BothDown, LeftDown, LeftUp, MiddleDown, MiddleUp, RightDown, RightUp};
    let change = |button, down, up| {
        if builder.mouse().holds(button) {
            up
        } else {
            down
        }
    };
    let event = match (replay::mouse_event(code), code) {
        (Some(event), _) => event,
        (_, 8) => {
            let (x, y) = builder.cell(pixel);
            return builder.push(time, Input::Act(Move::Mark(board::cell(size, x, y)?)));
        }
        (_, 9) => BothDown,
        (_, 10) => change(Button::Left, LeftDown, LeftUp),
        (_, 11) => change(Button::Right, RightDown, RightUp),
        _ => change(Button::Middle, MiddleDown, MiddleUp),
    };
    builder.push_mouse(time, event, pixel)
}
