//! Reading and copying rows. The tables are learnt from the schema, so a new one needs no code.

use std::collections::HashSet;

use rusqlite::Error::{InvalidColumnIndex, InvalidColumnName};
use rusqlite::types::{ToSqlOutput, Type, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, Rows, params_from_iter};

use super::fault::Result;

pub struct Table {
    pub name: String,
    pub has_rowid: bool,
    pub columns: Vec<Column>,
}

pub struct Column {
    pub name: String,
    declared_type: String,
    pub is_in_key: bool,
}

impl Table {
    pub fn all(db: &Connection) -> Result<Vec<Self>> {
        let mut query = db.prepare(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
        )?;
        let tables = query.query_and_then([], |row| Self::named(db, &row.get::<_, String>(0)?))?;
        tables.collect()
    }

    pub fn with_player(db: &Connection) -> Result<Vec<Self>> {
        let mut tables = Self::all(db)?;
        tables.retain(|table| table.has_column("player"));
        Ok(tables)
    }

    pub fn named(db: &Connection, name: &str) -> Result<Self> {
        let mut query = db.prepare("SELECT name, upper(type), pk FROM pragma_table_info(?)")?;
        let columns = query.query_and_then([name], |row| {
            let (name, declared_type, is_in_key) = row.try_into()?;
            Ok(Column {
                name,
                declared_type,
                is_in_key,
            })
        })?;
        let rowid = format!("SELECT rowid FROM {}", quoted(name));
        Ok(Self {
            name: name.into(),
            has_rowid: db.prepare(&rowid).is_ok(),
            columns: columns.collect::<Result<_>>()?,
        })
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    pub fn sql_name(&self) -> String {
        quoted(&self.name)
    }

    pub fn column_list(&self) -> String {
        let names: Vec<_> = self.columns.iter().map(|it| quoted(&it.name)).collect();
        names.join(", ")
    }

    pub fn is_empty(&self, db: &Connection) -> Result<bool> {
        let any = format!("SELECT 1 FROM {}", self.sql_name());
        Ok(!db.prepare(&any)?.exists([])?)
    }

    /// Whether the row's first values have the types of the columns.
    pub fn fits(&self, row: &Row<'_>) -> bool {
        self.columns.iter().enumerate().all(|(index, column)| {
            let expected = match column.declared_type.as_str() {
                "INTEGER" => Type::Integer,
                "REAL" => Type::Real,
                "TEXT" => Type::Text,
                "BLOB" => Type::Blob,
                _ => return true,
            };
            [expected, Type::Null].contains(&row.get_ref_unwrap(index).data_type())
        })
    }

    /// Adds a row that starts with this table's columns. `false` if the table refuses it.
    pub fn insert(&self, db: &Connection, row: &Row<'_>) -> Result<bool> {
        let insert = format!(
            "INSERT OR IGNORE INTO {} ({}) VALUES ({})",
            self.sql_name(),
            self.column_list(),
            vec!["?"; self.columns.len()].join(", ")
        );
        let values = self.values(row).map(ToSqlOutput::Borrowed);
        Ok(db
            .prepare_cached(&insert)?
            .execute(params_from_iter(values))?
            > 0)
    }

    fn values<'a>(&self, row: &'a Row<'_>) -> impl Iterator<Item = ValueRef<'a>> {
        (0..self.columns.len()).map(|index| row.get_ref_unwrap(index))
    }

    /// Adds the rows of `from` that meet the condition and that `to` lacks. They are numbered
    /// anew, since their numbers may have been given away.
    pub fn copy(mut self, from: &Connection, to: &Connection, condition: &str) -> Result<()> {
        self.columns.retain(|column| column.name != "number");
        let order = if self.has_rowid { "ORDER BY rowid" } else { "" };
        let select = format!(
            "SELECT {} FROM {} WHERE {condition} {order}",
            self.column_list(),
            self.sql_name()
        );
        let text = |row: &Row<'_>| format!("{:?}", self.values(row).collect::<Vec<_>>());
        let present: HashSet<String> = to
            .prepare(&select)?
            .query_map([], |row| Ok(text(row)))?
            .collect::<rusqlite::Result<_>>()?;
        let mut query = from.prepare(&select)?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            if !present.contains(&text(row)) {
                self.insert(to, row)?;
            }
        }
        Ok(())
    }
}

/// Adds the finished games of `from` that meet the condition and that `to` lacks, with their
/// recordings. Each keeps its place in the order, unless another game has taken that.
pub fn copy_games(from: &Connection, to: &Connection, condition: &str) -> Result<()> {
    let mut games = Table::named(to, "games")?;
    games.columns.retain(|column| column.name != "number");
    let columns = games.column_list();
    let marks = vec!["?"; games.columns.len()].join(", ");
    let number = games.columns.len() + 1;
    let mut insert = to.prepare(&format!(
        "INSERT OR IGNORE INTO games ({columns}, number) VALUES ({marks},
            iif(EXISTS (SELECT 1 FROM games WHERE number = ?{number}), NULL, ?{number}))"
    ))?;
    let mut recording = from.prepare("SELECT transcript FROM recordings WHERE number = ?")?;
    let mut query = from.prepare(&format!(
        "SELECT {columns}, number FROM games WHERE {condition} ORDER BY number"
    ))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let old_number: i64 = row.get(games.columns.len())?;
        let values = games.values(row).chain([ValueRef::Integer(old_number)]);
        if insert.execute(params_from_iter(values.map(ToSqlOutput::Borrowed)))? > 0 {
            let keep = "REPLACE INTO recordings VALUES (last_insert_rowid(), ?)";
            let copy = |row: &Row<'_>| to.execute(keep, [ToSqlOutput::Borrowed(row.get_ref(0)?)]);
            recording.query_row([old_number], copy).optional()?;
        }
    }
    Ok(())
}

pub fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

/// The rows that `read` can make sense of. One bad row costs only itself.
pub fn readable<T>(
    mut rows: Rows<'_>,
    read: impl Fn(&Row<'_>) -> rusqlite::Result<T>,
) -> impl Iterator<Item = Result<T>> {
    std::iter::from_fn(move || {
        loop {
            match rows.next().transpose()?.map(&read) {
                Ok(Ok(item)) => return Some(Ok(item)),
                Ok(Err(error @ (InvalidColumnIndex(_) | InvalidColumnName(_)))) | Err(error) => {
                    return Some(Err(error.into()));
                }
                Ok(Err(_)) => {}
            }
        }
    })
}
