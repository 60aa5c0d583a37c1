//! The database. One dialect serves SQLite and PostgreSQL: `$1`, BIGINT, DOUBLE PRECISION and TEXT, and no NULL.

/// A statement with its arguments.
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => { sqlx::query::<sqlx::Any>($text)$(.bind($argument))* };
}

/// The same, with rows of a tuple's type.
macro_rules! rows {
    ($row:ty, $text:expr $(, $argument:expr)* $(,)?) => { sqlx::query_as::<sqlx::Any, $row>($text)$(.bind($argument))* };
}

mod backup;

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};

use sqlx::{Any, AnyConnection, AnyPool, ConnectOptions, SqlSafeStr, Transaction};
use tokio::sync::{Mutex, MutexGuard};

use crate::{Error, Result};

/// In order. One that has been released never changes.
pub(crate) const MIGRATIONS: &[(&str, &str)] = &[
    ("players and matches", include_str!("../../migrations/1.sql")),
    ("items, tournaments and clubs", include_str!("../../migrations/2.sql")),
    ("replays and performances", include_str!("../../migrations/3.sql")),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Database {
    Sqlite(PathBuf),
    /// With its URL.
    Postgres(String),
    /// It lasts as long as its store.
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
    /// Without a password.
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
}

/// The one change that is being made. Dropped, it is undone.
pub(crate) struct Change<'a> {
    transaction: Transaction<'static, Any>,
    turn: MutexGuard<'a, ()>,
}

impl<'a> Change<'a> {
    pub fn db(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }

    /// It is on the disk when this returns. No other begins until what is returned has been dropped, so
    /// that memory can be brought into step first.
    pub async fn commit(self) -> Result<MutexGuard<'a, ()>> {
        self.transaction.commit().await?;
        Ok(self.turn)
    }
}

/// While it is kept, no other backend can serve from the database.
pub(crate) struct Claim {
    _file: Option<File>,
    _connection: Mutex<Option<AnyConnection>>,
}

/// A column that holds JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| Error::Unusable(format!("a stored record is damaged: {error}")))
}

/// A new file is for its owner's eyes alone.
fn private_file(path: &std::path::Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

impl Store {
    /// Makes the database if there is none, and brings it up to date.
    pub async fn open(database: &Database) -> Result<Self> {
        let store = Self::connect(database).await?;
        store.migrate(MIGRATIONS.len()).await?;
        Ok(store)
    }

    pub(crate) async fn connect(database: &Database) -> Result<Self> {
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
            MigrateError::VersionMissing(version) => Error::Unusable(format!(
                "it is of version {version}, and this build knows up to {}: update pitwall",
                MIGRATIONS.len()
            )),
            error => Error::Unusable(error.to_string()),
        })
    }

    pub(crate) async fn claim(&self) -> Result<Claim> {
        let (mut file, mut connection) = (None, None);
        match &self.database {
            Database::Sqlite(path) => {
                let lock =
                    file.insert(private_file(&path.canonicalize()?.with_added_extension("lock"))?);
                lock.try_lock().map_err(|error| match error {
                    TryLockError::WouldBlock => Error::InUse,
                    TryLockError::Error(error) => error.into(),
                })?;
            }
            Database::Postgres(_) => {
                let own = connection.insert(self.pool.acquire().await?.detach());
                // A backend that was killed a moment ago may hold it still.
                sql!("SET lock_timeout = '2s'").execute(&mut *own).await?;
                let locking = sql!("SELECT 1 FROM (SELECT pg_advisory_lock(7777)) AS locked");
                locking.execute(own).await.map_err(|_| Error::InUse)?;
            }
            Database::Memory => {}
        }
        Ok(Claim { _file: file, _connection: connection.into() })
    }

    fn is_postgres(&self) -> bool {
        matches!(self.database, Database::Postgres(_))
    }

    pub(crate) async fn change(&self) -> Result<Change<'_>> {
        let turn = self.writing.lock().await;
        // A command in another process may write too, and SQLite waits for it only at the start.
        let begin = if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" };
        Ok(Change { transaction: self.pool.begin_with(begin).await?, turn })
    }

    /// Leaves an SQLite database as one file.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}
