//! The lock that keeps a second backend off a database. A backend holds much in memory, so two would undo each
//! other's work.

use std::fs::{File, TryLockError};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sqlx::{AnyConnection, Connection};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::{Database, Store, private_file};
use crate::{Error, Result};

/// After PostgreSQL starts, a backend that was serving has this long to take its lock again before a new one may.
const RETURN_S: f64 = 3.0;
const PING_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) enum Claim {
    File {
        _locked: File,
    },
    /// The lock ends with its connection. So each claim also draws a number, and only the latest may write.
    Postgres {
        connection: Box<Mutex<AnyConnection>>,
        number: i64,
        is_lost: AtomicBool,
    },
    Memory,
}

async fn lock(store: &Store) -> Result<AnyConnection> {
    let mut own = store.pool.acquire().await?.detach();
    // A backend that was killed a moment ago may hold it still.
    sql!("SET lock_timeout = '2s'").execute(&mut own).await?;
    sql!("SET client_min_messages = warning").execute(&mut own).await?;
    match sql!("SELECT 1 FROM (SELECT pg_advisory_lock(7777)) AS locked").execute(&mut own).await {
        Ok(_) => Ok(own),
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some("55P03") => {
            Err(Error::InUse)
        }
        Err(error) => Err(error.into()),
    }
}

impl Claim {
    pub async fn take(store: &Store) -> Result<Self> {
        match &store.database {
            Database::Sqlite(path) => {
                let file = private_file(&path.canonicalize()?.with_added_extension("lock"))?;
                file.try_lock().map_err(|error| match error {
                    TryLockError::WouldBlock => Error::InUse,
                    TryLockError::Error(error) => error.into(),
                })?;
                Ok(Self::File { _locked: file })
            }
            Database::Postgres(_) => {
                let up = "SELECT EXTRACT(EPOCH FROM now() - pg_postmaster_start_time())::float8";
                let (up_s,) = rows!((f64,), up).fetch_one(&store.pool).await?;
                let wait_s = (RETURN_S - up_s).clamp(0.0, RETURN_S);
                tokio::time::sleep(Duration::from_secs_f64(wait_s)).await;
                let mut own = lock(store).await?;
                // A table, since a sequence skips ahead after a crash.
                sql!("CREATE TABLE IF NOT EXISTS claims AS SELECT 0::bigint AS number")
                    .execute(&mut own)
                    .await?;
                let drawing =
                    rows!((i64,), "UPDATE claims SET number = number + 1 RETURNING number");
                let (number,) = drawing.fetch_one(&mut own).await?;
                Ok(Self::Postgres {
                    connection: Box::new(own.into()),
                    number,
                    is_lost: false.into(),
                })
            }
            Database::Memory => Ok(Self::Memory),
        }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self, Self::Postgres { is_lost, .. } if is_lost.load(Ordering::Relaxed))
    }

    /// Refuses if another backend has claimed the database since.
    pub async fn check(&self, db: &mut AnyConnection) -> Result<()> {
        if let Self::Postgres { number, is_lost, .. } = self
            && rows!((i64,), "SELECT number FROM claims").fetch_one(db).await?.0 != *number
        {
            is_lost.store(true, Ordering::Relaxed);
            return Err(Error::InUse);
        }
        Ok(())
    }

    pub async fn renew(&self, store: &Store) -> Result<()> {
        let Self::Postgres { connection, .. } = self else { return Ok(()) };
        let mut connection = connection.lock().await;
        if !matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(()))) {
            self.check(&mut *store.pool.acquire().await?).await?;
            *connection = lock(store).await?;
            tracing::warn!("the database had dropped the backend's lock, which is taken again");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    #[test]
    fn the_lock_file_is_open_for_writing_and_not_only_for_appending() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        std::fs::write(&path, "abc").unwrap();
        super::private_file(&path).unwrap().write_all(b"x").unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), "xbc");
    }
}
