//! Minesweeper X's MBF and Arbiter's ABF: a list of mines, with no signature.

use super::binary::Reader;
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
    let layout = board::read_list(&mut reader)?;
    Cause::unless_length(bytes.len(), reader.offset())
        .map_err(|cause| cause.at(Place::Byte(reader.offset())))?;
    Ok(Loaded::Layout {
        layout,
        first: None,
    })
}

pub fn write(layout: &Layout) -> Vec<u8> {
    let mut bytes = vec![layout.size().columns(), layout.size().rows()];
    bytes.extend(layout.mine_count().to_be_bytes());
    bytes.extend(layout.mines().flat_map(|at| [at.x, at.y]));
    bytes
}
