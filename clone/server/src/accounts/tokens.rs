//! The tokens that outlast a restart. Only their digests are stored.

use sqlx::AnyConnection;

use crate::Result;
use crate::secrets::digest;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Ticket,
    Admin,
    Host,
}

impl Kind {
    fn name(self) -> &'static str {
        ["ticket", "admin", "host"][self as usize]
    }
}

pub(crate) async fn add(
    db: &mut AnyConnection,
    kind: Kind,
    owner: &str,
    token: &str,
    expires_at: i64,
) -> Result<()> {
    sql!(
        "INSERT INTO tokens VALUES ($1, $2, $3, $4)",
        digest(token),
        kind.name(),
        owner,
        expires_at
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn owner(
    db: &mut AnyConnection,
    kind: Kind,
    digest: &str,
    now: i64,
) -> Result<Option<String>> {
    let row = rows!(
        (String,),
        "SELECT owner FROM tokens WHERE digest = $1 AND kind = $2 AND expires_at > $3",
        digest,
        kind.name(),
        now
    );
    Ok(row.fetch_optional(db).await?.map(|(owner,)| owner))
}

pub(crate) async fn prolong(db: &mut AnyConnection, digest: &str, expires_at: i64) -> Result<()> {
    sql!("UPDATE tokens SET expires_at = $1 WHERE digest = $2", expires_at, digest)
        .execute(db)
        .await?;
    Ok(())
}

/// Removes the rest of an owner's, and returns how many those were.
pub(crate) async fn keep_newest(
    db: &mut AnyConnection,
    kind: Kind,
    owner: &str,
    count: usize,
) -> Result<u64> {
    let removal = sql!(
        "DELETE FROM tokens WHERE kind = $1 AND owner = $2 AND digest NOT IN
            (SELECT digest FROM tokens WHERE kind = $1 AND owner = $2 ORDER BY expires_at DESC LIMIT $3)",
        kind.name(),
        owner,
        count as i64
    );
    Ok(removal.execute(db).await?.rows_affected())
}
