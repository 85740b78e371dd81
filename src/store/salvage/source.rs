//! Reading a damaged store. A query stops at the first bad page, so others start behind it.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::iter;
use std::ops::Range;
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, MAIN_DB, Row, params_from_iter};

use crate::store::fault::Result;
use crate::store::migrations::VERSION;
use crate::store::sqlite;
use crate::store::tables::{Table, quoted};

/// Where SQLite's header gives the number of pages. With zero there, the file's size counts.
const PAGE_COUNT: Range<usize> = 28..32;
/// The tables whose columns fit no other table's rows, so that a wrong guess makes up nothing.
const UNMISTAKABLE: [&str; 5] = ["games", "pieces", "players", "recordings", "saves"];

pub struct Source<'a> {
    file: &'a Path,
    /// The file under its own schema, as far as that can be read.
    own: Option<Connection>,
    /// Its tables start on the same pages.
    snapshot: Option<&'a Connection>,
    /// The file under each schema that it may have had.
    guessed: OnceCell<Vec<Connection>>,
}

impl<'a> Source<'a> {
    pub fn open(file: &'a Path, snapshot: Option<&'a Connection>) -> Self {
        let own = sqlite::probe(file).and_then(|_| sqlite::connect_unlocked(file));
        Self {
            file,
            own: own.and_then(tolerant).ok(),
            snapshot,
            guessed: OnceCell::new(),
        }
    }

    /// Today's, unless the file states another.
    pub fn version(&self) -> usize {
        let read = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get(0));
        let stated = self.own.as_ref().and_then(|db| read(db).ok());
        stated
            .filter(|version| (1..=VERSION).contains(version))
            .unwrap_or(VERSION)
    }

    /// Copies every readable row of a table, and says whether that was all of them.
    pub fn copy(&self, table: &Table, to: &Connection) -> Result<bool> {
        let select = format!("SELECT {} FROM {}", table.column_list(), table.sql_name());
        if let Some(from) = self.own.as_ref().filter(|db| db.prepare(&select).is_ok()) {
            let reader = Reader { from, table, to };
            return Ok(reader.copy()? || table.name == "games" && reader.copy_from_index()?);
        }
        if self.snapshot.is_none() && !UNMISTAKABLE.contains(&table.name.as_str()) {
            return Ok(false);
        }
        for from in self
            .guessed
            .get_or_init(|| self.guesses().unwrap_or_default())
        {
            Reader { from, table, to }.copy()?;
        }
        Ok(false)
    }

    /// Whether the place where this row would be can be read, and does not hold it.
    pub fn surely_lacks(&self, table: &Table, row: &Row<'_>) -> bool {
        let key = table.columns.iter().enumerate();
        let (tests, values): (Vec<_>, Vec<_>) = key
            .filter(|(_, column)| column.is_in_key)
            .map(|(index, column)| {
                let value = ToSqlOutput::Borrowed(row.get_ref_unwrap(index));
                (format!("{} = ?", quoted(&column.name)), value)
            })
            .unzip();
        let tests = tests.join(" AND ");
        let find = format!("SELECT 1 FROM {} WHERE {tests}", table.sql_name());
        self.own.as_ref().is_some_and(|db| {
            let query = db.prepare_cached(&find);
            query.and_then(|mut query| query.exists(params_from_iter(values))) == Ok(false)
        })
    }

    /// With no snapshot, the tables probably start where they do in a new store or a compacted one.
    fn guesses(&self) -> Result<Vec<Connection>> {
        if let Some(snapshot) = self.snapshot {
            return Ok(vec![self.with_schema_of(snapshot)?]);
        }
        let model = sqlite::open_in_memory(VERSION)?;
        let as_new = self.with_schema_of(&model)?;
        model.execute_batch("VACUUM")?;
        Ok(vec![as_new, self.with_schema_of(&model)?])
    }

    /// Replaces the first page, which has the header and the schema, in memory.
    fn with_schema_of(&self, model: &Connection) -> Result<Connection> {
        let blank = Connection::open_in_memory()?;
        blank.pragma_update(None, "user_version", VERSION)?;
        let mut first_page = blank.serialize(MAIN_DB)?.to_vec();
        first_page[PAGE_COUNT].fill(0);
        let mut rest = File::open(self.file)?;
        let pages = (rest.metadata()?.len() as usize / first_page.len()).max(1);
        rest.seek(SeekFrom::Start(first_page.len() as u64))?;
        let bytes = first_page.as_slice().chain(rest);
        let mut db = Connection::open_in_memory()?;
        db.deserialize_read_exact(MAIN_DB, bytes, pages * first_page.len(), false)?;

        let db = tolerant(db)?;
        let schema = Table::named(model, "sqlite_master")?;
        let mut query =
            model.prepare("SELECT * FROM sqlite_master WHERE type = 'table' AND rootpage <= ?")?;
        let mut tables = query.query([pages])?;
        while let Some(table) = tables.next()? {
            schema.insert(&db, table)?;
        }
        db.pragma_update(None, "writable_schema", "RESET")?;
        tolerant(db)
    }
}

