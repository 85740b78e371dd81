//! Reads big-endian fields. Running past the end of the file is an error, never a panic.

use super::{Cause, ParseError, Parsed, Place};

pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// Where the last field began.
    field: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            offset: 0,
            field: 0,
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// An error placed at the field that was read last.
    pub fn fault(&self, cause: impl Into<Cause>) -> ParseError {
        cause.into().at(Place::Byte(self.field))
    }

    pub fn bad_value(&self, value: impl Into<u32>) -> ParseError {
        self.fault(Cause::Unexpected(value.into().to_string()))
    }

    pub fn ends_early(&self) -> ParseError {
        Cause::EndsEarly.at(Place::Byte(self.bytes.len()))
    }

    pub fn take(&mut self, count: impl Into<usize>) -> Parsed<&'a [u8]> {
        let taken = self
            .rest()
            .get(..count.into())
            .ok_or_else(|| self.ends_early())?;
        self.field = self.offset;
        self.offset += taken.len();
        Ok(taken)
    }

    /// Reads a length byte, then that many bytes.
    pub fn length_prefixed(&mut self) -> Parsed<&'a [u8]> {
        let length = self.u8()?;
        self.take(length)
    }

    pub fn skip(&mut self, count: usize) -> Parsed<()> {
        self.take(count).map(drop)
    }

    /// Does nothing if `offset` has been passed already.
    pub fn skip_to(&mut self, offset: usize) -> Parsed<()> {
        self.skip(offset.saturating_sub(self.offset))
    }

    /// Reads up to and including `mark`, and returns what came before it.
    pub fn until(&mut self, mark: &[u8]) -> Parsed<&'a [u8]> {
        let length = self
            .rest()
            .windows(mark.len())
            .position(|window| window == mark);
        let length = length.ok_or_else(|| self.ends_early())?;
        Ok(&self.take(length + mark.len())?[..length])
    }

    pub fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn u8(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Parsed<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Parsed<u32> {
        let [high, middle, low] = self.array()?;
        Ok(u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_be_bytes)
    }
}
