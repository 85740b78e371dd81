//! The decks that have been played, and the pairs of each that gave a player trouble.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};

use super::database;
use super::fault::Result;
use super::{Pending, Store, records};

/// A weight for each pair, by its two texts.
type Missed = HashMap<[String; 2], u32>;

impl Store {
    /// Their files, the one last played first.
    pub fn decks(&self) -> Pending<Vec<PathBuf>> {
        self.ask(|worker| worker.read(all))
    }

    /// It takes the place of any other of that name. A path that is not Unicode is not kept.
    pub fn remember_deck(&self, name: String, path: &Path) {
        if let Some(path) = path.to_str().map(str::to_owned) {
            self.keep(move |db, _| {
                db.execute(
                    "REPLACE INTO decks (name, path) VALUES (?, ?)",
                    [&name, &path],
                )?;
                Ok(())
            });
        }
    }

    /// Takes it off the list. Its records and missed pairs stay, for when it is opened again.
    pub fn forget_deck(&self, path: &Path) {
        let path = path.to_string_lossy().into_owned();
        self.keep(move |db, _| {
            db.execute("DELETE FROM decks WHERE path = ?", [&path])?;
            Ok(())
        });
    }

    pub fn missed_pairs(&self, deck: String) -> Pending<Missed> {
        self.ask(move |worker| {
            worker.read_own(|db, player| {
                let mut query = db.prepare(
                    "SELECT front, back, weight FROM missed_pairs WHERE player = ? AND deck = ?",
                )?;
                let pair = |row: &rusqlite::Row<'_>| Ok(([row.get(0)?, row.get(1)?], row.get(2)?));
                records::readable(query.query(params![player, deck])?, pair).collect()
            })
        })
    }

    /// Halves the weight of each pair of a game, and adds what the game gave it.
    pub fn note_missed_pairs(&self, deck: String, missed: Missed) {
        self.keep(move |db, player| {
                let mut note = db.prepare(
                    "INSERT INTO missed_pairs (player, deck, front, back, weight) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT DO UPDATE SET weight = weight / 2 + excluded.weight",
                )?;
                for ([front, back], weight) in &missed {
                    note.execute(params![player, deck, front, back, weight])?;
                }
                db.execute("DELETE FROM missed_pairs WHERE weight = 0", [])?;
                Ok(())
            });
    }
}

/// The decks in a folder's store, which is neither made nor changed.
pub fn read_decks(folder: &Path) -> Result<Vec<PathBuf>> {
    database::open_to_read(folder)?.map_or(Ok(Vec::new()), |db| all(&db))
}

fn all(db: &Connection) -> Result<Vec<PathBuf>> {
    let mut query = db.prepare("SELECT path FROM decks ORDER BY number DESC")?;
    records::readable(query.query([])?, |row| {
        row.get::<_, String>(0).map(PathBuf::from)
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_is_listed_once_by_its_name_the_latest_first() {
        let store = Store::in_memory();
        for (name, path) in [
            ("a", "a.csv"),
            ("b", "b.csv"),
            ("c", "c.csv"),
            ("a", "a.txt"),
        ] {
            store.remember_deck(name.into(), path.as_ref());
        }
        store.forget_deck("b.csv".as_ref());
        assert_eq!(store.decks().wait(), ["a.txt", "c.csv"].map(PathBuf::from));
    }

    #[test]
    fn a_missed_pair_fades_as_it_is_found() {
        let store = Store::in_memory();
        let pair = ["sun", "Sonne"].map(String::from);
        for (misses, weight) in [
            (0, None),
            (4, Some(4)),
            (1, Some(3)),
            (0, Some(1)),
            (0, None),
        ] {
            store.note_missed_pairs("a".into(), [(pair.clone(), misses)].into());
            assert_eq!(
                store.missed_pairs("a".into()).wait().get(&pair).copied(),
                weight
            );
            assert!(store.missed_pairs("b".into()).wait().is_empty());
        }
    }
}