/// Makes SQLite put up with a file that is cut short, and with bad entries in the schema.
fn tolerant(db: Connection) -> Result<Connection> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, false)?;
    db.pragma_update(None, "writable_schema", true)?;
    Ok(db)
}

struct Reader<'a> {
    from: &'a Connection,
    table: &'a Table,
    to: &'a Connection,
}

/// How far a query got.
#[derive(Default)]
struct Scan {
    /// The rowid of the last row that it gave.
    last: Option<i64>,
    is_complete: bool,
    has_bad_rows: bool,
}

impl Reader<'_> {
    fn copy(&self) -> Result<bool> {
        if !self.table.has_rowid {
            return self.copy_from_both_ends();
        }
        let first = self.scan_rowids(i64::MIN, i64::MAX, "ASC")?;
        let mut gaps = Vec::new();
        if !first.is_complete {
            gaps.push((first.last.unwrap_or(-1), i64::MAX));
        }
        // A gap lies between two rowids. Readable rows inside it cut it in two.
        while let Some((low, high)) = gaps.pop() {
            for start in probes(low, high) {
                let up = self.scan_rowids(start, high - 1, "ASC")?.last;
                let down = self.scan_rowids(low + 1, start, "DESC")?.last;
                if up.or(down).is_some() {
                    gaps.push((low, down.unwrap_or(start).clamp(low + 1, start)));
                    gaps.push((up.unwrap_or(start).clamp(start, high - 1), high));
                    break;
                }
            }
        }
        Ok(first.is_complete && !first.has_bad_rows)
    }

    fn copy_from_both_ends(&self) -> Result<bool> {
        let forwards = self.scan("0", "")?;
        if let Some(key) = self.table.columns.iter().find(|column| column.is_in_key)
            && !forwards.is_complete
        {
            self.scan("0", &format!("ORDER BY {} DESC", quoted(&key.name)))?;
        }
        Ok(forwards.is_complete && !forwards.has_bad_rows)
    }

    /// The index `standings` holds a second copy of each game.
    fn copy_from_index(&self) -> Result<bool> {
        let indexed = "SELECT 1 FROM pragma_index_info('standings') WHERE name = ?";
        let mut indexed = self.to.prepare(indexed)?;
        let mut table = Table::named(self.to, &self.table.name)?;
        table
            .columns
            .retain(|column| indexed.exists([&column.name]) == Ok(true));
        let reader = Reader {
            table: &table,
            ..*self
        };
        let scan = reader.scan("0", "INDEXED BY standings")?;
        Ok(scan.is_complete && !scan.has_bad_rows)
    }

    fn scan_rowids(&self, low: i64, high: i64, order: &str) -> Result<Scan> {
        let rest =
            format!("NOT INDEXED WHERE rowid BETWEEN {low} AND {high} ORDER BY rowid {order}");
        self.scan("rowid", &rest)
    }

    /// Only a failure to write is an error.
    fn scan(&self, rowid: &str, rest: &str) -> Result<Scan> {
        let table = self.table;
        let columns = table.column_list();
        let select = format!("SELECT {columns}, {rowid} FROM {} {rest}", table.sql_name());
        let mut scan = Scan::default();
        let Ok(mut query) = self.from.prepare(&select) else {
            return Ok(scan);
        };
        let mut rows = query.raw_query();
        while let Ok(row) = rows.next() {
            let Some(row) = row else {
                scan.is_complete = true;
                break;
            };
            scan.last = row.get(table.columns.len()).ok();
            if table.fits(row) {
                table.insert(self.to, row)?;
            } else {
                scan.has_bad_rows = true;
            }
        }
        Ok(scan)
    }
}

/// Rowids between two others, ever further from each, since they may be dense or far apart.
fn probes(low: i64, high: i64) -> impl Iterator<Item = i64> {
    let steps = iter::successors(Some(1_i64), |step| step.checked_add(step / 4 + 1));
    steps
        .take_while(move |step| *step < high.saturating_sub(low))
        .flat_map(move |step| [low + step, high - step])
}
