//! Minesweeper Clone's replays. They hold samples of the pointer and of the buttons, not events.

use jiff::civil::DateTime;

use super::binary::Reader;
use super::board::{self, CellBytes};
use super::replay::{self, ReplayBuilder};
use super::{Cause, Loaded, Parsed, name};
use crate::base::game::Origin;
use crate::games::mines::rules::{Layout, Level, MouseEvent, Start};

/// From version 0.97 on. Older files begin with the board.
const SIGNATURE: &[u8] = b"\x11Minesweeper Clone";
const CELL_SIZE: u32 = 16;
const CHECKSUM: usize = 32;

/// The state of the mouse at one moment.
#[derive(Clone, Copy, Default)]
struct Sample {
    time: i64,
    pixel: (i64, i64),
    /// Left, right and middle.
    held: [bool; 3],
}

pub fn recognises(bytes: &[u8]) -> bool {
    // Only the standard levels could be saved before there was a signature.
    let is_standard = |level: Level| {
        let board = level.board(Start::Safe);
        let [high, low] = board.mines.to_be_bytes();
        bytes.starts_with(&[board.size.columns(), board.size.rows(), high, low])
    };
    let levels = [Level::Classic, Level::Intermediate, Level::Expert];
    bytes.starts_with(SIGNATURE) || levels.into_iter().any(is_standard)
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let reader = &mut Reader::new(bytes);
    if bytes.iter().zip(SIGNATURE).all(|(a, b)| a == b) {
        read_signed(reader)
    } else {
        read_unsigned(reader)
    }
}

/// Versions 0.97, 2006 and 2007.
fn read_signed(reader: &mut Reader) -> Parsed<Loaded> {
    reader.length_prefixed()?;
    let is_097 = match reader.length_prefixed()? {
        b"2004-2005" => true,
        b"2004-2006" | b"2004-2007" => false,
        years => return Err(reader.fault(Cause::unexpected(&String::from_utf8_lossy(years)))),
    };
    reader.length_prefixed()?; // The author.
    reader.length_prefixed()?; // The version.
    reader.skip(3)?;
    let [month, day, year_high, year_low, hour, minute, second] = reader.array()?;
    let [_level, mode] = reader.array()?;
    let origin = match mode {
        0..=2 => Origin::Imported,
        3 => Origin::Given,
        _ => return Err(reader.fault(Cause::Rules("Mode: cheat".into()))),
    };
    // Skip the time, and in 0.97 more figures: playing the events gives them.
    reader.skip(if is_097 { 13 } else { 3 })?;
    let question_marks = reader.u8()? != 0;
    let layout = board::read_list(reader, CellBytes::ColumnRowFrom1)?;
    let mut builder = ReplayBuilder::new(layout, question_marks, CELL_SIZE);
    builder.setup().origin = origin;
    let player = name::decode(reader.length_prefixed()?);

    let order = bit_order(reader.u16()?, if is_097 { 5 } else { 6 });
    let mut last = Sample::default();
    for _ in 0..reader.u24()? {
        let sample = unscramble(reader.take(order.len() / 8)?, &order, is_097);
        push(&mut builder, &mut last, sample).map_err(|cause| reader.fault(cause))?;
    }
    reader.skip(CHECKSUM)?;

    // Version 2007 sometimes saves the day as 0.
    let [month, day, hour, minute, second] =
        [month, day.max(1), hour, minute, second].map(u8::cast_signed);
    let year = i16::from_be_bytes([year_high, year_low]);
    let played = DateTime::new(year, month, day, hour, minute, second, 0);
    Ok(builder.finish(player, played.ok().and_then(replay::local_time)))
}

/// The file shuffles the bits of each sample. Its key yields one decimal digit for each bit
/// position, and sorting the positions by that digit gives their true order.
pub(super) fn bit_order(key: u16, bytes: usize) -> Vec<usize> {
    let a = f64::from(key).sqrt();
    let b = (f64::from(key) + 1000.0).sqrt();
    let c = (a + 1000.0).sqrt();
    let d = (b + 1000.0).sqrt();
    let waves = [
        (c + 1000.0).cos(),
        b.sqrt().sin(),
        c.cos(),
        (a.sqrt() + 1000.0).sin(),
        d.cos(),
        d.sin(),
    ];
    let digit = |place: usize| {
        let digits = (waves[place / 8].abs() * 1e8).round_ties_even() as u32;
        digits / 10u32.pow(7 - place as u32 % 8) % 10
    };
    let mut order: Vec<usize> = (0..bytes * 8).collect();
    order.sort_by_key(|&place| digit(place));
    order
}

