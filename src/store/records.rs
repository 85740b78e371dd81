//! Finished games, as rows.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};

use super::database::{Fault, Result};
use super::transcript;
use crate::base::chance::fresh_seed;
use crate::base::game::{Kind, Origin, Outcome, Summary};

/// Drawn by chance, so that a game has it before the store is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub(super) i64);

impl GameId {
    pub fn fresh() -> Self {
        Self((fresh_seed() >> 1) as i64)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: GameId,
    pub kind: Kind,
    pub ended: Timestamp,
    pub summary: Summary,
}

impl Outcome {
    /// The name in the store and in exports.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Abandoned => "abandoned",
        }
    }
}

impl Origin {
    /// The name in the store and in exports.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Dealt => "dealt",
            Self::Daily(_) => "daily",
            Self::Given => "given",
        }
    }

    pub const fn day(self) -> Option<i32> {
        match self {
            Self::Daily(day) => Some(day),
            Self::Dealt | Self::Given => None,
        }
    }
}

impl ToSql for GameId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for GameId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl FromSql for Kind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::from_id(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

impl FromSql for Outcome {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_bytes()?;
        [Self::Won, Self::Lost, Self::Abandoned]
            .into_iter()
            .find(|outcome| outcome.id().as_bytes() == name)
            .ok_or(FromSqlError::InvalidType)
    }
}

/// What [`from_row_in`] reads. The `standings` index holds them all.
pub const COLUMNS: &str =
    "id, ended_at, origin, day, outcome, assisted, time_ms, moves, bbbv, solved_bbbv, slips";

/// The start of a query whose rows [`from_row`] reads.
pub fn select() -> String {
    format!("SELECT {COLUMNS}, kind, category FROM games")
}

pub fn from_row(row: &Row<'_>) -> Result<Record> {
    from_row_in(row.get(11)?, row.get(12)?, row)
}

pub fn from_row_in(kind: Kind, category: String, row: &Row<'_>) -> Result<Record> {
    let origin = match row.get_ref(2)? {
        ValueRef::Text(b"dealt") => Origin::Dealt,
        ValueRef::Text(b"daily") => Origin::Daily(row.get(3)?),
        ValueRef::Text(b"given") => Origin::Given,
        _ => return Err(Fault::Damaged),
    };
    Ok(Record {
        id: row.get(0)?,
        kind,
        ended: Timestamp::from_millisecond(row.get(1)?).map_err(|_| Fault::Damaged)?,
        summary: Summary {
            category,
            origin,
            outcome: row.get(4)?,
            assisted: row.get(5)?,
            time: row.get(6)?,
            moves: row.get(7)?,
            bbbv: row.get::<_, Option<u32>>(8)?.zip(row.get(9)?),
            slips: row.get(10)?,
        },
    })
}

/// Files a game. One that ended before, and was undone, keeps its row and its place.
pub fn write(db: &Connection, record: &Record, text: &str) -> Result<()> {
    let Record { id, kind, .. } = record;
    let mut summary = record.summary.clone();
    let mut others =
        db.prepare_cached("SELECT 1 FROM games WHERE kind = ? AND day = ? AND id != ?")?;
    if others.exists(params![kind.id(), summary.origin.day(), id])? {
        // The player has seen this day's layout before.
        summary.origin = Origin::Given;
        summary.assisted = true;
    }
    db.prepare_cached(
        "REPLACE INTO games VALUES ((SELECT number FROM games WHERE id = ?1),
            ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
    )?
    .execute(params![
        id,
        kind.id(),
        summary.category,
        record.ended.as_millisecond(),
        summary.origin.id(),
        summary.origin.day(),
        summary.outcome.id(),
        summary.assisted,
        summary.time,
        summary.moves,
        summary.bbbv.map(|(all, _)| all),
        summary.bbbv.map(|(_, solved)| solved),
        summary.slips,
    ])?;
    db.prepare_cached("REPLACE INTO recordings VALUES (last_insert_rowid(), ?)")?
        .execute([transcript::pack(text)])?;
    Ok(())
}

pub fn transcript(db: &Connection, id: GameId) -> Result<Option<String>> {
    let query = "SELECT transcript FROM games JOIN recordings USING (number) WHERE id = ?";
    let packed: Option<Vec<u8>> = db.query_row(query, [id], |row| row.get(0)).optional()?;
    Ok(packed.as_deref().and_then(transcript::unpack))
}
