//! Games in progress: their rows, and the locks that give each to one process.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::fault::Result;
use super::player::PlayerId;
use super::records::{self, GameId, Record};
use super::transcript::Transcript;
use crate::base::game::{Kind, Millis, Summary};

/// A lock on one game. The system lets go of it when the process dies, however it dies.
pub struct GameLock(Option<(File, PathBuf)>);

impl GameLock {
    /// `None` if the game is held already. Where locks cannot be had, the result locks nothing.
    pub fn take(folder: Option<&Path>, id: GameId) -> Option<Self> {
        let lock = folder.and_then(|folder| {
            let path = folder.join(format!("locks/{}", id.0));
            Some((File::create(&path).ok()?, path))
        });
        match lock.as_ref().map(|(file, _)| file.try_lock()) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Self(lock)),
        }
    }

    /// Only once the save is gone: while it is there, two processes could lock two files.
    pub fn remove(self) {
        if let Some((_, path)) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// No input yet, so nothing to save.
    Blank,
    Playing,
    Over,
}

/// A game that this process holds. All of it stays in memory, so whatever a write fails to
/// store, and whatever a damaged store takes with it, can be written again.
pub struct OpenGame {
    pub id: GameId,
    pub player: PlayerId,
    kind: Kind,
    transcript: Transcript,
    stage: Stage,
    /// How many bytes of the transcript the save holds.
    saved: usize,
    /// The save is to be deleted.
    is_stale: bool,
    /// An ending that is still to be written, and the transcript's length at that time.
    ending: Option<(Record, usize)>,
    /// The ending that was written last.
    filed: Option<(Record, usize)>,
    lock: Option<GameLock>,
    /// Its autosave is gone, so it can be forgotten once it is written.
    pub is_released: bool,
}

impl OpenGame {
    pub fn new(id: GameId, player: PlayerId, kind: Kind, transcript: Transcript) -> Self {
        Self {
            id,
            player,
            kind,
            transcript,
            stage: Stage::Blank,
            saved: 0,
            is_stale: false,
            ending: None,
            filed: None,
            lock: None,
            is_released: false,
        }
    }

    pub fn resumed(
        id: GameId,
        player: PlayerId,
        kind: Kind,
        transcript: Transcript,
        lock: GameLock,
    ) -> Self {
        Self {
            stage: Stage::Playing,
            saved: transcript.text().len(),
            lock: Some(lock),
            ..Self::new(id, player, kind, transcript)
        }
    }

    pub fn append(&mut self, inputs: &[(Millis, impl Serialize)]) {
        self.transcript.extend(inputs);
        if self.stage == Stage::Blank && !inputs.is_empty() {
            self.stage = Stage::Playing;
        }
    }

    pub fn finish(&mut self, summary: Summary) {
        let record = Record {
            id: self.id,
            player: self.player,
            kind: self.kind,
            ended: Timestamp::now(),
            summary,
            recorded_by: None,
        };
        self.ending = Some((record, self.transcript.text().len()));
        self.discard();
    }

    pub fn discard(&mut self) {
        self.stage = Stage::Over;
        self.drop_save();
    }

    fn drop_save(&mut self) {
        self.is_stale |= self.saved > 0;
        self.saved = 0;
    }

    pub fn reopen(&mut self) {
        self.stage = Stage::Playing;
    }

    /// The store has been replaced by one that may know nothing of this game.
    pub fn start_afresh(&mut self) {
        self.drop_save();
        self.ending = self.ending.take().or(self.filed.take());
    }

    /// Its record may have been deleted, so a salvage must not write it again.
    pub fn forget_filed(&mut self) {
        self.filed = None;
    }

    /// Starts the save again if it is not as it was left, as after a backup has been put back.
    pub fn compare_with_save(&mut self, db: &Connection) -> Result<()> {
        if self.saved > 0 && self.saved != length(db, self.id)? {
            self.drop_save();
        }
        Ok(())
    }

    pub fn unwritten_record(&self) -> Option<&Record> {
        self.ending.as_ref().map(|(record, _)| record)
    }

    fn unsaved(&self) -> Option<&str> {
        Some(&self.transcript.text()[self.saved..])
            .filter(|rest| self.stage == Stage::Playing && !rest.is_empty())
    }

