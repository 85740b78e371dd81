//! Minesweeper X's MBF and Arbiter's ABF: a list of mines, with no signature.

use super::binary::Reader;
use super::board::CellBytes;
use super::text::{Lines, is_decoration};
use super::{Cause, Loaded, Parsed, Place, board};
use crate::games::mines::rules::Layout;

fn stated_length(bytes: &[u8]) -> Option<usize> {
    let &[_, _, high, low] = bytes.first_chunk()?;
    Some(4 + 2 * usize::from(u16::from_be_bytes([high, low])))
}

pub fn recognises(bytes: &[u8]) -> bool {
    stated_length(bytes) == Some(bytes.len())
}

pub fn read(bytes: &[u8]) -> Parsed<Loaded> {
    let mut reader = Reader::new(bytes);
    let layout = board::read_list(&mut reader, CellBytes::ColumnRowFrom0)?;
    Cause::unless_length(bytes.len(), reader.offset())
        .map_err(|cause| cause.at(Place::Byte(reader.offset())))?;
    Ok(Loaded::Layout {
        layout,
        first: None,
    })
}

/// The bytes of a line such as `09 09 00 0a`, which is how Llama Sweeper copies a board.
fn hex_line(line: &str) -> Option<Vec<u8>> {
    let words = line.rsplit(':').next()?.split(is_decoration);
    let byte = |word: &str| {
        let digits = word.trim_end_matches('.').trim_start_matches("0x");
        u8::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 2)
    };
    words.filter(|word| !word.is_empty()).map(byte).collect()
}

pub fn recognises_hex(text: &[u8]) -> bool {
    Lines::head(text).any(|line| hex_line(line).is_some_and(|bytes| bytes.len() >= 4))
}

pub fn read_hex(text: &[u8]) -> Parsed<Loaded> {
    let mut lines = Lines::new(text);
    let mut bytes = Vec::new();
    while let Some(line) = lines.next() {
        // A number in a title is no part of the board.
        let begun = !bytes.is_empty();
        bytes.extend(
            hex_line(line.text)
                .filter(|it| begun || it.len() >= 4)
                .unwrap_or_default(),
        );
    }
    read(&bytes)
}

pub fn write(layout: &Layout) -> Vec<u8> {
    let mut bytes = vec![layout.size().columns(), layout.size().rows()];
    bytes.extend(layout.mine_count().to_be_bytes());
    bytes.extend(layout.mines().flat_map(|at| [at.x, at.y]));
    bytes
}
