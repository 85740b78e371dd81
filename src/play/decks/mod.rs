//! The player's decks: copied into the store, kept in step with their files, dealt and edited.
//! Whatever returns a `Result` waits for the store or the disk, so it is not for the GTK thread.

mod draft;
mod export;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

pub use draft::{Draft, Opened, Wanted, find, open};
pub use export::csv;

use crate::games::pairs::formats::{
    self, Cell, Deck, DeckProblem, Error, List, MOST_MEDIA_BYTES, Media, Pair, Reading, Source,
};
use crate::games::pairs::rules::{Material, Options, Pairs};
use crate::i18n::tr;
use crate::store::{DeckCounts, PairProgress, Store, StoredDeck, StoredFile, StoredPair};

/// A deck from the store.
#[derive(Clone)]
pub struct KeptDeck {
    pub about: StoredDeck,
    pub deck: Deck,
    /// Whether it has a file, and that is there.
    pub follows_file: bool,
    /// What the player should know of how its file was last read.
    pub notes: Vec<String>,
}

/// No more rows than this are named as left out at a deal.
const MOST_NOTES: usize = 3;

fn answered<T>(answer: Option<T>) -> Result<T, Error> {
    answer.ok_or_else(|| DeckProblem::OutOfReach.into())
}

/// Those that are not deleted, the one last chosen first.
fn present(store: &Store) -> Result<Vec<StoredDeck>, Error> {
    let mut decks = answered(store.decks().wait())?;
    decks.retain(|deck| !deck.is_deleted);
    Ok(decks)
}

/// Every deck, with the current player's progress in it.
pub fn overview(store: &Store) -> Result<Vec<(StoredDeck, DeckCounts)>, Error> {
    let decks = present(store)?;
    let mut counts = store.deck_counts().wait();
    // An earlier version remembered only their files.
    let is_uncopied = |deck: &&StoredDeck| deck.path.is_some() && !counts.contains_key(&deck.id);
    let uncopied: Vec<_> = decks.iter().filter(is_uncopied).cloned().collect();
    if !uncopied.is_empty() {
        for deck in uncopied {
            KeptDeck::load(store, deck)?;
        }
        counts = store.deck_counts().wait();
    }
    let with_counts = |deck: StoredDeck| {
        let counts = counts.get(&deck.id).copied().unwrap_or_default();
        (deck, counts)
    };
    Ok(decks.into_iter().map(with_counts).collect())
}

/// By the decks' IDs.
pub fn deck_names(decks: Vec<StoredDeck>) -> HashMap<String, String> {
    decks.into_iter().map(|deck| (deck.id, deck.name)).collect()
}

/// The deck with this ID, or else the one last chosen.
pub fn chosen(store: &Store, id: Option<&str>) -> Result<Option<StoredDeck>, Error> {
    let mut decks = present(store)?.into_iter();
    Ok(decks.find(|deck| id.is_none_or(|id| deck.id == id)))
}

/// Whether it has a file whose reading the player has never been shown.
pub fn is_unseen(deck: &StoredDeck) -> bool {
    deck.reading.is_none() && has_file(deck)
}

fn has_file(deck: &StoredDeck) -> bool {
    deck.path.as_deref().is_some_and(Path::is_file)
}

/// How a deck's file was last read. A code page is dropped once the file is saved as UTF-8.
pub fn remembered_reading(deck: &StoredDeck, source: &Source) -> Reading {
    let json = deck.reading.as_deref().unwrap_or_default();
    let mut reading: Reading = serde_json::from_str(json).unwrap_or_default();
    reading.encoding.take_if(|_| source.is_surely_utf_8());
    reading
}

/// Notes which pairs of a finished game the player knew and missed.
pub fn note_progress(store: &Store, game: &Pairs) {
    if let Some(hand) = &game.setup().material().hand {
        let gained = formats::trouble_in(game)
            .into_iter()
            .map(|(pair, trouble)| {
                let progress = PairProgress {
                    weight: trouble.weight,
                    misses: trouble.misses,
                };
                (pair, progress)
            });
        store.note_deck_progress(hand.deck_id(), gained.collect());
    }
}

pub fn texts(pair: &Pair) -> [String; 2] {
    pair.each_ref().map(|cell| cell.text.clone())
}

fn to_stored(deck: &Deck) -> Vec<StoredPair> {
    let stored = |pair: &Pair| {
        let has_media = pair.iter().any(|it| it.is_picture || it.sound.is_some());
        StoredPair {
            texts: texts(pair),
            media: has_media.then(|| serde_json::to_string(pair).unwrap_or_default()),
        }
    };
    deck.pairs.iter().map(stored).collect()
}

pub fn from_stored(about: &StoredDeck, pairs: Vec<StoredPair>) -> Deck {
    let pair = |StoredPair { texts, media }| {
        let whole = media.and_then(|json| serde_json::from_str(&json).ok());
        whole.unwrap_or_else(|| texts.map(Cell::text))
    };
    Deck {
        pairs: pairs.into_iter().map(pair).collect(),
        languages: about.languages.clone(),
    }
}

/// Those of a list's pictures and sounds that differ from their copies.
fn changed_files(list: &List, stamps: &HashMap<String, String>) -> Result<Vec<StoredFile>, Error> {
    let unreadable = |path: &PathBuf, cause| Error {
        path: path.clone(),
        ..DeckProblem::Unreadable(cause).into()
    };
    let mut bytes = 0;
    let mut changed = Vec::new();
    for (name, path) in &list.files {
        let about = fs::metadata(path).map_err(|cause| unreadable(path, cause))?;
        let time = about
            .modified()
            .ok()
            .and_then(|it| it.duration_since(std::time::UNIX_EPOCH).ok());
        let stamp = format!("{} {}", about.len(), time.unwrap_or_default().as_nanos());
        bytes += about.len();
        if stamps.get(name) != Some(&stamp) {
            changed.push((name, path, stamp));
        }
    }
    if bytes > MOST_MEDIA_BYTES {
        return Err(DeckProblem::TooMuchMedia.into());
    }
    let read = |(name, path, stamp): (&String, &PathBuf, String)| {
        Ok(StoredFile {
            name: name.clone(),
            stamp,
            content: fs::read(path).map_err(|cause| unreadable(path, cause))?,
        })
    };
    changed.into_iter().map(read).collect()
}

