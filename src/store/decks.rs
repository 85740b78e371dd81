//! Decks with their pairs, pictures and sounds, and each player's progress in them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::database;
use super::fault::Result;
use super::{Pending, PlayerId, Store, records};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredDeck {
    /// It never changes, and no other deck gets it.
    pub id: String,
    pub name: String,
    /// The file that it follows. One whose path is not Unicode is not kept.
    pub path: Option<PathBuf>,
    /// Where its pictures are, if not beside the file.
    pub folder: Option<PathBuf>,
    /// How the file is read, as JSON, once the player has seen that.
    pub reading: Option<String>,
    pub languages: [Option<String>; 2],
    pub is_deleted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredPair {
    pub texts: [String; 2],
    /// Its pictures and sounds, as JSON.
    pub media: Option<String>,
}

pub struct StoredFile {
    pub name: String,
    /// Differs once the original has changed.
    pub stamp: String,
    pub content: Vec<u8>,
}

/// A player's history with one pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairProgress {
    /// How much it is due. At 0 the player knows it.
    pub weight: u32,
    pub misses: u32,
}

/// By each pair's two texts. A pair that is not here has not been seen.
pub type DeckProgress = HashMap<[String; 2], PairProgress>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeckCounts {
    pub pairs: usize,
    pub known: usize,
    pub missed: usize,
}

/// A question that answers with an `Option` gives `None` if the store cannot be read, so that
/// this is never taken for an empty deck and written back.
impl Store {
    /// The one last chosen comes first. Deleted ones are among them.
    pub fn decks(&self) -> Pending<Option<Vec<StoredDeck>>> {
        self.ask(|worker| worker.read(|db| all(db).map(Some)))
    }

    pub fn deck_pairs(&self, id: &str) -> Pending<Option<Vec<StoredPair>>> {
        let id = id.to_owned();
        self.ask(move |worker| worker.read(|db| pairs(db, &id).map(Some)))
    }

    /// The current player's, by the decks' IDs.
    pub fn deck_counts(&self) -> Pending<HashMap<String, DeckCounts>> {
        self.ask(|worker| {
            worker.read_own(|db, player| {
                let mut query = db.prepare(
                    "SELECT pair.deck, count(*), total(weight = 0), total(weight > 0)
                    FROM deck_pairs AS pair LEFT JOIN missed_pairs AS met ON met.player = ?
                    AND (met.deck, met.front, met.back) = (pair.deck, pair.front, pair.back)
                    GROUP BY pair.deck",
                )?;
                let counts = |row: &Row<'_>| {
                    let counts = DeckCounts {
                        pairs: row.get(1)?,
                        known: row.get::<_, f64>(2)? as usize,
                        missed: row.get::<_, f64>(3)? as usize,
                    };
                    Ok((row.get(0)?, counts))
                };
                records::readable(query.query([player])?, counts).collect()
            })
        })
    }

    /// Changes all but its pairs and files.
    pub fn save_deck(&self, deck: StoredDeck) {
        self.keep(move |db, _| save(db, &deck));
    }

    /// Replaces its pairs, and adds or replaces these files.
    pub fn save_whole_deck(
        &self,
        deck: StoredDeck,
        pairs: Vec<StoredPair>,
        files: Vec<StoredFile>,
    ) {
        self.keep(move |db, _| {
            save(db, &deck)?;
            db.execute("DELETE FROM deck_pairs WHERE deck = ?", [&deck.id])?;
            let mut add = db
                .prepare("INSERT INTO deck_pairs (deck, front, back, media) VALUES (?, ?, ?, ?)")?;
            for StoredPair { texts, media } in &pairs {
                add.execute(params![deck.id, texts[0], texts[1], media])?;
            }
            for file in &files {
                db.execute(
                    "REPLACE INTO deck_files (deck, name, stamp, content) VALUES (?, ?, ?, ?)",
                    params![deck.id, file.name, file.stamp, file.content],
                )?;
            }
            Ok(())
        });
    }

    /// Makes it the first of [`Self::decks`].
    pub fn choose_deck(&self, id: &str) {
        let id = id.to_owned();
        self.keep(move |db, _| {
            db.execute(
                "UPDATE decks SET number = (SELECT max(number) + 1 FROM decks)
                WHERE id = ? AND number < (SELECT max(number) FROM decks)",
                [&id],
            )?;
            Ok(())
        });
    }

    /// The stamp of each of its files, by name.
    pub fn deck_file_stamps(&self, id: &str) -> Pending<Option<HashMap<String, String>>> {
        let id = id.to_owned();
        self.ask(move |worker| worker.read(|db| stamps(db, &id).map(Some)))
    }

    pub fn deck_file(&self, id: &str, name: &str) -> Pending<Option<Vec<u8>>> {
        let key = [id, name].map(str::to_owned);
        let query = "SELECT content FROM deck_files WHERE deck = ? AND name = ?";
        self.ask(move |worker| {
            worker.read(|db| {
                Ok(db
                    .query_row(query, key.each_ref(), |row| row.get(0))
                    .optional()?)
            })
        })
    }

    pub fn remove_deck_files(&self, id: &str, names: Vec<String>) {
        let id = id.to_owned();
        self.keep(move |db, _| {
            for name in &names {
                db.execute(
                    "DELETE FROM deck_files WHERE deck = ? AND name = ?",
                    [&id, name],
                )?;
            }
            Ok(())
        });
    }

    /// That of the current player, unless another is given.
    pub fn deck_progress(&self, id: &str, player: Option<PlayerId>) -> Pending<DeckProgress> {
        let id = id.to_owned();
        self.ask(move |worker| {
            worker.read_own(|db, current| {
                let mut query = db.prepare(
                    "SELECT front, back, weight, misses FROM missed_pairs WHERE player = ? AND deck = ?",
                )?;
                let pair = |row: &Row<'_>| {
                    let progress = PairProgress {
                        weight: row.get(2)?,
                        misses: row.get(3)?,
                    };
                    Ok(([row.get(0)?, row.get(1)?], progress))
                };
                let rows = query.query(params![player.unwrap_or(current), id])?;
                records::readable(rows, pair).collect()
            })
        })
    }

    /// Halves the weight of each pair of a game, and adds what the game gave it.
    pub fn note_deck_progress(&self, id: &str, gained: DeckProgress) {
        let id = id.to_owned();
        self.keep(move |db, player| {
            let mut note = db.prepare(
                "INSERT INTO missed_pairs (player, deck, front, back, weight, misses)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET weight = weight / 2 + excluded.weight, misses = misses + excluded.misses",
            )?;
            for ([front, back], gain) in &gained {
                note.execute(params![player, id, front, back, gain.weight, gain.misses])?;
            }
            Ok(())
        });
    }

    /// Gives a mended pair everyone's progress in the pair that it was.
    pub fn copy_deck_progress(&self, id: &str, from: [String; 2], to: [String; 2]) {
        let id = id.to_owned();
        self.keep(move |db, _| {
            db.execute(
                "INSERT OR IGNORE INTO missed_pairs (player, deck, front, back, weight, misses)
                SELECT player, deck, ?, ?, weight, misses FROM missed_pairs
                WHERE deck = ? AND front = ? AND back = ?",
                [&to[0], &to[1], &id, &from[0], &from[1]],
            )?;
            Ok(())
        });
    }
}

