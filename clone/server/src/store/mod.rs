//! The database. One dialect serves SQLite and PostgreSQL: `$1`, BIGINT, DOUBLE PRECISION and TEXT, and no NULL.

/// A statement with its arguments.
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => { sqlx::query::<sqlx::Any>($text)$(.bind($argument))* };
}

/// Like `sql!`, for a query whose rows have this tuple type.
macro_rules! rows {
    ($row:ty, $text:expr $(, $argument:expr)* $(,)?) => { sqlx::query_as::<sqlx::Any, $row>($text)$(.bind($argument))* };
}

mod backup;
mod claim;

use std::fs::File;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

pub(crate) use claim::Claim;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};

use sqlx::{Any, AnyConnection, AnyPool, ConnectOptions, SqlSafeStr, Transaction};
use tokio::sync::{Mutex, MutexGuard};

use crate::{Error, Result};

/// In order. A migration that has been released never changes.
pub(crate) const MIGRATIONS: &[(&str, &str)] = &[
    ("players and matches", include_str!("../../migrations/1.sql")),
    ("items, tournaments and clubs", include_str!("../../migrations/2.sql")),
    ("replays and performances", include_str!("../../migrations/3.sql")),
    ("earlier saves, purchases and search", include_str!("../../migrations/4.sql")),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Database {
    Sqlite(PathBuf),
    /// The connection URL.
    Postgres(String),
    /// Lasts only as long as its `Store`.
    Memory,
}

impl FromStr for Database {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.into())),
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.into())),
            None if !text.is_empty() => Ok(Self::Sqlite(text.into())),
            _ => Err("write a file's path, or postgres://USER@HOST/NAME".into()),
        }
    }
}

impl std::fmt::Display for Database {
    /// Leaves out any password.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                let place = url.split('?').next().unwrap_or_default();
                write!(
                    f,
                    "postgres://{}",
                    place.rsplit_once('@').or(place.split_once("://")).unwrap_or_default().1
                )
            }
            Self::Memory => f.write_str("memory"),
        }
    }
}

pub struct Store {
    pub(crate) pool: AnyPool,
    database: Database,
    writing: Mutex<()>,
    claim: Option<Claim>,
}

/// A write transaction, with the lock that allows only one at a time. Dropping it rolls it back.
pub(crate) struct WriteTxn<'a> {
    transaction: Transaction<'static, Any>,
    write_lock: MutexGuard<'a, ()>,
}

impl<'a> WriteTxn<'a> {
    pub fn db(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }

    /// The data is on disk when this returns. Hold the returned lock until the lobby has been updated to match, so
    /// that no other transaction begins in between.
    pub async fn commit(self) -> Result<MutexGuard<'a, ()>> {
        self.transaction.commit().await?;
        Ok(self.write_lock)
    }
}

/// A column that holds JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| Error::Unusable(format!("a stored record is damaged: {error}")))
}

