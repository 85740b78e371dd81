//! The people who share a store. Each has their own games, saves and records.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::fault::Result;
use super::names::{self, BadName, PlayerName};
use super::tables;

/// The moment of joining, so that a player has it before the store is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub(super) i64);

impl PlayerId {
    /// Whoever plays without having chosen a player.
    pub const FIRST: Self = Self(1);

    pub const fn number(self) -> i64 {
        self.0
    }

    pub fn name_among(self, players: &[Player]) -> Option<&str> {
        let player = players.iter().find(|player| player.id == self)?;
        Some(player.name.as_str()).filter(|name| !name.is_empty())
    }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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
    /// The name in the store and in style sheets.
    pub fn id(self) -> &'static str {
        self.into()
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
        Ok(value.as_str()?.parse().unwrap_or(Self::Blue))
    }
}

impl Player {
    /// How many of the animals are on offer.
    pub const PICTURES: u8 = 12;

    /// With the colour and the picture that the fewest others have.
    pub fn joining(others: &[Self], name: String) -> Self {
        let count = |has: &dyn Fn(&Self) -> bool| others.iter().filter(|other| has(other)).count();
        let colour = Colour::iter().min_by_key(|&colour| count(&|it| it.colour == colour));
        let picture = (0..Self::PICTURES).min_by_key(|&picture| count(&|it| it.picture == picture));
        let after_others = others.iter().map(|other| other.id.0.saturating_add(1));
        Self {
            id: PlayerId(after_others.fold(Timestamp::now().as_millisecond(), i64::max)),
            name,
            colour: colour.unwrap_or(Colour::Blue),
            picture: picture.unwrap_or(0),
        }
    }

    /// Only the first player may go without a name.
    pub fn renamed(self, text: &str, all: &[Self]) -> std::result::Result<Self, BadName> {
        let name = match text.parse::<PlayerName>() {
            Ok(name) if all.iter().any(|it| it.id != self.id && name.is(&it.name)) => {
                return Err(BadName::Taken);
            }
            Err(_) if text.trim().is_empty() && self.id == PlayerId::FIRST => String::new(),
            name => name?.into(),
        };
        Ok(Self { name, ..self })
    }

    /// Who this player is among others, who may come from another store. Every store has a first
    /// player, so that ID says less than a name.
    pub fn find_among<'a>(&self, all: &'a [Self]) -> Option<&'a Self> {
        let by_id = all.iter().find(|other| other.id == self.id);
        let by_name = || {
            all.iter()
                .find(|other| names::are_same(&self.name, &other.name))
        };
        if self.id == PlayerId::FIRST {
            by_name().or(by_id)
        } else {
            by_id.or_else(by_name)
        }
    }
}

pub(super) fn all(db: &Connection) -> Result<Vec<Player>> {
    matching(db, "1")
}

pub(super) fn matching(db: &Connection, condition: &str) -> Result<Vec<Player>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id, name, colour, picture FROM players WHERE {condition} ORDER BY id"
    ))?;
    let players = tables::readable(query.query([])?, |row| {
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
