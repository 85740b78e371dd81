//! Speech Dispatcher, through its socket. No library is linked, so the game starts without it:
//! `tts` would link `libspeechd`.

use std::os::unix::net::UnixStream;
use std::time::Duration;

use ssip_client_async::fifo::synchronous::Builder;
use ssip_client_async::{
    Client, ClientName, ClientResult, ClientScope, MessageScope, OK_CANCELED, OK_LANGUAGE_SET,
    OK_PRIORITY_SET, Priority,
};

use super::{Utterance, normalised};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Engine {
    client: Client<UnixStream>,
    languages: Vec<String>,
}

impl Engine {
    pub fn open() -> Option<Self> {
        Self::connect().ok()
    }

    fn connect() -> ClientResult<Self> {
        let mut builder = Builder::new();
        builder.timeout(PATIENCE);
        let mut client = builder.build().or_else(|_| builder.with_spawn()?.build())?;
        client
            .set_client_name(ClientName::new("player", "facedown"))?
            .check_client_name_set()?
            // At the usual priority each utterance would cut the one before short.
            .set_priority(Priority::Message)?
            .check_status(OK_PRIORITY_SET)?;
        let voices = client.list_synthesis_voices()?.receive_synthesis_voices()?;
        let tags = voices.iter().filter_map(|voice| voice.language.as_deref());
        let mut languages: Vec<String> = tags.map(normalised).collect();
        languages.dedup();
        Ok(Self { client, languages })
    }

    pub fn languages(&self) -> &[String] {
        &self.languages
    }

    /// The service picks the voice for the language itself, by the player's own settings.
    pub fn speak(&mut self, utterance: &Utterance, _voice: usize) -> Option<()> {
        self.send(utterance).ok()
    }

    fn send(&mut self, utterance: &Utterance) -> ClientResult<()> {
        if utterance.interrupts {
            self.client
                .cancel(MessageScope::Last)?
                .check_status(OK_CANCELED)?;
        }
        // A line of just a full stop would end the text, and make the next one a command.
        let escape = if utterance.text.starts_with('.') {
            "."
        } else {
            ""
        };
        self.client
            .set_language(ClientScope::Current, &utterance.language)?
            .check_status(OK_LANGUAGE_SET)?
            .speak()?
            .check_receiving_data()?
            .send_line(&format!("{escape}{}", utterance.text))?
            .receive_message_id()?;
        Ok(())
    }
}