    pub fn is_leaving_a_save(&self) -> bool {
        self.is_released && self.saved > 0
    }

    pub fn is_written(&self) -> bool {
        !self.is_stale && self.ending.is_none() && self.unsaved().is_none()
    }

    /// Brings the rows up to date, inside the caller's transaction.
    pub fn write(&mut self, db: &Connection, folder: Option<&Path>) -> Result<()> {
        self.compare_with_save(db)?;
        if self.is_stale {
            delete(db, self.id)?;
        }
        if let Some((record, length)) = &self.ending {
            let record = Record {
                player: self.player,
                ..record.clone()
            };
            let text = &self.transcript.text()[..*length];
            records::write(db, &record, text)?;
            for record in records::of_partners(db, &record)? {
                records::write(db, &record, text)?;
            }
        }
        if self.lock.is_none() && self.unsaved().is_some() {
            self.lock = GameLock::take(folder, self.id);
        }
        if let Some(rest) = self.unsaved() {
            let now = Timestamp::now().as_millisecond();
            db.prepare_cached(
                "REPLACE INTO saves (id, player, kind, played_at) VALUES (?, ?, ?, ?)",
            )?
            .execute(params![self.id, self.player, self.kind.id(), now])?;
            db.prepare_cached("REPLACE INTO pieces (game, start, text) VALUES (?, ?, ?)")?
                .execute(params![self.id, self.saved, rest])?;
        }
        Ok(())
    }

    /// The transaction of [`Self::write`] has been committed.
    pub fn mark_written(&mut self) {
        self.is_stale = false;
        self.filed = self.ending.take().or(self.filed.take());
        if self.stage == Stage::Playing {
            self.saved = self.transcript.text().len();
        } else if let Some(lock) = self.lock.take() {
            lock.remove();
        }
    }
}

pub fn delete(db: &Connection, id: GameId) -> Result<()> {
    db.execute("DELETE FROM saves WHERE id = ?", [id])?;
    db.execute("DELETE FROM pieces WHERE game = ?", [id])?;
    Ok(())
}

/// How many bytes a save holds. Only its last piece is read, so a move costs the same in any game.
pub fn length(db: &Connection, id: GameId) -> Result<usize> {
    let mut query = db.prepare_cached(
        "SELECT start + length(CAST(text AS BLOB)) FROM pieces
        WHERE game = ?1 AND EXISTS (SELECT 1 FROM saves WHERE id = ?1) ORDER BY start DESC LIMIT 1",
    )?;
    Ok(query
        .query_row([id], |row| row.get(0))
        .optional()?
        .unwrap_or(0))
}

/// The saves of one kind, the latest first.
pub fn list(db: &Connection, player: PlayerId, kind: Kind) -> Result<Vec<GameId>> {
    let query = "SELECT id FROM saves WHERE player = ? AND kind = ? AND NOT unreadable
        ORDER BY played_at DESC";
    let mut query = db.prepare(query)?;
    query
        .query_and_then((player, kind.id()), |row| Ok(row.get(0)?))?
        .collect()
}

#[derive(PartialEq)]
pub enum Saved {
    Text(String),
    /// Another process has just ended it.
    Gone,
    /// A piece is missing, or is no text.
    Broken,
}

pub fn load(db: &Connection, id: GameId) -> Result<Saved> {
    let mut query = db.prepare(
        "SELECT start, text FROM saves LEFT JOIN pieces ON game = id WHERE id = ? ORDER BY start",
    )?;
    let mut rows = query.query([id])?;
    let mut text = String::new();
    while let Some(row) = rows.next()? {
        match <(usize, String)>::try_from(row) {
            Ok((start, piece)) if start == text.len() => text += &piece,
            _ => return Ok(Saved::Broken),
        }
    }
    Ok(if text.is_empty() {
        Saved::Gone
    } else {
        Saved::Text(text)
    })
}

/// `seen` may have been read past a lock, so it is compared with what is really there.
pub fn mark_unreadable(db: &Connection, id: GameId, seen: &Saved) -> Result<()> {
    if load(db, id)? == *seen {
        db.execute("UPDATE saves SET unreadable = 1 WHERE id = ?", [id])?;
    }
    Ok(())
}