fn unscramble(bytes: &[u8], order: &[usize], is_097: bool) -> Sample {
    let mut bits = order
        .iter()
        .map(|place| bytes[place / 8] >> (place % 8) & 1);
    let mut field = |width: usize| -> i64 {
        let bits = (0..width).zip(&mut bits);
        bits.map(|(place, bit)| i64::from(bit) << place).sum()
    };
    let [right, middle, left] = [(); 3].map(|()| field(1) == 1);
    let (y, x, time) = if is_097 {
        (field(9), field(9), field(7) * 10 + field(10) * 1000)
    } else {
        (field(11) - 32, field(11) - 32, field(22))
    };
    Sample {
        time,
        pixel: (x, y),
        held: [left, right, middle],
    }
}

/// Version 0.96 and those before it.
fn read_unsigned(reader: &mut Reader) -> Parsed<Loaded> {
    let layout: Layout = board::read_list(reader, CellBytes::ColumnRowFrom0)?;
    let [question_marks, _] = reader.array()?;
    let mut builder = ReplayBuilder::new(layout, question_marks != 0, CELL_SIZE);
    let (samples, duration, player) = split_at_trailer(reader.rest()).ok_or(reader.ends_early())?;

    let mut last = Sample::default();
    for _ in 0..samples / 8 {
        let [second, hundredths, buttons, x_high, x_low, y_high, y_low, _] = reader.array()?;
        let mut time = i64::from(second) * 1000 + i64::from(hundredths) * 10;
        // The seconds are one byte, and wrap after 255.
        while time < last.time {
            time += 256_000;
        }
        // The file has no count of samples, so the first one past the game's time ends the list.
        if time > duration {
            break;
        }
        let pixel = |high, low| i64::from(i16::from_be_bytes([high, low]));
        let sample = Sample {
            time,
            pixel: (pixel(x_high, x_low), pixel(y_high, y_low)),
            held: [1, 4, 2].map(|bit| buttons & bit != 0),
        };
        push(&mut builder, &mut last, sample).map_err(|cause| reader.fault(cause))?;
    }
    let held = [false; 3];
    let released = Sample { held, ..last };
    push(&mut builder, &mut last, released).map_err(|cause| reader.fault(cause))?;
    Ok(builder.finish(name::decode(player), None))
}

/// How many bytes come before the trailer, and the game's time and the player's name in it.
fn split_at_trailer(bytes: &[u8]) -> Option<(usize, i64, &[u8])> {
    const NAME: usize = 100;
    // From 0.8 on, the checksum lies between zeros. Before, it is ten digits, and before 0.76
    // there is no name.
    let (rest, name) = match (
        bytes.split_last_chunk::<22>(),
        bytes.split_last_chunk::<10>()?,
    ) {
        (_, (rest, digits)) if digits.iter().all(u8::is_ascii_digit) => {
            (rest, if rest.ends_with(b"   ") { NAME } else { 0 })
        }
        (Some((rest, [0, .., 0])), _) => (rest, NAME),
        _ => return None,
    };
    let (rest, name) = rest.split_at(rest.len().checked_sub(name)?);
    let (samples, &[high, low, hundredths]) = rest.split_last_chunk()?;
    let time = i64::from(u16::from_be_bytes([high, low])) * 1000 + i64::from(hundredths) * 10;
    let is_text = !name.iter().any(u8::is_ascii_control);
    is_text.then_some((samples.len(), time, name))
}

/// Adds the events that lead from one sample to the next.
fn push(builder: &mut ReplayBuilder, last: &mut Sample, next: Sample) -> Result<(), Cause> {
    use MouseEvent::{LeftDown, LeftUp, MiddleDown, MiddleUp, Move, RightDown, RightUp};
    let last = std::mem::replace(last, next);
    let changed = |to: bool, events: [MouseEvent; 3]| {
        let buttons = (0..3).filter(move |&it| last.held[it] != to && next.held[it] == to);
        buttons.map(move |button| events[button])
    };
    let moved = (next.pixel != last.pixel).then_some(Move).into_iter();
    moved
        .chain(changed(true, [LeftDown, RightDown, MiddleDown]))
        .chain(changed(false, [LeftUp, RightUp, MiddleUp]))
        .try_for_each(|event| builder.push_mouse(next.time, event, next.pixel))
}
