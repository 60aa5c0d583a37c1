//! A whole database as lines of JSON, which either kind of database can be restored from.
//!
//! The first line names the format and the schema's version. Each table is an object with its columns, and
//! then an array for each row. The last line counts the rows, so that a file that was cut short is noticed.

use std::io::{BufRead, Read, Write};

use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row};

use super::{Claim, Database, MIGRATIONS, Store};
use crate::{Error, Result};

const FORMAT: &str = "soccar-backup";
const LONGEST_LINE: u64 = 1 << 20;
/// Every table, each after the tables that it refers to.
pub(crate) const TABLES: [&str; 34] = [
    "accounts",
    "name_keys",
    "tokens",
    "relations",
    "saves",
    "seasons",
    "skills",
    "rewards",
    "matches",
    "appearances",
    "performances",
    "replays",
    "replay_parts",
    "products",
    "items",
    "experience",
    "wallets",
    "ledger",
    "codes",
    "redemptions",
    "shop",
    "offers",
    "tournaments",
    "placings",
    "tournament_bans",
    "clubs",
    "club_keys",
    "club_members",
    "club_invites",
    "admins",
    "audit",
    "earlier_saves",
    "purchases",
    "search_names",
];

/// The tables that a backend fills when it is only started, each with the version that has it.
const MADE_AT_START: [(&str, usize); 4] =
    [("seasons", 1), ("products", 2), ("shop", 2), ("tournaments", 2)];

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Row(Vec<Value>),
    Head { format: String, schema: usize },
    Table { table: String, columns: Vec<String> },
    End { rows: u64 },
}

fn value(row: &AnyRow, index: usize) -> sqlx::Result<Value> {
    let number = row
        .try_get::<i64, _>(index)
        .map(Value::from)
        .or_else(|_| row.try_get::<f64, _>(index).map(Value::from));
    number.or_else(|_| row.try_get::<String, _>(index).map(Value::from))
}

/// The next line that is not blank. `number` counts them all.
fn next_line(file: &mut impl BufRead, number: &mut u64) -> Result<Line> {
    let mut bytes = Vec::new();
    while bytes.trim_ascii().is_empty() {
        *number += 1;
        if file.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Err(Error::Unusable(format!("the backup is cut short at line {number}")));
        }
    }
    let line = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
    line.map_err(|_| {
        Error::Unusable(format!("line {number} is not a line of a backup, which is JSON in UTF-8"))
    })
}

/// `None` unless the names are plain, since they become part of the statement.
fn insertion(table: &str, columns: &[String]) -> Option<String> {
    let is_plain = |name: &String| {
        name.bytes().all(|byte| byte.is_ascii_lowercase() || b"_0123456789".contains(&byte))
    };
    let places: Vec<_> = (1..=columns.len()).map(|place| format!("${place}")).collect();
    (TABLES.contains(&table) && columns.iter().all(is_plain)).then(|| {
        format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), places.join(", "))
    })
}

async fn insert(db: &mut AnyConnection, statement: &str, values: Vec<Value>) -> sqlx::Result<()> {
    let bound =
        values.into_iter().fold(sql!(AssertSqlSafe(statement)), |query, value| match value {
            Value::String(text) => query.bind(text),
            _ if value.is_i64() => query.bind(value.as_i64()),
            _ => query.bind(value.as_f64()),
        });
    bound.execute(db).await.map(drop)
}

impl Store {
    /// Writes a consistent snapshot at the database's own version, even while a backend serves. Returns the row count.
    pub async fn back_up(&self, mut file: impl Write) -> Result<u64> {
        let begin =
            if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" };
        let mut snapshot = self.pool.begin_with(begin).await?;
        let mut rows = 0;
        let schema = self.version(&mut snapshot).await?;
        if schema == 0 {
            return Err(Error::Unusable("no backend has ever served from it".into()));
        }
        let is_made = |table: &&str| {
            let making = format!("CREATE TABLE {table} ");
            MIGRATIONS[..schema].iter().any(|(_, text)| text.contains(&making))
        };
        let mut write = |line: Line| writeln!(file, "{}", serde_json::json!(line));
        write(Line::Head { format: FORMAT.into(), schema })?;
        for table in TABLES.into_iter().filter(is_made) {
            let mut table_rows =
                sql!(AssertSqlSafe(format!("SELECT * FROM {table} ORDER BY 1, 2")))
                    .fetch(&mut *snapshot);
            let rows_before = rows;
            while let Some(row) = table_rows.try_next().await? {
                if rows == rows_before {
                    let columns = row.columns().iter().map(|column| column.name().into()).collect();
                    write(Line::Table { table: table.into(), columns })?;
                }
                write(Line::Row(
                    (0..row.len()).map(|index| value(&row, index)).collect::<sqlx::Result<_>>()?,
                ))?;
                rows += 1;
            }
        }
        write(Line::End { rows })?;
        Ok(file.flush().map(|()| rows)?)
    }

    /// Into a database with nothing in it: all of the backup, or none. Returns the number of rows.
    pub async fn restore(database: &Database, file: impl BufRead) -> Result<u64> {
        let (store, restored) = Self::restore_as_it_was(database, file).await?;
        store.migrate(MIGRATIONS.len()).await?;
        store.close().await;
        Ok(restored)
    }

    /// At the backup's own version.
    pub(crate) async fn restore_as_it_was(
        database: &Database,
        mut file: impl BufRead,
    ) -> Result<(Self, u64)> {
        let mut number = 0;
        let schema = match next_line(&mut file, &mut number)? {
            Line::Head { format, schema } if format == FORMAT && schema > 0 => schema,
            _ => return Err(Error::Unusable("it is not a backup of a backend".into())),
        };
        if schema > MIGRATIONS.len() {
            return Err(Error::Unusable(format!(
                "the backup is of version {schema}: update pitwall"
            )));
        }
        let mut store = Self::connect(database).await?;
        store.claim = Some(Claim::take(&store).await?);
        store.migrate(schema).await?;
        let mut txn = store.begin_write().await?;
        let people =
            rows!((i64,), "SELECT (SELECT COUNT(*) FROM accounts) + (SELECT COUNT(*) FROM audit)");
        if people.fetch_one(txn.db()).await?.0 > 0 {
            return Err(Error::Unusable(format!(
                "{database} is in use already: restore into a new database"
            )));
        }
        let version = store.version(txn.db()).await?;
        for (table, _) in MADE_AT_START.into_iter().filter(|(_, since)| version >= *since) {
            sql!(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(txn.db()).await?;
        }
        let mut statement = None;
        let mut restored = 0;
        loop {
            let fault = match (next_line(&mut file, &mut number)?, &statement) {
                (Line::Table { table, columns }, _)
                    if let Some(text) = insertion(&table, &columns) =>
                {
                    statement = Some((text, columns.len()));
                    continue;
                }
                (Line::Row(values), Some((text, width))) if values.len() == *width => {
                    restored += 1;
                    let Err(error) = insert(txn.db(), text, values).await else { continue };
                    error.to_string()
                }
                (Line::End { rows }, _) if rows == restored => break,
                (Line::End { rows }, _) => {
                    format!("it should have {rows} rows, and has {restored}")
                }
                _ => "it is out of place".into(),
            };
            return Err(Error::Unusable(format!(
                "the backup is damaged at line {number}: {fault}"
            )));
        }
        drop(txn.commit().await?);
        Ok((store, restored))
    }
}
