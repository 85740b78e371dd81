//! Filing games that were played elsewhere.

use std::cell::Cell;

use rusqlite::{Connection, params};

use super::fault::Result;
use super::records::{self, Record};
use super::transcript::{self, Transcript};
use super::{Pending, Player, Store};
use crate::base::game::{Game, Recording};

/// Whether a stored transcript is of the same game.
type Comparison = Box<dyn Fn(&str) -> bool + Send>;

/// A game that is ready to be filed. Packing is slow, so any thread may do it.
pub struct PackedGame {
    record: Record,
    transcript: Vec<u8>,
    is_same: Comparison,
}

impl PackedGame {
    /// `is_same` is asked about the player's games that have this one's outcome and time.
    pub fn new<G: Game>(
        record: Record,
        recording: &Recording<G>,
        is_same: impl Fn(&Recording<G>) -> bool + Send + 'static,
    ) -> Self {
        let mut text = Transcript::new(&recording.setup);
        text.extend(&recording.inputs);
        Self {
            record,
            transcript: transcript::pack_quickly(text.text()),
            is_same: Box::new(move |text| transcript::read(text).is_some_and(|it| is_same(&it))),
        }
    }

    /// `record` is this game's, as its player would have it.
    fn is_filed(&self, db: &Connection, record: &Record) -> Result<bool> {
        let mut known = db.prepare_cached("SELECT 1 FROM games WHERE id = ?")?;
        if known.exists([record.id])? {
            return Ok(true);
        }
        // It has another ID if it was played here. The pluses keep SQLite to the index of times.
        let mut alike = db.prepare_cached(
            "SELECT id FROM games WHERE time_ms = ? AND +player = ? AND +kind = ? AND outcome = ?
            AND (origin != 'imported' OR moves = ?) AND bbbv IS ?",
        )?;
        let summary = &record.summary;
        let values = params![
            summary.time,
            record.player,
            record.kind.id(),
            summary.outcome.id(),
            summary.moves,
            summary.bbbv.map(|(all, _)| all),
        ];
        for id in records::readable(alike.query(values)?, |row| row.get(0)) {
            if records::transcript(db, id?)?.is_some_and(|text| (self.is_same)(&text)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Store {
    /// Files the games that the player lacks, and counts them. `None` if they did not reach the disk.
    pub fn import(&self, player: Player, games: Vec<PackedGame>) -> Pending<Option<usize>> {
        self.ask(move |worker| {
            let added = Cell::new(0);
            let is_done = worker.change(|db| {
                added.set(0);
                let player = player.find_or_add(db)?;
                for game in &games {
                    let mut record = game.record.clone();
                    record.give_to(player);
                    if !game.is_filed(db, &record)? {
                        records::write_packed(db, &record, &game.transcript)?;
                        added.update(|added| added + 1);
                    }
                }
                Ok(())
            });
            (is_done && worker.folder().is_some()).then(|| added.get())
        })
    }
}
