//! The schema, as the steps that build it. A new store takes the same steps as an old one.

use rusqlite::{Connection, TransactionBehavior};

use super::fault::{Fault, Result};
use super::identity;

/// Step N leads to version N. A new step goes last, and a released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("games.sql"),
    include_str!("rollback_journal.sql"),
    include_str!("players.sql"),
    include_str!("paused_and_no_flags.sql"),
    include_str!("training.sql"),
    include_str!("scores_and_decks.sql"),
    include_str!("standings_by_player.sql"),
    include_str!("identities.sql"),
    include_str!("course.sql"),
    include_str!("stored_decks.sql"),
];
pub const VERSION: usize = MIGRATIONS.len();
const FIRST_WITH_UNIQUE_NAMES: usize = 8;
/// "FcDn", which tells our files from other SQLite files.
pub const APPLICATION: i32 = 0x4663_446e;

/// 0 for a blank database, and a fault for any but ours.
pub fn version(db: &Connection) -> Result<usize> {
    let marks = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id";
    let mut marks = db.prepare_cached(marks)?;
    match marks.query_row([], |row| <(i64, i32, u32)>::try_from(row))? {
        (0, 0, 0) => Ok(0),
        (version @ 1.., APPLICATION, _) if version as usize <= VERSION => Ok(version as usize),
        (1.., APPLICATION, _) => Err(Fault::Newer),
        _ => Err(Fault::Foreign),
    }
}

pub fn migrate(db: &mut Connection) -> Result<()> {
    migrate_to(db, VERSION)
}

pub fn migrate_to(db: &mut Connection, version: usize) -> Result<()> {
    apply(db, &MIGRATIONS[..version])
}

/// Takes each missing step in a transaction of its own, so a crash leaves a whole version.
pub(super) fn apply(db: &mut Connection, steps: &[&str]) -> Result<()> {
    while version(db)? < steps.len() {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have taken the step meanwhile.
        let done = version(&transaction)?;
        if let Some(step) = steps.get(done) {
            transaction.execute_batch(step)?;
            if done + 1 == FIRST_WITH_UNIQUE_NAMES {
                identity::join_namesakes(&transaction)?;
            }
            transaction.pragma_update(None, "application_id", APPLICATION)?;
            transaction.pragma_update(None, "user_version", done + 1)?;
        }
        transaction.commit()?;
    }
    Ok(())
}