/// A new file is for its owner's eyes alone. Windows cannot lock one that is open only for appending.
fn private_file(path: &std::path::Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

fn too_new(version: i64) -> Error {
    let known = MIGRATIONS.len();
    Error::Unusable(format!(
        "it is of version {version}, and this build knows up to {known}: update pitwall"
    ))
}

impl Store {
    /// Opens the database for a command, which may run beside a backend. It creates a new one, but never migrates.
    pub async fn open(database: &Database) -> Result<Self> {
        let store = Self::connect(database).await?;
        if store.version(&mut *store.pool.acquire().await?).await? == 0 {
            store.migrate(MIGRATIONS.len()).await?;
        }
        Ok(store)
    }

    /// Opens the database for a backend. No other backend can use it while this store is kept.
    pub(crate) async fn claimed(database: &Database) -> Result<Self> {
        let mut store = Self::connect(database).await?;
        store.claim = Some(Claim::take(&store).await?);
        store.migrate(MIGRATIONS.len()).await?;
        Ok(store)
    }

    /// The migrations that it has had. One from a later build is refused.
    async fn version(&self, db: &mut AnyConnection) -> Result<usize> {
        let tables = if self.is_postgres() {
            "SELECT COUNT(to_regclass('_sqlx_migrations'))"
        } else {
            "SELECT COUNT(*) FROM sqlite_master WHERE name = '_sqlx_migrations'"
        };
        if rows!((i64,), tables).fetch_one(&mut *db).await?.0 == 0 {
            return Ok(0);
        }
        let latest = rows!((i64,), "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations");
        match latest.fetch_one(db).await?.0 {
            version if version as usize > MIGRATIONS.len() => Err(too_new(version)),
            version => Ok(version as usize),
        }
    }

    /// Makes the database if there is none, and leaves its tables as they are.
    pub async fn connect(database: &Database) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let options: AnyConnectOptions = match database {
            Database::Sqlite(path) => {
                let path = std::path::absolute(path)?;
                path.parent().map(std::fs::create_dir_all).transpose()?;
                if !path.is_file() {
                    private_file(&path)?;
                }
                // sqlx's own URL of a path loses a `%`.
                let escaped: String = path
                    .as_os_str()
                    .as_encoded_bytes()
                    .iter()
                    .map(|byte| format!("%{byte:02x}"))
                    .collect();
                format!("sqlite:{escaped}").parse()?
            }
            Database::Postgres(url) => url.parse()?,
            Database::Memory => "sqlite::memory:".parse()?,
        };
        // A pool retries until it times out, and then does not say why.
        let mut first = options.connect().await?;
        if matches!(database, Database::Sqlite(_)) {
            // `synchronous` is FULL unless it is changed, so a commit outlasts a power cut.
            sql!("PRAGMA journal_mode = WAL").execute(&mut first).await?;
        }
        sqlx::Connection::close(first).await?;
        let pool = AnyPoolOptions::new()
            .max_connections(if *database == Database::Memory { 1 } else { 4 })
            .test_before_acquire(matches!(database, Database::Postgres(_)))
            .acquire_timeout(Duration::from_secs(10))
            .idle_timeout(None)
            .max_lifetime(None);
        Ok(Self {
            pool: pool.connect_with(options).await?,
            database: database.clone(),
            writing: Mutex::default(),
            claim: None,
        })
    }

    async fn migrate(&self, version: usize) -> Result<()> {
        let migration = |(number, &(about, text)): (i64, &(&'static str, &'static str))| {
            Migration::new(number, about.into(), MigrationType::Simple, text.into_sql_str(), false)
        };
        let mut migrator =
            Migrator::with_migrations((1..).zip(&MIGRATIONS[..version]).map(migration).collect());
        // An old backup may be restored into an empty database that a later build has made.
        migrator.set_ignore_missing(version < MIGRATIONS.len());
        migrator.run(&self.pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => too_new(version),
            error => Error::Unusable(error.to_string()),
        })
    }

    /// Takes the claim again if the database has dropped it. Call it often.
    pub(crate) async fn keep_claim(&self) -> Result<()> {
        match &self.claim {
            Some(claim) => claim.renew(self).await,
            None => Ok(()),
        }
    }

    /// Another backend took the database while this one was cut off from it.
    pub(crate) fn is_superseded(&self) -> bool {
        self.claim.as_ref().is_some_and(Claim::is_lost)
    }

    fn is_postgres(&self) -> bool {
        matches!(self.database, Database::Postgres(_))
    }

    pub(crate) async fn begin_write(&self) -> Result<WriteTxn<'_>> {
        let write_lock = self.writing.lock().await;
        // A command in another process may write too, and SQLite waits for it only at the start.
        let begin = if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" };
        let mut transaction = self.pool.begin_with(begin).await?;
        if let Some(claim) = &self.claim {
            claim.check(&mut transaction).await?;
        }
        Ok(WriteTxn { transaction, write_lock })
    }

    /// Leaves an SQLite database as one file.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}