/// The decks in a folder's store, which is neither made nor changed.
pub fn read_decks(folder: &Path) -> Result<Vec<StoredDeck>> {
    database::open_to_read(folder)?.map_or(Ok(Vec::new()), |db| all(&db))
}

/// The same for one deck's pairs, and the names of its files.
pub fn read_deck_content(folder: &Path, id: &str) -> Result<(Vec<StoredPair>, HashSet<String>)> {
    let Some(db) = database::open_to_read(folder)? else {
        return Ok(Default::default());
    };
    Ok((pairs(&db, id)?, stamps(&db, id)?.into_keys().collect()))
}

fn all(db: &Connection) -> Result<Vec<StoredDeck>> {
    let mut query = db.prepare(
        "SELECT id, name, path, folder, reading, front_language, back_language, deleted
        FROM decks ORDER BY number DESC",
    )?;
    let deck = |row: &Row<'_>| {
        Ok(StoredDeck {
            id: row.get(0)?,
            name: row.get(1)?,
            path: row.get::<_, Option<String>>(2)?.map(PathBuf::from),
            folder: row.get::<_, Option<String>>(3)?.map(PathBuf::from),
            reading: row.get(4)?,
            languages: [row.get(5)?, row.get(6)?],
            is_deleted: row.get(7)?,
        })
    };
    records::readable(query.query([])?, deck).collect()
}

fn pairs(db: &Connection, id: &str) -> Result<Vec<StoredPair>> {
    let mut query =
        db.prepare("SELECT front, back, media FROM deck_pairs WHERE deck = ? ORDER BY number")?;
    let pair = |row: &Row<'_>| {
        Ok(StoredPair {
            texts: [row.get(0)?, row.get(1)?],
            media: row.get(2)?,
        })
    };
    records::readable(query.query([id])?, pair).collect()
}

fn stamps(db: &Connection, id: &str) -> Result<HashMap<String, String>> {
    let mut query = db.prepare("SELECT name, stamp FROM deck_files WHERE deck = ?")?;
    records::readable(query.query([id])?, |row| Ok((row.get(0)?, row.get(1)?))).collect()
}

fn save(db: &Connection, deck: &StoredDeck) -> Result<()> {
    let [path, folder] = [&deck.path, &deck.folder].map(|it| it.as_deref().and_then(Path::to_str));
    let [front, back] = &deck.languages;
    db.execute(
        "INSERT INTO decks (id, name, path, folder, reading, front_language, back_language)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE
        SET (name, path, folder, reading, front_language, back_language) = (?2, ?3, ?4, ?5, ?6, ?7)",
        params![deck.id, deck.name, path, folder, deck.reading, front, back],
    )?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_pair_fades_as_it_is_found_and_its_misses_add_up() {
        let store = Store::in_memory();
        let pair = ["sun", "Sonne"].map(String::from);
        for (gain, weight, misses) in [(0, 0, 0), (4, 4, 4), (1, 3, 5), (0, 1, 5), (0, 0, 5)] {
            let gain = PairProgress {
                weight: gain,
                misses: gain,
            };
            store.note_deck_progress("a", [(pair.clone(), gain)].into());
            let progress = store.deck_progress("a", None).wait();
            assert_eq!(progress[&pair], PairProgress { weight, misses });
            assert!(store.deck_progress("b", None).wait().is_empty());
        }
    }
}
