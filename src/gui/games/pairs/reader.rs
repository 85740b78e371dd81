//! What is heard as a tile turns: its deck's sound, or its word.

use std::cell::Cell;
use std::rc::Rc;

use super::scene::PairsSession;
use crate::base::grid::Pos;
use crate::games::pairs::rules::{Event, Face, Picker, Tile};
use crate::gui::kit::sound::{self, Clip};
use crate::gui::kit::task::{Task, off_thread};
use crate::gui::kit::voice::Utterance;
use crate::i18n::tr;
use crate::play::preferences::MUTED;

pub struct Reader {
    session: Rc<PairsSession>,
    loading: Task,
    has_reported: Cell<bool>,
}

impl Reader {
    pub fn new(session: &Rc<PairsSession>) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            loading: Task::default(),
            has_reported: Cell::default(),
        })
    }

    pub fn read(self: &Rc<Self>, events: &[Event]) {
        let session = &self.session;
        for event in events {
            match *event {
                Event::Picked(picker, at) => self.read_tile(picker, at),
                Event::PlayBegan | Event::Missed => {
                    if let Some(turn) = session.read(|game, _| super::speech::turn(game)) {
                        session.shell.speaker.read_announcement_aloud(&turn);
                    }
                }
                _ => {}
            }
        }
    }

    fn read_tile(self: &Rc<Self>, picker: Picker, at: Pos) {
        let face = self.session.read(|game, _| match game.tile(at) {
            Tile::Up(face) => Some(face),
            Tile::Down | Tile::Gone => game.matched_face(at),
        });
        let Some(face) = face else { return };
        self.loading.cancel();
        let shell = &self.session.shell;
        let is_muted = shell.settings.get(&MUTED);
        let file = self.session.read(|game, _| {
            let setup = game.setup();
            // Without its sound, such a tile would have nothing.
            let file = setup.sound(face);
            let file = file.filter(|_| !is_muted || setup.is_sound_alone(face))?;
            let deck = setup.material().hand.as_ref()?.deck_id();
            Some((deck.to_owned(), file.to_owned()))
        });
        let word = self.word(picker, face);
        match (file, word) {
            (Some((deck, file)), word) => self.play_file(&deck, file, word),
            (None, Some(word)) => shell.speaker.read_aloud(word),
            (None, None) => {}
        }
    }

    fn word(&self, picker: Picker, face: Face) -> Option<Utterance> {
        self.session.read(|game, _| {
            let setup = game.setup();
            let mut word = Utterance::new(&self.session.scene.name(game, face));
            // A bare picture is named in the language of the interface.
            if let Some(language) = setup.writing(face).and(setup.language(face)) {
                word = word.in_language(language);
            }
            // The computer's first pick would cut short the words that it is its turn.
            if picker != Picker::Computer {
                word = word.interrupting();
            }
            (!setup.is_sound_alone(face)).then_some(word)
        })
    }

    /// `word` stands in for a file that cannot be played.
    fn play_file(self: &Rc<Self>, deck: &str, file: String, word: Option<Utterance>) {
        let bytes = self.session.shell.store.deck_file(deck, &file);
        let clip = async move {
            let bytes = bytes.await?;
            off_thread((), move |()| Clip::decode(&bytes)).await.ok()?
        };
        self.loading.run(self, clip, move |reader, clip| {
            let shell = &reader.session.shell;
            if let Some(clip) = clip {
                return sound::play_clip(clip);
            }
            if let Some(word) = word {
                shell.speaker.read_aloud(word);
            }
            if !reader.has_reported.replace(true) {
                shell.toast(&tr!(
                    "The sound “{file}” cannot be played. MP3, Ogg Vorbis, FLAC and WAV can.",
                    file = file
                ));
            }
        });
    }
}
