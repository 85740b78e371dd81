//! Filing games that were played elsewhere.

use std::cell::Cell;

use super::records::{self, Record};
use super::transcript::{self, Transcript};
use super::{Pending, Store};
use crate::base::game::{Game, Recording};

/// A game that is ready to be filed. Packing is slow, so any thread may do it.
pub struct PackedGame {
    record: Record,
    transcript: Vec<u8>,
}

impl PackedGame {
    pub fn new<G: Game>(record: Record, recording: &Recording<G>) -> Self {
        let mut text = Transcript::new(&recording.setup);
        text.extend(&recording.inputs);
        let transcript = transcript::pack_quickly(text.text());
        Self { record, transcript }
    }
}

impl Store {
    /// Files the games whose IDs are new, and counts them. `None` if they did not reach the disk.
    pub fn import(&self, mut games: Vec<PackedGame>) -> Pending<Option<usize>> {
        self.ask(move |worker| {
            for game in &mut games {
                game.record.give_to(worker.player());
            }
            let added = Cell::new(0);
            let is_done = worker.change(|db| {
                added.set(0);
                let mut known = db.prepare_cached("SELECT 1 FROM games WHERE id = ?")?;
                for PackedGame { record, transcript } in &games {
                    if !known.exists([record.id])? {
                        records::write_packed(db, record, transcript)?;
                        added.update(|added| added + 1);
                    }
                }
                Ok(())
            });
            (is_done && worker.folder().is_some()).then(|| added.get())
        })
    }
}
