//! Opening a file or pasted text: finding the deck that it is, or making a new one of it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{KeptDeck, answered, copy_list, from_stored, has_file, is_unseen, media_of};
use super::{remembered_reading, texts};
use crate::base::chance::fresh_seed;
use crate::base::io::shown;
use crate::games::pairs::formats::{self, Error, List, Media, Reading, Source, name_of};
use crate::i18n::tr;
use crate::store::{Store, StoredDeck};

/// A deck that is asked for.
pub enum Wanted {
    File {
        path: PathBuf,
        /// What a deck may be called, if there is no such file.
        name: Option<String>,
        choices: Reading,
        /// The file, if it has just been read.
        source: Option<Box<Source>>,
    },
    Pasted(String),
    /// By its ID.
    Kept(String),
    /// By its ID, to change how its file is read.
    Reread(String),
}

pub enum Opened {
    Kept(KeptDeck),
    /// Its reading is still to be shown.
    Draft(Draft),
}

/// A source and the choices made for it so far.
#[derive(Clone)]
pub struct Draft {
    /// Its ID is empty for a new deck.
    pub about: StoredDeck,
    pub source: Arc<Source>,
    pub choices: Reading,
    pub media: Media,
}

/// The deck that follows the file at `path`, or if there is no such file, that is called `name`.
pub fn find<'a>(
    decks: &'a [StoredDeck],
    path: &Path,
    name: Option<&str>,
) -> Option<&'a StoredDeck> {
    let real = path.canonicalize().ok().filter(|path| path.is_file());
    let folded = |name: &str| formats::tidy(name).to_lowercase();
    let mut decks = decks.iter().filter(|deck| !deck.is_deleted);
    decks.find(|deck| match (&real, deck.path.as_deref()) {
        (Some(real), own) => own.is_some_and(|own| own.canonicalize().is_ok_and(|it| it == *real)),
        (None, own) => own == Some(path) || name.is_some_and(|it| folded(it) == folded(&deck.name)),
    })
}

pub fn open(store: &Store, wanted: Wanted) -> Result<Opened, Error> {
    let decks = answered(store.decks().wait())?;
    let by_id = |id: &str| answered(decks.iter().find(|deck| deck.id == id).cloned());
    match wanted {
        Wanted::Kept(id) => open_known(store, by_id(&id)?, None),
        Wanted::Reread(id) => open_known(store, by_id(&id)?, Some(Reading::default())),
        Wanted::Pasted(text) => {
            let about = StoredDeck {
                name: free_name(&decks, &tr!("Pasted list"), None),
                ..StoredDeck::default()
            };
            Ok(Opened::Draft(Draft::new(
                about,
                Source::pasted(text),
                Reading::default(),
            )))
        }
        Wanted::File {
            path,
            name,
            choices,
            source,
        } => {
            let given = Some(choices.clone()).filter(|it| *it != Reading::default());
            if let Some(deck) = find(&decks, &path, name.as_deref()) {
                return open_known(store, deck.clone(), given);
            }
            let source = source.map_or_else(|| Source::open(&path), |read| Ok(*read))?;
            let path = std::path::absolute(&path).unwrap_or(path);
            if let Some(moved) = decks.iter().find(|deck| has_moved_to(store, deck, &source)) {
                let about = StoredDeck {
                    path: Some(path),
                    folder: None,
                    ..moved.clone()
                };
                store.save_deck(about.clone());
                return open_known(store, about, given);
            }
            let about = StoredDeck {
                name: free_name(&decks, &name_of(&path), Some(&path)),
                path: Some(path),
                ..StoredDeck::default()
            };
            Ok(Opened::Draft(Draft::new(about, source, choices)))
        }
    }
}

/// Any `choices` lead to the reading.
fn open_known(store: &Store, about: StoredDeck, choices: Option<Reading>) -> Result<Opened, Error> {
    let path = about.path.as_deref().filter(|path| path.is_file());
    let Some(path) = path.filter(|_| choices.is_some() || is_unseen(&about)) else {
        return KeptDeck::load(store, about).map(Opened::Kept);
    };
    let source = Source::open(path)?;
    let choices = choices
        .unwrap_or_default()
        .or(remembered_reading(&about, &source));
    Ok(Opened::Draft(Draft {
        media: media_of(store, &about)?,
        ..Draft::new(about, source, choices)
    }))
}

/// Whether a deck's file is gone, and the source has nearly the same pairs: the file was renamed,
/// or is now on another machine.
fn has_moved_to(store: &Store, deck: &StoredDeck, source: &Source) -> bool {
    if deck.path.is_none() || has_file(deck) {
        return false;
    }
    let Ok(list) = source.read(&remembered_reading(deck, source)) else {
        return false;
    };
    let stored = from_stored(deck, store.deck_pairs(&deck.id).wait().unwrap_or_default());
    let old: HashSet<_> = stored.pairs.iter().map(texts).collect();
    let new: HashSet<_> = list.deck.pairs.iter().map(texts).collect();
    5 * old.intersection(&new).count() > 4 * old.len().max(new.len())
}

/// The name itself if no deck has it, else with its file's folder or a number.
pub(super) fn free_name(decks: &[StoredDeck], name: &str, file: Option<&Path>) -> String {
    let is_free = |name: &String| {
        let mut present = decks.iter().filter(|deck| !deck.is_deleted);
        !present.any(|deck| deck.name.to_lowercase() == name.to_lowercase())
    };
    let folder = file.and_then(|file| file.parent()?.file_name()).map(shown);
    let remarks = folder
        .into_iter()
        .chain((2..).map(|it: u32| it.to_string()));
    let others = remarks.map(|remark| format!("{name} ({remark})"));
    let mut names = [name.to_owned()].into_iter().chain(others);
    names.find(is_free).unwrap_or_default()
}

/// It begins with the name, so that an export's categories can be read.
pub(super) fn free_id(decks: &[StoredDeck], name: &str) -> String {
    let name = name.replace('/', "-");
    if decks.iter().any(|deck| deck.id == name) {
        format!("{name}/{:016x}", fresh_seed())
    } else {
        name
    }
}

impl Draft {
    fn new(about: StoredDeck, source: Source, choices: Reading) -> Self {
        Self {
            about,
            source: Arc::new(source),
            choices,
            media: Media::default(),
        }
    }

    pub fn read(&self) -> Result<List, Error> {
        self.source.read_with(&self.choices, &self.media)
    }

    /// Stores the deck as the player saw it in `list`, and gives its ID.
    pub fn keep(self, store: &Store, list: &List) -> Result<String, Error> {
        let mut about = self.about;
        if about.id.is_empty() {
            about.id = free_id(&answered(store.decks().wait())?, &about.name);
        }
        about.folder = self.media.folder;
        about.reading = serde_json::to_string(&list.reading).ok();
        about.languages = list.deck.languages.clone();
        copy_list(store, &about, list, &[])?;
        Ok(about.id)
    }
}
