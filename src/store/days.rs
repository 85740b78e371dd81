//! The daily games that a player has finished.

use rusqlite::params;

use super::{Pending, Store, records};
use crate::base::game::{Kind, Summary};

impl Store {
    /// In the order in which they ended.
    pub fn daily_games(&self, kind: Kind) -> Pending<Vec<Summary>> {
        self.ask(move |worker| {
            worker.read_own(|db, player| {
                // The plus keeps SQLite to the index of days.
                let mut query = db.prepare_cached(&format!(
                    "{} WHERE +player = ? AND kind = ? AND day IS NOT NULL ORDER BY +number",
                    records::select()
                ))?;
                let rows = query.query(params![player, kind.id()])?;
                records::readable(rows, records::from_row)
                    .map(|record| Ok(record?.summary))
                    .collect()
            })
        })
    }
}
