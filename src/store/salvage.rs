//! A new store from what can be read of a damaged one. It learns the tables from the schema.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, params_from_iter};

use super::database;
use super::fault::{Fault, Result};
use super::files::{self, Draft, FolderLock, SqliteHeader};
use super::migrations::{self, VERSION};
use super::pages::{Pages, Row, Tree};
use super::player;
use super::sqlite::{self, PATIENCE};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Salvaged {
    /// Finished games.
    pub kept: u32,
    pub original: PathBuf,
}

/// `None` if the store proves sound, as it does when another process has been quicker.
pub fn repair(folder: &Path) -> Result<Option<Salvaged>> {
    let _lock = FolderLock::to_replace(folder, PATIENCE)?;
    let file = files::file_in(folder);
    match database::open_as_found(&file).and_then(|db| db.as_ref().map_or(Ok(()), sqlite::check)) {
        Err(Fault::Damaged | Fault::Foreign | Fault::Bug(_)) => {}
        verdict => return verdict.map(|()| None),
    }
    let draft = Draft::of(&file)?;
    let kept = rebuild(
        &contents(&file)?,
        &mut sqlite::connect(&draft.path, "mode=rw")?,
    )?;
    let original = files::replace(&file, draft, "damaged")?;
    Ok(original.map(|original| Salvaged { kept, original }))
}

/// The file's pages, with those of a write-ahead log in their places if SQLite can put them there.
fn contents(file: &Path) -> Result<Vec<u8>> {
    if files::has_wal(file)
        && let Ok(Some(db)) = database::open_as_found(file)
        && let Ok(bytes) = db.serialize(MAIN_DB)
    {
        return Ok(bytes.to_vec());
    }
    Ok(if file.exists() {
        fs::read(file)?
    } else {
        Vec::new()
    })
}

/// Fills a blank database, and counts its games.
fn rebuild(damaged: &[u8], db: &mut Connection) -> Result<u32> {
    let stated = SqliteHeader::of(damaged).map(|header| header.version());
    let version = stated.filter(|version| (1..=VERSION).contains(version));
    migrations::migrate_to(db, version.unwrap_or(VERSION))?;
    copy_rows(&Pages::new(damaged), db)?;
    migrations::migrate(db)?;
    player::adopt_orphans(db)?;
    sqlite::count_games(db)
}

/// Gives each readable row to its table in `db`.
pub(super) fn copy_rows(pages: &Pages<'_>, db: &mut Connection) -> Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    let db = db.transaction()?;
    let shapes = Shape::all(&db)?;
    let trees = named_trees(pages);
    // With the old schema lost, a tree most likely starts where it does in a new store.
    let guesses: Vec<_> = shapes
        .iter()
        .filter(|shape| !trees.get(&shape.name).is_some_and(|tree| tree.is_whole))
        .map(|shape| (shape, pages.tree(shape.root)))
        .collect();
    for number in pages.in_use() {
        let rows = pages.rows(number);
        let owner = match trees.iter().find(|(_, tree)| tree.pages.contains(&number)) {
            Some((name, _)) => shapes.iter().find(|shape| shape.name == *name),
            None => guess_owner(&guesses, number, &rows),
        };
        if let Some(table) = owner.filter(|shape| shape.is_table) {
            for row in rows {
                table.insert(&db, row)?;
            }
        }
    }
    Ok(db.commit()?)
}

/// The tables and indexes that the damaged file's own schema still names.
fn named_trees(pages: &Pages<'_>) -> HashMap<String, Tree> {
    let schema = pages.tree(1);
    let entries = schema.pages.iter().flat_map(|&number| pages.rows(number));
    let mut trees: HashMap<_, _> = entries
        .filter_map(|entry| match &entry.values[..] {
            [_, Value::Text(name), _, Value::Integer(root @ 1..), _] => {
                Some((name.clone(), pages.tree(*root as usize)))
            }
            _ => None,
        })
        .collect();
    trees.insert("sqlite_master".into(), schema);
    trees
}