/// Copies a list into the store, unless its pairs are those `before` and no file has changed.
fn copy_list(store: &Store, about: &StoredDeck, list: &List, before: &[Pair]) -> Result<(), Error> {
    let mut stamps = answered(store.deck_file_stamps(&about.id).wait())?;
    let files = changed_files(list, &stamps)?;
    if list.deck.pairs != before || !files.is_empty() {
        store.save_whole_deck(about.clone(), to_stored(&list.deck), files);
    }
    for name in list.deck.files() {
        stamps.remove(name);
    }
    if !stamps.is_empty() {
        store.remove_deck_files(&about.id, stamps.into_keys().collect());
    }
    Ok(())
}

fn media_of(store: &Store, deck: &StoredDeck) -> Result<Media, Error> {
    let stamps = answered(store.deck_file_stamps(&deck.id).wait())?;
    Ok(Media {
        folder: deck.folder.clone(),
        copied: stamps.into_keys().collect(),
    })
}

impl KeptDeck {
    /// With any edits to its file. If that cannot be played any more, the copy stays as it is.
    pub fn load(store: &Store, about: StoredDeck) -> Result<Self, Error> {
        let pairs = answered(store.deck_pairs(&about.id).wait())?;
        let mut kept = Self {
            deck: from_stored(&about, pairs),
            follows_file: has_file(&about),
            about,
            notes: Vec::new(),
        };
        if let Some(path) = kept.about.path.clone().filter(|_| kept.follows_file) {
            if let Err(error) = kept.follow(store, &path) {
                kept.notes = vec![
                    error.to_string(),
                    tr!("The deck stays as it was last read."),
                ];
            }
        } else if kept.about.path.is_some() && kept.deck.pairs.is_empty() {
            kept.recover_missed_pairs(store);
        }
        Ok(kept)
    }

    fn follow(&mut self, store: &Store, path: &Path) -> Result<(), Error> {
        let source = Source::open(path)?;
        let reading = remembered_reading(&self.about, &source);
        let list = source.read_with(&reading, &media_of(store, &self.about)?)?;
        list.check_playable()?;
        copy_list(store, &self.about, &list, &self.deck.pairs)?;
        self.notes = list
            .faults()
            .take(MOST_NOTES)
            .map(ToString::to_string)
            .collect();
        self.deck.pairs = list.deck.pairs;
        Ok(())
    }

    /// They are all that is left of a file that an earlier version remembered.
    fn recover_missed_pairs(&mut self, store: &Store) {
        let players = store.players().wait().into_iter();
        let progress =
            players.flat_map(|it| store.deck_progress(&self.about.id, Some(it.id)).wait());
        let mut missed: Vec<_> = progress.map(|(texts, _)| texts).collect();
        missed.sort();
        missed.dedup();
        if !missed.is_empty() {
            self.deck.pairs = missed.into_iter().map(|it| it.map(Cell::text)).collect();
            store.save_whole_deck(self.about.clone(), to_stored(&self.deck), Vec::new());
        }
    }

    /// A deck with no pairs yet.
    pub fn create(store: &Store, name: &str) -> Result<Self, Error> {
        let decks = answered(store.decks().wait())?;
        let name = draft::free_name(&decks, name, None);
        let about = StoredDeck {
            id: draft::free_id(&decks, &name),
            name,
            ..StoredDeck::default()
        };
        store.save_deck(about.clone());
        Ok(Self {
            about,
            deck: Deck::default(),
            follows_file: false,
            notes: Vec::new(),
        })
    }

    pub fn is_playable(&self) -> bool {
        self.deck.check_enough(Options::FEWEST_PAIRS).is_ok()
    }

    /// The pairs for one game. A deal that `is_personal` goes by the current player's progress.
    pub fn draw(
        &self,
        store: &Store,
        options: &mut Options,
        seed: u64,
        is_personal: bool,
    ) -> Result<Material, Error> {
        let id = &self.about.id;
        let progress = is_personal.then(|| store.deck_progress(id, None).wait());
        let weights = progress.into_iter().flatten();
        let weights = weights.map(|(pair, it)| (pair, it.weight)).collect();
        let mut material = self.deck.draw(options, &weights, seed)?;
        if let Some(hand) = &mut material.hand {
            hand.deck = self.about.name.clone();
            hand.id = Some(id.clone());
        }
        Ok(material)
    }

    /// Replaces or removes the pair at a place, or adds one at the end. The deck then no longer
    /// follows its file, which is returned.
    pub fn edit(
        &mut self,
        store: &Store,
        place: Option<usize>,
        pair: Option<Pair>,
    ) -> Option<PathBuf> {
        let pairs = &mut self.deck.pairs;
        match (place, pair) {
            (Some(place), Some(pair)) => {
                store.copy_deck_progress(&self.about.id, texts(&pairs[place]), texts(&pair));
                pairs[place] = pair;
            }
            (Some(place), None) => drop(pairs.remove(place)),
            (None, pair) => pairs.extend(pair),
        }
        let file = self.about.path.take().filter(|_| self.follows_file);
        self.follows_file = false;
        self.notes.clear();
        store.save_whole_deck(self.about.clone(), to_stored(&self.deck), Vec::new());
        file
    }
}
