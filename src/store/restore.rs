//! Putting a backup or a snapshot in the store's place.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, MAIN_DB, OptionalExtension};

use super::backup::{BackupError, refuse_unfit};
use super::fault::{self, Fault};
use super::files::{self, FolderLock};
use super::player::{self, Player, PlayerId};
use super::records::{self, GameId};
use super::remembered::PLAYER;
use super::saves::{self, GameLock};
use super::scratch::Scratch;
use super::settings::{Change, SettingsFile};
use super::snapshots::{self, Reason, Snapshot};
use super::sqlite::{self, PATIENCE};
use super::tables::Table;
use super::worker::StoreWorker;
use super::{Pending, Store, database, roster};

#[derive(Debug, PartialEq, Eq)]
pub struct Restored {
    pub games: u32,
    /// Where the earlier store is now, if there was one.
    pub replaced: Option<PathBuf>,
    /// The text of the settings file, as it is now.
    pub settings: Option<String>,
    pub settings_failure: Option<String>,
    /// For whom the window opens from now on.
    player: Option<Player>,
}

impl Store {
    /// The games being played are saved in the restored store. `None` for a user with no home.
    pub fn restore(&self, backup: PathBuf) -> Pending<Option<Result<Restored, BackupError>>> {
        self.ask(move |worker| worker.restore(&backup))
    }

    pub fn restore_snapshot(
        &self,
        snapshot: Snapshot,
    ) -> Pending<Option<Result<Restored, BackupError>>> {
        self.ask(move |worker| {
            let restored = worker.restore(&snapshot.file);
            if let Some(Err(BackupError::Backup(_, fault))) = &restored {
                // The error itself tells the player.
                snapshot.check_fault(fault, &mut |_| {});
            }
            restored
        })
    }
}

impl StoreWorker {
    fn restore(&mut self, backup: &Path) -> Option<Result<Restored, BackupError>> {
        self.flush();
        self.disconnect();
        let folder = self.home()?.to_owned();
        let playing = self.current_player.clone();
        let restored = restore_for(Some(playing), &folder, &mut self.settings, backup);
        self.flush();
        if let Ok(restored) = &restored {
            self.forget_filed_games();
            self.deletions.clear();
            self.is_snapshot_due = true;
            if let Some(player) = &restored.player {
                self.current_player = player.clone();
            }
        }
        Some(restored)
    }
}

/// Puts a backup in the place of a folder's store, which is kept under another name.
pub fn restore(
    folder: &Path,
    settings: &mut SettingsFile,
    backup: &Path,
) -> Result<Restored, BackupError> {
    let players = roster::read_players(folder).unwrap_or_default();
    let remembered = settings.remembered(&players).cloned();
    let restored = restore_for(remembered, folder, settings, backup)?;
    // If this fails, the window only opens for another player.
    settings.write();
    Ok(restored)
}

fn restore_for(
    playing: Option<Player>,
    folder: &Path,
    settings: &mut SettingsFile,
    backup: &Path,
) -> Result<Restored, BackupError> {
    let store = files::file_in(folder);
    let of_store = |fault| BackupError::Store(store.clone(), fault);
    refuse_unfit(&store, backup)?;
    File::open(backup).map_err(|error| BackupError::System(backup.into(), error))?;
    let new = Scratch::load(folder, backup).map_err(|fault| match fault {
        Fault::Full | Fault::Denied => of_store(fault),
        _ => BackupError::Backup(backup.into(), fault),
    })?;
    let games = sqlite::count_games(&new.db).map_err(of_store)?;
    let backed_up_settings = take_settings(&new.db).map_err(of_store)?;

    let _lock = FolderLock::to_replace(folder, PATIENCE).map_err(of_store)?;
    // A newer store stays, and so does one that another program is using.
    match retire(folder, &new.db) {
        Ok(()) | Err(Fault::Damaged | Fault::Foreign | Fault::Bug(_)) => {}
        Err(fault) => return Err(of_store(fault)),
    }
    let aside = files::unused_name(&store, "replaced").with_extension("conf");
    let replaced = new
        .replace_store(&store, "replaced")
        .map_err(|error| BackupError::System(store.clone(), error))?;

    let written = backed_up_settings.map_or(Ok(()), |text| settings.replace(&text, &aside));
    let player = choose_player(&new.db, playing, settings).ok().flatten();
    if let Some(player) = &player
        && settings.get(&PLAYER) != player.as_setting()
    {
        settings.change(Change::new(&PLAYER, &player.as_setting()));
    }
    Ok(Restored {
        games,
        replaced,
        settings: settings.text().ok(),
        settings_failure: written.err().map(|cause| cause.to_string()),
        player,
    })
}

