//! The speech of Windows and macOS.

use tts::Tts;

use super::{Utterance, normalised};

pub struct Engine {
    tts: Tts,
    voices: Vec<tts::Voice>,
    languages: Vec<String>,
}

impl Engine {
    pub fn open() -> Option<Self> {
        let tts = Tts::default().ok()?;
        let voices = tts.voices().ok()?;
        let tags = voices.iter().map(|it| normalised(it.language().as_str()));
        Some(Self {
            languages: tags.collect(),
            tts,
            voices,
        })
    }

    pub fn languages(&self) -> &[String] {
        &self.languages
    }

    /// `voice` is a place in [`Self::languages`].
    pub fn speak(&mut self, utterance: &Utterance, voice: usize) -> Option<()> {
        self.tts.set_voice(&self.voices[voice]).ok()?;
        self.tts.speak(&utterance.text, utterance.interrupts).ok()?;
        Some(())
    }
}
