//! Writing players so that each name has one, and each game its owner.

use rusqlite::Connection;

use super::fault::Result;
use super::player::{self, Player, PlayerId};
use super::tables::Table;
use super::{names, scores};

impl Player {
    /// Adds or changes the player. Their games in company follow a new name.
    pub(super) fn write(&self, db: &Connection) -> Result<()> {
        let before = player::all(db)?.into_iter().find(|old| old.id == self.id);
        if before.as_ref() == Some(self) {
            return Ok(());
        }
        db.execute(
            "REPLACE INTO players (id, name, colour, picture) VALUES (?, ?, ?, ?)",
            (self.id, &self.name, self.colour.id(), self.picture),
        )?;
        if let Some(before) = before.filter(|before| before.name != self.name) {
            scores::hand_over(db, &before, self)?;
        }
        join_namesakes(db)
    }

    /// Who this player is in a store, to which they are added if need be.
    pub(super) fn find_or_add(&self, db: &Connection) -> Result<PlayerId> {
        match self.find_among(&player::all(db)?) {
            Some(found) => Ok(found.id),
            None => self.write(db).map(|()| self.id),
        }
    }
}

/// Of players who share a name, the one who joined first gets all that the others have.
pub(super) fn join_namesakes(db: &Connection) -> Result<()> {
    let players = player::all(db)?;
    for (place, later) in players.iter().enumerate() {
        let is_namesake = |earlier: &&Player| names::are_same(&earlier.name, &later.name);
        let Some(earlier) = players[..place].iter().find(is_namesake) else {
            continue;
        };
        for table in Table::with_player(db)? {
            let table = table.sql_name();
            let give = format!("UPDATE OR IGNORE {table} SET player = ? WHERE player = ?");
            db.execute(&give, [earlier.id, later.id])?;
            // What is left had a twin among the other's rows.
            db.execute(&format!("DELETE FROM {table} WHERE player = ?"), [later.id])?;
        }
        scores::hand_over(db, later, earlier)?;
        db.execute("DELETE FROM players WHERE id = ?", [later.id])?;
    }
    Ok(())
}

/// Gives a nameless player to the games whose own has been lost.
pub(super) fn adopt_orphans(db: &Connection) -> Result<()> {
    Player::default().find_or_add(db)?;
    Ok(db.execute_batch(
        "INSERT OR IGNORE INTO players (id, name, colour, picture)
        SELECT DISTINCT player, '', 'brown', 0 FROM games WHERE typeof(player) = 'integer'",
    )?)
}
