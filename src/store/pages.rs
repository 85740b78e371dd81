//! Reads rows straight from the pages of a damaged SQLite file. A query stops at the first bad
//! page, and SQLite's own recovery is not part of its library.
//!
//! The layout is that of <https://www.sqlite.org/fileformat2.html>. Pages count from 1.

use std::collections::HashSet;

use rusqlite::types::Value;

use super::files::{SqliteHeader, number_at};

const INDEX_BRANCH: u8 = 2;
const TABLE_BRANCH: u8 = 5;
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;
const USUAL_SIZE: usize = 4096;

pub struct Pages<'a> {
    bytes: &'a [u8],
    size: usize,
}

pub struct Row {
    /// `None` in an index, and in a table without rowids.
    pub rowid: Option<i64>,
    pub values: Vec<Value>,
}

/// A page of a B-tree.
struct Node<'a> {
    kind: u8,
    /// Each runs to the end of the page.
    cells: Vec<&'a [u8]>,
    children: Vec<usize>,
}

pub struct Tree {
    pub pages: HashSet<usize>,
    pub is_whole: bool,
}

impl<'a> Pages<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let stated = SqliteHeader::of(bytes).map(|header| header.page_size());
        let size = stated.filter(|size| size.is_power_of_two() && *size >= 512);
        let size = size.unwrap_or(USUAL_SIZE);
        Self { bytes, size }
    }

    /// All but the free ones, which may hold rows that were deleted.
    pub fn in_use(&self) -> impl Iterator<Item = usize> {
        let mut free = HashSet::new();
        let mut next = SqliteHeader::of(self.bytes).map(|header| header.first_free_page());
        while let Some(number) = next
            && let Some(list) = self.page(number)
            && self.node(number).is_none()
            && free.insert(number)
        {
            let count = number_at(list, 4).filter(|count| *count < self.size / 4);
            free.extend((0..count.unwrap_or(0)).filter_map(|at| number_at(list, 8 + 4 * at)));
            next = number_at(list, 0);
        }
        (1..=self.bytes.len() / self.size).filter(move |number| !free.contains(number))
    }

    /// The pages that can be reached from `root`.
    pub fn tree(&self, root: usize) -> Tree {
        let mut pages = HashSet::new();
        let mut is_whole = true;
        let mut to_visit = vec![root];
        while let Some(number) = to_visit.pop() {
            match self.node(number) {
                Some(node) if pages.insert(number) => to_visit.extend(node.children),
                _ => is_whole = false,
            }
        }
        Tree { pages, is_whole }
    }

    /// The rows on one page that can be read.
    pub fn rows(&self, number: usize) -> Vec<Row> {
        let Some(Node { kind, cells, .. }) = self.node(number) else {
            return Vec::new();
        };
        let rows = cells.into_iter().filter_map(|cell| self.row(kind, cell));
        rows.collect()
    }

    fn page(&self, number: usize) -> Option<&'a [u8]> {
        self.bytes
            .chunks_exact(self.size)
            .nth(number.checked_sub(1)?)
    }

    fn node(&self, number: usize) -> Option<Node<'a>> {
        let page = self.page(number)?;
        let head = &page[if number == 1 { 100 } else { 0 }..];
        let kind = head[0];
        let count = u16::from_be_bytes([head[3], head[4]]);
        let is_branch = match kind {
            INDEX_BRANCH | TABLE_BRANCH => true,
            INDEX_LEAF | TABLE_LEAF => false,
            _ => return None,
        };
        let (offsets, _) = head[if is_branch { 12 } else { 8 }..].as_chunks();
        let offsets = offsets.get(..count.into())?.iter();
        let cells: Vec<_> = offsets
            .filter_map(|offset| page.get(u16::from_be_bytes(*offset).into()..))
            .collect();
        let pointers = cells.iter().copied().chain([&head[8..]]);
        let children = pointers.filter(|_| is_branch);
        let children = children.filter_map(|cell| number_at(cell, 0)).collect();
        Some(Node {
            kind,
            cells,
            children,
        })
    }

    fn row(&self, kind: u8, cell: &[u8]) -> Option<Row> {
        let mut cell = match kind {
            TABLE_BRANCH => return None,
            INDEX_BRANCH => cell.get(4..)?,
            _ => cell,
        };
        let length = take_length(&mut cell).filter(|length| *length <= self.bytes.len())?;
        let (rowid, most_here) = match kind {
            TABLE_LEAF => (Some(take_varint(&mut cell)?), self.size - 35),
            _ => (None, (self.size - 12) * 64 / 255 - 23),
        };
        let values = values(&self.payload(cell, length, most_here)?)?;
        Some(Row { rowid, values })
    }

    /// A long row starts in its cell, and goes on in a chain of pages.
    fn payload(&self, cell: &[u8], length: usize, most_here: usize) -> Option<Vec<u8>> {
        if length <= most_here {
            return Some(cell.get(..length)?.into());
        }
        let least_here = (self.size - 12) * 32 / 255 - 23;
        let surplus = least_here + (length - least_here) % (self.size - 4);
        let here = if surplus <= most_here {
            surplus
        } else {
            least_here
        };
        let mut payload = cell.get(..here)?.to_vec();
        let mut next = number_at(cell, here)?;
        while payload.len() < length {
            let page = self.page(next)?;
            payload.extend(&page[4..]);
            next = number_at(page, 0)?;
        }
        payload.truncate(length);
        Some(payload)
    }
}

/// A row is a list of types, followed by the values.
fn values(payload: &[u8]) -> Option<Vec<Value>> {
    let (mut types, mut body) = payload.split_at_checked(take_length(&mut &*payload)?)?;
    take_length(&mut types)?;
    let mut values = Vec::new();
    while !types.is_empty() {
        let mut take = |length: usize| body.split_off(..length);
        values.push(match take_length(&mut types)? {
            0 => Value::Null,
            code @ 1..=6 => {
                let (first, rest) = take([1, 2, 3, 4, 6, 8][code - 1])?.split_first()?;
                let append = |sum: i64, byte: &u8| sum << 8 | i64::from(*byte);
                Value::Integer(rest.iter().fold(first.cast_signed().into(), append))
            }
            7 => Value::Real(f64::from_be_bytes(*take(8)?.first_chunk()?)),
            8 => Value::Integer(0),
            9 => Value::Integer(1),
            10 | 11 => return None,
            code if code % 2 == 0 => Value::Blob(take((code - 12) / 2)?.into()),
            code => Value::Text(str::from_utf8(take((code - 13) / 2)?).ok()?.into()),
        });
    }
    body.is_empty().then_some(values)
}

fn take_length(bytes: &mut &[u8]) -> Option<usize> {
    take_varint(bytes)?.try_into().ok()
}

fn take_varint(bytes: &mut &[u8]) -> Option<i64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | i64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | i64::from(*bytes.split_off_first()?))
}
