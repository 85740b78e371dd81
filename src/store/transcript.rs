//! A recording as text that can grow: a line of JSON for the setup, then one for each input,
//! with the milliseconds since the one before.

use miniz_oxide::{deflate, inflate};
use serde::Serialize;

use crate::base::game::{Game, Millis, Recording};

/// Days of unbroken mouse motion. Only a damaged or forged value unpacks to more.
const MOST_BYTES: usize = 1 << 28;

pub struct Transcript {
    text: String,
    last: Millis,
}

impl Transcript {
    pub fn new(setup: &impl Serialize) -> Self {
        let mut transcript = Self::continuing(String::new(), 0);
        transcript.push_line(setup);
        transcript
    }

    /// Goes on from stored text whose last input came at `last`.
    pub fn continuing(text: String, last: Millis) -> Self {
        Self { text, last }
    }

    pub fn extend(&mut self, inputs: &[(Millis, impl Serialize)]) {
        for (at, input) in inputs {
            self.push_line(&(at.saturating_sub(self.last), input));
            self.last = self.last.max(*at);
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn push_line(&mut self, value: &impl Serialize) {
        self.text += &serde_json::to_string(value).expect("setups and inputs are plain data");
        self.text.push('\n');
    }
}

pub fn read<G: Game>(text: &str) -> Option<Recording<G>> {
    let mut lines = text.lines();
    let mut recording = Recording::new(serde_json::from_str(lines.next()?).ok()?);
    for line in lines {
        let (delay, input): (Millis, G::Input) = serde_json::from_str(line).ok()?;
        let at = recording.duration().checked_add(delay)?;
        recording.inputs.push((at, input));
    }
    Some(recording)
}

pub fn pack(text: &str) -> Vec<u8> {
    deflate::compress_to_vec_zlib(text.as_bytes(), 6)
}

/// For whole archives, where the time to pack matters more than the size.
pub fn pack_quickly(text: &str) -> Vec<u8> {
    deflate::compress_to_vec_zlib(text.as_bytes(), 2)
}

pub fn unpack(packed: &[u8]) -> Option<String> {
    String::from_utf8(inflate::decompress_to_vec_zlib_with_limit(packed, MOST_BYTES).ok()?).ok()
}