fn take_settings(db: &Connection) -> fault::Result<Option<String>> {
    let text = db.query_row("SELECT text FROM settings", [], |row| row.get(0));
    db.execute("DELETE FROM settings", [])?;
    Ok(text.optional()?)
}

/// Takes what must outlast the folder's store: a snapshot, and the games in progress.
fn retire(folder: &Path, new: &Connection) -> fault::Result<()> {
    let Some(old) = database::open_as_found(&files::file_in(folder))? else {
        return Ok(());
    };
    if !old.is_readonly(MAIN_DB)? {
        old.execute_batch("BEGIN EXCLUSIVE; ROLLBACK")?;
    }
    let old = database::up_to_date(old)?;
    // Should this fail, the store is still kept under another name.
    let _ = snapshots::take(&old, folder, Reason::Restore);
    let transaction = new.unchecked_transaction()?;
    carry_saves_over(folder, &old, new)?;
    Ok(transaction.commit()?)
}

/// A game that is being played goes on. No other is wound back, since its layout has been seen.
fn carry_saves_over(folder: &Path, old: &Connection, new: &Connection) -> fault::Result<()> {
    Table::named(old, "ended_saves")?.copy(old, new, "1")?;
    let mut has_ended = old.prepare(
        "SELECT 1 FROM games WHERE id = ?1 UNION SELECT 1 FROM ended_saves WHERE id = ?1",
    )?;
    for (id, _) in all_saves(new)? {
        if has_ended.exists([id])? {
            saves::delete(new, id)?;
            new.execute("INSERT OR IGNORE INTO ended_saves VALUES (?)", [id])?;
        }
    }
    let players = player::all(old)?;
    for (id, owner) in all_saves(old)? {
        let is_held = GameLock::take(Some(folder), id).is_none();
        if is_held || (1..saves::length(old, id)?).contains(&saves::length(new, id)?) {
            saves::delete(new, id)?;
            Table::named(old, "saves")?.copy(old, new, &format!("id = {}", id.0))?;
            Table::named(old, "pieces")?.copy(old, new, &format!("game = {}", id.0))?;
            if let Some(owner) = players.iter().find(|player| player.id == owner) {
                let owner = owner.find_or_add(new)?;
                new.execute("UPDATE saves SET player = ? WHERE id = ?", (owner, id))?;
            }
        }
    }
    Ok(())
}

fn all_saves(db: &Connection) -> fault::Result<Vec<(GameId, PlayerId)>> {
    let mut query = db.prepare("SELECT id, player FROM saves")?;
    records::readable(query.query([])?, |row| row.try_into()).collect()
}

/// Whoever is playing, if they have a name; else whom the settings name; else who played last.
/// The first of them who has a game is chosen, so that the window does not open on no records.
fn choose_player(
    db: &Connection,
    playing: Option<Player>,
    settings: &SettingsFile,
) -> fault::Result<Option<Player>> {
    let players = player::all(db)?;
    let latest = "id = (SELECT player FROM games ORDER BY number DESC LIMIT 1)";
    let latest = player::matching(db, latest)?;
    let playing = playing.filter(|player| !player.name.is_empty());
    let candidates = [
        playing
            .and_then(|player| player.find_among(&players))
            .filter(|found| !found.name.is_empty()),
        settings.remembered(&players),
        latest.first(),
    ];
    let mut has_games = db.prepare("SELECT 1 FROM games WHERE player = ?")?;
    for player in candidates.into_iter().flatten() {
        if has_games.exists([player.id])? {
            return Ok(Some(player.clone()));
        }
    }
    Ok(None)
}