/// A page that is cut off from its tree is known by its rows, unless they leave a doubt.
fn guess_owner<'a>(broken: &[(&'a Shape, Tree)], number: usize, rows: &[Row]) -> Option<&'a Shape> {
    let mut owners: Vec<_> = broken.iter().collect();
    owners.retain(|(shape, _)| rows.iter().all(|row| shape.fits(row)));
    if owners.len() > 1 {
        owners.retain(|(_, tree)| tree.pages.contains(&number));
    }
    owners.first().map(|(shape, _)| *shape)
}

/// What the rows of a table or an index look like on the disk.
struct Shape {
    name: String,
    is_table: bool,
    root: usize,
    has_rowid: bool,
    columns: Vec<Column>,
}

struct Column {
    name: String,
    declared: String,
    /// It stands for the rowid, and is itself stored as null.
    is_rowid: bool,
    not_null: bool,
    has_default: bool,
}

impl Shape {
    fn all(db: &Connection) -> Result<Vec<Self>> {
        let mut trees = db.prepare(
            "SELECT name, tbl_name, rootpage, NOT EXISTS (SELECT * FROM pragma_index_xinfo(tree.name))
            FROM sqlite_master tree WHERE rootpage > 0",
        )?;
        let shapes = trees.query_and_then([], |row| {
            let (name, table, root, has_rowid): (String, String, _, _) = row.try_into()?;
            Ok(Self {
                is_table: name == table,
                root,
                has_rowid,
                columns: Column::all(db, &name, &table, has_rowid)?,
                name,
            })
        })?;
        shapes.collect()
    }

    /// A row that is older than its table's last columns ends early.
    fn fits(&self, row: &Row) -> bool {
        let Some((stored, added)) = self.columns.split_at_checked(row.values.len()) else {
            return false;
        };
        self.has_rowid == row.rowid.is_some()
            && stored
                .iter()
                .zip(&row.values)
                .all(|(column, value)| column.fits(value))
            && added
                .iter()
                .all(|column| self.is_table && (column.has_default || !column.not_null))
    }

    fn insert(&self, db: &Connection, Row { rowid, values }: Row) -> Result<()> {
        let (names, values): (Vec<_>, Vec<_>) = self
            .columns
            .iter()
            .zip(values)
            .map(|(column, value)| {
                let value = if column.is_rowid { rowid.into() } else { value };
                (format!("`{}`", column.name), value)
            })
            .unzip();
        let names = names.join(", ");
        let marks = vec!["?"; values.len()].join(", ");
        let insert = format!("REPLACE INTO `{}` ({names}) VALUES ({marks})", self.name);
        let done = db.prepare_cached(&insert);
        let done = done.and_then(|mut insert| insert.execute(params_from_iter(values)));
        match done.map_err(Fault::from) {
            // The table refuses this row.
            Ok(_) | Err(Fault::Bug(_)) => Ok(()),
            Err(fault) => Err(fault),
        }
    }
}

impl Column {
    /// In the order in which they are stored.
    fn all(db: &Connection, tree: &str, table: &str, has_rowid: bool) -> Result<Vec<Self>> {
        let order = if has_rowid {
            "table_info"
        } else {
            "index_xinfo"
        };
        let mut query = db.prepare(&format!(
            "SELECT ifnull(info.name, ''), upper(ifnull(info.type, '')),
                ?3 AND info.pk AND NOT EXISTS (SELECT * FROM pragma_index_list(?2) WHERE origin = 'pk'),
                info.`notnull` IS 1, info.dflt_value IS NOT NULL
            FROM pragma_{order}(?1) LEFT JOIN pragma_table_info(?2) info USING (cid)"
        ))?;
        let columns = query.query_and_then((tree, table, has_rowid), |row| {
            let (name, declared, is_rowid, not_null, has_default) = row.try_into()?;
            Ok(Self {
                name,
                declared,
                is_rowid,
                not_null,
                has_default,
            })
        })?;
        columns.collect()
    }

    fn fits(&self, value: &Value) -> bool {
        match (value, self.declared.as_str()) {
            (Value::Null, _) => self.is_rowid || !self.not_null,
            (Value::Integer(_), "INTEGER") => !self.is_rowid,
            (Value::Integer(_) | Value::Real(_), "REAL") => true,
            (Value::Text(_), "TEXT") | (Value::Blob(_), "BLOB") => true,
            (_, declared) => !["INTEGER", "REAL", "TEXT", "BLOB"].contains(&declared),
        }
    }
}
