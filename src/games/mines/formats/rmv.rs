//! Viennasweeper's replays, versions 1 and 2.

use super::binary::Reader;
use super::board::{self, CellBytes};
use super::replay::{self, ReplayBuilder};
use super::{Cause, Loaded, Parsed, Place, name};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Input, Layout, MouseEvent, Move};

const SIGNATURE: &[u8] = b"*rmv";

/// Version 1 counts pixels from the window's corner. This is where the board lies.
const BOARD_IN_WINDOW: (i64, i64) = (12, 56);

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let reader = &mut Reader::new(bytes);
    let header = RmvHeader::read(reader)?;
    reader.skip(header.texts)?;
    let player = block(reader, header.player, player)?;
    let (played, layout) = block(reader, header.board, |reader| {
        let made = replay::unix_time(i64::from(reader.u32()?) * 1_000_000);
        Ok((made, board::read_list(reader, CellBytes::ColumnRowFrom0)?))
    })?;
    let flags = match header.flags {
        0 => Vec::new(),
        length => block(reader, length, |reader| flags(reader, &layout))?,
    };
    let mut builder = block(reader, header.properties, |reader| {
        properties(reader, &header, layout)
    })?;
    reader.skip(header.extensions)?;

    for at in flags {
        builder
            .push(0, Input::Act(Move::Mark(at)))
            .map_err(|cause| reader.fault(cause))?;
    }
    block(reader, header.events, |reader| {
        events(reader, &header, &mut builder)
    })?;
    reader.skip(header.checksum)?;
    Ok(builder.finish(player, played))
}

/// The version, and the length of each block.
struct RmvHeader {
    is_v1: bool,
    texts: usize,
    player: usize,
    board: usize,
    flags: usize,
    properties: usize,
    extensions: usize,
    events: usize,
    checksum: usize,
}

impl RmvHeader {
    fn read(reader: &mut Reader) -> Parsed<Self> {
        let signature = reader.take(SIGNATURE.len())?;
        if signature != SIGNATURE {
            return Err(reader.fault(Cause::unexpected(&String::from_utf8_lossy(signature))));
        }
        let is_v1 = match reader.u16()? {
            version @ (1 | 2) => version == 1,
            version => return Err(reader.fault(Cause::Version(version))),
        };
        // Version 2 names the program. The file's size follows, and can be wrong.
        reader.skip(if is_v1 { 4 } else { 6 })?;
        let mut length = |present: bool| Ok(if present { reader.u16()?.into() } else { 0 });
        Ok(Self {
            is_v1,
            texts: length(is_v1)? + length(true)?,
            player: length(true)?,
            board: length(true)?,
            flags: length(true)?,
            properties: length(true)?,
            extensions: length(!is_v1)?,
            events: reader.u32()? as usize,
            checksum: reader.u16()?.into(),
        })
    }
}

/// Parses the known start of a block, and skips the rest of it.
fn block<T>(
    reader: &mut Reader,
    length: usize,
    read: impl FnOnce(&mut Reader) -> Parsed<T>,
) -> Parsed<T> {
    let end = reader.offset().saturating_add(length);
    let content = read(reader)?;
    reader.skip_to(end)?;
    Ok(content)
}

/// The name, or else the nickname.
fn player(reader: &mut Reader) -> Parsed<Option<String>> {
    let mut player = None;
    for field in 0..reader.u16()? {
        let text = reader.length_prefixed()?;
        if field < 2 && player.is_none() {
            player = name::decode(text);
        }
    }
    Ok(player)
}

fn flags(reader: &mut Reader, layout: &Layout) -> Parsed<Vec<Pos>> {
    (0..reader.u16()?)
        .map(|_| CellBytes::ColumnRowFrom0.cell(reader, layout.size()))
        .collect()
}

fn properties(reader: &mut Reader, header: &RmvHeader, layout: Layout) -> Parsed<ReplayBuilder> {
    let [question_marks, _no_flags, mode, _level] = reader.array()?;
    let mode_place = Place::Byte(reader.offset() - 4);
    let mut cell_size = 16;
    if !header.is_v1 {
        reader.skip(2)?; // 3BV.
        cell_size = reader.u8()?;
    }
    if cell_size == 0 {
        return Err(reader.bad_value(cell_size));
    }
    let mut builder = ReplayBuilder::new(layout, question_marks != 0, cell_size.into());
    builder
        .set_mode(mode.into())
        .map_err(|cause| cause.at(mode_place))?;
    Ok(builder)
}

fn events(reader: &mut Reader, header: &RmvHeader, builder: &mut ReplayBuilder) -> Parsed<()> {
    let mut time = 0;
    let mut pixel = (0, 0);
    let mut clicked = false;
    loop {
        let code = reader.u8()?;
        let event = match (code, replay::mouse_event(code)) {
            (_, Some(event)) => {
                time = reader.u24()?.into();
                reader.skip(1)?; // The buttons that are held.
                pixel = (reader.i16()?.into(), reader.i16()?.into());
                if header.is_v1 {
                    pixel = (pixel.0 - BOARD_IN_WINDOW.0, pixel.1 - BOARD_IN_WINDOW.1);
                }
                event
            }
            (28, _) if !header.is_v1 => {
                let [delay, step] = reader.array()?;
                let signed_high_half = |byte: u8| i64::from(byte.cast_signed() >> 4);
                time += i64::from(delay);
                pixel.0 += signed_high_half(step);
                pixel.1 += signed_high_half(step << 4);
                MouseEvent::Move
            }
            // The time of day.
            (0, _) if header.is_v1 => {
                reader.skip(4)?;
                continue;
            }
            // A record of a changed cell. It is skipped, since the rules work that out.
            (9..=14 | 18..=27, _) => {
                reader.skip(2)?;
                continue;
            }
            (15..=17, _) => return reader.skip(3),
            _ => return Err(reader.bad_value(code)),
        };
        // Recording starts with the clock, which is after the first press.
        let lacks_press = !clicked && event == MouseEvent::LeftUp;
        clicked |= event != MouseEvent::Move;
        for event in lacks_press
            .then_some(MouseEvent::LeftDown)
            .into_iter()
            .chain([event])
        {
            builder
                .push_mouse(time, event, pixel)
                .map_err(|cause| reader.fault(cause))?;
        }
    }
}
