//! The rows that make up a game, a player's records, a player or a deck.

use rusqlite::Connection;

use super::fault::Result;
use super::identity;
use super::player::PlayerId;
use super::records::GameId;
use super::tables::{self, Table, quoted};

/// What a deletion takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game(GameId),
    /// Their finished games. Games in progress and puzzles stay.
    Records(PlayerId),
    Player(PlayerId),
    /// By its number at the time of the deletion. Its games stay.
    Deck(i64),
}

impl Scope {
    /// The condition on the table of games.
    fn games(self) -> String {
        match self {
            Self::Game(id) => format!("id = {}", id.0),
            Self::Records(id) | Self::Player(id) => format!("player = {}", id.0),
            Self::Deck(_) => "FALSE".into(),
        }
    }

    /// The condition on the table of players.
    pub(super) fn owner(self) -> String {
        match self {
            Self::Game(id) => format!("id IN (SELECT player FROM games WHERE id = {})", id.0),
            Self::Records(id) | Self::Player(id) => format!("id = {}", id.0),
            Self::Deck(_) => "FALSE".into(),
        }
    }

    /// Every other table with its condition, which may refer to the tables after it.
    fn other_rows(self, db: &Connection) -> Result<Vec<(String, String)>> {
        let games = self.games();
        let losses = format!("game IN (SELECT id FROM games WHERE {games})");
        let mut rows = vec![("losses".to_owned(), losses)];
        match self {
            Self::Game(_) => {}
            Self::Deck(number) => {
                let condition = format!("deck = {}", deck_id_as_sql(db, number)?);
                for table in Table::all(db)? {
                    if table.has_column("deck") {
                        rows.push((table.name, condition.clone()));
                    }
                }
            }
            Self::Records(_) => rows.push(("missed_pairs".into(), games)),
            Self::Player(_) => {
                let pieces = format!("game IN (SELECT id FROM saves WHERE {games})");
                rows.push(("pieces".into(), pieces));
                for table in Table::with_player(db)? {
                    if table.name != "games" {
                        rows.push((table.name, games.clone()));
                    }
                }
            }
        }
        Ok(rows)
    }

    pub(super) fn delete(self, db: &Connection) -> Result<()> {
        for (table, condition) in self.other_rows(db)? {
            db.execute_batch(&format!("DELETE FROM {} WHERE {condition}", quoted(&table)))?;
        }
        let games = self.games();
        db.execute_batch(&format!(
            "DELETE FROM recordings WHERE number IN (SELECT number FROM games WHERE {games});
            DELETE FROM games WHERE {games}"
        ))?;
        if let Self::Player(id) = self {
            db.execute("DELETE FROM players WHERE id = ?", [id])?;
        } else if let Self::Deck(number) = self {
            // The row stays, for the names in the records.
            let mark = "UPDATE decks SET deleted = 1, path = NULL, folder = NULL WHERE number = ?";
            db.execute(mark, [number])?;
        }
        Ok(())
    }

    /// Adds whatever of this `to` lacks, and takes nothing away.
    pub(super) fn copy(self, from: &Connection, to: &Connection) -> Result<()> {
        Table::named(to, "players")?.copy(from, to, &self.owner())?;
        if let Self::Deck(number) = self {
            let condition = format!("id = {}", deck_id_as_sql(from, number)?);
            to.execute_batch(&format!("DELETE FROM decks WHERE deleted AND {condition}"))?;
            Table::named(to, "decks")?.copy(from, to, &condition)?;
        }
        tables::copy_games(from, to, &self.games())?;
        for (table, condition) in self.other_rows(from)? {
            Table::named(from, &table)?.copy(from, to, &condition)?;
        }
        identity::join_namesakes(to)
    }
}

fn deck_id_as_sql(db: &Connection, number: i64) -> Result<String> {
    let query = "SELECT quote((SELECT id FROM decks WHERE number = ?))";
    Ok(db.query_row(query, [number], |row| row.get(0))?)
}
