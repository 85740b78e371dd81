//! The people who share a store. Each has their own games, saves and records.

use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::fault::Result;
use crate::base::io::printable;
use crate::base::setting::Setting;

/// The moment of joining, so that a player has it before the store is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub(super) i64);

impl PlayerId {
    /// Whoever plays without having chosen a player.
    pub const FIRST: Self = Self(1);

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

    pub(super) fn write(&self, db: &Connection) -> Result<()> {
        self.insert(db, "REPLACE")
    }

    pub(super) fn write_if_missing(&self, db: &Connection) -> Result<()> {
        self.insert(db, "IGNORE")
    }

    fn insert(&self, db: &Connection, on_conflict: &str) -> Result<()> {
        let insert = format!(
            "INSERT OR {on_conflict} INTO players (id, name, colour, picture) VALUES (?, ?, ?, ?)"
        );
        db.execute(
            &insert,
            (self.id, &self.name, self.colour.id(), self.picture),
        )?;
        Ok(())
    }
}

/// Gives a nameless player to the games whose own has been lost.
pub(super) fn adopt_orphans(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(
        "INSERT OR IGNORE INTO players (id, name, colour, picture)
        SELECT DISTINCT player, '', 'brown', 0 FROM games WHERE typeof(player) = 'integer'",
    )?)
}

/// One short line, in which letter case tells nobody apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadName {
    Unfit,
    Taken,
}

impl PlayerName {
    pub const MOST_LETTERS: usize = 40;

    pub fn is(&self, name: &str) -> bool {
        self.0.to_lowercase() == name.to_lowercase()
    }
}

impl FromStr for PlayerName {
    type Err = BadName;

    fn from_str(text: &str) -> std::result::Result<Self, BadName> {
        let name = text.trim();
        let has_length = (1..=Self::MOST_LETTERS).contains(&name.chars().count());
        let is_fit = has_length && printable(name).eq(name.chars());
        is_fit.then(|| Self(name.into())).ok_or(BadName::Unfit)
    }
}

impl From<PlayerName> for String {
    fn from(name: PlayerName) -> Self {
        name.0
    }
}

impl Setting for PlayerName {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        self.0.clone()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}
