//! Finished games, as rows.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, ToSql, named_params, params};
use sha1::{Digest, Sha1};

use super::fault::Result;
use super::player::{self, PlayerId};
pub use super::tables::readable;
use super::{scores, transcript};
use crate::base::chance::fresh_seed;
use crate::base::game::{Kind, Origin, Outcome, Summary};

/// Drawn by chance, so that a game has it before the store is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub(super) i64);

impl GameId {
    pub fn fresh() -> Self {
        Self((fresh_seed() >> 1) as i64)
    }

    /// The same for the same text, so that an imported game is filed once.
    pub fn of(fingerprint: &str) -> Self {
        let digest = Sha1::digest(fingerprint);
        Self(i64::from_be_bytes(std::array::from_fn(|byte| digest[byte])) & i64::MAX)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: GameId,
    pub player: PlayerId,
    pub kind: Kind,
    pub ended: Timestamp,
    pub summary: Summary,
    /// The name in an imported replay, if it has one.
    pub recorded_by: Option<String>,
}

impl Record {
    /// For a game that several players may each file once: an imported one, or one in company.
    pub(super) fn give_to(&mut self, player: PlayerId) {
        self.id.0 ^= self.player.0 ^ player.0;
        self.player = player;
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
        value.as_str()?.parse().or(Err(FromSqlError::InvalidType))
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

/// What [`from_row_in`] reads of every game, in its order. The `standings` index holds them all.
pub const COLUMNS: &str = "id, ended_at, origin, day, outcome, assisted, time_ms, moves, bbbv, solved_bbbv, slips, \
    paused, no_flags, scores, recorded_by";

/// The start of a query whose rows [`from_row`] reads.
pub fn select() -> String {
    format!("SELECT {COLUMNS}, player, kind, category FROM games")
}

pub fn from_row(row: &Row<'_>) -> rusqlite::Result<Record> {
    let last = row.as_ref().column_count() - 1;
    from_row_in(row.get(last - 2)?, row.get(last - 1)?, row.get(last)?, row)
}

pub fn from_row_in(
    player: PlayerId,
    kind: Kind,
    category: String,
    row: &Row<'_>,
) -> rusqlite::Result<Record> {
    let origin = match row.get_ref(2)? {
        ValueRef::Text(b"dealt") => Origin::Dealt,
        ValueRef::Text(b"daily") => Origin::Daily(row.get(3)?),
        ValueRef::Text(b"given") => Origin::Given,
        ValueRef::Text(b"imported") => Origin::Imported,
        _ => return Err(FromSqlError::InvalidType.into()),
    };
    Ok(Record {
        id: row.get(0)?,
        player,
        kind,
        ended: Timestamp::from_millisecond(row.get(1)?).map_err(|_| FromSqlError::InvalidType)?,
        recorded_by: row.get(14)?,
        summary: Summary {
            category,
            origin,
            outcome: row.get(4)?,
            assisted: row.get(5)?,
            time: row.get(6)?,
            moves: row.get(7)?,
            bbbv: row.get::<_, Option<u32>>(8)?.zip(row.get(9)?),
            slips: row.get(10)?,
            paused: row.get(11)?,
            no_flags: row.get(12)?,
            scores: serde_json::from_str(row.get_ref(13)?.as_str()?).unwrap_or_default(),
        },
    })
}

/// A finished game as each of its other players had it. Whoever has the most pairs has won.
pub fn of_partners(db: &Connection, record: &Record) -> Result<Vec<Record>> {
    let scores = &record.summary.scores;
    if scores.is_empty() || record.summary.outcome == Outcome::Abandoned {
        return Ok(Vec::new());
    }
    let most = scores.iter().map(|score| score.pairs).max();
    let players = player::all(db)?;
    let partners = players.iter().filter(|player| player.id != record.player);
    let theirs = partners.filter_map(|player| {
        let score = scores.iter().find(|it| it.player == Some(player.id.0))?;
        let mut record = record.clone();
        record.give_to(player.id);
        record.summary.outcome = if Some(score.pairs) == most {
            Outcome::Won
        } else {
            Outcome::Lost
        };
        Some(record)
    });
    Ok(theirs.collect())
}

/// Files a game. One that ended before, and was undone, keeps its row and its place.
pub fn write(db: &Connection, record: &Record, text: &str) -> Result<()> {
    write_packed(db, record, &transcript::pack(text))
}

pub fn write_packed(db: &Connection, record: &Record, packed: &[u8]) -> Result<()> {
    let Record {
        id, player, kind, ..
    } = record;
    let mut summary = record.summary.clone();
    let mut others = db.prepare_cached(
        "SELECT 1 FROM games WHERE +player = ? AND kind = ? AND day = ? AND id != ?",
    )?;
    if others.exists(params![player, kind.id(), summary.origin.day(), id])? {
        // The player has seen this day's layout before.
        summary.origin = Origin::Given;
        summary.assisted = true;
    }
    scores::use_current_names(db, &mut summary.scores)?;
    let row = named_params! {
        ":id": id,
        ":player": player,
        ":kind": kind.id(),
        ":category": summary.category,
        ":ended_at": record.ended.as_millisecond(),
        ":origin": summary.origin.id(),
        ":day": summary.origin.day(),
        ":outcome": summary.outcome.id(),
        ":assisted": summary.assisted,
        ":time_ms": summary.time,
        ":moves": summary.moves,
        ":bbbv": summary.bbbv.map(|(all, _)| all),
        ":solved_bbbv": summary.bbbv.map(|(_, solved)| solved),
        ":slips": summary.slips,
        ":paused": summary.paused,
        ":no_flags": summary.no_flags,
        ":recorded_by": record.recorded_by,
        ":scores": serde_json::to_string(&summary.scores).unwrap_or_default(),
    };
    let values = row
        .iter()
        .map(|(name, _)| *name)
        .collect::<Vec<_>>()
        .join(", ");
    let columns = values.replace(':', "");
    // No number is used twice, so a snapshot's recording never goes to another game.
    db.prepare_cached(&format!(
        "REPLACE INTO games (number, {columns})
        VALUES (ifnull((SELECT number FROM games WHERE id = :id),
            max(:now, (SELECT ifnull(max(number), 0) + 1 FROM games))), {values})"
    ))?
    .execute(
        &*[
            row,
            named_params! { ":now": Timestamp::now().as_microsecond() },
        ]
        .concat(),
    )?;
    db.prepare_cached(
        "REPLACE INTO recordings (number, transcript) VALUES (last_insert_rowid(), ?)",
    )?
    .execute([packed])?;
    Ok(())
}

pub fn transcript(db: &Connection, id: GameId) -> Result<Option<String>> {
    let query = "SELECT transcript FROM games JOIN recordings USING (number) WHERE id = ?";
    let unpack = |row: &Row<'_>| Ok(row.get_ref(0)?.as_blob().ok().and_then(transcript::unpack));
    Ok(db.query_row(query, [id], unpack).optional()?.flatten())
}
