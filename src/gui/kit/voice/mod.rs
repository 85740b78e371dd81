//! The system's speech. Its thread starts when it is first wanted, and nothing waits for it.

#[cfg(any(windows, target_os = "macos"))]
mod platform;
#[cfg(not(any(windows, target_os = "macos")))]
mod speech_dispatcher;

use std::cell::OnceCell;
use std::fmt;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::i18n::{self, tr};
#[cfg(any(windows, target_os = "macos"))]
use platform::Engine;
#[cfg(not(any(windows, target_os = "macos")))]
use speech_dispatcher::Engine;

pub struct Utterance {
    text: String,
    /// A tag such as `de` or `zh-cn`.
    language: String,
    interrupts: bool,
}

impl Utterance {
    /// In the language of the interface, after whatever is being said.
    pub fn new(text: &str) -> Self {
        Self {
            text: text.replace(char::is_control, " "),
            language: normalised(i18n::language()),
            interrupts: false,
        }
    }

    pub fn in_language(self, tag: &str) -> Self {
        Self {
            language: normalised(tag),
            ..self
        }
    }

    /// It cuts short whatever is being said.
    pub fn interrupting(self) -> Self {
        Self {
            interrupts: true,
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    NoService,
    NoVoice { language: String },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NoService => tr!("Nothing can be read aloud: no speech service answers."),
            Self::NoVoice { language } => tr!(
                "No voice is installed for the language “{language}”.",
                language = language
            ),
        })
    }
}

pub struct Voice {
    utterances: OnceCell<Sender<Utterance>>,
    problems: async_channel::Sender<Problem>,
}

impl Voice {
    /// Each problem comes through the receiver once.
    pub fn new() -> (Self, async_channel::Receiver<Problem>) {
        let (problems, receiver) = async_channel::unbounded();
        let voice = Self {
            utterances: OnceCell::new(),
            problems,
        };
        (voice, receiver)
    }

    /// Connects ahead of the first words, since a service can take seconds to list its voices.
    pub fn prepare(&self) {
        self.sender();
    }

    /// Returns at once.
    pub fn say(&self, utterance: Utterance) {
        let _ = self.sender().send(utterance);
    }

    fn sender(&self) -> &Sender<Utterance> {
        self.utterances.get_or_init(|| {
            let (sender, utterances) = mpsc::channel();
            let problems = self.problems.clone();
            let thread = std::thread::Builder::new().name("voice".into());
            let _ = thread.spawn(move || serve(&utterances, &problems));
            sender
        })
    }
}

fn serve(utterances: &Receiver<Utterance>, problems: &async_channel::Sender<Problem>) {
    let mut engine = Engine::open();
    let mut reported = Vec::new();
    while let Ok(first) = utterances.recv() {
        engine = engine.or_else(Engine::open);
        // Of those that piled up behind a slow service, any that would be cut short are left out.
        let waiting: Vec<_> = [first].into_iter().chain(utterances.try_iter()).collect();
        let last_cut = waiting.iter().rposition(|it| it.interrupts).unwrap_or(0);
        for utterance in &waiting[last_cut..] {
            let Err(problem) = speak(engine.as_mut(), utterance) else {
                continue;
            };
            if problem == Problem::NoService {
                // The service may have been restarted, so the next words connect afresh.
                engine = None;
            }
            if !reported.contains(&problem) {
                reported.push(problem.clone());
                let _ = problems.try_send(problem);
            }
        }
    }
}

fn speak(engine: Option<&mut Engine>, utterance: &Utterance) -> Result<(), Problem> {
    let engine = engine.ok_or(Problem::NoService)?;
    let voice = best_voice(engine.languages(), &utterance.language).ok_or(Problem::NoVoice {
        language: utterance.language.clone(),
    })?;
    engine.speak(utterance, voice).ok_or(Problem::NoService)
}

/// In small letters with hyphens, and with nothing that a speech service could take for a command.
fn normalised(tag: &str) -> String {
    let tag = tag.to_ascii_lowercase().replace('_', "-");
    tag.replace(|it: char| it != '-' && !it.is_ascii_alphanumeric(), "")
}

/// The place of the voice with just this tag, or else of the first for its language.
fn best_voice(tags: &[String], wanted: &str) -> Option<usize> {
    fn language(tag: &str) -> &str {
        match tag.split('-').next().unwrap_or(tag) {
            // eSpeak NG's names for Mandarin and Norwegian.
            "cmn" => "zh",
            "nb" => "no",
            other => other,
        }
    }
    let exact = tags.iter().position(|tag| tag == wanted);
    exact.or_else(|| tags.iter().position(|it| language(it) == language(wanted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_voice_of_the_same_region_is_preferred_and_one_of_another_language_never_taken() {
        let tags = ["pt-PT", "pt_BR", "cmn", "en-US"].map(normalised);
        let found = ["pt-br", "pt", "zh-cn", "en", "e", "de"].map(|it| best_voice(&tags, it));
        assert_eq!(found, [Some(1), Some(0), Some(2), Some(3), None, None]);
    }

    #[test]
    fn words_and_tags_from_a_deck_stay_on_one_line() {
        let utterance = Utterance::new("one\r\n.\r\nQUIT").in_language("de\r\nQUIT all");
        assert_eq!(utterance.text, "one  .  QUIT");
        assert_eq!(utterance.language, "dequitall");
    }
}
