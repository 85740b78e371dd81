//! The people who share a store. Each has their own games, saves and records.

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql};

use super::fault::Result;
use super::{Pending, Store, records};

/// They count up from the first player's, in the order in which the players joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(i64);

impl PlayerId {
    /// Whoever plays without having chosen a player.
    pub const FIRST: Self = Self(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    /// Empty until the first player is given one.
    pub name: String,
    pub colour: Colour,
    /// A place among the built-in animals.
    pub picture: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Blue,
    Orange,
    Green,
    Purple,
    Red,
    Teal,
    Pink,
    Brown,
}

impl Colour {
    pub const ALL: [Self; 8] = [
        Self::Blue,
        Self::Orange,
        Self::Green,
        Self::Purple,
        Self::Red,
        Self::Teal,
        Self::Pink,
        Self::Brown,
    ];

    /// The name in the store and in style sheets.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Orange => "orange",
            Self::Green => "green",
            Self::Purple => "purple",
            Self::Red => "red",
            Self::Teal => "teal",
            Self::Pink => "pink",
            Self::Brown => "brown",
        }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self {
            id: PlayerId::FIRST,
            name: String::new(),
            colour: Colour::Blue,
            picture: 0,
        }
    }
}

impl ToSql for PlayerId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl FromSql for Colour {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        let known = Self::ALL.into_iter().find(|colour| colour.id() == name);
        Ok(known.unwrap_or(Self::Blue))
    }
}

impl Store {
    /// In the order in which they joined.
    pub fn players(&self) -> Pending<Vec<Player>> {
        self.ask(|worker| worker.read(all))
    }

    /// The same, but with the current player in front.
    pub fn players_from_current(&self) -> Pending<Vec<Player>> {
        self.ask(|worker| {
            let mut players = worker.read(all);
            players.sort_by_key(|player| player.id != worker.player());
            players
        })
    }
}

fn all(db: &Connection) -> Result<Vec<Player>> {
    let mut query = db.prepare("SELECT id, name, colour, picture FROM players ORDER BY id")?;
    let players = records::readable(query.query([])?, |row| {
        let (id, name, colour, picture) = row.try_into()?;
        Ok(Player {
            id,
            name,
            colour,
            picture,
        })
    });
    players.collect()
}
